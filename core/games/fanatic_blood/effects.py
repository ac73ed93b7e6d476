"""This module defines the effects of skills and weapons that follow a strike or need no strike, such as healing.

The effects that change a strike are in `strike_effects`. `Effect` is the union of both kinds.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Annotated

from core.base.errors import InputError, within
from core.base.numbers import Count
from core.base.values import SHORT_LIST, Name
from core.games.fanatic_blood.status import SCORES, Status
from core.games.fanatic_blood.strike_effects import BaseEffect, StrikeEffect


class When(StrEnum):
    """`When` says what an attack must do to give a status: land at all, even if parried, or do some damage."""

    LANDS = "lands"
    HURTS = "hurts"


class Inflict(BaseEffect, frozen=True, kw_only=True, tag="status"):
    """`Inflict` is the effect that gives the target a status. The target may roll to resist a bad status."""

    status: Status
    # None works like `LANDS`, except that it does not mark the skill as meant for attacks.
    when: When | None = None


class Drain(BaseEffect, frozen=True, kw_only=True, tag="drain"):
    """`Drain` is the effect that heals the attacker by `percent` of the attack's total damage, rounded down."""

    percent: Count = 100


class Heal(BaseEffect, frozen=True, kw_only=True, tag="heal"):
    """`Heal` is the effect that gives the target back `amount` hit points, up to their maximum."""

    amount: Count


class Cure(BaseEffect, frozen=True, kw_only=True, tag="cure"):
    """`Cure` is the effect that removes the named status, or else every bad status, from the target."""

    # None cures every bad status, which is a status with a strength above 0.
    status: Name | None = None

    def lifts(self, status: Status) -> bool:
        return status.rolled_against if self.status is None else status.name == self.status


class Cover(BaseEffect, frozen=True, tag="cover"):
    """`Cover` is the effect that lets a skill's owner take a strike in another combatant's place."""


class Refill(BaseEffect, frozen=True, kw_only=True, tag="refill"):
    """`Refill` is the effect that adds to one of its user's counters, up to that counter's maximum."""

    counter: Name
    # None fills the counter.
    amount: Count | None = None


TargetEffect = Inflict | Heal | Cure
Effect = StrikeEffect | TargetEffect | Drain | Cover | Refill
Effects = Annotated[tuple[Effect, ...], SHORT_LIST]


def check_effects(effects: Iterable[Effect], objection: Callable[[Effect], str]) -> None:
    """Raise `InputError` if an effect is not allowed, or gives an invalid status.

    `objection` returns why the skill or the weapon may not have an effect, or "" if it may.
    """
    for index, effect in enumerate(effects):
        with within(f"effects[{index}]"):
            if reason := objection(effect):
                raise InputError(reason)
            if isinstance(effect, Inflict):
                with within("status"):
                    effect.status.check_entered(SCORES)
