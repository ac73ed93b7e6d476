"""Typing dice."""

import pytest

from core.base.errors import InputError
from core.dice.steps import D10, D20, D100, Choice, Die
from core.draft.typed_dice import TypedDice


class Asking:
    """A procedure that gives its faces, and the dice typed for it."""

    def __init__(self, *asks):
        self.asks, self.dice = asks, TypedDice()

    def steps(self):
        faces = []
        for ask in self.asks:
            faces.append((yield ask))
        return faces

    @property
    def progress(self):
        return self.dice.progress(self.steps())

    def erase_last_die(self):
        self.dice = self.dice.taking_back(self.progress)

    def confirm(self, roll):
        self.dice, progress = self.dice.confirming(self.steps, self.progress.wanted, roll)
        return progress.result


def dice(faces, count=3):
    return Asking(*(Die("test", number, faces) for number in range(count)))


def typed(pending, digits):
    for digit in digits:
        pending.dice = pending.dice.typing(int(digit), pending.progress.wanted)
    return [face for _ask, face in pending.progress.answered], pending.dice.half_typed(pending.progress.wanted)


def highest(faces):
    return faces[-1]


@pytest.mark.parametrize(
    ("faces", "digits", "expected"),
    [
        (D100, "00379", ([0, 37], "9")),
        (D20, "392", ([3, 9], "2")),
        (D20, "200111", ([20, 1, 11], "")),
        (D10, "019", ([10, 1, 9], "")),
    ],
)
def test_a_die_completes_once_no_digit_could_follow(faces, digits, expected):
    assert typed(dice(faces), digits) == expected


@pytest.mark.parametrize("digits", ["21", "00"])
def test_an_impossible_face_is_refused_and_what_was_typed_stays(digits):
    pending = dice(D20)
    with pytest.raises(InputError, match="A D20 shows 1 to 20"):
        typed(pending, "7" + digits)
    assert typed(pending, "") == ([7], digits[0])


def test_backspace_takes_a_digit_and_then_a_die():
    pending = dice(D100)
    typed(pending, "37629")
    pending.erase_last_die()
    assert typed(pending, "") == ([37, 62], "")
    pending.erase_last_die()
    assert typed(pending, "") == ([37], "")


def test_enter_on_a_half_typed_die_accepts_it_and_rolls_nothing():
    pending = dice(D20)
    typed(pending, "2")
    assert pending.confirm(highest) is None
    assert typed(pending, "") == ([2], "")
    assert pending.confirm(highest) == [2, 20, 20]


def test_enter_stops_at_a_choice_and_then_takes_its_default():
    pending = Asking(Die("before", 1, D10), Choice("choice", 1, range(2)), Die("after", 1, D20))
    assert pending.confirm(highest) is None
    assert pending.confirm(highest) == [10, 0, 20]


def test_enter_on_a_half_typed_die_finishes_where_no_other_is_due():
    pending = dice(D20, count=2)
    typed(pending, "92")
    assert pending.confirm(highest) == [9, 2]
