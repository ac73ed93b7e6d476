"""What Fanatic Blood's log records. Tags and fields are part of the file format."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from core.base.numbers import Count, Positive, Score, Total
from core.base.values import Name, Value
from core.games.fanatic_blood.actions import AttackAction, Cause, Check
from core.games.fanatic_blood.effects import Cure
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
    """All that is known of a strike before its dice, kept so that the log can show its working."""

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
    size_shift: Total = 0
    called: Name | None = None
    modifiers: tuple[Modifier, ...] = ()
    # Whom the strike was aimed at, where `target` covered them.
    covered: int | None = None
    # The status that leaves the target no defence roll.
    helpless: Name | None = None

    def modifier(self, score: Modifiable) -> int:
        return total(self.modifiers, score)


class Landing(Value, frozen=True, kw_only=True, omit_defaults=True):
    location: Name
    armour: Total = 0
    # How much of the armour and its modifiers was ignored.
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
    target: Total
    face: Face
    resisted: bool
    modifiers: tuple[Modifier, ...] = ()


class _Consequence(Value, frozen=True, omit_defaults=True, tag_field="did"):
    """What one effect did to one combatant."""

    who: int


class Healed(_Consequence, frozen=True, tag="healed"):
    """`amount` is what was given, which the maximum may have cut short."""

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


Consequence = Healed | Cured | Inflicted


class Payment(Value, frozen=True):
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
    # The skill that made the attack, where one did.
    skill_name: Name | None = None

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def involved(self) -> tuple[int, ...]:
        involved = dict.fromkeys((self.action.by, *self.action.involved))
        for strike in self.strikes:
            involved[strike.terms.target] = involved[strike.terms.covered or strike.terms.target] = None
        for consequence in self.consequences:
            involved[consequence.who] = None
        return tuple(involved)


class HpChanged(Event, frozen=True, tag="hp_changed"):
    """`amount` is what was given, which the maximum may have kept from showing in full in `changes`."""

    cause: Cause
    amount: Total
    changes: tuple[HpChange, ...]
    status: Name | None = None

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
    """Against a status that is `given`, or else the retries against those that are borne."""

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
    """With no rounds, it was broken off."""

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
