"""This module defines the four numbers by which an opponent is made harder or easier, and a change to one of them."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from core.base import limits
from core.base.values import Value


class Dial(StrEnum):
    """A `Dial` is a number that the tuner can change. Each game says which scores the last three stand for."""

    # This is how many copies of the creature there are.
    NUMBER = "number"
    TOUGHNESS = "toughness"
    FORCE = "force"
    ACCURACY = "accuracy"


class Adjustment(Value, frozen=True):
    """An `Adjustment` sets one dial of a creature, for all its copies in `who`."""

    who: Annotated[tuple[int, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    dial: Dial
    value: Fraction
