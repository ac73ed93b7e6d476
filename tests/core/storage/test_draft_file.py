"""The draft on the disk."""

import json
import shutil
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.draft import correcting, transitions
from core.draft.model import Idle
from core.model.cues import CueOf, RoundOpens
from core.session.commands.cues import SetCue
from core.session.commands.notes import WriteNote
from core.session.history import History
from core.storage.draft_file import draft_path
from core.storage.session_file import SessionFile
from tests.core.storage.test_kept_files import KEPT
from tests.mutations import mutated
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, empty_session, example

DUELS = {FANATIC_BLOOD: ("Knight", "Longsword", "Bandit", [90]), COMBATTIMENTI: ("Tizio", "Punch", "Thug", [10, 20])}


@pytest.fixture(params=SYSTEMS)
def path(request, tmp_path):
    """A session with an amendment in hand, and an attack with one die that it interrupted."""
    system = request.param
    by, weapon, target, miss = DUELS[system]
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(system)))) as file:
        table = Table(system, example(system, by), example(system, target), file=file).start(9, 1)
        attack = table.attack(by, weapon, target, *miss)
        file.change_draft(transitions.pick, table[target].id)
        saved = file.path.read_bytes()
        table.type("4")
        file.change_draft(correcting.begin_amending, attack.number)
        assert file.path.read_bytes() == saved
    return file.path


def reopened(path):
    with closing(SessionFile.open(path)) as file:
        return file


def test_it_is_there_after_a_restart_and_after_save_as(path):
    with closing(SessionFile.open(path)) as file:
        assert (file.view.correcting, len(file.draft.interrupted)) == (True, 1)
        file.save_as(path.with_name("copy.kyusho"))
    assert reopened(file.path).draft == file.draft


def test_one_for_a_session_that_has_been_played_on_elsewhere_is_not_taken_up(path):
    elsewhere = shutil.copy(path, path.with_name("elsewhere.kyusho"))
    with closing(SessionFile.open(elsewhere)) as file:
        file.do(WriteNote("On the desktop"))
    shutil.copy(elsewhere, path)
    assert (reopened(path).draft.mode, reopened(path).draft_was_damaged) == (Idle(), False)


@pytest.mark.parametrize(
    "content", [b"", b"\0" * 99, b"[" * 100_000, b'{"format": "kyusho-draft", "version": 99}'], ids=len
)
def test_a_damaged_one_is_dropped_and_said_so_once(path, content):
    draft_path(path).write_bytes(content)
    assert [(each.draft.mode, each.draft_was_damaged) for each in (reopened(path), reopened(path))] == [
        (Idle(), True),
        (Idle(), False),
    ]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_one_changed_anywhere_is_dropped_or_can_be_shown(path, data):
    sound = draft_path(path).read_bytes()
    draft_path(path).write_text(json.dumps(data.draw(mutated(json.loads(sound)))))
    try:
        file = reopened(path)
        assert file.view.shown in file.view.now
        assert not file.draft_was_damaged or file.draft.mode == Idle()
    finally:
        draft_path(path).write_bytes(sound)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_kept_one_is_taken_up_without_its_amendment_of_an_old_entry_and_says_so(tmp_path, system):
    path = shutil.copy(KEPT / f"{system}-2.kyusho", tmp_path / "night.kyusho")
    draft_path(path).parent.mkdir()
    shutil.copy(KEPT / f"{system}-2.draft.json", draft_path(path))
    file = reopened(path)
    assert (file.view.correcting, file.draft.mode.dice.touched, file.draft_was_damaged) == (False, True, False)
    assert "cannot be corrected" in file.take_news()
    assert (reopened(path).draft, reopened(path).take_news()) == (file.draft, None)


@pytest.mark.parametrize("path", [COMBATTIMENTI], indirect=True)
@pytest.mark.parametrize(("version", "typed", "distance"), [(5, "1", None), (5, "3", 3), (6, "1", 1)])
def test_a_distance_of_1_meant_the_usual_distance_up_to_version_5(path, version, typed, distance):
    stored = json.loads(draft_path(path).read_bytes()) | {"version": version}
    for mode in (stored["draft"]["mode"], stored["draft"]["interrupted"][0]["mode"]):
        mode["choices"]["distance"] = typed
    draft_path(path).write_text(json.dumps(stored))
    draft = reopened(path).draft
    assert (draft.mode.choices.distance, draft.interrupted[0].mode.choices.distance) == (distance, distance)


def test_version_8_is_read_as_it_is(path):
    draft, stored = reopened(path).draft, json.loads(draft_path(path).read_bytes()) | {"version": 8}
    draft_path(path).write_text(json.dumps(stored))
    assert (reopened(path).draft, reopened(path).draft_was_damaged) == (draft, False)


@pytest.mark.parametrize("count", [3, None])
def test_version_6_loses_only_the_number_typed_for_a_mobs_attackers(path, count):
    draft, stored = reopened(path).draft, json.loads(draft_path(path).read_bytes()) | {"version": 6}
    stored["draft"]["interrupted"][0]["mode"]["count"] = count
    draft_path(path).write_text(json.dumps(stored))
    assert (reopened(path).draft, reopened(path).draft_was_damaged) == (draft, False)


def test_a_reminder_that_was_being_amended_in_version_7_becomes_a_cue(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        entry = file.do(SetCue(CueOf(when=RoundOpens(round=2), text="Rain")))
        file.change_draft(correcting.begin_amending, entry.number)
    stored = json.loads(draft_path(file.path).read_bytes()) | {"version": 7}
    stored["draft"]["mode"]["command"] = {"type": "set_reminder", "reminder": {"round": 3, "text": "Hail"}}
    draft_path(file.path).write_text(json.dumps(stored))
    cue = reopened(file.path).draft.mode.command.cue
    assert (cue.reminder_round, cue.text) == (3, "Hail")
