"""Checks in both games, and plain dice."""

from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.cli.requests import resolve
from core.dice.formula import Formula
from core.dice.replies import dice_in_reply
from core.dice.steps import scripted
from core.games.combattimenti.actions import Check
from core.games.combattimenti.rules.checks import chance
from tests.core.games.test_odds import chances
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table


def check(system, sheets, dice, **fields):
    action = {"type": "check", "by": "A", **fields}
    return resolve({"system": system, "combatants": sheets, "action": action, "dice": dice})["check"]


@pytest.mark.parametrize(
    ("fields", "face", "answer"),
    [
        ({"ability": "Might", "times": "0.5"}, 6, {"target": 6, "success": True}),
        ({"ability": "Might", "modifier": -14}, 0, {"target": -1, "success": False}),
        ({"ability": "resist"}, 31, {"target": 30, "success": False}),
    ],
    ids=["rounds down", "nothing succeeds below 0", "the sheet's plain value"],
)
def test_a_fanatic_blood_check(fields, face, answer):
    blessed = {"name": "Blessed", "modifiers": {"resist": 20}}
    sheet = {"name": "A", "hp": 1, "resist": 30, "abilities": {"Might": 13}, "statuses": [blessed]}
    assert check(FANATIC_BLOOD, [sheet], [face], **fields) == answer


PAIR = [{"name": "A", "agility": 3, "skills": {"climb": 2}}, {"name": "B", "agility": 5}]


def test_a_number_has_to_be_reached_and_a_roll_beaten():
    assert check(COMBATTIMENTI, PAIR, [10], ability="climb", against=12) == {"total": 12, "success": True}
    assert check(COMBATTIMENTI, PAIR, [8, 10], ability="agility", opponent="B") == {"total": 13, "success": False}
    with pytest.raises(InputError, match="Give a number to reach, or an opponent"):
        check(COMBATTIMENTI, PAIR, [10], ability="climb")
    with pytest.raises(InputError, match="no score called “clmib”"):
        check(COMBATTIMENTI, PAIR, [10], ability="clmib", against=12)


def test_a_combattimenti_check_counts_statuses():
    drunk = PAIR[0] | {"statuses": [{"name": "Drunk", "modifiers": {"reflexes": -3, "skill": -1}}]}
    totals = [
        check(COMBATTIMENTI, [drunk], [10], ability=each, against=9)["total"]
        for each in ("reflexes", "climb", "agility")
    ]
    assert totals == [7, 11, 13]


def test_the_chance_of_an_opposed_check_equals_enumeration():
    table = Table(COMBATTIMENTI, *PAIR)
    action = Check(who=table.ids("A"), ability="agility", modifier=1, opponent=table["B"].id)
    perform = table.state.game.rules.prepare(table.scene, action)
    counted = chances(lambda: perform(table.scene), lambda outcome: outcome.events[0].rolls[0].success)
    assert chance(table.scene, action, table["A"].id) == counted[True] == Fraction(171, 400)


@pytest.mark.parametrize(
    ("typed", "faces", "shown", "breakdown"),
    [
        ("2d6+3", [2, 6], "2d6+3", "2 + 6 + 3 = 11"),
        ("２Ｄ６ ＋ ３", [1, 1], "2d6+3", "1 + 1 + 3 = 5"),
        ("d20 - 1d4 - 2", [3, 4], "1d20−1d4−2", "3 − 4 − 2 = −3"),
        ("1D100", [0], "1d100", "0 = 0"),
        ("D66", [3, 5], "1d66", "35 = 35"),
        ("2d66+1d6+1", [6, 1, 1, 6, 2], "2d66+1d6+1", "61 + 16 + 2 + 1 = 80"),
    ],
)
def test_plain_dice(typed, faces, shown, breakdown):
    formula = Formula.as_typed(typed)
    assert (str(formula), formula.breakdown(scripted(formula.roll(), faces))) == (shown, breakdown)
    assert Formula.as_typed(shown) == formula


def test_a_d66_takes_no_seven_and_a_bots_d66_is_two_dice():
    with pytest.raises(InputError):
        scripted(Formula.as_typed("d66").roll(), [7, 1])
    assert [(die.sides, die.face) for die in dice_in_reply("(D66) ＞ 35")] == [(6, 3), (6, 5)]


@pytest.mark.parametrize(
    "typed", ["", "7", "2d", "2d6+", "2 d6", "1 2d6", "2d6*2", "0d6", "d1", "d101", "101d6", "d6+9999999"]
)
def test_dice_that_cannot_be_rolled_are_refused(typed):
    with pytest.raises(InputError):
        Formula.as_typed(typed)
