"""This module defines Fanatic Blood's house rules: the rulings that a GM can change."""

from fractions import Fraction

from core.base.numbers import Count, require_not_negative
from core.model import sheets


class HouseRules(sheets.HouseRules, frozen=True, kw_only=True):
    distance_penalty: Fraction = Fraction(1)
    defence_99_fails: bool = False
    vital_multiplier: Fraction = Fraction(1)
    minimum_damage: Count = 0
    diagonal_steps: bool = False
    # This is the percentage of the maximum hit points that comes back each day.
    daily_healing: Fraction = Fraction(20)

    @property
    def has_diagonals(self) -> bool:
        return self.diagonal_steps

    def check(self) -> None:
        require_not_negative(self.distance_penalty, "distance_penalty")
        require_not_negative(self.vital_multiplier, "vital_multiplier")
        require_not_negative(self.daily_healing, "daily_healing")
