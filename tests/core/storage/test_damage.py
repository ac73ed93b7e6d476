"""Files that must be refused by name and left as they are."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base import limits
from core.base.errors import FileError
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.report.build import build_report
from core.storage.home import data_folder, file_stem
from core.storage.session_file import SessionFile, read_session
from core.storage.settings import Settings, load_settings
from tests.core.storage.test_kept_files import KEPT
from tests.mutations import mutated
from tests.table import SYSTEMS

SOUND = (KEPT / "fanatic-blood-2.kyusho").read_bytes()


def edited(edit):
    tables = json.loads(SOUND)
    edit(tables)
    return json.dumps(tables).encode()


DAMAGE = {
    "The file is empty": b"",
    "garbled in line 2": b'{"kyusho":\n oops}',
    "It is cut short": SOUND[: len(SOUND) // 2],
    "another kind of file": b'{"_default": {"1": {"name": "Knight"}}}',
    "It is another kind": (KEPT / "library-1.json").read_bytes(),
    "Record 3 is missing": edited(lambda tables: tables["log"].pop("3")),
    "Record 2: current: This does not fit": edited(lambda tables: tables["log"]["2"].update(patch={"current": [999]})),
    "Record 1: There is nothing to undo": edited(lambda tables: tables["log"]["1"].update(record="undo")),
    "There is no game “chess”": edited(lambda tables: tables["kyusho"]["1"].update(system="chess")),
    "saved by a newer Kyusho": edited(lambda tables: tables["kyusho"]["1"].update(version=99)),
    "never been a format 0": edited(lambda tables: tables["kyusho"]["1"].update(version=0)),
    "cut short or garbled": b'{"a":' * 100_000,
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_bad_file_is_refused_by_name_and_left_untouched(tmp_path, cause):
    path = tmp_path / "night.kyusho"
    path.write_bytes(DAMAGE[cause])
    with pytest.raises(FileError, match=f"night.kyusho.*{cause}"):
        SessionFile.open(path)
    assert [(each, each.read_bytes()) for each in tmp_path.iterdir()] == [(path, DAMAGE[cause])]


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.kyusho").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(FileError, match="larger than the limit"):
        read_session(tmp_path / "huge.kyusho")


def test_a_byte_order_mark_does_no_harm(tmp_path):
    (tmp_path / "night.kyusho").write_bytes(b"\xef\xbb\xbf" + SOUND)
    assert read_session(tmp_path / "night.kyusho").state == read_session(KEPT / "fanatic-blood-2.kyusho").state


@settings(max_examples=300)
@given(system=st.sampled_from(SYSTEMS), version=st.sampled_from([1, 2, 7]), data=st.data())
def test_a_session_changed_anywhere_is_refused_or_can_be_shown(system, version, data):
    path = data_folder() / "changed.kyusho"
    path.write_text(json.dumps(data.draw(mutated(json.loads((KEPT / f"{system}-{version}.kyusho").read_bytes())))))
    with suppress(FileError):
        history = read_session(path)
        assert build_report(history, "en", with_log=True).title == player_screen(PlayersHistory(history)).title


@pytest.mark.parametrize("content", [b"", b"{", b'{"theme": 7}', b"\xff\xfe", b'{"recent": ["\\u0000"]}'])
def test_damaged_settings_give_the_defaults(content):
    (data_folder() / "settings.json").write_bytes(content)
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../../etc", "etc"),
        ("a|b: c?", "a b  c"),
        ("CON", "Kyusho CON"),
        ("...", "Kyusho"),
        *((device, f"Kyusho {device}") for device in ("COM¹", "lpt³.x", "CONIN$", "conout$", "con .x")),
        ("Contessa", "Contessa"),
    ],
)
def test_a_title_makes_a_harmless_file_name(title, stem):
    assert file_stem(title) == stem
