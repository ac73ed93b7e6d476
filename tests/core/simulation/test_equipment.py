"""The forecast with counters, gear and sleep. Each fight has so little luck in it that its last round is known."""

from itertools import islice

import pytest

from core.dice.random_dice import seeded_roll
from core.simulation import autoplay
from core.simulation.scenarios import Scenario, ScenarioPlayer
from tests.core.simulation.playing import ending_with
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table


def ending(table, face):
    """The winner and the last round when every D100 or d20 shows `face`, which the session's commands must match."""

    def dice():
        by_chance = seeded_roll(0)
        return lambda faces: face if len(faces) >= 20 else by_chance(faces)

    simulated, roll = ending_with(table.state, dice()), dice()
    if simulated.winner:
        table.start()
        for command in islice(autoplay.play_out(table.history, roll), 200):
            table.history.do(command, roll=roll)
        assert (list(table.scene.sides_fighting()), table.state.fight.round) == ([simulated.winner], simulated.rounds)
    return simulated.winner, simulated.rounds


def gunner_against_a_dummy(shots, refill, skill=None, **sheet):
    """The dummy takes four shots, and never strikes back."""
    reload = {"name": "Reload", "effects": [{"do": "refill", "counter": "Shots", **refill}], **(skill or {})}
    gunner = {
        "name": "Gunner",
        "hp": 10,
        "counters": {"Shots": shots, "Powder": 1},
        "counter_limits": {"Shots": 2},
        "attacks": [{"name": "Gun", "accuracy": 90, "power": 10, "spend": {"Shots": 1}}],
        "skills": [reload],
    }
    return Table(FANATIC_BLOOD, gunner | sheet, {"name": "Dummy", "side": "enemies", "hp": 40})


@pytest.mark.parametrize(
    ("shots", "refill", "skill", "rounds"),
    [(2, {}, {}, 5), (0, {}, {}, 6), (2, {"amount": 1}, {}, 6), (0, {}, {"timing": "sub"}, 4)],
    ids=["loaded", "empty", "one at a time", "without losing a turn"],
)
def test_a_gun_is_reloaded_when_it_is_empty(shots, refill, skill, rounds):
    assert ending(gunner_against_a_dummy(shots, refill, skill), 45) == ("party", rounds)


@pytest.mark.parametrize("skill", [{"uses": 1}, {"spend": {"Powder": 1}}], ids=["uses", "powder"])
def test_reloading_runs_out_too(skill):
    assert ending(gunner_against_a_dummy(2, {}, skill), 45) == ("party", 5)
    assert ending(gunner_against_a_dummy(0, {}, skill), 45)[0] is None


def test_a_gun_that_takes_two_shots_is_loaded_twice():
    gun = {"name": "Gun", "accuracy": 90, "power": 20, "spend": {"Shots": 2}}
    assert ending(gunner_against_a_dummy(0, {"amount": 1}, attacks=[gun]), 45) == ("party", 6)


def test_a_sleeper_is_helpless_against_the_first_blow_only():
    knight = {"name": "Knight", "hp": 10, "attacks": [{"name": "Sword", "accuracy": 90, "power": 10}]}
    for hp, winner in ((10, "party"), (11, None)):
        table = Table(FANATIC_BLOOD, knight, {"name": "Dummy", "side": "enemies", "hp": hp, "evade": 60})
        table.inflict("Dummy", status="Sleep", ends_when_hurt=True, cannot=["act", "evade"])
        assert ending(table, 45)[0] == winner


# With a 10 on every die, a knife has a force of 40 and a club of 20, and the dummy dodges neither.
KNIFE = {"name": "Knife", "kind": "ranged", "coefficient": "0.04", "speed": 10, "spend": {"Knives": 1}}
CLUB = {"name": "Club", "coefficient": "0.02", "speed": 10}


def livia_against_a_dummy(knives, attacks, **dummy):
    livia = {"name": "Livia", "counters": {"Knives": knives}, "attacks": attacks}
    return Table(COMBATTIMENTI, livia, {"name": "Dummy", "side": "enemies", "reflexes": -5, **dummy})


@pytest.mark.parametrize(("knives", "rounds"), [(9, 3), (1, 4), (0, 5)])
def test_knives_are_thrown_until_they_run_out(knives, rounds):
    table = livia_against_a_dummy(knives, [CLUB, KNIFE])
    assert ending(table, 10) == ("party", rounds)
    assert table["Livia"].sheet.counters == {"Knives": max(knives - 3, 0)}


def test_one_who_has_only_too_few_knives_cannot_win():
    assert ending(livia_against_a_dummy(2, [KNIFE]), 10)[0] is None


def test_every_simulated_fight_starts_with_all_the_knives():
    player = ScenarioPlayer(Scenario.of(livia_against_a_dummy(3, [KNIFE]).state))
    fights = [player.ending(lambda who: lambda faces: 10 if len(faces) == 20 else faces[0]) for _ in range(3)]
    assert {(each.winner, each.rounds) for each in fights} == {("party", 3)}


@pytest.mark.parametrize(
    ("helmet", "rounds", "struck"),
    [({"worn": False}, 2, "face"), ({}, 3, "face"), ({"resistance": {"face": 200}}, 4, "chest")],
    ids=["off", "worn", "better than the chest"],
)
def test_a_helmet_counts_while_it_is_worn(helmet, rounds, struck):
    gear = [{"name": "Helmet", "resistance": {"face": 40}} | helmet]
    table = livia_against_a_dummy(9, [KNIFE], resistance={"face": 80, "chest": 160, "abdomen": 170}, gear=gear)
    assert ending(table, 10) == ("party", rounds)
    assert list(table["Dummy"].sheet.wounds) == [struck]


def test_a_skill_that_heals_and_refills_is_used_to_heal():
    pray = {"name": "Pray", "heals": 50, "uses": 1, "effects": [{"do": "refill", "counter": "Faith", "amount": 1}]}
    club = {"name": "Club", "accuracy": 90}
    priest = {"name": "A", "hp": 100, "hp_now": 10, "counters": {"Faith": 0}, "skills": [pray]}
    foe = {"name": "B", "side": "enemies", "hp": 30, "attacks": [club | {"power": 6}]}
    assert ending(Table(FANATIC_BLOOD, priest | {"attacks": [club | {"power": 10}]}, foe), 45) == ("party", 4)
