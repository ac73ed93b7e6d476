"""This module defines the events that Combattimenti records. Their tags and fields are part of the file format."""

from collections.abc import Mapping
from enum import IntEnum, StrEnum
from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta

from core.base.numbers import Count
from core.base.values import Name, Value, replace
from core.games.combattimenti.actions import AttackAction, Check, Flee, Grapple, Modifier
from core.games.combattimenti.house_rules import Tier
from core.games.combattimenti.scene import Hold
from core.games.combattimenti.sheet import ZERO, Defence, Kind, Modifiable
from core.model.events import Event

Face = Annotated[int, Meta(ge=1, le=20)]


class Result(StrEnum):
    DODGED = "dodged"
    PARRIED = "parried"
    HIT = "hit"


class Protection(Value, frozen=True):
    """A `Protection` is the resistance that one piece of gear added to the body location which a blow was aimed at."""

    name: Name
    resistance: Fraction


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`Terms` holds the scores, speed, distance and modifiers of a Combattimenti blow, as known before its dice.

    The terms are stored so that the log can show a breakdown.
    """

    kind: Kind
    skill: Fraction
    bonus: Fraction = ZERO
    coefficient: Fraction
    speed: Fraction
    running: Fraction = ZERO
    distance: Fraction
    reflexes: Fraction
    back_turned: bool = False
    # This is the reflex total from the target's flight, if that total replaces a new reflex roll.
    kept_reflex: Fraction | None = None
    toughness: Fraction
    # The resistance includes that of the `gear`.
    resistance: Fraction
    gear: tuple[Protection, ...] = ()
    defence: Defence
    modifiers: tuple[Modifier, ...] = ()
    shoots: bool = False

    @property
    def tests_precision(self) -> bool:
        return self.kind is Kind.RANGED or self.running > 0

    def modifier(self, score: Modifiable) -> int:
        return sum(each.values.get(score, 0) for each in self.modifiers)


class Faces(Value, frozen=True, omit_defaults=True):
    """`Faces` holds the d20 results of one Combattimenti blow. None means that the die was not rolled."""

    precision: Face | None = None
    force: Face = 1
    reflex: Face | None = None
    toughness: Face | None = None


class Recoil(Value, frozen=True):
    """`Recoil` is the harm that an unarmed blow on a much tougher body does to the attacker's own limb."""

    limb: Name
    # `points` is the difference in constitution, and `damage` is that as a percentage of the limb's resistance.
    points: Fraction
    damage: Fraction


class Attacked(Event, frozen=True, kw_only=True, tag="attacked"):
    action: AttackAction
    weapon_name: Name
    weapon_phrase: Name | None = None
    terms: Terms
    faces: Faces
    precision: Fraction | None = None
    force: Fraction
    reflex: Fraction
    dodge_speed: Fraction
    # This is true if the reflex total beat the precision, so that the blow is dodged and cannot be parried.
    failed_outright: bool = False
    result: Result
    parry_factor: Fraction
    resistance: Fraction
    # `ratio` is force over resistance, as a percentage. If the ratio was too low to do damage, `under_floor` is the
    # threshold that it missed.
    ratio: Fraction
    under_floor: Fraction | None = None
    damage: Fraction
    # This is the total wound on the struck body location after the blow, as a percentage.
    wound: Fraction
    tier: Tier
    recoil: Recoil | None = None
    # This is how much the attack took from each of the attacker's counters.
    spent: dict[Name, Count] = {}

    def with_weapon_phrases(self, phrases: Mapping[str, str | None]) -> Self:
        return replace(self, weapon_phrase=phrases.get(self.weapon_name, self.weapon_phrase))

    @property
    def first_target(self) -> int:
        return self.action.target

    @property
    def hurt(self) -> list[int]:
        """Return the ids of those who took damage: the target, the attacker by recoil, both or neither."""
        harms = (self.action.target, self.damage), (self.action.by, self.recoil and self.recoil.damage)
        return [who for who, damage in harms if damage]

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.action.by, self.action.target)


class Ending(StrEnum):
    """`Ending` is how a flight ends. A fugitive who is `AWAY` is still in the fight, and one who `ESCAPED` is not."""

    HELD = "held"
    AWAY = "away"
    CAUGHT = "caught"
    ESCAPED = "escaped"


class Pursuit(IntEnum):
    """`Pursuit` is a pursuer's decision about a fugitive: to stay and perhaps shoot, to chase, or to let them go.

    Each value is the index of that option in the choice that the GM is asked to make.
    """

    STAY = 0
    CHASE = 1
    LET_GO = 2


class Contest(Value, frozen=True):
    """A `Contest` records two opposed d20 rolls in a flight or a grapple, each with the score that is added to it.

    The first roll is the fugitive's or, in a grapple, that of the combatant who tries to grab or to break free.
    """

    faces: tuple[Face, Face]
    scores: tuple[Fraction, Fraction]
    fugitive_wins: bool

    @property
    def totals(self) -> tuple[Fraction, Fraction]:
        return self.faces[0] + self.scores[0], self.faces[1] + self.scores[1]


class Fled(Event, frozen=True, kw_only=True, tag="fled"):
    action: Flee
    # These are the movement speeds of the fugitive and of the pursuer, in m/s.
    speeds: tuple[Fraction, Fraction]
    ending: Ending
    # `hold` is the contest to break free, and `notice` decides whether the pursuer notices the flight in time.
    hold: Contest | None = None
    notice: Contest | None = None
    # This is the fugitive's head start in metres. It is None if they did not break free.
    gap: Fraction | None = None
    # This is how many metres a chase makes up in the time allowed. It is None if there was no chase.
    closed: Fraction | None = None
    chase: tuple[Contest, ...] = ()
    # This is true if the pursuer let the fugitive go. A stored flight can have this with the ending `AWAY`.
    let_go: bool = False

    @property
    def actor(self) -> int:
        return self.action.actor

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.action.by, self.action.pursuer)


class Grappled(Event, frozen=True, tag="grappled"):
    action: Grapple
    contest: Contest

    @property
    def won(self) -> bool:
        return self.contest.fugitive_wins

    @property
    def actor(self) -> int:
        return self.action.by

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.action.by, self.action.target)


class HoldSet(Event, frozen=True, tag="hold_set"):
    who: int
    hold: Hold | None

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.who, self.hold.by) if self.hold else (self.who,)


class CameBack(Event, frozen=True, tag="came_back"):
    who: int

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.who,)


class WoundChange(Value, frozen=True):
    who: int
    location: Name
    before: Fraction
    after: Fraction


class WoundsSet(Event, frozen=True, tag="wounds_set"):
    changes: tuple[WoundChange, ...]

    @property
    def hurt(self) -> list[int]:
        return [each.who for each in self.changes if each.after > each.before]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(change.who for change in self.changes))


class WornSet(Event, frozen=True, tag="worn_set"):
    """`WornSet` records that a combatant put on, or took off, the piece of gear called `name`."""

    who: int
    name: Name
    worn: bool

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.who,)


class InitiativeRoll(Value, frozen=True):
    who: int
    face: Face
    reflexes: Fraction

    @property
    def total(self) -> Fraction:
        return self.face + self.reflexes


class InitiativeRolled(Event, frozen=True, tag="initiative_rolled"):
    rolls: tuple[InitiativeRoll, ...]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(each.who for each in self.rolls)


class CheckRoll(Value, frozen=True):
    who: int
    face: Face
    score: Fraction
    success: bool


class Checked(Event, frozen=True, tag="checked"):
    action: Check
    rolls: Annotated[tuple[CheckRoll, ...], Meta(min_length=1)]
    opposing: CheckRoll | None = None

    @property
    def involved(self) -> tuple[int, ...]:
        rolls = (*self.rolls, self.opposing) if self.opposing else self.rolls
        return tuple(dict.fromkeys((*self.action.involved, *(roll.who for roll in rolls))))


EVENTS = (Attacked, Fled, Grappled, HoldSet, CameBack, Checked, WoundsSet, WornSet, InitiativeRolled)
