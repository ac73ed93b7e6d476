"""Backups, and what is left of a file that was cut short."""

import json
import time
from contextlib import closing
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.codec import Picture
from core.base.errors import FileError, InputError
from core.session.commands.combatants import SetPortrait
from core.session.commands.notes import WriteNote
from core.session.history import History
from core.storage.backups import back_up, backups_of
from core.storage.home import data_folder
from core.storage.records import SESSION
from core.storage.salvage import salvage
from core.storage.session_file import SessionFile, copies_of_session, read_session
from tests.core.storage.test_kept_files import KEPT
from tests.table import FANATIC_BLOOD, Table, empty_session, example


def session_of(path, notes):
    with closing(SessionFile.create(path, History(empty_session(FANATIC_BLOOD)))) as file:
        for number in range(notes):
            file.do(WriteNote(f"Note {number}"))
    return path


def test_backups_thin_out_so_that_last_weeks_is_still_there(tmp_path, monkeypatch):
    path = tmp_path / "night.kyusho"
    for week in range(3):
        for minute in range(240):
            now = timedelta(weeks=2900 + week, hours=12, minutes=minute)
            monkeypatch.setattr(time, "time_ns", lambda now=now: int(now.total_seconds()) * 10**9)
            back_up(path, f"{week} {minute}".encode())
    kept = [each.path.read_text() for each in backups_of(path)]
    assert kept[:3] == ["2 239", "2 238", "2 237"]
    assert {"2 229", "2 59", "1 239", "0 239"} <= set(kept)
    assert len(kept) < 20


def test_a_clock_that_was_put_back_does_not_lose_the_newest(tmp_path, monkeypatch):
    path = session_of(tmp_path / "night.kyusho", 5)
    monkeypatch.setattr(time, "time_ns", lambda: 10**18)
    back_up(path, b"newest")
    assert backups_of(path)[0].path.read_bytes() == b"newest"


def test_the_latest_backup_has_every_action_and_the_others_say_what_they_lack(tmp_path):
    path = session_of(tmp_path / "night.kyusho", 54)
    path.write_bytes(cut := path.read_bytes().partition(b"Note 40")[0])
    latest, remains, earlier, *_others = copies_of_session(path)
    assert [(each.holds, each.lacks) for each in (latest, remains, earlier)] == [(54, 0), (40, 14), (53, 1)]
    for copy in (latest, remains):
        with closing(SessionFile.recover(copy.path)) as recovered:
            recovered.do(WriteNote("Played on"))
        assert len(read_session(recovered.path).done) == copy.holds + 1
    assert path.read_bytes() == cut


def test_a_bad_record_costs_only_those_from_there_on(tmp_path):
    path = session_of(tmp_path / "night.kyusho", 9)
    tables = json.loads(path.read_bytes())
    tables["log"]["6"]["patch"] = {"current": [999]}
    path.write_text(json.dumps(tables, indent=1))
    assert len(salvage(path, SESSION)[0].done) == 5


def test_a_file_whose_keys_were_sorted_is_refused_and_can_be_recovered_whole(tmp_path):
    path = session_of(tmp_path / "night.kyusho", 12)
    path.write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    with pytest.raises(FileError, match="has reordered its fields"):
        read_session(path)
    (remains,) = (copy for copy in copies_of_session(path) if copy.is_salvaged)
    with closing(SessionFile.recover(remains.path)) as recovered:
        assert len(read_session(recovered.path).done) == 12


def test_a_portrait_stands_before_the_records_that_need_it(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), file=file)
        file.do(SetPortrait(table.ids("Knight"), Picture("AAAA")))
        file.do(WriteNote("Cut here"))
    file.path.write_bytes(file.path.read_bytes().partition(b"Cut here")[0])
    assert salvage(file.path, SESSION)[0].state == table.state


@given(name=st.sampled_from(["fanatic-blood-6", "combattimenti-4"]), share=st.floats(0, 1), zeros=st.integers(0, 9))
def test_a_file_cut_anywhere_gives_its_whole_records(name, share, zeros):
    tables, path = json.loads((KEPT / f"{name}.kyusho").read_bytes()), data_folder() / "cut.kyusho"
    log = tables.pop("log")
    opening = json.dumps(tables, ensure_ascii=False)[:-1].encode() + b', "log": {'
    records = [f'"{key}": {json.dumps(record, ensure_ascii=False)}'.encode() for key, record in log.items()]
    rest = b",".join(records)
    rest = rest[: int(share * len(rest))]
    path.write_bytes(opening + rest + b"\0" * zeros)
    assert len(salvage(path, SESSION)[1].get("log", ())) == sum(record in rest for record in records)


def test_a_file_cut_within_its_header_has_nothing_to_give(tmp_path):
    (path := tmp_path / "night.kyusho").write_bytes((KEPT / "fanatic-blood-6.kyusho").read_bytes()[:200])
    assert copies_of_session(path) == []
    with pytest.raises(InputError):
        SessionFile.recover(path)


def test_backups_thin_out_as_evenly_under_a_clock_that_was_put_back(tmp_path, monkeypatch):
    def kept_after_four_hours(name, hours_put_back):
        start = timedelta(weeks=2900, hours=12)
        times = [start, *(start + timedelta(hours=-hours_put_back, minutes=minute) for minute in range(1, 241))]
        for number, now in enumerate(times):
            monkeypatch.setattr(time, "time_ns", lambda now=now: int(now.total_seconds()) * 10**9)
            back_up(tmp_path / name, str(number).encode())
        return backups_of(tmp_path / name)

    steady, put_back = kept_after_four_hours("a.kyusho", 0), kept_after_four_hours("b.kyusho", 9)
    numbers = [int(each.path.read_text()) for each in put_back]
    assert (numbers[0], numbers == sorted(numbers, reverse=True), numbers[-1] <= 60) == (240, True, True)
    assert abs(len(put_back) - len(steady)) <= 1
    assert steady[0].saved - put_back[0].saved == timedelta(hours=9)
