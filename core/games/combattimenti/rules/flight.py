"""This module resolves an attempt to flee in Combattimenti: breaking free, being noticed, and the chase."""

from fractions import Fraction
from itertools import count

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Choice, Steps
from core.games.combattimenti.actions import Flee
from core.games.combattimenti.events import Contest, Ending, Fled, Pursuit
from core.games.combattimenti.rules import positions
from core.games.combattimenti.rules.attack import standing_modifiers
from core.games.combattimenti.rules.contests import roll_agility, roll_contest
from core.games.combattimenti.scene import Outcome, Scene, gap_of
from core.games.combattimenti.sheet import ZERO, Weapon

_SECONDS_IF_NOTICED = 1
_SECONDS_IF_LATE = 2


class ChaseChoice(Choice, frozen=True):
    """A `ChaseChoice` asks what the pursuer does about a fugitive, from the options of `Pursuit`."""

    so_far: Fled
    missile: Weapon | None
    # This is how many metres a chase would make up.
    closing: Fraction


def _reflexes(scene: Scene, who: int) -> Fraction:
    modifiers = standing_modifiers(scene[who], "reflexes")
    return scene[who].sheet.reflexes + sum(each.values["reflexes"] for each in modifiers)


def _metres_closed(scene: Scene, flight: Fled) -> Fraction:
    return (flight.speeds[1] - flight.speeds[0]) * scene.rules.chase_seconds


def _roll_chase(scene: Scene, flight: Fled) -> Steps[Fled]:
    closed, runners = _metres_closed(scene, flight), (flight.action.by, flight.action.pursuer)
    contests: list[Contest] = []
    attempts = count(1)
    while closed < (flight.gap or 0) and (not contests or contests[-1].faces[0] == contests[-1].faces[1]):
        contests.append((yield from roll_contest("chase", next(attempts), runners, (ZERO, ZERO))))
    if contests and contests[-1].fugitive_wins:
        ending = Ending.ESCAPED
    else:
        ending = Ending.CAUGHT if flight.speeds[1] >= flight.speeds[0] else Ending.AWAY
    return replace(flight, ending=ending, closed=closed, chase=tuple(contests))


def _roll_flight(scene: Scene, action: Flee) -> Steps[Fled]:
    who, pursuer = action.by, action.pursuer
    speeds, gap = (scene[who].sheet.speed, scene[pursuer].sheet.speed), gap_of(scene, who)
    flight = Fled(action=action, speeds=speeds, ending=Ending.AWAY)
    if action.chasing:
        return (yield from _roll_chase(scene, replace(flight, gap=gap)))
    if action.held:
        hold = yield from roll_agility(scene, "agility", who, pursuer)
        flight = replace(flight, hold=hold)
        if not hold.fugitive_wins:
            return replace(flight, ending=Ending.HELD)
    notice = yield from roll_contest("reflex", 1, (who, pursuer), (_reflexes(scene, who), _reflexes(scene, pursuer)))
    gap += speeds[0] * (_SECONDS_IF_LATE if notice.fugitive_wins else _SECONDS_IF_NOTICED)
    flight, missile = replace(flight, notice=notice, gap=gap), scene[pursuer].sheet.missile
    options = range(len(Pursuit))
    pursuit = yield ChaseChoice("chase", 1, options, flight, missile, _metres_closed(scene, flight))
    if pursuit == Pursuit.CHASE:
        return (yield from _roll_chase(scene, flight))
    return replace(flight, ending=Ending.ESCAPED, let_go=True) if pursuit == Pursuit.LET_GO else flight


def scene_after(scene: Scene, event: Fled) -> Scene:
    return positions.scene_after(scene.having_acted(event.actor), event)


def perform(scene: Scene, action: Flee) -> Steps[Outcome]:
    if action.by == action.pursuer:
        raise InputError(_("A combatant cannot flee from themselves."), "from")
    if action.chasing and not gap_of(scene, action.by):
        raise InputError(_("{name} is not away, so there is nobody to chase.").format(name=scene[action.by].name))
    for who in (action.by, action.pursuer):
        if scene[who].sheet.speed <= 0:
            raise InputError(_("A flight needs a movement speed above 0 for {name}.").format(name=scene[who].name))
    event = yield from _roll_flight(scene, action)
    return Outcome((event,), scene_after(scene, event))
