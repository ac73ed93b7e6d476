"""This module defines Combattimenti's house rules: the rulings that a GM can change."""

from bisect import bisect_right
from enum import StrEnum
from fractions import Fraction

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number, require_not_negative, require_positive
from core.model import sheets


class Tier(StrEnum):
    """A `Tier` is the severity of a wound, which follows from the wound's percentage."""

    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    SERIOUS = "serious"
    FRACTURE = "fracture"


_TIERS = list(Tier)


class HouseRules(sheets.HouseRules, frozen=True, kw_only=True):
    dodge_factor: Fraction = Fraction(5, 4)
    missile_speed_test: bool = True
    parry_divisor: Fraction = Fraction(20)
    wound_tiers: tuple[Fraction, Fraction, Fraction, Fraction] = (
        Fraction(20),
        Fraction(50),
        Fraction(80),
        Fraction(100),
    )
    recoil: bool = True
    chase_seconds: Fraction = Fraction(5)
    # This is how many percentage points each wound loses in a day.
    daily_healing: Fraction = Fraction(10)

    @property
    def fracture(self) -> Fraction:
        return self.wound_tiers[-1]

    def tier(self, wound: Number) -> Tier:
        return _TIERS[bisect_right(self.wound_tiers, wound)]

    def check_stored(self) -> None:
        require_positive(self.parry_divisor, "parry_divisor")
        require_positive(self.fracture, "wound_tiers")

    def check(self) -> None:
        require_not_negative(self.dodge_factor, "dodge_factor")
        require_not_negative(self.chase_seconds, "chase_seconds")
        require_not_negative(self.daily_healing, "daily_healing")
        require_positive(self.wound_tiers[0], "wound_tiers")
        if list(self.wound_tiers) != sorted(self.wound_tiers):
            raise InputError(_("The four tiers must rise from light to fracture."), "wound_tiers")
        self.check_stored()
