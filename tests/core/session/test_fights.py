"""An evening's fights, and the party that goes through them."""

from contextlib import closing
from datetime import date
from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import BodyPlan, Location
from core.model.fight import Stage
from core.model.scene import Fate
from core.narration.log import side_effects
from core.session.commands.combatants import BringBack, LeaveParty, RemoveCombatants, SetFate
from core.session.commands.fights import (
    DuplicateFight,
    EndFight,
    OpenFight,
    PauseFight,
    PrepareFight,
    RemoveFight,
    StartFight,
    next_session,
)
from core.session.commands.resting import RestParty
from core.session.commands.setup import SaveBody, SetHouseRules
from core.session.commands.sheets import EditSheet
from core.session.history import History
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
    table.do(PrepareFight())
    assert (table.names, condition(table.state)) == (["Knight"], (44, 1))
    table.do(RestParty())
    assert condition(table.state) == (60, 0)


def test_starting_one_fight_never_destroys_another(table):
    first = table.state.current
    table.do(PrepareFight())
    table.do(StartFight())
    table.do(OpenFight(first))
    assert table.state.fight.stage is Stage.PAUSED
    table.do(StartFight())
    assert (table.names, table.acting, table.state.fight.round) == (["Knight", "Goblin"], "Knight", 1)


@pytest.mark.parametrize(("fate", "next_fight"), [(Fate.DOWN, Fate.DOWN), (Fate.FLED, Fate.FIGHTING)])
def test_being_down_carries_over_and_having_fled_does_not(table, fate, next_fight):
    table.do(SetFate(table.ids("Knight"), fate))
    table.do(PrepareFight())
    assert table.fate("Knight") is next_fight


def test_a_fight_that_was_played_cannot_be_removed(table):
    played = table.state.current
    table.do(PrepareFight())
    with pytest.raises(InputError, match="Only a prepared fight"):
        table.do(RemoveFight(played))


@pytest.mark.parametrize(("rested", "expected"), [(True, (60, 0)), (False, (44, 1))])
def test_next_week_has_the_party_and_the_house_rules_but_no_old_fight(table, rested, expected):
    table.do(SetHouseRules(replace(table.state.rules, minimum_damage=1)))
    table.do(EndFight())
    later = next_session(table.state, date(2026, 3, 21), rested=rested)
    assert (condition(later), later.rules.minimum_damage) == (expected, 1)
    assert [(fight.stage, len(fight.combatants)) for fight in later.fights.values()] == [(Stage.PREPARED, 1)]


def test_a_prepared_fight_keeps_its_hidden_flags_and_names_when_saved_copied_and_reopened(tmp_path):
    with closing(SessionFile.create(tmp_path / "prep.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        table = Table(FANATIC_BLOOD, file=file)
        table.add(example(FANATIC_BLOOD, "Goblin"), 2)
        table.add(example(FANATIC_BLOOD, "Goblin"), hidden=True)
        table.do(RemoveCombatants(table.ids("Goblin 1")))
        table.do(DuplicateFight(table.state.current))
    reopened = read_session(file.path).state.fights.values()
    assert [[(each.name, each.hidden) for each in fight.combatants.values()] for fight in reopened] == [
        [("Goblin 2", False), ("Goblin 3", True)]
    ] * 2


def test_a_house_rule_applies_from_then_on():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug"))
    before = table.attack("Tizio", "Punch", "Thug", 10, 5)
    table.do(SetHouseRules(replace(table.state.rules, dodge_factor=table.state.rules.dodge_factor * 2)))
    after = table.attack("Tizio", "Punch", "Thug", 10, 5)
    assert (before.events[0].result, after.events[0].result) == ("hit", "dodged")


def test_the_gms_own_body_takes_blows_by_its_table(table):
    vital, wing = Location(id="vital", digits=(0,)), Location(id="wing", digits=tuple(range(1, 10)))
    table.do(SaveBody(BodyPlan(id="bat", locations=(vital, wing))))
    table.add({"name": "Bat", "hp": 40, "body": "bat", "armour": {"wing": 5}})
    table.attack("Knight", "Longsword", "Bat", 45, 90)
    assert table["Bat"].sheet.harm == {"wing": 25}

    table.do(SaveBody(BodyPlan(id="bat", locations=(vital, replace(wing, id="tail")))))
    assert (table["Bat"].sheet.armour, table["Bat"].sheet.hp_left) == ({}, 15)


def test_a_dead_goblin_is_fresh_in_a_copy_of_its_fight_and_can_fall_again(table):
    table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.edit("Goblin", injury="dead")
    table.do(EndFight())
    table.do(DuplicateFight(table.state.current))
    assert (table["Goblin"].sheet.hp_left, table["Goblin"].sheet.injury, table.fighting("Goblin")) == (12, None, True)
    table.attack("Knight", "Longsword", "Goblin", 45, 90)
    assert table.fate("Goblin") is Fate.DOWN


def test_lower_wound_tiers_drop_someone_in_a_paused_fight():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug", wounds={"chest": 59}))
    paused = table.start(15, 3).state.current
    table.do(PrepareFight())
    table.do(SetHouseRules(replace(table.state.rules, wound_tiers=tuple(map(Fraction, (2, 5, 8, 10))))))
    table.do(OpenFight(paused))
    assert table.fate("Thug") is Fate.DOWN


@pytest.mark.parametrize(
    ("fate", "then"), [(Fate.FIGHTING, Fate.DOWN), (Fate.SURRENDERED, Fate.SURRENDERED), (Fate.DOWN, Fate.DOWN)]
)
def test_the_odds_of_dropping_someone_at_0_hit_points_agree_with_the_attack(table, fate, then):
    table.edit("Goblin", hp_now=0)
    table.do(SetFate(table.ids("Goblin"), fate))
    (odds,) = table.state.game.rules.odds(table.scene, table.action("Knight", "Longsword", "Goblin")).values()
    table.attack("Knight", "Longsword", "Goblin", 45, 90)
    downs = {Fate.FIGHTING: odds.hurts, Fate.SURRENDERED: 0, Fate.DOWN: 1}[fate]
    assert (odds.downs, table.fate("Goblin"), odds.hurts > 0) == (downs, then, True)


@pytest.mark.parametrize(
    ("hp_now", "edit", "expected"),
    [
        (25, {"hp": 10}, (10, 10)),
        (25, {"hp": 10, "hp_now": 24}, (10, 10)),
        (25, {"hp": 40}, (25, 40)),
        (25, {"hp_now": None}, (30, 30)),
        (30, {"hp": 40}, (40, 40)),
        (30, {"hp": 40, "hp_now": 30}, (30, 40)),
    ],
)
def test_hit_points_follow_a_new_maximum(hp_now, edit, expected):
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Bandit", hp_now=hp_now))
    table.edit("Bandit", **edit)
    assert (table["Bandit"].sheet.hp_left, table["Bandit"].sheet.hp) == expected


def test_a_member_who_is_removed_is_absent_from_that_fight_alone(table):
    paused, prepared = table.state.current, table.do(PrepareFight()).fight_id
    table.do(RemoveCombatants(table.ids("Knight")))
    table.do(OpenFight(paused))
    assert (table.names, condition(table.state)) == (["Knight", "Goblin"], (44, 1))
    table.do(OpenFight(prepared))
    assert table.names == []
    table.do(RestParty())
    table.do(BringBack(table.state.party[0].id))
    assert condition(table.state) == (60, 0)


def test_an_absent_member_comes_to_the_next_session(table):
    table.do(RemoveCombatants(table.ids("Knight")))
    table.do(EndFight())
    assert condition(next_session(table.state, date(2026, 3, 21), rested=False)) == (44, 1)


@pytest.mark.parametrize("absent", [False, True])
def test_one_who_leaves_the_party_is_in_no_fight(table, absent):
    paused, knight = table.state.current, table.ids("Knight")
    table.do(PrepareFight())
    if absent:
        table.do(RemoveCombatants(knight))
    table.do(LeaveParty(knight))
    assert table.last_entry() == "Left the party: Knight"
    table.do(OpenFight(paused))
    assert (table.names, table.state.party) == (["Goblin"], [])


def test_the_roster_has_the_same_order_when_the_file_is_opened_again(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin"), file=file)
        first = table.state.current
        table.do(PrepareFight())
        table.add(example(FANATIC_BLOOD, "Mage"))
        table.do(OpenFight(first))
    assert [each.name for each in read_session(file.path).state.scene.combatants] == table.names


@pytest.mark.parametrize("who", ["A", "B"])
def test_being_absent_for_a_while_keeps_everyones_place_in_tied_initiative(who):
    table = Table(COMBATTIMENTI, {"name": "Thug", "side": "enemies"}, {"name": "A"}, {"name": "B"})
    (member,), here = table.ids(who), table.state.current
    for command in (RemoveCombatants((member,)), PrepareFight(), OpenFight(here), BringBack(member)):
        table.do(command)
    assert table.names == ["Thug", "A", "B"]


@pytest.mark.parametrize("leaving", [[], [PauseFight()], [PrepareFight()]], ids=["running", "paused", "left"])
def test_an_unfinished_fight_comes_to_the_next_session_as_it_stands(table, leaving):
    table.attack("Knight", "Twin daggers", "Goblin", 90, 90)
    for command in leaving:
        table.do(command)
    later = next_session(table.state, date(2026, 3, 21), rested=False)
    assert later.fight.combatants == table.state.fights[1].combatants
    assert (later.fight.round, later.fight.acted, len(later.fights)) == (1, (2,), len(table.state.fights))


def test_a_fight_that_is_decided_stays_behind_although_it_was_never_ended(table):
    table.inflict("Knight", status="Dazed", rounds=3)
    table.do(SetFate(table.ids("Goblin"), Fate.DOWN))
    later = next_session(table.state, date(2026, 3, 21), rested=False)
    assert (later.fight.stage, condition(later)) == (Stage.PREPARED, (44, 1))


def test_a_member_who_changes_sides_in_one_fight_stays_in_the_others_with_their_wounds(table):
    first = table.state.current
    second = table.do(PrepareFight()).fight_id
    (told,) = side_effects(table.edit("Knight", side="enemies", hp_now=30))
    assert told.startswith("Knight changes sides in this fight alone")
    table.do(OpenFight(first))
    assert (table["Knight"].side, table["Knight"].sheet.hp_left) == ("party", 30)
    table.do(OpenFight(second))
    assert (table["Knight"].side, len(table.state.party)) == ("enemies", 1)
    table.do(LeaveParty(table.ids("Knight")))
    assert (table["Knight"].side, table.state.party) == ("enemies", [])


def test_someone_who_was_entered_on_the_wrong_side_leaves_the_party_and_the_gm_is_told(table):
    table.do(PrepareFight())
    table.add(example(FANATIC_BLOOD, "Ogre", side="party"))
    assert list(side_effects(table.edit("Ogre", side="enemies"))) == ["Ogre is no longer in the party."]
    assert [each.name for each in table.state.party] == ["Knight"]


def test_two_new_weapons_of_one_name_are_refused_though_the_sheet_has_changed_meanwhile(table):
    opened, axe = table["Knight"].sheet, Weapon(name="Axe")
    table.edit("Knight", attacks=opened.attacks[:1])
    with pytest.raises(InputError, match="used twice"):
        table.do(EditSheet(table["Knight"].id, opened, replace(opened, attacks=(*opened.attacks, axe, axe))))
