"""This module resolves a Combattimenti check: a d20 plus a score or a skill, against a number or another roll.

The game has no checks of its own, so all of this is Kyusho's ruling.
"""

from fractions import Fraction
from typing import NamedTuple, get_args

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.dice.steps import D20, Die, Steps
from core.games.combattimenti.actions import Check
from core.games.combattimenti.events import Checked, CheckRoll
from core.games.combattimenti.rules.attack import standing_modifiers
from core.games.combattimenti.scene import Outcome, Scene
from core.games.combattimenti.sheet import ZERO, Modifiable
from core.model.actions import ability_of


class Bar(NamedTuple):
    """A `Bar` is the total that a Combattimenti check must reach or beat to succeed.

    A fixed number only has to be reached. An opponent's roll has to be beaten, as in a flight.
    """

    total: Number
    rolled: bool

    def cleared_by(self, total: Number) -> bool:
        return total > self.total if self.rolled else total >= self.total


class CheckDie(Die, frozen=True):
    """A `CheckDie` asks for one combatant's d20 in a check. `bar` is the total to pass, or None for the opponent."""

    who: int
    ability: str
    score: Fraction
    bar: Bar | None

    @property
    def owner(self) -> int:
        return self.who

    @property
    def stand_in(self) -> int | None:
        """Return None for the opponent's die, because the other dice are captioned with its total."""
        return None if self.bar is None else self.faces[0]


def _score(scene: Scene, who: int, action: Check) -> Fraction:
    """Return the number that a combatant adds to the d20 in a Combattimenti check: a score or skill, plus modifiers.

    Gear and statuses count, and the check's own modifier does not. A skill that the combatant lacks counts as 0, as it
    does in an attack. A skill that nobody in the fight has is taken for a typing mistake, and raises `InputError`.
    """
    if not any(action.ability in each.sheet.checkable for each in scene.combatants):
        ability_of(scene[who].name, {}, action.ability)
    modified = "skill" if any(action.ability in each.sheet.skills for each in scene.combatants) else action.ability
    modifiers = standing_modifiers(scene[who], *(each for each in get_args(Modifiable) if each == modified))
    added = sum(amount for each in modifiers for amount in each.values.values())
    return scene[who].sheet.checkable.get(action.ability, ZERO) + added


def _check(action: Check) -> None:
    if (action.against is None) == (action.opponent is None):
        raise InputError(_("Give a number to reach, or an opponent."), "against")
    if action.opponent in action.who:
        raise InputError(_("A combatant cannot be their own target."), "opponent")


def _chance(action: Check, score: Fraction, opposing: Fraction | None) -> Fraction:
    if opposing is None:
        bars = [Bar(action.against or 0, rolled=False)]
    else:
        bars = [Bar(face + opposing, rolled=True) for face in D20]
    cleared = sum(bar.cleared_by(face + score + action.modifier) for bar in bars for face in D20)
    return Fraction(cleared, len(bars) * len(D20))


def chance(scene: Scene, action: Check, who: int) -> Fraction:
    _check(action)
    opposing = None if action.opponent is None else _score(scene, action.opponent, action)
    return _chance(action, _score(scene, who, action), opposing)


def chance_as_rolled(event: Checked, roll: CheckRoll) -> Fraction:
    return _chance(event.action, roll.score, event.opposing.score if event.opposing else None)


def perform(scene: Scene, action: Check) -> Steps[Outcome]:
    """Ask for the d20s of a check, and return its outcome. An opponent rolls first, one die against everybody."""
    _check(action)
    scores = {who: _score(scene, who, action) for who in action.who}
    bar, opposing, rolls = Bar(action.against or 0, rolled=False), None, []
    if (opponent := action.opponent) is not None:
        score = _score(scene, opponent, action)
        face = yield CheckDie("opposing check", opponent, D20, opponent, action.ability, score, None, about=opponent)
        bar, opposing = Bar(face + score, rolled=True), CheckRoll(opponent, face, score, success=False)
    for who, score in scores.items():
        face = yield CheckDie("check", who, D20, who, action.ability, score + action.modifier, bar, about=who)
        rolls.append(CheckRoll(who, face, score, bar.cleared_by(face + score + action.modifier)))
    return Outcome((Checked(action, tuple(rolls), opposing),), scene)
