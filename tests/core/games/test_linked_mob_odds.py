"""A mob's odds where covers link targets who were followed apart until then."""

from random import Random

import pytest

from tests.core.games.test_mob_odds import check
from tests.core.games.test_odds import ends_of_the_whole_attack, put_to_sleep, random_sleep
from tests.table import FANATIC_BLOOD, Table


@pytest.mark.parametrize("targets", [("B", "C", "D", "C+", "D+"), ("C+", "D", "B", "D+", "C")])
def test_one_coverer_for_two_targets(targets):
    cover = {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]}
    sheets = ({"name": name, "hp": 15, "armour": {"torso": 6}, "skills": [cover]} for name in "BCD")
    table = Table(FANATIC_BLOOD, *sheets)
    weapon = {"name": "W", "accuracy": 9, "power": 15}
    table.add({"name": "A", "side": "enemies", "hp": 1, "attacks": [weapon]}, len(targets))
    covered = [{"strike": 1, "by": "B", "skill": "Cover"}]
    attacks = [
        table.action(f"A {number}", "W", target[0], reactions=covered * ("+" in target))
        for number, target in enumerate(targets, 1)
    ]
    check(table, attacks, lambda scene, attack: ends_of_the_whole_attack(table.state.game, scene, attack))


@pytest.mark.parametrize("targets", [("B", "C+", "C+"), ("C+", "B", "C+", "C"), ("C", "B", "C+", "B")], ids=" ".join)
@pytest.mark.parametrize("lulls", [False, True])
def test_a_sleeper_covers_only_while_awake(targets, lulls):
    sleep = random_sleep(Random(f"{targets} {lulls}"))
    cover = {"name": "Cover", "timing": "reaction", "effects": [{"do": "cover"}]}
    armour = dict.fromkeys(("head", "arm", "torso"), 15)
    table = Table(FANATIC_BLOOD, *({"name": name, "hp": 15, "armour": armour, "skills": [cover]} for name in "BC"))
    for name in "BC":
        put_to_sleep(table, name, sleep)
    weapons = [
        {"name": "Club", "accuracy": 4, "power": 9},
        {"name": "Dart", "accuracy": 4, "power": 9, "effects": [{"do": "status", "status": sleep}] * lulls},
    ]
    table.add({"name": "A", "side": "enemies", "hp": 1, "attacks": weapons}, len(targets))
    covered = [{"strike": 1, "by": "B", "skill": "Cover"}]
    attacks = [
        table.action(f"A {number}", "Dart" if "+" in target else "Club", target[0], reactions=covered * ("+" in target))
        for number, target in enumerate(targets, 1)
    ]
    check(table, attacks, lambda scene, attack: ends_of_the_whole_attack(table.state.game, scene, attack))
