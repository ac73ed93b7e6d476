"""This module defines the base class with which a game says what the tuner's dials mean on its sheets."""

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import Generic, TypeVar

from core.base.numbers import Number
from core.model.bodies import BodyPlan
from core.model.dials import Dial
from core.model.sheets import Sheet

SheetT = TypeVar("SheetT", bound=Sheet)


class Dials(ABC, Generic[SheetT]):
    """`Dials` reads and scales a sheet's toughness, force and accuracy. The number of copies is no part of a sheet."""

    @abstractmethod
    def label(self, dial: Dial) -> str:
        """Return the name of the score that a dial stands for, such as "Hit points"."""

    @abstractmethod
    def is_whole(self, dial: Dial) -> bool:
        """Return whether a dial takes only whole numbers."""

    @abstractmethod
    def reading(self, sheet: SheetT, body: BodyPlan, dial: Dial) -> Number:
        """Return the one score that stands for a dial, such as the highest power. At 0 or less, it cannot be scaled."""

    @abstractmethod
    def scaled(self, sheet: SheetT, body: BodyPlan, dial: Dial, factor: Fraction) -> SheetT:
        """Return the sheet with all the scores behind a dial multiplied by `factor`, and rounded."""
