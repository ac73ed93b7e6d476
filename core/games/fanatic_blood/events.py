"""This module defines the events that Fanatic Blood records. Their tags and fields are part of the file format."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta

from core.base.numbers import Count, Positive, Score, Total
from core.base.values import Name, Value, replace
from core.games.fanatic_blood.actions import AttackAction, Cause, Check
from core.games.fanatic_blood.effects import Cure, Refill
from core.games.fanatic_blood.keywords import Kind, Modifiable
from core.games.fanatic_blood.modifiers import Modifier, total
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.weapon import Strikes
from core.model.events import Event

Face = Annotated[int, Meta(ge=0, le=99)]


class Result(StrEnum):
    MISS = "miss"
    FUMBLE = "fumble"
    EVADED = "evaded"
    RESISTED = "resisted"
    PARRIED = "parried"
    HIT = "hit"
    CRITICAL = "critical"


LANDED = frozenset({Result.PARRIED, Result.HIT, Result.CRITICAL})


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`Terms` holds the scores, target numbers and modifiers of a Fanatic Blood strike, as known before its dice.

    A field that ends in `_target` is the number to roll at or under. The log's breakdown is written from the terms.
    """

    target: int
    accuracy: Total
    distance_penalty: Total = 0
    accuracy_divisor: Strikes = 1
    hit_target: Total
    evade: Total
    evade_divisor: Strikes = 1
    evade_target: Total
    parry: Total
    parry_target: Total
    resist_target: Total = 0
    power: Total
    # This is added to the digit that picks the body location, for the difference in size at close range.
    size_shift: Total = 0
    # This is the location that the GM called, which takes the place of the location that the die would pick.
    called: Name | None = None
    modifiers: tuple[Modifier, ...] = ()
    # If `target` covered someone, this is the combatant at whom the strike was aimed.
    covered: int | None = None
    # This is the name of a status that denies the target a defence roll.
    helpless: Name | None = None

    def modifier(self, score: Modifiable) -> int:
        return total(self.modifiers, score)


class Landing(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `Landing` records the body location that a strike hit, and how its damage was worked out."""

    location: Name
    armour: Total = 0
    # This is how much of the armour, with its modifiers, the strike ignored.
    pierced: Total = 0
    parry_armour: Total = 0
    element_factor: Fraction | None = None
    vital_factor: Fraction | None = None
    raised_to_minimum: bool = False
    damage: Total


class Strike(Value, frozen=True, omit_defaults=True):
    terms: Terms
    result: Result
    attack_roll: Face
    defence_roll: Face | None = None
    resist_roll: Face | None = None
    landing: Landing | None = None
    overruled_damage: Count | None = None

    @property
    def damage(self) -> int:
        if self.overruled_damage is not None:
            return self.overruled_damage
        return self.landing.damage if self.landing else 0


class HpChange(Value, frozen=True):
    who: int
    before: Total
    after: Total


class ResistRoll(Value, frozen=True):
    who: int
    status: Name
    resist: Total
    strength: Positive
    eased_by: Count
    # This is the number to roll at or under: `resist` divided by `strength`, with `modifiers` and `eased_by`.
    target: Total
    face: Face
    resisted: bool
    modifiers: tuple[Modifier, ...] = ()


class _Consequence(Value, frozen=True, omit_defaults=True, tag_field="did"):
    """A `_Consequence` records the healing, cure, status or refill that a skill or an attack gave one combatant."""

    who: int


class Healed(_Consequence, frozen=True, tag="healed"):
    """`Healed` records that an effect healed a combatant. `amount` is the healing before the maximum capped it."""

    amount: Total
    before: Total
    after: Total
    by_draining: bool = False


class Cured(_Consequence, frozen=True, tag="cured"):
    cure: Cure
    lifted: tuple[Name, ...]


class Inflicted(_Consequence, frozen=True, tag="inflicted"):
    status: Status
    roll: ResistRoll | None = None

    @property
    def took_hold(self) -> bool:
        return self.roll is None or not self.roll.resisted


class Refilled(_Consequence, frozen=True, tag="refilled"):
    refill: Refill
    before: Total
    after: Total


Consequence = Healed | Cured | Inflicted | Refilled


class Payment(Value, frozen=True):
    """A `Payment` records how much an action took from one of a combatant's counters, such as mana or arrows."""

    who: int
    counter: Name
    amount: Total


class Attacked(Event, frozen=True, tag="attacked"):
    action: AttackAction
    weapon_name: Name
    kind: Kind
    strikes: Annotated[tuple[Strike, ...], Meta(min_length=1)]
    consequences: tuple[Consequence, ...] = ()
    payments: tuple[Payment, ...] = ()
    # This is the name of the skill that made the attack, if a skill did.
    skill_name: Name | None = None
    weapon_phrase: Name | None = None

    def with_weapon_phrases(self, phrases: Mapping[str, str | None]) -> Self:
        return replace(self, weapon_phrase=phrases.get(self.weapon_name, self.weapon_phrase))

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def first_target(self) -> int:
        return self.action.aims[0].target

    @property
    def hurt(self) -> list[int]:
        """Return the id of the target of each strike that did damage."""
        return [each.terms.target for each in self.strikes if each.damage]

    @property
    def involved(self) -> tuple[int, ...]:
        action = self.action
        if len(action.aims) == 1 and not (action.modifiers or self.consequences):
            # This is the commonest case, and a forecast asks for it after nearly every turn.
            return action.by, self.strikes[0].terms.target
        involved = dict.fromkeys((action.by, *action.involved))
        for strike in self.strikes:
            involved[strike.terms.target] = involved[strike.terms.covered or strike.terms.target] = None
        for consequence in self.consequences:
            involved[consequence.who] = None
        return tuple(involved)


class HpChanged(Event, frozen=True, tag="hp_changed"):
    """`HpChanged` records a change of hit points that came from the GM or from a status.

    `amount` is the full amount. `changes` may show less, because healing stops at the maximum.
    """

    cause: Cause
    amount: Total
    changes: tuple[HpChange, ...]
    status: Name | None = None

    @property
    def hurt(self) -> tuple[int, ...]:
        """Return the ids of those who took damage. Setting hit points is no damage."""
        return self.involved if self.cause in (Cause.DAMAGE, Cause.STATUS) and self.amount > 0 else ()

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(change.who for change in self.changes)


class SkillUsed(Event, frozen=True, tag="skill_used"):
    by: int
    skill: int
    skill_name: Name
    targets: tuple[int, ...]
    consequences: tuple[Consequence, ...] = ()
    payments: tuple[Payment, ...] = ()
    overrule_cost: bool = False

    @property
    def actor(self) -> int:
        return self.by

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.by, *self.targets, *(each.who for each in self.consequences))

    @property
    def skill_used(self) -> tuple[int, int]:
        return self.by, self.skill


class SideRoll(Value, frozen=True):
    side: str
    face: Score
    bonus: Total

    @property
    def total(self) -> int:
        return self.face + self.bonus


class InitiativeRolled(Event, frozen=True, tag="initiative_rolled"):
    rolls: tuple[SideRoll, ...]
    winner: str
    order: Annotated[tuple[str, ...], Meta(min_length=1)]


class BonusSet(Event, frozen=True, tag="bonus_set"):
    side: str
    bonus: Score


class Resisting(Event, frozen=True, tag="resisting"):
    """`Resisting` records resist rolls against the new status `given` or, if that is None, against existing ones."""

    rolls: tuple[ResistRoll, ...]
    given: Status | None = None

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(roll.who for roll in self.rolls)


class CheckRoll(Value, frozen=True):
    who: int
    score: Score
    target: Total
    face: Face
    success: bool


class Checked(Event, frozen=True, tag="checked"):
    action: Check
    rolls: Annotated[tuple[CheckRoll, ...], Meta(min_length=1)]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.action.who, *(roll.who for roll in self.rolls))))


class LongActionSet(Event, frozen=True, tag="long_action_set"):
    """`LongActionSet` records that a combatant began a long action or, if `rounds` is 0, broke it off."""

    who: int
    name: Name
    rounds: Count

    @property
    def actor(self) -> int | None:
        return self.who if self.rounds else None

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.who,)


EVENTS = (Attacked, HpChanged, SkillUsed, InitiativeRolled, BonusSet, Resisting, Checked, LongActionSet)
