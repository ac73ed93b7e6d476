"""How the party recovers between fights, by a rest or as days pass."""

from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.games.combattimenti.actions import ChangeWounds
from core.model.scene import Fate
from core.session.commands.combatants import ChangeCounter, RemoveCombatants, SetFate
from core.session.commands.resting import PassDays, RestParty
from tests.core.games.test_odds import with_rules
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table

HURT = {FANATIC_BLOOD: {"hp": 50, "hp_now": 5}, COMBATTIMENTI: {"wounds": {"face": 45}}}
COUNTERS = {"counters": {"Shots": 0, "Coins": 7}, "counter_limits": {"Shots": 2}}


def gunners(system):
    return Table(
        system,
        *(
            {"name": name, "side": side, **HURT[system], **COUNTERS}
            for name, side in [("A", "party"), ("Foe", "enemies")]
        ),
    )


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("command", [RestParty(), PassDays(1)], ids=["rest", "day"])
def test_recovering_fills_the_partys_counters_that_have_a_maximum(system, command):
    table = gunners(system)
    foe = table["Foe"]
    table.do(command)
    assert table["A"].sheet.counters == {"Shots": 2, "Coins": 7}
    assert table["Foe"] == foe


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("typed", ["+3", "=3", "3"])
def test_a_counter_cannot_be_changed_past_its_maximum(system, typed):
    table = gunners(system)
    before = table.state
    with pytest.raises(InputError, match="“Shots” holds 2 at most"):
        table.do(ChangeCounter(table["A"].id, "Shots", typed))
    assert table.state is before


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_counter_can_reach_its_maximum_and_one_without_any_can_go_on(system):
    table = gunners(system)
    table.do(ChangeCounter(table["A"].id, "Shots", "+2"))
    table.do(ChangeCounter(table["A"].id, "Coins", "+100"))
    assert table["A"].sheet.counters == {"Shots": 2, "Coins": 107}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("days", [0, -1])
def test_at_least_one_day_must_pass(system, days):
    table = gunners(system)
    before = table.state
    with pytest.raises(InputError, match="days"):
        table.do(PassDays(days))
    assert table.state is before


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("command", [RestParty(), PassDays(2)], ids=["rest", "days"])
def test_an_absent_member_recovers_as_a_present_one_does(system, command):
    present, absent = gunners(system), gunners(system)
    absent.do(RemoveCombatants(absent.ids("A")))
    assert absent.names == ["Foe"]
    for table in (present, absent):
        table.do(command)
    assert [each.sheet for each in absent.state.party] == [present["A"].sheet] != [gunners(system)["A"].sheet]
    assert absent.names == ["Foe"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_negative_rate_of_healing_is_refused(system):
    with pytest.raises(InputError, match="daily_healing"):
        with_rules(gunners(system), {"daily_healing": -1})


@pytest.mark.parametrize(
    ("system", "sheet"),
    [
        (FANATIC_BLOOD, {"hp": 44, "hp_now": -3, "injury": "gravely_hurt", "harm": {"head": 47}}),
        (FANATIC_BLOOD, {"hp": 44, "hp_now": 30, "injury": "gravely_hurt", "harm": {"head": 14}}),
        (FANATIC_BLOOD, {"hp": 3, "hp_now": -2}),
        (COMBATTIMENTI, {"wounds": {"face": "15.5", "chest": 99, "left_arm": 100}}),
        (COMBATTIMENTI, {"wounds": {"face": 105, "chest": 130, "left_arm": 150}, "treated": ["face", "chest"]}),
    ],
)
@pytest.mark.parametrize("rules", [{}, {"daily_healing": "7.5"}])
def test_three_single_days_equal_three_at_once(system, sheet, rules):
    singly, at_once = (
        with_rules(Table(system, {"name": "A", **sheet}), rules) if rules else Table(system, {"name": "A", **sheet})
        for _ in range(2)
    )
    for _day in range(3):
        singly.do(PassDays(1))
    at_once.do(PassDays(3))
    assert singly["A"] == at_once["A"]


@pytest.mark.parametrize(
    ("hp", "now", "days", "after"),
    [(50, 5, 1, 15), (50, 5, 3, 35), (50, 45, 1, 50), (50, -25, 2, -5), (44, 0, 3, 24), (3, 0, 2, 2)],
)
def test_a_day_heals_a_fifth_of_the_maximum_rounded_down_but_at_least_1(hp, now, days, after):
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": hp, "hp_now": now})
    table.do(PassDays(days))
    assert (table["A"].sheet.hp_left, table.fighting("A")) == (after, after > 0)


@pytest.mark.parametrize(("rate", "after"), [(0, 5), (10, 15), ("2.5", 7), (100, 50)])
def test_the_house_rule_sets_the_share_that_a_day_heals(rate, after):
    table = with_rules(gunners(FANATIC_BLOOD), {"daily_healing": rate})
    table.do(PassDays(2))
    assert table["A"].sheet.hp_left == after


@pytest.mark.parametrize("command", [RestParty(), PassDays(1), PassDays(30)], ids=["rest", "day", "month"])
def test_the_dead_do_not_recover(command):
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 50, "hp_now": -5, "injury": "dead", **COUNTERS})
    before = table["A"].sheet
    table.do(command)
    assert (table["A"].sheet, table.fighting("A")) == (before, False)


@pytest.mark.parametrize(("injury", "at_last"), [("gravely_hurt", None), ("crippled", "crippled")])
def test_an_injury_lasts_at_least_until_every_hit_point_is_back(injury, at_last):
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 50, "hp_now": 0, "injury": injury})
    table.do(PassDays(4))
    assert table["A"].sheet.injury == injury
    table.do(PassDays(1))
    assert table["A"].sheet.injury == at_last


def test_a_day_restores_uses_and_ends_statuses():
    table = Table(FANATIC_BLOOD, {"name": "A", **HURT[FANATIC_BLOOD], "skills": [{"name": "S", "uses": 2, "spent": 2}]})
    table.inflict("A", status="Sleep", ends_when_hurt=True)
    table.do(PassDays(1))
    assert (table["A"].sheet.skill("S").left, table.statuses("A")) == (2, {})


def wounded(**wounds):
    return Table(COMBATTIMENTI, {"name": "A", "wounds": wounds})


def wounds_after(table, days, *treated):
    table.do(PassDays(days, {table["A"].id: treated}))
    return table["A"].sheet.wounds


def test_each_wound_loses_ten_points_a_day():
    assert wounds_after(wounded(face=99, chest=20, left_arm=5), 2) == {"face": 79}


def test_a_fracture_stays_until_it_is_treated_and_then_heals():
    table = wounded(face=125, left_arm=100, chest=50)
    assert wounds_after(table, 30) == {"face": 125, "left_arm": 100}
    assert wounds_after(table, 1, "face") == {"face": 115, "left_arm": 100}
    assert not table.fighting("A")
    assert wounds_after(table, 2) == {"face": 95, "left_arm": 100}
    assert table.fighting("A")
    assert wounds_after(table, 10, "left_arm") == {}


def test_treating_one_member_does_not_treat_another():
    table = wounded(face=100)
    table.add({"name": "B", "wounds": {"face": 100}})
    assert (wounds_after(table, 1, "face"), table["B"].sheet.wounds) == ({"face": 90}, {"face": 100})


@pytest.mark.parametrize(
    ("struck", "before", "after"),
    [
        ("left_arm", 130, {"left_arm": 160}),
        ("left_arm", 100, {"left_arm": 130}),
        ("chest", 130, {"left_arm": 110, "chest": 30}),
    ],
)
def test_a_treated_fracture_that_is_hit_again_needs_treating_again(struck, before, after):
    table = wounded(left_arm=before)
    table.add({"name": "Foe", "side": "enemies", "attacks": [{"name": "Club", "coefficient": "0.04", "speed": 10}]})
    wounds_after(table, 1, "left_arm")
    table.attack("Foe", "Club", "A", 10, 1, location=struck)
    assert wounds_after(table, 1) == after


def test_a_treated_fracture_that_the_gm_eases_stays_treated():
    table = wounded(left_arm=150)
    wounds_after(table, 1, "left_arm")
    table.act(ChangeWounds.as_typed(table.ids("A"), "left_arm", "-20"))
    assert wounds_after(table, 1) == {"left_arm": 110}


def test_treating_a_sound_limb_does_nothing_for_its_next_fracture():
    table = wounded(face=30)
    wounds_after(table, 1, "left_arm")
    table.act(ChangeWounds.as_typed(table.ids("A"), "left_arm", "=100"))
    assert wounds_after(table, 2) == {"left_arm": 100}


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        ({"daily_healing": 0}, {"face": 70, "chest": 110}),
        ({"daily_healing": "2.5"}, {"face": 65, "chest": 110}),
        ({"wound_tiers": [20, 40, 50, 70]}, {"face": 70, "chest": 110}),
        ({"wound_tiers": [20, 50, 80, 120]}, {"face": 50, "chest": 90}),
    ],
)
def test_the_house_rules_say_how_fast_a_wound_heals_and_which_is_a_fracture(rules, after):
    assert wounds_after(with_rules(wounded(face=70, chest=110), rules), 2) == after


def test_a_treated_fracture_that_the_gm_makes_worse_on_the_sheet_needs_treating_again():
    table = wounded(left_arm=130)
    wounds_after(table, 1, "left_arm")
    table.edit("A", wounds={"left_arm": Fraction(200)})
    assert wounds_after(table, 1) == {"left_arm": 200}


@pytest.mark.parametrize(("wound", "ruled"), [(150, Fate.FIGHTING), (50, Fate.DOWN)])
def test_after_a_day_someone_whom_the_gm_kept_up_or_put_down_is_up(wound, ruled):
    table = wounded(face=wound)
    table.do(SetFate(table.ids("A"), ruled))
    table.do(PassDays(1))
    assert table.fighting("A")
