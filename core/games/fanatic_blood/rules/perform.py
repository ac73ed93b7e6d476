"""Handing each of Fanatic Blood's actions to its rule."""

from collections.abc import Callable, Sequence
from functools import partial

from core.actions import give_status, with_sheets_after
from core.dice import Steps, without_dice
from core.events import Event
from core.games.fanatic_blood import actions
from core.games.fanatic_blood.actions import Action, AttackAction
from core.games.fanatic_blood.events import Attacked
from core.games.fanatic_blood.rules import adjustments, attack, initiative, statuses, turns
from core.games.fanatic_blood.rules.strike import Plan
from core.games.fanatic_blood.scene import Outcome, Scene, Status

sheet_after = adjustments.sheet_after


def scene_after(scene: Scene, event: Event) -> Scene:
    return with_sheets_after(scene, event, sheet_after)


def _attack(action: AttackAction, plans: list[Plan], scene: Scene) -> Steps[Outcome]:
    event = yield from attack.roll_attack(action, plans)
    return Outcome((event,), scene_after(scene, event).having_acted(action.by))


def prepare(scene: Scene, action: Action) -> Callable[[Scene], Steps[Outcome]]:
    match action:
        case AttackAction():
            return partial(_attack, action, attack.plan_strikes(scene, action))
        case actions.UseSkill():
            return lambda scene: without_dice(adjustments.use_skill(scene, action))
        case actions.ChangeHitPoints():
            return lambda scene: without_dice(adjustments.change_hit_points(scene, action))
        case actions.BeginLongAction():
            return lambda scene: without_dice(turns.begin_long_action(scene, action))
        case actions.BreakOffLongAction():
            return lambda scene: without_dice(turns.break_off_long_action(scene, action.by))
        case actions.SetBonuses():
            return lambda scene: without_dice(initiative.set_bonuses(scene, action.bonuses))


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    if status.rolled_against:
        return statuses.inflict_bad(scene, who, status)
    return without_dice(give_status(scene, who, status))


def action_behind(event: Event) -> AttackAction | None:
    return event.action if isinstance(event, Attacked) else None
