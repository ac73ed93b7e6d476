"""This module defines a Fanatic Blood weapon, which may also be a natural attack or a spell."""

from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.ids import Identified
from core.base.numbers import Count, Score
from core.base.values import Name, replace
from core.games.fanatic_blood.effects import Cover, Cure, Effect, Effects, Heal, check_effects
from core.games.fanatic_blood.keywords import Element, Kind
from core.games.fanatic_blood.strike_effects import StrikeEffect
from core.model.sheets import Cost

Strikes = Annotated[int, Meta(ge=1, le=limits.STRIKES)]


# A `Range` is the nearest and the farthest distance that something reaches, in squares.
Range = tuple[Count, Count]


def check_range(squares: Range) -> None:
    if squares[0] > squares[1]:
        raise InputError(_("A range runs from the nearer distance to the farther."), "range")


def _objection(effect: Effect) -> str:
    return _("Only a skill can heal, cure or cover.") if isinstance(effect, Heal | Cure | Cover) else ""


class Weapon(Identified, frozen=True, kw_only=True, omit_defaults=True):
    # This is how the name is written inside a sentence, such as "a longsword".
    phrase: Name | None = None
    kind: Kind = Kind.MELEE
    accuracy: Score = 0
    power: Score = 0
    range: Range = (1, 1)
    strikes: Strikes = 1
    element: Element | None = None
    # Only a magic weapon has these three flags. A `projectile` loses accuracy with distance, as a shot does.
    projectile: bool | UnsetType = UNSET
    evadable: bool | UnsetType = UNSET
    resistible: bool | UnsetType = UNSET
    effects: Effects = ()
    spend: Cost = {}

    @property
    def strike_effects(self) -> tuple[StrikeEffect, ...]:
        return tuple(each for each in self.effects if isinstance(each, StrikeEffect))

    def completed(self) -> Self:
        check_range(self.range)
        check_effects(self.effects, _objection)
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

    def nearest_in_range(self, distance: int) -> int:
        return min(max(distance, self.range[0]), self.range[1])
