"""An evening's fights, and the party that goes through them."""

from contextlib import closing
from datetime import date

import pytest
from msgspec.structs import replace

from core.bodies import BodyPlan, Location
from core.errors import InputError
from core.fight import Fate, Stage
from core.session import fights, roster, setup
from core.storage.session_file import SessionFile, read_session
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, empty_session, example


@pytest.fixture
def table():
    """A running fight, in which the knight has lost 16 hit points and is blessed."""
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin")).start(9, 1)
    table.attack("Goblin", "Knife", "Knight", 40, 90)
    table.inflict("Knight", status="Blessed")
    return table


def condition(state):
    (knight,) = state.fight.members("party")
    return knight.sheet.hp_left, len(knight.statuses)


def test_the_party_carries_its_harm_into_the_next_fight_until_it_rests(table):
    table.do(fights.prepare)
    assert (table.names, condition(table.state)) == (["Knight"], (44, 1))
    table.do(fights.rest)
    assert condition(table.state) == (60, 0)


def test_starting_one_fight_never_destroys_another(table):
    first = table.state.current
    table.do(fights.prepare)
    table.do(fights.start)
    table.do(fights.open_fight, first)
    assert table.state.fight.stage is Stage.PAUSED
    table.do(fights.start)
    assert (table.names, table.acting, table.state.fight.round) == (["Knight", "Goblin"], "Knight", 1)


@pytest.mark.parametrize(("fate", "next_fight"), [(Fate.DOWN, Fate.DOWN), (Fate.FLED, Fate.FIGHTING)])
def test_being_down_carries_over_and_having_fled_does_not(table, fate, next_fight):
    table.do(roster.set_fate, table.ids("Knight"), fate)
    table.do(fights.prepare)
    assert table["Knight"].fate is next_fight


def test_a_fight_that_was_played_cannot_be_removed(table):
    played = table.state.current
    table.do(fights.prepare)
    with pytest.raises(InputError, match="Only a prepared fight"):
        table.do(fights.remove, played)


@pytest.mark.parametrize(("rested", "expected"), [(True, (60, 0)), (False, (44, 1))])
def test_next_week_has_the_party_and_the_house_rules_but_no_old_fight(table, rested, expected):
    table.do(setup.set_house_rules, replace(table.state.rules, minimum_damage=1))
    later = fights.next_session(table.state, date(2026, 3, 21), rested=rested)
    assert (condition(later), later.rules.minimum_damage) == (expected, 1)
    assert [(fight.stage, len(fight.combatants)) for fight in later.fights.values()] == [(Stage.PREPARED, 1)]


def test_a_prepared_fight_keeps_its_hidden_flags_and_names_when_saved_copied_and_reopened(tmp_path):
    with closing(SessionFile.create(tmp_path / "prep.kyusho", empty_session(FANATIC_BLOOD))) as file:
        table = Table(FANATIC_BLOOD, file=file)
        table.add(example(FANATIC_BLOOD, "Goblin"), 2)
        table.add(example(FANATIC_BLOOD, "Goblin"), hidden=True)
        table.do(roster.remove, table.ids("Goblin 1"))
        table.do(fights.duplicate, table.state.current)
    reopened = read_session(file.path).state.fights.values()
    assert [[(each.name, each.hidden) for each in fight.combatants.values()] for fight in reopened] == [
        [("Goblin 2", False), ("Goblin 3", True)]
    ] * 2


def test_a_house_rule_applies_from_then_on():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug"))
    before = table.attack("Tizio", "Punch", "Thug", 10, 5)
    table.do(setup.set_house_rules, replace(table.state.rules, dodge_factor=table.state.rules.dodge_factor * 2))
    after = table.attack("Tizio", "Punch", "Thug", 10, 5)
    assert (before.events[0].result, after.events[0].result) == ("hit", "dodged")


def test_the_gms_own_body_takes_blows_by_its_table(table):
    vital, wing = Location(id="vital", digits=(0,)), Location(id="wing", digits=tuple(range(1, 10)))
    table.do(setup.save_body, BodyPlan(id="bat", locations=(vital, wing)))
    table.add({"name": "Bat", "hp": 40, "body": "bat", "armour": {"wing": 5}})
    table.attack("Knight", "Longsword", "Bat", 45, 90)
    assert table["Bat"].sheet.harm == {"wing": 25}

    table.do(setup.save_body, BodyPlan(id="bat", locations=(vital, replace(wing, id="tail"))))
    assert (table["Bat"].sheet.armour, table["Bat"].sheet.hp_left) == ({}, 15)
