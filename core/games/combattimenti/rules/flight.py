"""Flight: breaking free, being noticed, and the chase."""

from fractions import Fraction
from itertools import count

from core.dice import D20, Choice, Die, Steps
from core.errors import InputError
from core.games.combattimenti.actions import Flee
from core.games.combattimenti.events import Contest, Ending, Fled
from core.games.combattimenti.rules.attack import status_modifiers
from core.games.combattimenti.scene import Outcome, Scene
from core.games.combattimenti.sheet import ZERO
from core.i18n import _
from core.scene import Fate
from core.values import replace

_SECONDS_IF_NOTICED = 1
_SECONDS_IF_LATE = 2


class ContestDie(Die, frozen=True):
    """The pursuer's die knows the total to beat."""

    contest: str
    who: int
    score: Fraction
    against: Fraction | None = None

    def loses_to_fugitive(self, face: int) -> bool:
        return self.against is not None and self.against > face + self.score


class ChaseChoice(Choice, frozen=True):
    """0 to stay, 1 to chase."""

    who: int
    gap: Fraction


def _contest(name: str, number: int, action: Flee, scores: tuple[Fraction, Fraction]) -> Steps[Contest]:
    first = yield ContestDie(f"fugitive's {name}", number, D20, name, action.by, scores[0])
    pursuers = ContestDie(f"pursuer's {name}", number, D20, name, action.pursuer, scores[1], first + scores[0])
    second = yield pursuers
    return Contest((first, second), scores, pursuers.loses_to_fugitive(second))


def _reflexes(scene: Scene, who: int) -> Fraction:
    modifiers = status_modifiers(scene[who], "reflexes")
    return scene[who].sheet.reflexes + sum(each.values["reflexes"] for each in modifiers)


def _run_down(action: Flee) -> Steps[tuple[Contest, ...]]:
    contests: list[Contest] = []
    attempts = count(1)
    while not contests or contests[-1].faces[0] == contests[-1].faces[1]:
        contests.append((yield from _contest("chase", next(attempts), action, (ZERO, ZERO))))
    return tuple(contests)


def _roll_flight(scene: Scene, action: Flee) -> Steps[Fled]:
    fugitive, pursuer = scene[action.by].sheet, scene[action.pursuer].sheet
    speeds = (fugitive.speed, pursuer.speed)
    hold = None
    if action.held:
        hold = yield from _contest("agility", 1, action, (fugitive.agility, pursuer.agility))
        if not hold.fugitive_wins:
            return Fled(action=action, speeds=speeds, ending=Ending.HELD, hold=hold)
    notice = yield from _contest("reflex", 1, action, (_reflexes(scene, action.by), _reflexes(scene, action.pursuer)))
    gap = fugitive.speed * (_SECONDS_IF_LATE if notice.fugitive_wins else _SECONDS_IF_NOTICED)
    ending, closed = Ending.AWAY, None
    chase: tuple[Contest, ...] = ()
    if (yield ChaseChoice("chase", 1, range(2), action.pursuer, gap)):
        closed = (pursuer.speed - fugitive.speed) * scene.rules.chase_seconds
        if closed < gap:
            chase = yield from _run_down(action)
        if chase and chase[-1].fugitive_wins:
            ending = Ending.ESCAPED
        elif pursuer.speed >= fugitive.speed:
            ending = Ending.CAUGHT
    return Fled(
        action=action,
        speeds=speeds,
        ending=ending,
        hold=hold,
        notice=notice,
        gap=gap,
        closed=closed,
        chase=chase,
    )


def scene_after(scene: Scene, event: Fled) -> Scene:
    who, state = event.action.by, scene.fight.round_state
    scene = scene.having_acted(who)
    if event.notice is None:
        return scene
    others = tuple(each for each in state.backs_turned if each != who)
    state = replace(state, backs_turned=(*others, who) if event.ending is Ending.AWAY else others)
    if event.ending is Ending.ESCAPED:
        return scene.with_fight(round_state=state).with_fate(who, Fate.FLED)
    return scene.with_fight(round_state=replace(state, kept_reflex={**state.kept_reflex, who: event.notice.totals[0]}))


def perform(scene: Scene, action: Flee) -> Steps[Outcome]:
    if action.by == action.pursuer:
        raise InputError(_("A combatant cannot flee from themselves."), "from")
    for who in (action.by, action.pursuer):
        if scene[who].sheet.speed <= 0:
            raise InputError(_("A flight needs a movement speed above 0 for {name}.").format(name=scene[who].name))
    event = yield from _roll_flight(scene, action)
    return Outcome((event,), scene_after(scene, event))
