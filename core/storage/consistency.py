"""Checking that the parts of a stored session agree with each other, which their types cannot promise."""

from typing import Any

from core import limits
from core.built_in_bodies import drawing_of
from core.errors import InputError, within
from core.fight import Bookkeeping, Combatant, Deed, Fate, Fight
from core.i18n import _
from core.session.history import HistoryEntry
from core.session.state import SessionState
from core.sheets import Sheet, find_body


def _require(holds: object, field: str) -> None:
    if not holds:
        raise InputError(_("This does not fit the rest of the file."), field)


def _check_combatant(state: SessionState, combatant: Combatant[Sheet]) -> None:
    combatant.sheet.completed(find_body(state.bodies, combatant.sheet.body))
    for status in combatant.statuses:
        _require(status.modifiers.keys() <= state.game.labels.modifier_labels().keys(), "statuses")


def _check_fight(state: SessionState, fight: Fight[Sheet, Any], checked: Fight[Sheet, Any] | None) -> None:
    _require(fight.acting is None or fight.acting in fight.combatants, "acting")
    if checked and checked.combatants is fight.combatants:
        return
    _require(len(fight.combatants) <= limits.COMBATANTS, "combatants")
    for who, combatant in fight.combatants.items():
        if not checked or checked.combatants.get(who) is not combatant:
            _require(combatant.id == who < state.next_id, "id")
            _check_combatant(state, combatant)


def check_state(state: SessionState, checked: SessionState | None = None) -> None:
    """Whatever `state` shares with the `checked` one before it is passed over."""
    _require(not checked or state.system == checked.system, "system")
    _require(state.current in state.fights, "current")
    if not checked or state.rules is not checked.rules:
        with within("rules"):
            state.rules.check()
    if not checked or state.bodies is not checked.bodies:
        _require(state.bodies.keys() >= set(state.game.bodies) and len(state.bodies) <= limits.LIST_LENGTH, "bodies")
        for body_id, body in state.bodies.items():
            _require(body.id == body_id, "bodies")
            body.check()
            drawing_of(body)
        checked = None
    _require(len(state.fights) <= limits.FIGHTS, "fights")
    earlier = checked.fights if checked else {}
    for fight_id, fight in state.fights.items():
        if earlier.get(fight_id) is not fight:
            _require(fight_id < state.next_id, "fights")
            _check_fight(state, fight, earlier.get(fight_id))


def check_step(step: HistoryEntry) -> None:
    check_state(step.after, step.before)
    _require(step.events, "events")
    attack_behind = step.after.game.actions.attack_behind
    if step.amends:
        attacks = attack_behind(step.events[0]) and attack_behind(step.amends.events[0])
        _require(attacks and not step.amends.amends and step.amends.fight_id == step.fight_id, "amends")
    before, after = (step.amends or step).before.fight.combatants, step.after.fight.combatants
    for event in step.events:
        _require(all(who in before or who in after for who in event.involved), "events")
        _require(event.actor is None or event.actor in before, "events")
        if isinstance(event, Bookkeeping) and event.deed is Deed.FATE_SET:
            _require(event.text in list(Fate), "events")
