"""Amending an attack that gave a status, drained or spent something."""

import pytest

from core.draft import transitions
from core.games.fanatic_blood.actions import UseSkill
from core.session.commands.amend import Amend
from core.session.commands.combatants import ChangeCounter
from core.session.commands.fights import RestParty
from core.session.log import log_entry
from tests.table import FANATIC_BLOOD, Table, example

POISONED, RESISTED, MISSED = (45, 90, 80), (45, 90, 10), (90,)


@pytest.fixture
def table():
    names = ("Archer", "Mage", "Priest", "Marsh snake", "Slime")
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in names)).start(9, 1)


def bite(table, *faces):
    return table.attack("Marsh snake", "Fangs", "Mage", *faces)


def amend(table, entry, *faces, action=None):
    table.do(Amend(entry.place(0), action or entry.events[0].action), *faces)


def test_an_amendment_opens_with_the_resist_die(table):
    table.session.change_draft(transitions.begin_amending, bite(table, *POISONED).place(0))
    assert [face for _ask, face in table.session.view.progress.answered] == list(POISONED)


@pytest.mark.parametrize("faces", [RESISTED, MISSED])
def test_the_status_goes_and_comes_back_as_later_retries_left_it(table, faces):
    entry = bite(table, *POISONED)
    table.inflict("Mage", status="Ward", rounds=5)
    table.end_turns(5)
    table.roll(90)
    before = table.state

    amend(table, entry, *faces)
    assert list(table.statuses("Mage")) == ["Ward"]
    amend(table, entry, *POISONED)
    assert table.state == before
    assert table.statuses("Mage")["Poison"].eased_by == 5


def test_an_earlier_dose_is_back_once_the_later_is_amended_away(table):
    table.inflict("Mage", 90, status="Poison", strength=1, damage=9)
    entry = bite(table, *POISONED)
    amend(table, entry, *MISSED)
    assert table.statuses("Mage")["Poison"].damage == 9


@pytest.mark.parametrize("later", ["cure", "rest"])
def test_a_status_that_an_amendment_gives_is_lifted_by_what_came_later(table, later):
    entry, priest = bite(table, *MISSED), table["Priest"]
    if later == "rest":
        table.do(RestParty())
    else:
        table.act(UseSkill(by=priest.id, skill=priest.sheet.skill("Purify").id, on=table.ids("Mage")))
    amend(table, entry, *POISONED)
    assert table.statuses("Mage") == {}


def test_a_timed_status_that_an_amendment_gives_has_aged(table):
    sting = {"name": "Sting", "accuracy": 70, "effects": [{"do": "status", "status": {"name": "Itch", "rounds": 3}}]}
    table.add({"name": "Wasp", "side": "enemies", "hp": 1, "attacks": [sting]})
    entry = table.attack("Wasp", "Sting", "Mage", 90)
    table.end_turns(6)
    amend(table, entry, 45, 90)
    assert table.statuses("Mage")["Itch"].rounds == 2


def test_what_was_drained_and_spent_follows_the_amendment(table):
    shot = table.attack("Archer", "Bow", "Slime", 45, 90, distance=2)
    table.attack("Archer", "Bow", "Slime", 90, distance=2)
    drain = table.attack("Slime", "Engulf", "Mage", 45, 90)
    assert (table["Slime"].sheet.hp_left, table["Archer"].sheet.counters) == (35 - 16 + 8, {"Arrows": 18})

    amend(table, drain, 90)
    amend(table, shot, 45, 90, action=table.action("Archer", "Knife", "Slime"))
    assert (table["Slime"].sheet.hp_left, table["Archer"].sheet.counters) == (35 - 6, {"Arrows": 19})


def test_two_doses_that_are_both_amended_away_leave_none(table):
    table.edit("Mage", hp=99)
    for entry in (bite(table, *POISONED), bite(table, 11, 80)):
        amend(table, entry, *MISSED)
    assert table.statuses("Mage") == {}


def test_a_status_that_an_amendment_renews_outlives_its_recorded_end(table):
    sting = {"name": "Sting", "accuracy": 70, "effects": [{"do": "status", "status": {"name": "Itch", "rounds": 3}}]}
    table.add({"name": "Wasp", "side": "enemies", "hp": 1, "attacks": [sting]})
    table.inflict("Mage", status="Itch", rounds=1)
    entry = table.attack("Wasp", "Sting", "Mage", 90)
    table.end_turns(6)
    amend(table, entry, 45, 90)
    assert table.statuses("Mage")["Itch"].rounds == 2


def test_the_log_says_that_a_statuss_damage_since_stands(table):
    entry = bite(table, *POISONED)
    table.end_turns(5)
    amend(table, entry, *MISSED)
    notice = log_entry(table.history.done[-1], 1).title
    assert (table["Mage"].sheet.hp_left, notice) == (
        29,
        "Poison on Mage is corrected. What it did in later rounds is not: adjust that by hand",
    )


@pytest.mark.parametrize(("typed", "arrows"), [("+2", 22), ("=5", 5)])
def test_a_counter_that_was_changed_since_is_changed_again(table, typed, arrows):
    shot = table.attack("Archer", "Bow", "Slime", 90, distance=2)
    table.do(ChangeCounter(table["Archer"].id, "Arrows", typed))
    amend(table, shot, 90, action=table.action("Archer", "Knife", "Slime"))
    assert table["Archer"].sheet.counters == {"Arrows": arrows}
