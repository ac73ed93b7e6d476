"""This module lists the stages of an attempt to flee while its dice are entered, and words the pursuer's options."""

from collections.abc import Iterator

from core.base.i18n import _, pgettext
from core.dice.steps import Progress
from core.games.combattimenti.actions import Flee
from core.games.combattimenti.events import Fled, Pursuit
from core.games.combattimenti.rules.contests import ContestDie
from core.games.combattimenti.rules.flight import ChaseChoice
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.text.flight_sentences import Runners
from core.model.actions import Outcome
from core.model.scene import AnyScene
from core.wording.grammar import fill
from core.wording.nouns import Cast
from core.wording.sentences import paragraph
from core.wording.view_models import Step


def pursuit_options(choice: ChaseChoice) -> tuple[str, ...]:
    """Return the labels of a pursuer's options, in the order of `Pursuit`. One who can shoot stays to do so."""
    stay = _("Stay behind")
    if missile := choice.missile:
        stay = fill(_("Shoot the {weapon}") if missile.shoots else _("Throw the {weapon}"), weapon=missile.name)
    return stay, pgettext("pursuer", "Chase"), pgettext("pursuer", "Let them go")


def _chase_chances(choice: ChaseChoice) -> str:
    flight = choice.so_far
    if choice.closing >= (flight.gap or 0):
        return _("Does {pursuer} chase? That would catch {name} without a roll.")
    if flight.speeds[1] >= flight.speeds[0]:
        return _("Does {pursuer} chase? That comes down to a d20 each.")
    return _("Does {pursuer} chase? Being slower, that can at best keep {name} in sight.")


def _opening_steps(action: Flee, progress: Progress[Outcome[AnyScene]], runners: Runners) -> Iterator[Step]:
    if action.held:
        title = pgettext("a step of a flight", "Breaking free")
        dice = ((ask, face) for ask, face in progress.answered if isinstance(ask, ContestDie))
        free = next((die.loses(face) for die, face in dice if die.against is not None), None)
        if free is None:
            yield Step(title, runners.say(_("{name} has to beat {pursuer} at d20 + agility.")))
        else:
            yield Step(title, runners.struggle(free=free), done=True)
            if not free:
                return
    asks = (*(ask for ask, _face in progress.answered), progress.wanted)
    choice = next((ask for ask in asks if isinstance(ask, ChaseChoice)), None)
    dash, choosing = pgettext("a step of a flight", "The dash"), pgettext("a step of a flight", "The pursuer")
    if choice is None:
        yield Step(dash, runners.say(_("Does {pursuer} notice in time? Both roll d20 + reflexes.")))
        yield Step(choosing, _("Chase or stay?"))
        return
    yield Step(dash, paragraph(runners.dash(choice.so_far)), done=True)
    if (pursuit := progress.answers.get(choice.key)) is None:
        yield Step(choosing, runners.say(_chase_chances(choice)))
    else:
        told = runners.pursuit(chasing=pursuit == Pursuit.CHASE, let_go=pursuit == Pursuit.LET_GO)
        yield Step(choosing, told, done=True)


def flight_steps(scene: Scene, action: Flee, progress: Progress[Outcome[AnyScene]]) -> list[Step]:
    cast, pursuer, title = Cast(scene.combatants), scene[action.pursuer], pgettext("a step of a flight", "The end")
    runners = Runners(cast.one(scene[action.by]), cast.one(pursuer), pursuer.sheet.missile is not None)
    if action.chasing:
        steps = [Step(pgettext("a step of a flight", "The pursuer"), runners.pursuit(chasing=True), done=True)]
    else:
        steps = list(_opening_steps(action, progress, runners))
    if progress.result and isinstance(flight := progress.result.events[0], Fled):
        return steps if flight.gap is None else [*steps, Step(title, runners.ending(flight), done=True)]
    racing = all(each.done for each in steps)
    return [*steps, Step(title, _("A d20 each: the higher gains ground.") if racing else _("Caught, away or gone?"))]
