"""This module resolves Combattimenti's opposed d20 rolls, as in a grapple. The second roller wins a tie."""

from fractions import Fraction

from core.base.errors import InputError
from core.base.i18n import _
from core.dice.steps import D20, Die, Steps
from core.games.combattimenti.actions import Grapple
from core.games.combattimenti.events import Contest, Grappled
from core.games.combattimenti.rules import positions
from core.games.combattimenti.scene import Outcome, Scene


class ContestDie(Die, frozen=True):
    """A `ContestDie` asks for one of the two d20s of a contest. On the second die, `against` is the total to match."""

    contest: str
    who: int
    score: Fraction
    opponent: int
    against: Fraction | None = None

    @property
    def owner(self) -> int:
        return self.who

    @property
    def stand_in(self) -> int | None:
        return self.faces[0] if self.against is None else None

    def hangs_on(self, earlier: Die) -> bool:
        return not isinstance(earlier, ContestDie) or (earlier.contest, earlier.subject) != (self.contest, self.subject)

    def is_judged_with(self, earlier: Die) -> bool:
        return True

    def loses(self, face: int) -> bool:
        return self.against is not None and self.against > face + self.score


def roll_contest(name: str, number: int, who: tuple[int, int], scores: tuple[Fraction, Fraction]) -> Steps[Contest]:
    # Files store these dice under their purposes, so the wording of a purpose must not change.
    first = yield ContestDie(f"fugitive's {name}", number, D20, name, who[0], scores[0], who[1])
    answering = ContestDie(f"pursuer's {name}", number, D20, name, who[1], scores[1], who[0], against=first + scores[0])
    second = yield answering
    return Contest((first, second), scores, answering.loses(second))


def roll_agility(scene: Scene, name: str, who: int, other: int) -> Steps[Contest]:
    return roll_contest(name, 1, (who, other), (scene[who].sheet.agility, scene[other].sheet.agility))


def chance_to_grapple(scene: Scene, action: Grapple) -> Fraction:
    own, others = (scene[who].sheet.agility for who in (action.by, action.target))
    answers = [ContestDie("", 1, D20, "", action.target, others, action.by, against=face + own) for face in D20]
    return Fraction(sum(die.loses(face) for die in answers for face in D20), len(D20) ** 2)


def scene_after(scene: Scene, event: Grappled) -> Scene:
    return positions.scene_after(scene, event).having_acted(event.actor)


def grapple(scene: Scene, action: Grapple) -> Steps[Outcome]:
    if action.by == action.target:
        raise InputError(_("A combatant cannot be their own target."), "target")
    contest = yield from roll_agility(scene, "agility" if action.breaking_free else "grab", action.by, action.target)
    event = Grappled(action, contest)
    return Outcome((event,), scene_after(scene, event))
