"""This module defines a character's totals for an evening, which add up to their totals for a campaign.

The values are stored in a session's file, so their fields and the order of those fields are part of its format.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, Self

from msgspec.structs import astuple

from core.base.values import Value

_ZERO = Fraction(0)


class _Sums(Value, frozen=True, array_like=True):
    """`_Sums` is the base class of values whose fields are all numbers that can be added up."""

    @classmethod
    def sum_of(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(sum, zip(*map(astuple, parts), strict=True)))


class Counts(_Sums, frozen=True):
    """`Counts` holds those of a character's totals that the players always know."""

    strikes: int = 0
    hits: int = 0
    criticals: int = 0
    fumbles: int = 0
    felled: int = 0
    falls: int = 0
    taken: Fraction = _ZERO
    healing_given: Fraction = _ZERO
    healing_received: Fraction = _ZERO


class Luck(_Sums, frozen=True):
    """`Luck` compares what a number of strikes did with what was to be expected of them."""

    strikes: int = 0
    hits: int = 0
    expected_hits: Fraction = _ZERO
    damage: Fraction = _ZERO
    expected_damage: Fraction = _ZERO

    @property
    def surplus(self) -> Fraction:
        return self.damage - self.expected_damage


class Figures(Value, frozen=True, array_like=True):
    """`Figures` holds those of a character's totals that would give away the enemies' scores."""

    dealt: Fraction
    attacking: Luck
    defending: Luck

    @property
    def luck(self) -> Fraction:
        """Return how much damage the dice gave the character: dealt above expectation, and taken below it."""
        return self.attacking.surplus - self.defending.surplus


class Totals(Value, frozen=True, array_like=True):
    counts: Counts
    # The players get figures only from fights that have ended, and only if the GM reveals them.
    figures: Figures | None

    @classmethod
    def sum_of(cls, parts: Sequence[Self]) -> Self:
        known = [each.figures for each in parts if each.figures]
        figures = Figures(
            sum((each.dealt for each in known), _ZERO),
            Luck.sum_of([each.attacking for each in known]),
            Luck.sum_of([each.defending for each in known]),
        )
        return cls(Counts.sum_of([each.counts for each in parts]), figures if known else None)


class NamedTotals(NamedTuple):
    name: str
    totals: Totals
