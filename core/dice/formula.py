"""This module parses and rolls the dice formulas, such as `2d6+3`, that the GM types for a roll outside the rules."""

import itertools
import re
from typing import Annotated, Self

from msgspec import Meta

from core.base import limits
from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Score, plain, show, show_term
from core.base.values import SHORT_LIST, Value
from core.dice.steps import D66_SIDES, D100, Die, Steps

_MOST_SIDES = 100
_TERM = re.compile(r"([+-]?)(?:(\d{0,7})d(\d{1,7})|(\d{1,7}))", re.ASCII)


class PlainDie(Die, frozen=True):
    formula: str


class Formula(Value, frozen=True, omit_defaults=True):
    """A `Formula` is a sum of dice and a bonus, such as `2d6+3`.

    `dice` lists the number of sides of each die. The number is negative for a die that is subtracted.
    """

    dice: Annotated[tuple[Annotated[int, Meta(ge=-_MOST_SIDES, le=_MOST_SIDES)], ...], Meta(min_length=1), SHORT_LIST]
    bonus: Score = 0
    # With this, a d66 is two d6 that are read as tens and units. Release 1.7.0 rolled it as one die of 66 sides.
    tens_and_units: bool = False

    @classmethod
    def as_typed(cls, text: str) -> Self:
        typed = plain(text).lower()
        if len(typed) > limits.NAME_LENGTH:
            raise InputError(_("This may have {limit} characters at most.").format(limit=limits.NAME_LENGTH))
        terms = [_TERM.fullmatch(term) for term in re.split(r"(?=[+-])", re.sub(r" *([+-]) *", r"\1", typed)) if term]
        dice: list[int] = []
        bonus = 0
        for term in terms:
            if term is None:
                dice = []
                break
            sign = -1 if term[1] == "-" else 1
            if term[4]:
                bonus += sign * int(term[4])
                continue
            count, sides = int(term[2] or 1), int(term[3])
            if not 2 <= sides <= _MOST_SIDES or len(dice) + count > limits.LIST_LENGTH:
                problem = _("Roll up to {dice} dice, of 2 to {sides} sides each.")
                raise InputError(problem.format(dice=limits.LIST_LENGTH, sides=_MOST_SIDES))
            dice += [sign * sides] * count
        if not dice:
            raise InputError(_("Write dice as 2d6+3."))
        return convert({"dice": dice, "bonus": bonus, "tens_and_units": D66_SIDES in map(abs, dice)}, cls)

    def __str__(self) -> str:
        groups = [(sides, self.dice.count(sides)) for sides in dict.fromkeys(self.dice)]
        terms = [f"{'+' if sides > 0 else '−'}{count}d{abs(sides)}" for sides, count in groups]
        return "".join([*terms, show_term(self.bonus).replace(" ", "") if self.bonus else ""]).removeprefix("+")

    def _real_dice(self, sides: int) -> tuple[int, ...]:
        """Return the sides of the dice that are thrown for one die of the formula."""
        return (6, 6) if self.tens_and_units and abs(sides) == D66_SIDES else (abs(sides),)

    def roll(self) -> Steps[tuple[int, ...]]:
        """Yield a request for each die of a formula such as `2d6+3`, and return what each die of the formula read.

        A d100 reads 00 to 99, as in Fanatic Blood. A d66 reads 11 to 66, as in Japanese tables.
        """
        readings, numbers = [], itertools.count(1)
        for die in self.dice:
            reading = 0
            for sides in self._real_dice(die):
                shown = D100 if sides == len(D100) else range(1, max(sides, 1) + 1)
                reading = 10 * reading + (yield PlainDie("plain", next(numbers), shown, str(self)))
            readings.append(reading)
        return tuple(readings)

    def _signed_faces(self, faces: tuple[int, ...]) -> list[int]:
        return [face if sides > 0 else -face for sides, face in zip(self.dice, faces, strict=False)]

    def total(self, faces: tuple[int, ...]) -> int:
        return sum(self._signed_faces(faces)) + self.bonus

    def breakdown(self, faces: tuple[int, ...]) -> str:
        first, *others = *self._signed_faces(faces), *([self.bonus] if self.bonus else [])
        return " ".join([show(first), *map(show_term, others), "=", show(self.total(faces))])
