"""The edges of a blow that the worked cases leave open."""

from decimal import Decimal

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.cli.requests import resolve
from core.games.combattimenti.actions import ChangeWounds
from core.games.combattimenti.rules.warnings import warnings
from tests.table import COMBATTIMENTI, Table, example

HARD = {"constitution": 14, "resistance": {"chest": 200}}


def answer(dice, weapon=None, defender=None, rules=None, **action):
    """The blow's force is 5 times its die, against a resistance of 100."""
    attack = {"name": "W", "coefficient": "0.05", "speed": 10, **(weapon or {})}
    attacker = {"name": "A", "constitution": 10, "resistance": {"right_arm": 80}, "attacks": [attack]}
    return resolve(
        {
            "system": COMBATTIMENTI,
            "house_rules": rules or {},
            "combatants": [attacker, {"name": "B", **(defender or {})}],
            "action": {"type": "attack", "by": "A", "with": "W", "target": "B", **action},
            "dice": dice,
        }
    )


def blow(*arguments, **action):
    return answer(*arguments, **action)["strikes"][0]


@pytest.mark.parametrize(
    ("die", "damage", "wound"),
    [
        (3, 0, "none"),
        (4, 20, "light"),
        (9, 45, "light"),
        (10, 50, "medium"),
        (16, 80, "serious"),
        (20, 100, "fracture"),
    ],
)
def test_each_tier_begins_at_its_threshold(die, damage, wound):
    result = blow([die, 1])
    assert (result["damage"], result["wound"]) == (damage, wound)


def test_under_20_percent_is_nothing_whatever_the_tiers():
    assert blow([3, 1], None, None, {"wound_tiers": [5, 10, 15, 20]})["damage"] == 0


@pytest.mark.parametrize(("location", "down"), [("abdomen", True), ("left_leg", False)])
def test_a_fracture_drops_them_unless_it_is_on_a_limb(location, down):
    assert answer([20, 1], location=location)["after"]["B"]["down"] is down


def test_a_turned_back_halves_the_score_and_not_the_die():
    assert blow([10, 4], None, {"reflexes": 3}, back_turned=True)["reflex"] == Decimal("5.5")


def test_distance_gives_time_to_dodge_a_blow_but_not_a_missile():
    assert blow([10, 5], distance=2)["result"] == "dodged"
    assert blow([20, 10, 5], {"kind": "ranged"}, distance=30)["result"] == "hit"


def test_precision_adds_the_bonus_and_loses_the_running_speed():
    assert blow([12, 10, 1], {"bonus": 2}, running=5)["precision"] == 9


def test_an_attack_that_fails_on_precision_cannot_be_parried():
    assert blow([1, 10, 19], running=1, defence="parry")["result"] == "dodged"


def test_a_parry_never_lowers_resistance():
    assert blow([10, 19, 1], None, {"toughness": -9}, defence="parry")["resistance"] == 100


def test_house_rules_change_the_dodge_and_the_parry():
    result = blow([10, 5, 10], None, None, {"dodge_factor": 2, "parry_divisor": 40}, defence="parry")
    assert (result["result"], result["resistance"]) == ("parried", 125)


def test_recoil_wounds_the_striking_limb_with_no_floor_even_from_a_harmless_blow():
    result = answer([1, 1], {"kind": "unarmed"}, HARD)
    assert (result["strikes"][0]["recoil"], result["after"]["A"]["wounds"]) == (4, {"right_arm": 5})


@pytest.mark.parametrize(
    ("dice", "weapon", "defender", "rules"),
    [
        ([1, 20], {"kind": "unarmed"}, HARD, {}),
        ([1, 1], {"kind": "melee"}, HARD, {}),
        ([1, 1], {"kind": "unarmed"}, HARD, {"recoil": False}),
        ([1, 1], {"kind": "unarmed"}, HARD | {"constitution": 2}, {}),
    ],
    ids=["dodged", "armed", "switched off", "a weaker defender"],
)
def test_no_recoil(dice, weapon, defender, rules):
    assert answer(dice, weapon, defender, rules)["after"]["A"]["wounds"] == {}


@pytest.mark.parametrize(
    ("defender", "rules", "fault"),
    [
        ({"resistance": {"chest": 0}}, {}, r"combatants\[1\].resistance.chest: This must be above 0"),
        ({"wounds": {"tail": 5}}, {}, "has no location “tail”"),
        ({"name": "A"}, {}, "“A” is used twice"),
        ({}, {"parry_divisor": 0}, "house_rules.parry_divisor: This must be above 0"),
        ({}, {"wound_tiers": [50, 20, 80, 100]}, "must rise"),
    ],
)
def test_a_bad_request_names_its_cause(defender, rules, fault):
    with pytest.raises(InputError, match=fault):
        answer([1, 1], None, defender, rules)


def test_a_speed_over_half_again_the_usual_gets_a_warning():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug"))
    usual, fast = (table.action("Tizio", "Punch", "Thug", speed=speed) for speed in (15, "15.1"))
    assert warnings(table.scene, usual) == []
    assert warnings(table.scene, fast) == ["15.1 m/s is far above this attack’s usual 10 m/s."]


def test_the_gm_sets_worsens_and_heals_a_wound():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"))
    seen = []
    for location, typed in (("face", "=60"), ("face", "+40"), (None, "-0,5"), (None, "-200")):
        table.act(ChangeWounds.as_typed(table.ids("Tizio"), location, typed))
        seen.append((table["Tizio"].sheet.wounds, table.fighting("Tizio")))
    assert seen == [({"face": 60}, True), ({"face": 100}, False), ({"face": 99.5}, True), ({}, True)]


@pytest.mark.parametrize(("back", "recoil"), [(120, 0), (121, 4)])
def test_recoil_on_a_location_that_the_attacker_lacks_goes_by_their_highest_resistance(back, recoil):
    beast = {"body": "quadruped", "constitution": 14, "resistance": {"back": back}}
    assert blow([10, 1], {"kind": "unarmed"}, beast, location="back")["recoil"] == recoil


def test_a_counter_does_not_use_up_the_turn_of_whoever_has_it():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug")).start(20, 1)
    table.attack("Thug", "Punch", "Tizio", 10, 20)
    table.act(replace(table.action("Tizio", "Punch", "Thug"), counter=True), 10, 20)
    assert (table.acting, table.state.fight.acted) == ("Tizio", ())
