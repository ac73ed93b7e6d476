"""This module defines the facts of an event: its results, in terms that both games share.

A game derives the facts in one place, its `text/facts.py`. The log's result, the verdict, a post's dice and the
summary's statistics all read the facts from there, so they cannot disagree.
"""

from collections.abc import Iterable, Sequence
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
    # The location is None if the strike did not land.
    location: str | None
    damage: Number
    critical: bool = False
    fumble: bool = False
    parried: bool = False


class Harm(NamedTuple):
    """A `Harm` is damage from anything but a strike. A negative amount is healing."""

    target: int
    amount: Number
    by: int | None = None


class CheckResult(NamedTuple):
    """A `CheckResult` says whether one combatant passed a check on an ability."""

    who: int
    ability: str
    passed: bool


class SkillUse(NamedTuple):
    """A `SkillUse` records that a combatant used a skill, by itself or in anyone's attack."""

    who: int
    skill: str


class StatusGain(NamedTuple):
    """A `StatusGain` records that one combatant succeeded in giving a status to a target."""

    by: int
    target: int
    status: str


class RolledDie(NamedTuple):
    """A `RolledDie` is one die of an event, worded for a post."""

    # The owner is a combatant's id, or the label of a side that rolls for initiative.
    owner: int | str
    purpose: str
    face: str
    # The measure is the score that the die was compared with or added to.
    measure: str = ""
    # This fuller purpose is for a reader who may know the owner's numbers.
    purpose_with_numbers: str = ""


class EventFacts(NamedTuple):
    """`EventFacts` holds everything about one event that Kyusho puts into words or counts in statistics."""

    blows: Sequence[Blow] = ()
    harms: Sequence[Harm] = ()
    checks: Sequence[CheckResult] = ()
    skills_used: Sequence[SkillUse] = ()
    statuses_gained: Sequence[StatusGain] = ()
    dice: Sequence[RolledDie] = ()
    # This is true if the GM set a rule or a die aside.
    is_override: bool = False


def landed(blows: Iterable[Blow]) -> list[Blow]:
    """Return the blows that landed, and also the blows that missed but whose damage the GM has set."""
    return [each for each in blows if each.location or each.damage]
