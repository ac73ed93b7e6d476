"""This module defines the actions that can be taken in Fanatic Blood."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta

from core.base import limits
from core.base.i18n import _
from core.base.numbers import Count, Positive, Score, parse_adjustment, whole
from core.base.values import SHORT_LIST, Name, Value
from core.games.fanatic_blood.modifiers import Modifier, SkillOf
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.weapon import Strikes
from core.model import actions
from core.model.actions import Move


def skill_modifier(owner: int, skill: Skill, strike: int | None = None) -> Modifier:
    return Modifier(name=skill.name, strike=strike, skill=SkillOf(owner, skill.id))


class Aim(Value, frozen=True, omit_defaults=True):
    """An `Aim` is one target of an attack, with the number of strikes on that target and its distance in squares."""

    target: int
    strikes: Strikes = 1
    distance: Count = 1
    # This is true if the GM or the map gave the distance, and false if the distance is a guess.
    given: bool = False


class AttackAction(actions.Attack, frozen=True, kw_only=True, tag="attack"):
    """An `AttackAction` is an attack on one target or, if it is a `volley`, on any number of targets."""

    weapon: int
    aims: Annotated[tuple[Aim, ...], Meta(min_length=1, max_length=limits.STRIKES)]
    volley: bool = False
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    # This is the body location that the GM has called for every strike. None lets the attack roll pick it.
    location: Name | None = None
    overrule_range: bool = False
    # This is true if the GM allows the attack without enough uses or counters. The attack then spends what is left.
    overrule_cost: bool = False
    # This holds the damage that the GM has set for a strike, by the strike's number.
    overruled_damage: dict[int, Count] = {}

    @property
    def strikes(self) -> int:
        return sum(aim.strikes for aim in self.aims)

    @property
    def targets(self) -> list[int]:
        return list({aim.target: None for aim in self.aims})

    @property
    def aimed_at(self) -> list[int]:
        """Return the id of each strike's target, in the order of the strikes."""
        return [aim.target for aim in self.aims for _strike in range(aim.strikes)]

    @property
    def involved(self) -> list[int]:
        targets = [aim.target for aim in self.aims]
        return targets + [each.skill.owner for each in self.modifiers if each.skill] if self.modifiers else targets

    @property
    def skills_used(self) -> Counter[SkillOf]:
        return Counter(each.skill for each in self.modifiers if each.skill)


class UseSkill(actions.Action, frozen=True, kw_only=True, tag="use_skill"):
    """`UseSkill` is the action of using a skill by itself, and not as part of an attack."""

    by: int
    skill: int
    on: Annotated[tuple[int, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    overrule_cost: bool = False

    @property
    def actor(self) -> int:
        return self.by

    @property
    def targets(self) -> tuple[int, ...]:
        return self.on


class Check(actions.Check, frozen=True, kw_only=True, tag="check"):
    # The ability's score is multiplied by this to give the number to roll at or under.
    times: Fraction = Fraction(1)


class Cause(StrEnum):
    """`Cause` says why hit points change: the GM deals damage, heals or sets them, or a status takes effect."""

    DAMAGE = "damage"
    HEALING = "healing"
    SET = "set"
    STATUS = "status"


class ChangeHitPoints(actions.Action, frozen=True, kw_only=True, tag="change_hit_points"):
    who: tuple[int, ...]
    cause: Cause
    amount: Score

    @property
    def typed(self) -> str:
        """Return the text that the GM would type for this change of hit points, such as "-5"."""
        return {Cause.HEALING: "+", Cause.SET: "="}.get(self.cause, "-") + str(self.amount)

    @classmethod
    def as_typed(cls, who: tuple[int, ...], text: str) -> Self:
        sign, amount = parse_adjustment(text, _("Type -5 to damage, +12 to heal or =30 to set."))
        return cls(who=who, cause={"-": Cause.DAMAGE, "+": Cause.HEALING, "=": Cause.SET}[sign], amount=whole(amount))


class BeginLongAction(actions.Action, frozen=True, kw_only=True, tag="begin_long_action"):
    """`BeginLongAction` is the action of starting a task that keeps a combatant busy for a number of rounds."""

    by: int
    name: Name
    # This count includes the current round.
    rounds: Positive

    @property
    def actor(self) -> int:
        return self.by


class BreakOffLongAction(actions.Action, frozen=True, kw_only=True, tag="break_off_long_action"):
    by: int


class SetBonuses(actions.Action, frozen=True, kw_only=True, tag="set_bonuses"):
    """`SetBonuses` is the action that sets the initiative bonus of one or more sides."""

    bonuses: Annotated[dict[str, Score], Meta(min_length=1)]


Action = AttackAction | UseSkill | Check | Move | ChangeHitPoints | BeginLongAction | BreakOffLongAction | SetBonuses
