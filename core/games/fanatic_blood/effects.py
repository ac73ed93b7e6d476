"""All that a skill or a weapon can do. Beside those that change a strike, these follow from it or need none."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated

from core.base.errors import InputError, within
from core.base.numbers import Count, Positive
from core.base.values import SHORT_LIST, Name
from core.games.fanatic_blood.status import SCORES, Status
from core.games.fanatic_blood.strike_effects import BaseEffect, StrikeEffect

# How much of each of the sheet's counters one use takes.
Cost = Annotated[dict[Name, Positive], SHORT_LIST]


class When(StrEnum):
    LANDS = "lands"
    HURTS = "hurts"


class Inflict(BaseEffect, frozen=True, kw_only=True, tag="status"):
    status: Status
    # None counts as `LANDS`, but does not mark its skill as one for attacks.
    when: When | None = None


class Drain(BaseEffect, frozen=True, kw_only=True, tag="drain"):
    percent: Count = 100


class Heal(BaseEffect, frozen=True, kw_only=True, tag="heal"):
    amount: Count


class Cure(BaseEffect, frozen=True, kw_only=True, tag="cure"):
    # None is every bad one.
    status: Name | None = None

    def lifts(self, status: Status) -> bool:
        return status.rolled_against if self.status is None else status.name == self.status


class Cover(BaseEffect, frozen=True, tag="cover"):
    """Takes a strike in another's place."""


TargetEffect = Inflict | Heal | Cure
Effect = StrikeEffect | TargetEffect | Drain | Cover
Effects = Annotated[tuple[Effect, ...], SHORT_LIST]


def check_effects(effects: Iterable[Effect], objection: Callable[[Effect], str]) -> None:
    """`objection` says why an effect is not allowed where these are, if it is not."""
    for index, effect in enumerate(effects):
        with within(f"effects[{index}]"):
            if reason := objection(effect):
                raise InputError(reason)
            if isinstance(effect, Inflict):
                with within("status"):
                    effect.status.check_entered(SCORES)
