"""Typing dice, where Kyusho rolls whatever the GM does not type."""

import pytest

from core.base.errors import InputError
from core.dice.formula import Formula
from core.draft import entering, transitions
from core.session.commands.turns import RollDice
from tests.table import FANATIC_BLOOD, Table, example


def rolling(formula):
    table = Table(FANATIC_BLOOD)
    table.session.change_draft(transitions.begin_rolling, RollDice(Formula.as_typed(formula)))
    return table


def entered(table):
    view = table.session.view
    return [each.face for each in view.dice_list.slots if each.face is not None], view.half_typed


def highest(faces):
    return faces[-1]


@pytest.mark.parametrize(
    ("formula", "keys", "expected"),
    [
        ("3d100", "00379", ([0, 37], "9")),
        ("3d20", "392", ([3, 9], "2")),
        ("3d20", "200111", ([20, 1, 11], "")),
        ("3d10", "019", ([10, 1, 9], "")),
        ("3d20", "1 2,12", ([1, 2, 12], "")),
        ("3d100", "31, 5, 05 ", ([31, 5, 5], "")),
    ],
)
def test_a_die_ends_once_no_digit_could_follow_or_at_a_space_or_a_comma(formula, keys, expected):
    table = rolling(formula)
    table.type(keys)
    assert entered(table) == expected


@pytest.mark.parametrize("keys", ["21", "00", "0 "])
def test_an_impossible_face_is_refused_and_changes_nothing(keys):
    table = rolling("3d20")
    table.type("7")
    with pytest.raises(InputError, match="A D20 shows 1 to 20"):
        table.type(keys)
    assert entered(table) == ([7], "")


def test_a_digit_too_many_is_refused():
    table = rolling("1d20")
    with pytest.raises(InputError, match="No more dice are needed"):
        table.type("78")
    assert entered(table) == ([7], "")


def test_backspace_takes_a_digit_and_then_a_die():
    table = rolling("3d100")
    table.type("37629")
    for left in ([37, 62], [37]):
        table.session.change_draft(entering.erase_last_die)
        assert entered(table) == (left, "")


def test_enter_on_a_half_typed_die_accepts_it_and_rolls_nothing():
    table = rolling("3d20")
    table.type("2")
    table.session.confirm(None)
    assert entered(table) == ([2], "")
    table.session.confirm(highest)
    assert table.history.done[-1].events[0].faces == (2, 20, 20)


def test_enter_on_a_half_typed_die_finishes_where_no_other_is_due():
    table = rolling("2d20")
    table.type("92")
    table.session.confirm(None)
    assert table.history.done[-1].events[0].faces == (9, 2)


def test_enter_stops_at_a_choice_and_then_takes_its_default():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit")).start()
    table.type("3")
    table.session.confirm(highest)
    assert (entered(table), table.acting) == (([3, 10], ""), None)
    table.session.confirm(None)
    assert table.acting == "Bandit"
