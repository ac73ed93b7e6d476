"""This module defines a Fanatic Blood status, such as poison or a blessing."""

from enum import StrEnum
from typing import Annotated, get_args

from core.base.numbers import Count, Score
from core.base.values import SHORT_LIST
from core.games.fanatic_blood.keywords import Element, Modifiable
from core.games.fanatic_blood.strike_effects import StrikeEffect, as_effects, only_lowers
from core.model import statuses

SCORES: tuple[Modifiable, ...] = get_args(Modifiable)


class Cannot(StrEnum):
    """`Cannot` is something that a status stops its bearer from doing. `EVADE` also stops them from parrying."""

    ACT = "act"
    EVADE = "evade"
    MOVE = "move"


class Status(statuses.Status, frozen=True, kw_only=True):
    element: Element | None = None
    # This damage is done each round. A negative amount heals.
    damage: Score = 0
    # A strength above 0 makes this a bad status, which its victim rolls against.
    strength: Count = 0
    # If `eases` is true, each retry is easier for an awakened victim. `eased_by` is how much easier it is so far.
    eases: bool = True
    eased_by: Count = 0
    effects: Annotated[tuple[StrikeEffect, ...], SHORT_LIST] = ()
    # This is true if the status ends with its bearer's next attack, hit or miss.
    once: bool = False
    cannot: Annotated[tuple[Cannot, ...], SHORT_LIST] = ()

    @property
    def strike_effects(self) -> tuple[StrikeEffect, ...]:
        if not (self.modifiers or self.element):
            return self.effects
        modifiers = {score: self.modifiers[score] for score in SCORES if score in self.modifiers}
        return (*as_effects(modifiers, self.element), *self.effects)

    @property
    def harmful(self) -> bool:
        return self.rolled_against or self.damage > 0 or bool(self.cannot) or only_lowers(self.strike_effects)

    @property
    def rolled_against(self) -> bool:
        return self.strength > 0

    @property
    def ends_by_itself(self) -> bool:
        return self.rolled_against or self.once or self.ends_when_hurt

    @property
    def stops_acting(self) -> bool:
        return Cannot.ACT in self.cannot
