"""This module defines the facts of an event, such as its blows, checks and dice, in terms that both games share.

A game derives the facts in one place, its `text/facts.py`. The log's results and the verdicts for attacks and checks, a
post's dice and the summary's statistics read them from there. Other wording, such as the log entry and the verdict for
a skill, reads the event directly.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from core.base.numbers import Number


class Blow(NamedTuple):
    """A `Blow` is one strike of an attack, whether or not it landed."""

    by: int
    target: int
    weapon: str
    faces: tuple[int, ...]
    # This is the result in the reader's language, such as "evaded".
    result: str
    # This is the id of the body location that was hit, or None if the strike did not land.
    location: str | None
    damage: Number
    critical: bool = False
    fumble: bool = False
    parried: bool = False


class Harm(NamedTuple):
    """A `Harm` is damage that is not a strike's, such as recoil or damage that the GM enters. Healing is negative."""

    target: int
    amount: Number
    by: int | None = None
    # This tells healing from damage in the players' history, where the amount is 0 if it is secret.
    heals: bool = False


class CheckResult(NamedTuple):
    """A `CheckResult` says whether one combatant passed a check on an ability."""

    who: int
    ability: str
    passed: bool


class SkillUse(NamedTuple):
    """A `SkillUse` records that a combatant used a skill, as an action or to modify their own or another's attack."""

    who: int
    skill: str


class StatusGain(NamedTuple):
    """A `StatusGain` records that one combatant succeeded in giving a status to a target."""

    by: int
    target: int
    status: str


class StatusOutcome(Enum):
    TAKES_HOLD = auto()
    RESISTED = auto()
    PERSISTS = auto()
    ENDS = auto()


class StatusResult(NamedTuple):
    """A `StatusResult` says what came of an attempt to give a combatant a status, or to rid them of a status."""

    who: int
    status: str
    outcome: StatusOutcome


class RolledDie(NamedTuple):
    """A `RolledDie` is one die of an event, as text for a chat post: who rolled it, what for, and what it showed."""

    # The owner is a combatant's id, or the label of a side that rolls for initiative.
    owner: int | str
    purpose: str
    face: str
    # This is the score that the die was compared with or added to, such as "≤ 60" or "+ 4".
    measure: str = ""
    # This fuller purpose, such as "force (at 8 m/s)", is for a reader who may know the owner's scores.
    purpose_with_numbers: str = ""


class EventFacts(NamedTuple):
    """`EventFacts` lists one event's strikes, other damage, checks, skills used, statuses given and dice."""

    blows: Sequence[Blow] = ()
    harms: Sequence[Harm] = ()
    checks: Sequence[CheckResult] = ()
    skills_used: Sequence[SkillUse] = ()
    statuses_gained: Sequence[StatusGain] = ()
    status_results: Sequence[StatusResult] = ()
    # Only a post wants the dice, so they are worded on demand. Wording them always would slow a long summary.
    dice: Callable[[], Iterable[RolledDie]] = tuple
    # This is true if the GM overruled the rules, as by setting the damage or waiving a range or a cost.
    is_override: bool = False


def landed(blows: Iterable[Blow]) -> list[Blow]:
    """Return the blows that landed, and also the blows that missed but whose damage the GM has set."""
    return [each for each in blows if each.location or each.damage]
