"""This module adapts and checks a logged Combattimenti action that is replayed after an earlier entry is corrected.

It updates the action's distance, turned back and hold, and says if the action is no longer allowed: for instance a
counterattack that the actor has lost the right to.
"""

from collections.abc import Sequence

from core.base.i18n import _
from core.base.values import replace
from core.games.combattimenti.actions import Action, AttackAction, Flee, Grapple
from core.games.combattimenti.events import Attacked, Fled
from core.games.combattimenti.rules import attack, follow_ups
from core.games.combattimenti.rules.warnings import gap_warnings
from core.games.combattimenti.scene import Scene, hold_on
from core.games.combattimenti.sheet import Kind
from core.model.events import Event
from core.wording.phrases import held_back_text


def _updated_attack(then: Scene, now: Scene, action: AttackAction) -> AttackAction:
    if then.fight.round_state == now.fight.round_state or not (action.target in then and action.target in now):
        return action
    weapon = then[action.by].sheet.weapon(action.weapon)
    old, new = (attack.usual_attack(each, action.by, action.target, weapon, action.location) for each in (then, now))
    return replace(
        action,
        distance=new.distance if action.distance == old.distance else action.distance,
        back_turned=new.back_turned if action.back_turned == old.back_turned else action.back_turned,
    )


def updated_for_rerun(then: Scene, now: Scene, action: Action) -> Action:
    """Return a replayed attack or flight with its distance, turned back or hold updated to the corrected scene.

    `then` is the original scene and `now` is the corrected one. A value that the GM set by hand is kept.
    """
    if isinstance(action, Flee) and not action.chasing and action.held == bool(hold_on(then, action.by)):
        return replace(action, held=bool(hold_on(now, action.by)))
    return _updated_attack(then, now, action) if isinstance(action, AttackAction) else action


def _latest_attack(this_turn: Sequence[Event], by: int, target: int) -> Attacked | None:
    return next((each for each in this_turn if isinstance(each, Attacked) and each.involved == (by, target)), None)


def _why_no_attack(scene: Scene, action: AttackAction, this_turn: Sequence[Event]) -> str:
    name, weapon = scene[action.by].name, scene[action.by].sheet.weapon(action.weapon)
    if held := held_back_text(scene, action.by, [weapon]):
        return held
    if action.counter:
        answered = _latest_attack(this_turn, action.target, action.by)
        if not (answered and follow_ups.may_counter(scene, answered)):
            return _("{name} has no right to counter.").format(name=name)
    elif not scene.has_the_turn(action.by):
        flights = (each for each in this_turn if isinstance(each, Fled) and each.action.pursuer == action.by)
        if not any(follow_ups.pursuers_weapons(scene, each) for each in flights):
            return _("It is not {name}’s turn.").format(name=name)
    return "" if weapon.kind is Kind.RANGED else next(gap_warnings(scene, action.by, action.target), "")


def why_not_allowed(scene: Scene, action: Action, this_turn: Sequence[Event]) -> str:
    match action:
        case AttackAction():
            return _why_no_attack(scene, action, this_turn)
        case Flee(chasing=False) if not scene.has_the_turn(action.by):
            was_attacked = any(isinstance(each, Attacked) and each.action.target == action.by for each in this_turn)
            return "" if was_attacked else _("It is not {name}’s turn.").format(name=scene[action.by].name)
        case Grapple(breaking_free=True) if not hold_on(scene, action.by):
            return _("{name} is not held.").format(name=scene[action.by].name)
        case Grapple():
            return next(gap_warnings(scene, action.by, action.target), "")
    return ""


def with_overrides(scene: Scene, action: Action) -> Action:
    return replace(action, overrule_cost=True) if isinstance(action, AttackAction) else action
