"""The edges of an attack that the worked cases leave open."""

import pytest

from core.base.errors import InputError
from core.cli.requests import resolve
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.rules.strike import digits_reaching
from tests.table import FANATIC_BLOOD, Table, example


def answer(dice, weapon=None, defender=None, rules=None, **action):
    attack = {"name": "W", "accuracy": 70, "power": 21, **(weapon or {})}
    return resolve(
        {
            "system": FANATIC_BLOOD,
            "house_rules": rules or {},
            "combatants": [{"name": "A", "hp": 9, "attacks": [attack]}, {"name": "B", "hp": 21, **(defender or {})}],
            "action": {"type": "attack", "by": "A", "with": "W", "target": "B", **action},
            "dice": dice,
        }
    )


def strike(*arguments, **action):
    return answer(*arguments, **action)["strikes"][0]


@pytest.mark.parametrize(
    ("roll", "result"), [(0, "evaded"), (30, "evaded"), (31, "parried"), (33, "parried"), (50, "parried"), (51, "hit")]
)
def test_one_defence_roll_decides_both_evade_and_parry(roll, result):
    assert strike([45, roll], None, {"evade": 30, "parry": 20})["result"] == result


@pytest.mark.parametrize(("fails", "result"), [(False, "evaded"), (True, "hit")])
def test_99_on_a_defence_fails_only_by_house_rule(fails, result):
    assert strike([45, 99], None, {"evade": 120}, {"defence_99_fails": fails})["result"] == result


@pytest.mark.parametrize(
    ("attacking", "defending", "damage"),
    [
        ("earth", "water", 31),
        ("water", "fire", 31),
        ("fire", "wind", 31),
        ("wind", "earth", 31),
        ("light", "dark", 31),
        ("dark", "light", 31),
        ("fire", "water", 21),
        ("fire", "earth", 21),
        ("fire", "fire", 10),
    ],
)
def test_elements(attacking, defending, damage):
    assert strike([45, 50], {"element": attacking}, {"elements": {"torso": defending}})["damage"] == damage


def test_multipliers_round_once():
    defender = {"elements": {"vital": "fire"}}
    assert strike([40, 50], {"element": "fire"}, defender, {"vital_multiplier": 2})["damage"] == 21


def test_the_vital_multiplier_counts_nowhere_else():
    assert strike([45, 50], None, None, {"vital_multiplier": 2})["damage"] == 21


def test_minimum_damage_raises_only_what_landed():
    defender, rules = {"evade": 10, "parry": 20, "parry_armour": 50}, {"minimum_damage": 2}
    assert [strike([45, roll], None, defender, rules)["damage"] for roll in (5, 25)] == [0, 2]


def test_a_modifier_may_take_armour_below_0():
    assert strike([45, 50], None, {"armour": {"torso": 2}}, modifiers={"armour": -5})["damage"] == 24


def test_division_rounds_toward_minus_infinity():
    assert strike([1, 1], {"accuracy": -1, "strikes": 2}, {"evade": -3})["evade_target"] == -2


def test_fewer_strikes_divide_by_the_number_declared():
    assert strike([80, 80], {"accuracy": 90, "strikes": 3}, strikes=2)["hit_target"] == 45


def test_distance_counts_before_the_division():
    bow = {"kind": "ranged", "range": [1, 9], "strikes": 2}
    assert strike([80, 80], bow, None, {"distance_penalty": 2}, distance=5)["hit_target"] == 30


@pytest.mark.parametrize(("projectile", "target"), [(True, 66), (False, 70)])
def test_only_projectile_magic_loses_accuracy_with_distance(projectile, target):
    spell = {"kind": "magic", "range": [1, 9], "projectile": projectile}
    assert strike([80], spell, distance=4)["hit_target"] == target


@pytest.mark.parametrize(
    ("dice", "result"),
    [([44], "critical"), ([45, 10], "evaded"), ([45, 25, 40], "resisted"), ([45, 25, 41], "parried")],
)
def test_resist_comes_last_and_only_if_due(dice, result):
    spell, defender = {"kind": "magic", "resistible": True}, {"evade": 20, "parry": 10, "resist": 40}
    assert strike(dice, spell, defender)["result"] == result


def test_a_called_location_replaces_even_the_vital_spot():
    assert strike([40, 50], location="foot")["location"] == "foot"


@pytest.mark.parametrize(("hp", "down"), [(21, True), (22, False)])
def test_down_at_exactly_0(hp, down):
    assert answer([45, 50], None, {"hp": hp})["after"]["B"]["down"] is down


def test_range_can_be_overruled():
    assert strike([45, 50], distance=2, overrule_range=True)["result"] == "hit"


@pytest.mark.parametrize(
    ("dice", "action", "fault"),
    [
        ([45], {}, "dice: Too few dice: die 2"),
        ([80, 1], {}, "dice: Too many dice"),
        ([100], {}, r"dice\[0\]: A D100 shows 0 to 99, not 100"),
        ([80], {"distance": 2}, "distance: B is out of range"),
        ([80], {"strikes": 2}, "strikes: This must be at most 1"),
        ([80], {"strikes": 0}, "strikes: This must be at least 1"),
        ([80], {"location": "wing"}, "has no location “wing”"),
        ([80], {"target": "C"}, "No combatant is called “C”"),
        ([80], {"with": "Axe"}, "no attack called “Axe”"),
        ([80], {"reactions": [{"strike": 2}]}, "There is no strike 2"),
        ([80], {"colour": "red"}, "no field called “colour”"),
    ],
)
def test_a_bad_request_names_its_cause(dice, action, fault):
    with pytest.raises(InputError, match=fault):
        answer(dice, **action)


def test_the_body_shows_the_digits_after_the_size_shift():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre"))
    (plan,) = plan_attack(table.scene, table.action("Knight", "Longsword", "Ogre")).strikes
    reaching = {"head": [], "arm": [], "torso": [1, 2, 3], "leg": [4, 5], "foot": [6, 7, 8, 9], "vital": [0]}
    assert digits_reaching(plan) == reaching


def test_the_log_shows_the_breakdown():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Ogre"), example(FANATIC_BLOOD, "Knight"))
    table.attack("Ogre", "Club", "Knight", 57, 40, modifiers={"accuracy": 10})
    assert table.last_entry().splitlines()[-5:] == [
        "  Attack: 57 ≤ 65  (55 + 10 modifier)",
        "  Evade: 40 > 30",
        "  Parry: 40 ≤ 55  (30 + 25), parried",
        "  Location: 7 − 3 size → Torso",
        "  Damage: 36 − 12 armour − 8 parry = 16",
    ]


@pytest.mark.parametrize(
    ("kind", "distance", "location"), [("ranged", 1, "leg"), ("ranged", 2, "torso"), ("melee", 2, "leg")]
)
def test_size_shifts_a_shot_only_at_close_quarters(kind, distance, location):
    weapon = {"kind": kind, "range": [1, 2]}
    assert strike([45, 90], weapon, {"size": 2}, distance=distance)["location"] == location


def test_a_target_that_a_volley_names_twice_divides_evade_by_all_its_strikes():
    targets = [{"target": "B", "strikes": 2}, {"target": "B"}]
    request = {
        "system": FANATIC_BLOOD,
        "combatants": [{"name": "A", "hp": 9}, {"name": "B", "hp": 9, "evade": 60}],
        "action": {"type": "volley", "by": "A", "with": "unarmed", "targets": targets},
    }
    assert [each["evade_target"] for each in resolve(request | {"dice": [50] * 3})["strikes"]] == [20, 20, 20]
