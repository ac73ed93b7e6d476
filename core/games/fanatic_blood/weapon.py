"""A Fanatic Blood weapon, natural attack or spell."""

from enum import StrEnum
from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType

from core import limits
from core.errors import InputError
from core.i18n import _
from core.ids import Identified
from core.numbers import Count, Score
from core.values import replace

Strikes = Annotated[int, Meta(ge=1, le=limits.STRIKES)]


class Kind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"


class Element(StrEnum):
    EARTH = "earth"
    WATER = "water"
    FIRE = "fire"
    WIND = "wind"
    LIGHT = "light"
    DARK = "dark"


class Weapon(Identified, frozen=True, kw_only=True):
    kind: Kind = Kind.MELEE
    accuracy: Score = 0
    power: Score = 0
    range: tuple[Count, Count] = (1, 1)
    strikes: Strikes = 1
    element: Element | None = None
    # Magic alone has these three.
    projectile: bool | UnsetType = UNSET
    evadable: bool | UnsetType = UNSET
    resistible: bool | UnsetType = UNSET

    def completed(self) -> Self:
        if self.range[0] > self.range[1]:
            raise InputError(_("A range runs from the nearer distance to the farther."), "range")
        if self.kind is Kind.MAGIC:
            return replace(
                self,
                projectile=self.projectile is True,
                evadable=self.evadable is not False,
                resistible=self.resistible is True,
            )
        for flag in ("projectile", "evadable", "resistible"):
            if getattr(self, flag) is not UNSET:
                raise InputError(_("Only magic has this."), flag)
        return self

    def reaches(self, distance: int) -> bool:
        return self.range[0] <= distance <= self.range[1]

    def nearest_in_range(self, distance: int) -> int:
        return min(max(distance, self.range[0]), self.range[1])
