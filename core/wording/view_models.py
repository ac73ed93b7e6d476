"""This module defines the finished text and numbers that a game gives to the log, the panels and the summary."""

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
    """A `BreakdownLine` is one line of the arithmetic behind a log entry. A line with no `text` is a heading."""

    label: str
    text: str = ""


class LogEntry(NamedTuple):
    title: str
    result: str = ""
    tone: Tone = Tone.QUIET
    breakdown: tuple[BreakdownLine, ...] = ()
    # This is true if the entry continues the entry before it, as a counterattack does.
    follows: bool = False
    # This stands in for a title that does not fit, or is "" if the title has no shorter form.
    short_title: str = ""


class Caption(NamedTuple):
    """A `Caption` is the text shown beside a die or a choice: whose it is, what it is for, and the result so far."""

    owner: str
    purpose: str
    verdict: str = ""
    tone: Tone = Tone.QUIET
    options: tuple[str, ...] = ()
    # In Combattimenti, this is true if the defender's choice could still change the result.
    open_to_choice: bool = False


class HealthBand(Enum):
    """A `HealthBand` is a rough measure of health, and all that the players know of an enemy's health."""

    UNHURT = auto()
    HURT = auto()
    BADLY_HURT = auto()


class Health(NamedTuple):
    # This runs from 1 for an unhurt combatant to 0 for a combatant whom the rules would drop.
    left: Fraction
    text: str
    # This shorter text is for a card that has no room for `text`.
    brief: str
    # This is the game's own measure of health, which the summary charts round by round.
    level: Number
    hurt: bool
    # In Combattimenti, where wounds to a limb drop nobody, this is the severity of the worst such wound, from 0 to 1.
    limbs: Fraction | None = None
    # In Combattimenti, this has a text such as "Fracture: left arm" for each limb that is fractured.
    fractures: tuple[str, ...] = ()

    @property
    def band(self) -> HealthBand:
        """Return the combatant's `HealthBand`.

        By Kyusho's ruling, a combatant is badly hurt with half of their health or less, or with a fractured limb.
        """
        if not self.hurt:
            return HealthBand.UNHURT
        return HealthBand.BADLY_HURT if self.fractures or 2 * self.left <= 1 else HealthBand.HURT


class LocationState(NamedTuple):
    """A `LocationState` holds the text to show for the protection and the harm at one body location.

    `location` is the location's id, and `severity` runs from 0 (unhurt) to 1.
    """

    location: str
    protection: str
    harm: str
    severity: Fraction
    # This names the gear that is worn on the location, if any.
    gear: str = ""


class Phase(NamedTuple):
    label: str
    current: bool


class LongShot(NamedTuple):
    """A `LongShot` is a roll that went a combatant's way, such as a hit or a passed check, with the chance that it had.

    Despite the name, that chance may be high.
    """

    who: int
    chance: Fraction
    # This is the id of the opposing combatant, if the chance depends on that combatant's scores.
    against: int | None = None


class Step(NamedTuple):
    """A `Step` is the title and text for one stage of an attempt to flee in Combattimenti, such as breaking a hold.

    Until the stage is `done`, the text says what is at stake. Afterwards it says what happened.
    """

    title: str
    text: str
    done: bool = False


class TargetChances(NamedTuple):
    """`TargetChances` holds a target's name and the odds to show, as pairs of text such as ("65%", "lands")."""

    name: str
    figures: list[tuple[str, str]]


class RuleNote(NamedTuple):
    """A `RuleNote` holds the label and the explanation of one house rule."""

    key: str
    label: str
    explanation: str
