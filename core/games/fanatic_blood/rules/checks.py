"""This module resolves a Fanatic Blood check: a D100 that must come out at or under an ability's score."""

from fractions import Fraction

from core.base.numbers import require_not_negative
from core.dice.steps import D100, Die, Steps
from core.games.fanatic_blood.actions import Check
from core.games.fanatic_blood.events import Checked, CheckRoll
from core.games.fanatic_blood.scene import Outcome, Scene
from core.model.actions import ability_of


def usual_times(ability: str) -> Fraction:
    """Return the multiplier that a check starts on: 3 for an everyday task, or 1 for a score that is a percentage."""
    return Fraction(1 if ability in ("resist", "evade") else 3)


def _passes(face: int, target: int) -> bool:
    return face <= target and face != 99


def chance_under(target: int) -> Fraction:
    return Fraction(sum(_passes(face, target) for face in D100), len(D100))


class CheckDie(Die, frozen=True):
    who: int
    ability: str
    score: int
    target: int

    @property
    def owner(self) -> int:
        return self.who

    def succeeds(self, face: int) -> bool:
        return _passes(face, self.target)

    @property
    def chance(self) -> Fraction:
        return chance_under(self.target)


def dice_for(scene: Scene, action: Check) -> list[CheckDie]:
    """Return the D100 to ask of each combatant in a check. Skills and statuses do not change its target number."""
    require_not_negative(action.times, "times")
    dice = []
    for who in action.who:
        score = int(ability_of(scene[who].name, scene[who].sheet.checkable, action.ability))
        target = score * action.times // 1 + action.modifier
        dice.append(CheckDie("check", who, D100, who, action.ability, score, target, about=who))
    return dice


def perform(scene: Scene, action: Check) -> Steps[Outcome]:
    rolls = []
    for die in dice_for(scene, action):
        face = yield die
        rolls.append(CheckRoll(die.who, die.score, die.target, face, die.succeeds(face)))
    return Outcome((Checked(action, tuple(rolls)),), scene)
