"""Handing each of Combattimenti's actions to its rule."""

from collections.abc import Callable, Sequence
from functools import partial

from core.actions import give_status, with_sheets_after
from core.dice import Steps, without_dice
from core.events import Event
from core.fight import Status
from core.games.combattimenti.actions import Action, AttackAction, ChangeWounds, Flee, MoveInOrder
from core.games.combattimenti.events import Attacked, Fled
from core.games.combattimenti.rules import adjustments, attack, flight, turns
from core.games.combattimenti.scene import Outcome, Scene

sheet_after = adjustments.sheet_after


def scene_after(scene: Scene, event: Event) -> Scene:
    if isinstance(event, Attacked):
        return attack.scene_after(scene, event)
    return flight.scene_after(scene, event) if isinstance(event, Fled) else with_sheets_after(scene, event, sheet_after)


def prepare(scene: Scene, action: Action) -> Callable[[Scene], Steps[Outcome]]:
    match action:
        case AttackAction():
            return partial(attack.perform, attack.plan_blow(scene, action))
        case Flee():
            return lambda scene: flight.perform(scene, action)
        case ChangeWounds():
            return lambda scene: without_dice(adjustments.change_wounds(scene, action))
        case MoveInOrder():
            return lambda scene: without_dice(turns.move(scene, action))


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    return without_dice(give_status(scene, who, status))


def action_behind(event: Event) -> AttackAction | Flee | None:
    return event.action if isinstance(event, Attacked | Fled) else None
