"""The finished words and figures that a game gives the log, the panels and the summary."""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from core.base.numbers import Number


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    NOTABLE = auto()
    HARM = auto()


class BreakdownLine(NamedTuple):
    """One line of working. Without `text`, it heads the lines that follow."""

    label: str
    text: str = ""


class LogEntry(NamedTuple):
    title: str
    result: str = ""
    tone: Tone = Tone.QUIET
    breakdown: tuple[BreakdownLine, ...] = ()
    # Whether it carries on the entry before it, as a counterattack does.
    follows: bool = False


class Caption(NamedTuple):
    """What stands beside a die or a choice: whose it is, what for, and what follows from its answer."""

    owner: str
    purpose: str
    verdict: str = ""
    tone: Tone = Tone.QUIET
    options: tuple[str, ...] = ()
    # Whether the defender's choice could still turn the verdict.
    open_to_choice: bool = False


class Health(NamedTuple):
    # From 1 when unhurt to 0 when the rules would drop them.
    left: Fraction
    text: str
    # For a card with no room for `text`.
    brief: str
    # The game's own measure, as charted round by round.
    level: Number
    hurt: bool
    # In a game whose wounds to a limb drop nobody: the worst of them, from 0 to 1.
    limbs: Fraction | None = None


class LocationState(NamedTuple):
    """One location of a combatant's body. `severity` runs from 0, unhurt, to 1."""

    location: str
    protection: str
    harm: str
    severity: Fraction


class Phase(NamedTuple):
    label: str
    current: bool


class LongShot(NamedTuple):
    """A roll that went someone's way, and the chance that it had."""

    who: int
    chance: Fraction
    # The other combatant, where the chance follows from their numbers.
    against: int | None = None


class Step(NamedTuple):
    """One part of an action that is told as it goes. Until it is `done`, its text says what is at stake."""

    title: str
    text: str
    done: bool = False


class TargetChances(NamedTuple):
    """A target's name, and figures with their labels."""

    name: str
    figures: list[tuple[str, str]]


class RuleNote(NamedTuple):
    key: str
    label: str
    explanation: str
