"""This module dispatches each Combattimenti action and event to the rule that handles it."""

from collections.abc import Callable
from functools import partial

from core.dice.steps import Steps, without_dice
from core.games.combattimenti.actions import (
    Action,
    AttackAction,
    ChangeWounds,
    Check,
    ComeBack,
    Flee,
    Grapple,
    MoveInOrder,
    SetHold,
    SetWorn,
)
from core.games.combattimenti.events import Attacked, Checked, Fled, Grappled
from core.games.combattimenti.rules import adjustments, attack, checks, contests, flight, positions, turns
from core.games.combattimenti.scene import Outcome, Scene
from core.model.events import Event


def scene_after(scene: Scene, event: Event) -> Scene:
    match event:
        case Attacked():
            return attack.scene_after(scene, event)
        case Fled():
            return flight.scene_after(scene, event)
        case Grappled():
            return contests.scene_after(scene, event)
    return positions.scene_after(adjustments.with_sheets_after(scene, event), event)


def prepare(scene: Scene, action: Action) -> Callable[[Scene], Steps[Outcome]]:
    match action:
        case AttackAction():
            return partial(attack.perform, attack.plan_blow(scene, action))
        case Flee():
            return lambda scene: flight.perform(scene, action)
        case Grapple():
            return lambda scene: contests.grapple(scene, action)
        case SetHold():
            return lambda scene: without_dice(positions.set_hold(scene, action))
        case ComeBack():
            return lambda scene: without_dice(positions.come_back(scene, action))
        case Check():
            return lambda scene: checks.perform(scene, action)
        case ChangeWounds():
            return lambda scene: without_dice(adjustments.change_wounds(positions.without_lapsed_holds(scene), action))
        case SetWorn():
            return lambda scene: without_dice(adjustments.set_worn(scene, action))
        case MoveInOrder():
            return lambda scene: without_dice(turns.move(scene, action))


def action_behind(event: Event) -> Action | None:
    return event.action if isinstance(event, Attacked | Fled | Grappled | Checked) else None
