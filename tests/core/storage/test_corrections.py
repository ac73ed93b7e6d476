"""Corrections in a session's file."""

import json
from contextlib import closing

import pytest

from core.base import limits
from core.base.codec import Picture
from core.base.errors import FileError, InputError
from core.base.values import replace
from core.draft import correcting
from core.games.fanatic_blood.actions import ChangeHitPoints
from core.session import history
from core.session.commands.notes import WriteNote
from core.session.commands.sheets import EditSheet
from core.session.commands.stored import command_type
from core.session.history import History
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD, Table, empty_session, example


@pytest.fixture
def table(tmp_path):
    """Its records are two arrivals, the start, initiative, an attack, a note and another attack."""
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit"), file=file)
        table.first = table.start(9, 1).attack("Knight", "Longsword", "Bandit", 90)
        table.note = table.do(WriteNote("Rain"))
        table.last = table.attack("Bandit", "Spear", "Knight", 90)
        table.path = file.path
        yield table


def edited(table, edit):
    """Return a table for the same file after another program has edited its log."""
    table.session.close()
    tables = json.loads(table.path.read_bytes())
    edit(tables["log"])
    table.path.write_text(json.dumps(tables))
    with closing(SessionFile.open(table.path)) as file:
        return Table(FANATIC_BLOOD, file=file)


def test_a_record_holds_only_what_the_correction_changed(table):
    table.amend(table.first, 45, 90)
    record = json.loads(table.path.read_bytes())["log"]["8"]
    assert (record["kind"], record["first"], record["entries"][1:]) == ("amend", 4, [5, 6])
    assert record["entries"][0].keys() == {"was", "events", "patch", "dice", "corrected"}


def test_opening_a_corrected_file_runs_no_command(table, monkeypatch):
    table.amend(table.first, 45, 90)
    table.strike_out(table.note)
    monkeypatch.delattr(history, "play")
    for kind in command_type(FANATIC_BLOOD).__args__:
        monkeypatch.setattr(getattr(kind, "__origin__", kind), "run", None)
    assert read_session(table.path).state == table.state


@pytest.mark.parametrize("command", [{"type": "summon_rain"}, {"type": "write_note", "text": 7}, "oops", None])
def test_a_record_with_a_damaged_or_unknown_command_opens_and_only_cannot_be_corrected_across(table, command):
    again = edited(table, lambda log: log["6"]["decision"].update(command=command))
    assert again.state == table.state
    with pytest.raises(InputError, match="a later one whose command Kyusho cannot read"):
        again.strike_out(table.first)
    with pytest.raises(InputError, match="does not say what you entered"):
        again.strike_out(table.note)
    again.amend(table.last, 45, 90)
    assert read_session(table.path).state.scene[again["Knight"].id].sheet.hp_left == 50


@pytest.mark.parametrize(
    "change",
    [{"first": 99}, {"entries": [5, 6]}, {"entries": [3, 4]}, {"entries": [4, {"dice": {}}]}, {"kind": "mend"}],
)
def test_a_damaged_correction_is_refused_by_its_number(table, change):
    table.amend(table.first, 45, 90)
    with pytest.raises(FileError, match="Record 8"):
        edited(table, lambda log: log["8"].update(change))


def test_corrections_past_the_limit_are_refused_and_a_file_far_past_it_is_not_read_through(table, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES_RUN_AGAIN", 7)
    for face in (91, 92):
        table.amend(table.first, face)
    with pytest.raises(InputError, match="This session is full"):
        table.amend(table.first, 93)
    table.act(ChangeHitPoints.as_typed(table.ids("Knight"), "-1"))
    monkeypatch.setattr(limits, "ENTRIES_RUN_AGAIN", 2)
    with pytest.raises(FileError, match="Record 9"):
        read_session(table.path)


def test_a_sheet_with_a_new_portrait_that_is_being_amended_outlives_a_restart(table):
    entry, knight = table.edit("Knight", evade=1), table["Knight"]
    proposed = EditSheet(
        knight.id, entry.before.scene[knight.id].sheet, replace(knight.sheet, portrait=Picture("/9j/"))
    )
    table.session.change_draft(correcting.begin_amending, entry.number)
    table.session.change_draft(correcting.propose, proposed)
    table.session.close()
    with closing(SessionFile.open(table.path)) as file:
        file.confirm(None)
    assert read_session(table.path).state.scene[knight.id].sheet.portrait == "/9j/"


def test_a_decision_for_a_round_that_never_came_counts_as_damaged(table):
    again = edited(table, lambda log: log["6"]["decision"].update(turn=[1, 90000, 4, 2]))
    with pytest.raises(InputError, match="a later one whose command Kyusho cannot read"):
        again.strike_out(table.first)
