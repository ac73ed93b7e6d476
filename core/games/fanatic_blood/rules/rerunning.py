"""This module adapts and checks a logged Fanatic Blood action that is replayed after an earlier entry is corrected.

It measures an attack's distances on the map again, objects if the actor is busy with a long action or holds the skill
back for a cue, and overrules range and cost for an action that the GM keeps anyway.
"""

from collections.abc import Sequence

from core.base.i18n import _
from core.base.values import replace
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, BeginLongAction, UseSkill
from core.games.fanatic_blood.rules import declaration
from core.games.fanatic_blood.scene import Scene
from core.model.board import distance_between
from core.model.events import Event


def _measured_again(then: Scene, now: Scene, by: int, aim: Aim) -> Aim:
    """Return an attack's `Aim` with its distance measured on the corrected map, unless the GM had typed another."""
    was_measured = aim.distance == distance_between(then, by, aim.target)
    distance = distance_between(now, by, aim.target) if was_measured else None
    return aim if distance is None else replace(aim, distance=distance)


def updated_for_rerun(then: Scene, now: Scene, action: Action) -> Action:
    if not isinstance(action, AttackAction) or then.fight.places == now.fight.places:
        return action
    if not all(who in then and who in now for who in (action.by, *action.involved)):
        return action
    # A burst's distance is measured to its centre square, which the action does not record.
    if action.volley and (skill := declaration.attacking_skill(then, action)) and skill.area:
        return action
    return replace(action, aims=tuple(_measured_again(then, now, action.by, aim) for aim in action.aims))


def why_not_allowed(scene: Scene, action: Action, this_turn: Sequence[Event]) -> str:
    is_busy = action.actor in scene.fight.round_state.long_actions and not isinstance(action, BeginLongAction)
    if action.actor and is_busy:
        return _("{name} is busy with a long action this round.").format(name=scene[action.actor].name)
    return declaration.held_back_warning(scene, action)


def with_overrides(scene: Scene, action: Action) -> Action:
    if isinstance(action, AttackAction):
        return replace(action, overrule_cost=True, overrule_range=bool(declaration.range_faults(scene, action)))
    return replace(action, overrule_cost=True) if isinstance(action, UseSkill) else action
