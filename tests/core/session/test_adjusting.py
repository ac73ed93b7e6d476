"""The tuner's command changes opponents in one step, and gives new copies all that the old ones have."""

from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.games.registry import GAMES
from core.model import board
from core.model.dials import Adjustment, Dial
from core.model.fight_cues import due_cues
from core.session.commands.adjusting import AdjustOpponents, opponents_by_creature, reading
from core.session.commands.cues import AnswerCue
from core.session.commands.fights import OpenFight
from core.session.history import History
from core.simulation.samples import sample_session
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, TODAY, Table, example


def sample(system, *, last_fight=False):
    table = Table(system)
    table.history = table.session.history = History(sample_session(GAMES[system], TODAY))
    if last_fight:
        table.do(OpenFight(max(table.state.fights)))
    return table


def adjust(table, name, **values):
    copies = next(each for each in opponents_by_creature(table.scene) if table[name].id in each)
    table.do(AdjustOpponents(tuple(Adjustment(copies, Dial(dial), Fraction(each)) for dial, each in values.items())))


def test_all_a_creatures_attacks_are_scaled_together_in_one_step_and_in_this_fight_only():
    table = sample(FANATIC_BLOOD, last_fight=True)
    before = table.state
    adjust(table, "Dragon", toughness=150, force=36, accuracy=90)
    dragon = table["Dragon"].sheet
    attacks = [(each.power, each.accuracy) for each in (dragon.attacks[0], dragon.skills[0].weapon)]
    assert (dragon.hp, dragon.hp_left, attacks) == (150, 150, [(36, 90), (30, 60)])
    assert table.state.fights[1] == before.fights[1]
    table.session.undo()
    assert table.state == before


@pytest.mark.parametrize(("hp", "left"), [(100, 50), (40, 1)])
def test_damage_taken_stays_but_drops_nobody(hp, left):
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Ogre", hp_now=30))
    adjust(table, "Ogre", toughness=hp)
    assert table["Ogre"].sheet.hp_left == left


def test_combattimentis_dials_read_back_what_was_set():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Guard"))
    adjust(table, "Guard", toughness=171, force="0.04125", accuracy="16.25")
    readings = [reading(table.state, table.ids("Guard"), dial) for dial in Dial]
    guard = table["Guard"].sheet
    assert readings == [1, 171, Fraction("0.04125"), Fraction("16.25")]
    assert (guard.resistance["chest"], guard.resistance_at("face"), guard.attacks[0].speed) == (
        255,
        231,
        Fraction("15.1"),
    )


def test_new_copies_have_the_new_scores_and_squares_of_their_own_and_wait_with_their_mob():
    table = sample(FANATIC_BLOOD, last_fight=True)
    adjust(table, "Slinger 1", number=7, toughness=20)
    slingers = [table[f"Slinger {number}"] for number in range(1, 8)]
    assert {(each.sheet.hp, each.is_waiting, each.mob) for each in slingers} == {(20, True, "Slinger")}
    footprints = [each.squares for _who, each in board.footprints(table.scene)]
    assert len(footprints) == len(table.names)
    assert board.squares_of(table.scene, table.state.fight.combatants) == sum(footprints)


def test_a_copy_of_a_lone_reinforcement_comes_in_with_the_cue():
    table = sample(COMBATTIMENTI)
    adjust(table, "Guard", number=2)
    assert table["Guard 2"].is_waiting
    table.start(1, 2, 3, 4).end_turns(4)
    table.do(AnswerCue.to(due_cues(table.scene)[0]))
    assert table.fighting("Guard 2")


def test_fewer_copies_are_the_first_ones():
    table = sample(FANATIC_BLOOD, last_fight=True)
    adjust(table, "Goblin 1", number=2)
    assert [each for each in table.names if each.startswith("Goblin")] == ["Goblin 1", "Goblin 2"]


@pytest.mark.parametrize(
    ("name", "dial", "value", "cause"),
    [
        ("Knight", Dial.FORCE, 5, "never tuned"),
        ("Ogre", Dial.TOUGHNESS, 0, "0"),
        ("Ogre", Dial.FORCE, Fraction(5, 2), "whole"),
        ("Ogre", Dial.NUMBER, 500, "200 combatants"),
        ("Ogre", Dial.TOUGHNESS, 10**7, "1,?000,?000"),
        ("Door", Dial.FORCE, 5, "no such score"),
    ],
)
def test_an_impossible_change_is_refused_and_changes_nothing(name, dial, value, cause):
    door = {"name": "Door", "side": "enemies", "hp": 9}
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Ogre"), door)
    before = table.state
    with pytest.raises(InputError, match=cause):
        table.do(AdjustOpponents((Adjustment(table.ids(name), dial, Fraction(value)),)))
    assert table.state == before
