"""This module resolves the resist roll against a bad status."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Self

from core.dice.steps import D100, Die, Steps
from core.games.fanatic_blood.events import ResistRoll
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.modifiers import Modifier, divided, standing_defences
from core.games.fanatic_blood.rules.strike import StrikeDie, defends
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.status import Status


class ResistDie(Die, frozen=True):
    who: int
    status: str
    target: int

    @property
    def owner(self) -> int:
        return self.who

    def hangs_on(self, earlier: Die) -> bool:
        return isinstance(earlier, StrikeDie) and (earlier.part, earlier.about) == (self.part, self.who)


@lru_cache
def _chance_to_fail(target: int, rules: HouseRules) -> Fraction:
    return Fraction(sum(not defends(face, target, rules) for face in D100), len(D100))


class Resistance(NamedTuple):
    """A `Resistance` holds the score and the modifiers with which one combatant rolls against bad statuses.

    It is worked out before an action, so that one status from that action cannot change the roll against another.
    """

    who: int
    resist: int
    modifiers: tuple[Modifier, ...]
    rules: HouseRules

    @classmethod
    def of(cls, scene: Scene, who: int, modifiers: Iterable[Modifier] | None = None) -> Self:
        """Return what a combatant rolls with against bad statuses: their resist score and its modifiers.

        The modifiers are a strike's `modifiers` if given, and otherwise those of passive skills and statuses.
        """
        counted = standing_defences(scene[who]) if modifiers is None else modifiers
        return cls(
            who, scene[who].sheet.resist, tuple(each for each in counted if "resist" in each.values), scene.rules
        )

    def target(self, status: Status) -> int:
        return divided(self.resist, "resist", status.strength, self.modifiers) + status.eased_by

    def chance_to_take(self, status: Status) -> Fraction:
        if not status.rolled_against:
            return Fraction(1)
        return _chance_to_fail(self.target(status), self.rules)

    def roll(self, status: Status, dose: int = 1) -> Steps[ResistRoll]:
        who, target = self.who, self.target(status)
        subject = f"{status.name} on {who}" + (f", dose {dose}" if dose > 1 else "")
        face = yield ResistDie("resist status", subject, D100, who, status.name, target, about=who)
        resisted = defends(face, target, self.rules)
        return ResistRoll(
            who, status.name, self.resist, status.strength, status.eased_by, target, face, resisted, self.modifiers
        )
