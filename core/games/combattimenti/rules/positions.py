"""This module tracks who holds whom in Combattimenti, and each fugitive's distance, turned back and reflex total."""

from collections.abc import Mapping
from typing import TypeVar

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.games.combattimenti.actions import ComeBack, SetHold
from core.games.combattimenti.events import Attacked, CameBack, Ending, Fled, Grappled, HoldSet
from core.games.combattimenti.scene import Hold, Outcome, RoundState, Scene, hold_on
from core.model.events import Event
from core.model.fight import Withdrawal

T = TypeVar("T")


def without_lapsed_holds(scene: Scene) -> Scene:
    """Return the scene without the holds in which either combatant has stopped fighting.

    Otherwise a holder who fell and was then healed would have their grip again.
    """
    state = scene.fight.round_state
    holds = {who: hold for who, hold in state.holds.items() if hold_on(scene, who)}
    return scene if holds == state.holds else scene.with_fight(round_state=replace(state, holds=holds))


def _with_entry(mapping: Mapping[int, T], who: int, value: T | None) -> dict[int, T]:
    others = {key: each for key, each in mapping.items() if key != who}
    return others if value is None else others | {who: value}


def _with_back_turned(state: RoundState, who: int, *, away: bool) -> RoundState:
    others = set(state.backs_turned) - {who}
    return replace(state, backs_turned=tuple(sorted(others | {who} if away else others)))


def without_kept_reflex(state: RoundState, who: int) -> RoundState:
    return replace(state, kept_reflex=_with_entry(state.kept_reflex, who, None))


def _after_flight(state: RoundState, event: Fled) -> RoundState:
    who, away = event.action.by, event.ending is Ending.AWAY
    if event.ending is Ending.HELD:
        return replace(state, holds={who: Hold(event.action.pursuer, cornered=True)} | state.holds)
    # The fugitive, and a pursuer who gives chase, let go of anyone whom they held.
    running = {who} if event.closed is None else {who, event.action.pursuer}
    holds = {held: hold for held, hold in state.holds.items() if held != who and hold.by not in running}
    state = replace(
        _with_back_turned(state, who, away=away),
        holds=holds,
        gaps=_with_entry(state.gaps, who, event.gap if away else None),
    )
    if event.notice and event.ending is not Ending.ESCAPED:
        return replace(state, kept_reflex=state.kept_reflex | {who: event.notice.totals[0]})
    return state


def state_after(state: RoundState, event: Event) -> RoundState:
    match event:
        case Attacked():
            state = state if event.terms.kept_reflex is None else without_kept_reflex(state, event.action.target)
            # Whoever attacks is no longer fleeing.
            state = without_kept_reflex(state, event.action.by) if event.action.by in state.kept_reflex else state
            return _with_back_turned(state, event.action.by, away=False) if state.backs_turned else state
        case Fled():
            return _after_flight(state, event)
        case Grappled(action=action) if event.won:
            held, hold = (action.by, None) if action.breaking_free else (action.target, Hold(action.by))
            return replace(state, holds=_with_entry(state.holds, held, hold))
        case HoldSet():
            return replace(state, holds=_with_entry(state.holds, event.who, event.hold))
        case CameBack():
            state = without_kept_reflex(_with_back_turned(state, event.who, away=False), event.who)
            return replace(state, gaps=_with_entry(state.gaps, event.who, None))
    return state


def _who_escaped(event: Event) -> int | None:
    return event.action.by if isinstance(event, Fled) and event.ending is Ending.ESCAPED else None


def scene_after(scene: Scene, event: Event) -> Scene:
    if (state := state_after(scene.fight.round_state, event)) is not scene.fight.round_state:
        scene = scene.with_fight(round_state=state)
    if (who := _who_escaped(event)) is not None:
        return scene.with_combatant(who, withdrawn=Withdrawal.FLED)
    return scene


def set_hold(scene: Scene, action: SetHold) -> Outcome:
    event = HoldSet(scene[action.who].id, action.hold)
    if action.hold and scene[action.hold.by].id == action.who:
        raise InputError(_("A combatant cannot be their own target."), "by")
    return Outcome((event,), scene_after(scene, event))


def come_back(scene: Scene, action: ComeBack) -> Outcome:
    event = CameBack(scene[action.who].id)
    return Outcome((event,), scene_after(scene, event))
