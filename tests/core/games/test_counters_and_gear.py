"""What a worked request cannot show of counters, gear and sleep: refusals, and what happens outside an action."""

import pytest

from core.base.errors import InputError
from core.cli.requests import resolve
from core.games.combattimenti.actions import ChangeWounds, Check, SetWorn
from core.games.fanatic_blood.actions import Cause, ChangeHitPoints
from core.session.commands.turns import Act
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table

BLANK = {FANATIC_BLOOD: {"name": "A", "hp": 10}, COMBATTIMENTI: {"name": "A"}}
SHOTS = {"counters": {"Shots": 1}}
REFILL = {"do": "refill", "counter": "Shots"}

FAULTS_OF_BOTH_GAMES = [
    ({"counters": {"Shots": 3}, "counter_limits": {"Shots": 2}}, "counters.Shots"),
    ({"counters": {"Shots": 3}, "counter_limits": {"shots": 2}}, "counters.Shots"),
    (SHOTS | {"counter_limits": {"Bolts": 2}}, "counter_limits.Bolts"),
    (SHOTS | {"counter_limits": {"Shots": 0}}, "counter_limits"),
    (SHOTS | {"attacks": [{"name": "W", "spend": {"Bolts": 1}}]}, "attacks[0].spend.Bolts"),
    (SHOTS | {"attacks": [{"name": "W", "spend": {"Shots": -1}}]}, "attacks[0].spend"),
    (SHOTS | {"attacks": [{"name": "W", "spend": {"Shots": 1, "shots": 2}}]}, "attacks[0].spend[1]"),
]
FAULTS = [
    *((system, *fault) for system in SYSTEMS for fault in FAULTS_OF_BOTH_GAMES),
    (FANATIC_BLOOD, {"skills": [{"name": "S", "effects": [REFILL]}]}, "skills[0].effects[0].counter"),
    (FANATIC_BLOOD, {"attacks": [{"name": "W", "effects": [REFILL]}]}, "attacks[0].effects[0].counter"),
    (
        FANATIC_BLOOD,
        {"skills": [{"name": "S", "weapon": {"effects": [REFILL]}}]},
        "skills[0].weapon.effects[0].counter",
    ),
    (FANATIC_BLOOD, SHOTS | {"skills": [{"name": "S", "effects": [REFILL]}]}, "skills[0].effects[0].amount"),
    (
        FANATIC_BLOOD,
        SHOTS | {"skills": [{"name": "S", "effects": [REFILL | {"amount": -1}]}]},
        "skills[0].effects[0].amount",
    ),
    (
        FANATIC_BLOOD,
        SHOTS | {"skills": [{"name": "S", "timing": "passive", "effects": [REFILL | {"amount": 1}]}]},
        "skills[0].effects[0]",
    ),
    (COMBATTIMENTI, {"gear": [{"name": "G", "resistance": {"tail": 5}}]}, "gear[0].resistance.tail"),
    (COMBATTIMENTI, {"gear": [{"name": "G", "worn": False, "resistance": {"tail": 5}}]}, "gear[0].resistance.tail"),
    (COMBATTIMENTI, {"gear": [{"name": "G", "resistance": {"face": -100}}]}, "gear[0].resistance.face"),
    (COMBATTIMENTI, {"gear": [{"name": "G", "modifiers": {"luck": 1}}]}, "gear[0].modifiers"),
    (COMBATTIMENTI, {"gear": [{"name": "G"}, {"name": "G"}]}, "gear[1].name"),
    (COMBATTIMENTI, {"treated": ["tail"]}, "treated[0]"),
]


@pytest.mark.parametrize(("system", "fields", "field"), FAULTS)
def test_a_faulty_sheet_is_refused_by_its_field(system, fields, field):
    table, sheet = Table(system), BLANK[system] | fields
    before = table.state
    with pytest.raises(InputError) as added:
        table.add(sheet)
    with pytest.raises(InputError) as requested:
        resolve({"system": system, "combatants": [sheet], "action": {}})
    assert table.state is before
    assert added.value.field.endswith(field)
    assert requested.value.field == f"combatants[0].{field}"


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("left", [1, 0, -1])
def test_an_attack_with_too_little_ammunition_is_refused(system, left):
    armed = {"counters": {"Shots": left, "Powder": 5}, "attacks": [{"name": "W", "spend": {"Powder": 1, "Shots": 2}}]}
    table = Table(system, BLANK[system] | armed, BLANK[system] | {"name": "B"})
    before = table.state
    with pytest.raises(InputError, match=f"too little of “Shots”: .?{abs(left)}, and this takes 2"):
        table.history.do(Act(table.action("A", "W", "B")), roll=max)
    assert table.state is before


def test_an_attack_cannot_pay_with_what_it_would_refill():
    reload = {"name": "Reload", "timing": "sub", "effects": [REFILL | {"amount": 1}]}
    armed = {"counters": {"Shots": 0}, "attacks": [{"name": "W", "spend": {"Shots": 1}}], "skills": [reload]}
    table = Table(FANATIC_BLOOD, BLANK[FANATIC_BLOOD] | armed, {"name": "B", "hp": 10})
    with pytest.raises(InputError, match="too little of “Shots”"):
        table.attack("A", "W", "B", 95, skills=["Reload"])


@pytest.mark.parametrize(("worn", "first"), [(True, "B"), (False, "A")])
def test_gear_counts_in_initiative_while_it_is_worn(worn, first):
    mailed = {"name": "A", "reflexes": 3, "gear": [{"name": "Mail", "modifiers": {"reflexes": -2}}]}
    table = Table(COMBATTIMENTI, mailed, {"name": "B", "side": "enemies", "reflexes": 2})
    if not worn:
        table.act(SetWorn(wearer=table["A"].id, gear=table["A"].sheet.gear[0].id, worn=False))
    assert table.start(10, 10).acting == first


@pytest.mark.parametrize(("damage", "hp", "sleeps"), [(3, 2, False), (-3, 8, True)])
def test_poison_wakes_as_the_round_ends_and_regeneration_does_not(damage, hp, sleeps):
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 10, "hp_now": 5}, {"name": "B", "side": "enemies", "hp": 10})
    table.start(9, 1)
    table.inflict("A", status="Sleep", ends_when_hurt=True)
    table.inflict("A", status="Potion", damage=damage)
    table.end_turns(2)
    assert (table["A"].sheet.hp_left, "Sleep" in table.statuses("A")) == (hp, sleeps)


@pytest.mark.parametrize(("cause", "sleeps"), [(Cause.DAMAGE, False), (Cause.HEALING, True), (Cause.SET, True)])
def test_damage_from_the_gm_wakes(cause, sleeps):
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 10, "hp_now": 5})
    table.inflict("A", status="Sleep", ends_when_hurt=True)
    table.act(ChangeHitPoints(who=table.ids("A"), cause=cause, amount=2))
    assert ("Sleep" in table.statuses("A")) == sleeps


@pytest.mark.parametrize(("typed", "sleeps"), [("+5", False), ("-5", True), ("+0", True)])
def test_a_wound_from_the_gm_wakes(typed, sleeps):
    table = Table(COMBATTIMENTI, {"name": "A", "wounds": {"face": 30}})
    table.inflict("A", status="Sleep", ends_when_hurt=True)
    table.act(ChangeWounds.as_typed(table.ids("A"), "face", typed))
    assert ("Sleep" in table.statuses("A")) == sleeps


def test_gear_modifies_a_check_on_a_skill_that_its_wearer_lacks():
    gauntlets = {"name": "Gauntlets", "modifiers": {"skill": -3}}
    table = Table(COMBATTIMENTI, {"name": "A", "gear": [gauntlets]}, {"name": "B", "skills": {"Locks": 5}})
    (result,) = table.act(Check(who=table.ids("A"), ability="Locks", against=8), 10).events[0].rolls
    assert result.score == -3


def test_a_sleeper_who_is_hit_by_two_strikes_wakes_once():
    claws = {"name": "Claws", "accuracy": 180, "power": 5, "strikes": 2}
    table = Table(FANATIC_BLOOD, {"name": "A", "hp": 50}, {"name": "B", "hp": 9, "attacks": [claws]})
    table.inflict("A", status="Sleep", ends_when_hurt=True)
    _attack, *ended = table.attack("B", "Claws", "A", 45, 90, 45, 90).events
    assert [each.text for each in ended] == ["Sleep"]
