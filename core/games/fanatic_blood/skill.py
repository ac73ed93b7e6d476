"""A Fanatic Blood skill."""

from enum import Enum, StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta

from core import limits
from core.games.fanatic_blood.weapon import Element
from core.ids import Identified
from core.numbers import Count, Score
from core.values import Name

Modifiable = Literal["accuracy", "evade", "parry", "power", "armour", "location"]


class Timing(StrEnum):
    FIRST = "first"
    SUB = "sub"
    MAIN = "main"
    SUPPORT = "support"
    REACTION = "reaction"


class Use(Enum):
    """How a skill comes into play."""

    VOLLEY = auto()
    ON_A_STRIKE = auto()
    ON_AN_ATTACK = auto()
    BY_ITSELF = auto()


class Skill(Identified, frozen=True, kw_only=True):
    """A skill with `volley` strikes makes them with the sheet's weapon `attack`."""

    timing: Timing = Timing.MAIN
    uses: Count | None = None
    spent: Count = 0
    modifiers: dict[Modifiable, Score] = {}
    element: Element | None = None
    # Above 0, its modifiers and element stay on its target as a status.
    rounds: Count = 0
    heals: Count = 0
    volley: Annotated[int, Meta(ge=0, le=limits.STRIKES)] = 0
    # A weapon's name as it is entered, and its id once the sheet is completed.
    attack: int | Name | None = None

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.spent)

    @property
    def usable(self) -> bool:
        return self.left != 0

    @property
    def takes_the_turn(self) -> bool:
        return self.timing in (Timing.FIRST, Timing.MAIN)

    @property
    def use(self) -> Use:
        if self.volley:
            return Use.VOLLEY
        if self.heals or self.rounds or self.timing is Timing.FIRST or not (self.modifiers or self.element):
            return Use.BY_ITSELF
        return Use.ON_A_STRIKE if self.timing is Timing.REACTION else Use.ON_AN_ATTACK
