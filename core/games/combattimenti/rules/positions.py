"""How the fighters stand to each other: who is held, who is away, and what a flight has left behind."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from core.errors import InputError
from core.events import Event, LaterActionsStand
from core.fight import Withdrawal
from core.games.combattimenti.actions import ComeBack, SetHold
from core.games.combattimenti.events import Attacked, CameBack, Ending, Fled, Grappled, HoldSet
from core.games.combattimenti.scene import Hold, Outcome, RoundState, Scene, hold_on
from core.i18n import _
from core.values import replace

T = TypeVar("T")


def without_lapsed_holds(scene: Scene) -> Scene:
    """So that a holder who fell and is healed does not have the grip again."""
    state = scene.fight.round_state
    holds = {who: hold for who, hold in state.holds.items() if hold_on(scene, who)}
    return scene if holds == state.holds else scene.with_fight(round_state=replace(state, holds=holds))


def _with(mapping: Mapping[int, T], who: int, value: T | None) -> dict[int, T]:
    others = {key: each for key, each in mapping.items() if key != who}
    return others if value is None else others | {who: value}


def _turned(state: RoundState, who: int, *, away: bool) -> RoundState:
    others = set(state.backs_turned) - {who}
    return replace(state, backs_turned=tuple(sorted(others | {who} if away else others)))


def without_kept_reflex(state: RoundState, who: int) -> RoundState:
    return replace(state, kept_reflex=_with(state.kept_reflex, who, None))


def _after_flight(state: RoundState, event: Fled) -> RoundState:
    who, away = event.action.by, event.ending is Ending.AWAY
    if event.ending is Ending.HELD:
        return replace(state, holds={who: Hold(event.action.pursuer, cornered=True)} | state.holds)
    # Both runners let go of anyone they held.
    running = {who} if event.closed is None else {who, event.action.pursuer}
    holds = {held: hold for held, hold in state.holds.items() if held != who and hold.by not in running}
    state = replace(
        _turned(state, who, away=away), holds=holds, gaps=_with(state.gaps, who, event.gap if away else None)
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
            return _turned(state, event.action.by, away=False) if state.backs_turned else state
        case Fled():
            return _after_flight(state, event)
        case Grappled(action=action) if event.won:
            held, hold = (action.by, None) if action.breaking_free else (action.target, Hold(action.by))
            return replace(state, holds=_with(state.holds, held, hold))
        case HoldSet():
            return replace(state, holds=_with(state.holds, event.who, event.hold))
        case CameBack():
            state = without_kept_reflex(_turned(state, event.who, away=False), event.who)
            return replace(state, gaps=_with(state.gaps, event.who, None))
    return state


def _escaped(event: Event) -> int | None:
    return event.action.by if isinstance(event, Fled) and event.ending is Ending.ESCAPED else None


def scene_after(scene: Scene, event: Event) -> Scene:
    if (state := state_after(scene.fight.round_state, event)) is not scene.fight.round_state:
        scene = scene.with_fight(round_state=state)
    if (who := _escaped(event)) is not None:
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


def _revised(now: Mapping[int, T], old: Mapping[int, T], new: Mapping[int, T]) -> dict[int, T]:
    revised = dict(now)
    for who in (old.keys() | new.keys()) - {who for who in old if old[who] == new.get(who)}:
        revised = _with(revised, who, new.get(who))
    return revised


def _relied_on(state: RoundState, event: Event, who: int) -> object:
    """The part of one fighter's position by which an action was judged."""
    match event:
        case Attacked() if who == event.action.target:
            kept = None if event.terms.kept_reflex is None else state.kept_reflex.get(who)
            return kept, who in state.backs_turned, state.gaps.get(who)
        case Fled() | Grappled() if who == event.action.by:
            return state.holds.get(who), state.gaps.get(who)
    return None


def amended(scene: Scene, then: Scene, versions: tuple[Event, Event], since: Sequence[Event]) -> Outcome:
    """Only what the two versions would have left differently changes."""
    now = scene.fight.round_state
    old, new = (state_after(then.fight.round_state, version) for version in versions)
    misjudged: set[int] = set()
    for event in since:
        misjudged |= {who for who in event.involved if _relied_on(old, event, who) != _relied_on(new, event, who)}
        old, new = state_after(old, event), state_after(new, event)
    # A total that the fugitive's own turn has ended since must not come back.
    lapsed = old.kept_reflex.keys() - now.kept_reflex.keys()
    kept_reflex = {who: total for who, total in new.kept_reflex.items() if who not in lapsed}
    turned = _revised(*(dict.fromkeys(each.backs_turned, True) for each in (now, old, new)))
    scene = scene.with_fight(
        round_state=replace(
            now,
            kept_reflex=_revised(now.kept_reflex, old.kept_reflex, kept_reflex),
            backs_turned=tuple(sorted(turned)),
            holds=_revised(now.holds, old.holds, new.holds),
            gaps=_revised(now.gaps, old.gaps, new.gaps),
        )
    )
    was_gone, is_gone = map(_escaped, versions)
    for who, before, after in ((was_gone, Withdrawal.FLED, None), (is_gone, None, Withdrawal.FLED)):
        if was_gone != is_gone and who is not None and who in scene and scene[who].withdrawn is before:
            scene = scene.with_combatant(who, withdrawn=after)
    return Outcome(tuple(LaterActionsStand((who,)) for who in sorted(misjudged) if who in scene), scene)
