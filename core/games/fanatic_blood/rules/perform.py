"""This module dispatches each Fanatic Blood action to the rule that handles it."""

from collections.abc import Callable, Sequence
from functools import partial

from core.dice.steps import Steps, without_dice
from core.games.fanatic_blood import actions
from core.games.fanatic_blood.actions import Action, AttackAction
from core.games.fanatic_blood.events import Attacked, Checked, SkillUsed
from core.games.fanatic_blood.rules import (
    adjustments,
    attack,
    checks,
    initiative,
    moving,
    reactions,
    skill_use,
    statuses,
    turns,
)
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.scene import Outcome, Scene
from core.games.fanatic_blood.status import Status
from core.model.actions import Move, give_status
from core.model.events import Event


def prepare(scene: Scene, action: Action) -> Callable[[Scene], Steps[Outcome]]:
    match action:
        case AttackAction():
            return partial(attack.perform, plan_attack(scene, action))
        case actions.UseSkill():
            return skill_use.prepare(scene, action)
        case actions.Check():
            return lambda scene: checks.perform(scene, action)
        case Move():
            return lambda scene: without_dice(moving.perform(scene, action))
        case actions.ChangeHitPoints():
            return lambda scene: without_dice(adjustments.change_hit_points(scene, action))
        case actions.BeginLongAction():
            return lambda scene: without_dice(turns.begin_long_action(scene, action))
        case actions.BreakOffLongAction():
            return lambda scene: without_dice(turns.break_off_long_action(scene, action.by))
        case actions.SetBonuses():
            return lambda scene: without_dice(initiative.set_bonuses(scene, action.bonuses))


def without_lapsed_reactions(scene: Scene, action: Action) -> Action:
    return reactions.without_lapsed(scene, action) if isinstance(action, AttackAction) else action


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    if status.rolled_against:
        return statuses.inflict_bad(scene, who, status)
    return without_dice(give_status(scene, who, status))


def action_behind(event: Event) -> Action | None:
    if isinstance(event, SkillUsed):
        return actions.UseSkill(by=event.by, skill=event.skill, on=event.targets, overrule_cost=event.overrule_cost)
    return event.action if isinstance(event, Attacked | Checked) else None
