"""This module checks that the parts of a stored session agree with each other, which their types cannot promise.

The checks refuse only what Kyusho could not show or compute with. Limits on what a GM may enter are checked when the GM
enters it, so that a stricter release never refuses an old file.
"""

from collections.abc import Mapping

from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.overlay import keys_that_may_differ
from core.model.fight import AnyCombatant, AnyFight
from core.model.sheets import find_body
from core.session.history import HistoryEntry
from core.session.state import SessionState


def require_consistent(holds: object, field: str) -> None:
    """Raise `InputError`, saying that `field` does not fit the rest of the file, unless `holds` is true."""
    if not holds:
        raise InputError(_("This does not fit the rest of the file."), field)


def _check_combatants(
    state: SessionState, combatants: Mapping[int, AnyCombatant], checked: Mapping[int, AnyCombatant]
) -> None:
    for who, combatant in () if combatants is checked else combatants.items():
        if checked.get(who) is not combatant:
            require_consistent(combatant.id == who < state.next_id, "id")
            combatant.sheet.check_stored(find_body(state.bodies, combatant.sheet.body))


def _check_fight(state: SessionState, fight: AnyFight, checked: AnyFight | None) -> None:
    require_consistent(fight.acting is None or fight.acting in fight.combatants, "acting")
    require_consistent(fight.map is None or state.game.on_map, "map")
    require_consistent(fight.map or not fight.places, "places")
    _check_combatants(state, fight.combatants, checked.combatants if checked else {})


def check_state(state: SessionState, checked: SessionState | None = None) -> None:
    """Raise `InputError` if a loaded state contradicts itself, as when the acting combatant is not in the fight.

    Parts that the state shares with the earlier, `checked` state are skipped.
    """
    require_consistent(not checked or state.system == checked.system, "system")
    require_consistent(state.current in state.fights, "current")
    if not checked or state.rules is not checked.rules:
        with within("rules"):
            state.rules.check_stored()
    if not checked or state.bodies is not checked.bodies:
        require_consistent(state.bodies.keys() >= set(state.game.bodies), "bodies")
        for body_id, body in state.bodies.items():
            require_consistent(body.id == body_id, "bodies")
            body.check_stored()
        checked = None
    _check_combatants(state, state.away, checked.away if checked else {})
    require_consistent(state.away.keys().isdisjoint(state.fight.combatants), "away")
    earlier = checked.fights if checked else {}
    for fight_id in keys_that_may_differ(earlier, state.fights):
        if earlier.get(fight_id) is not (fight := state.fights[fight_id]):
            require_consistent(fight_id < state.next_id, "fights")
            _check_fight(state, fight, earlier.get(fight_id))


def check_entry(entry: HistoryEntry) -> None:
    """Raise `InputError` if a history entry's events involve a combatant who was not in the fight before the entry.

    An event with no actor may also involve a combatant who was away, or who exists after the entry.
    """
    before = entry.before.fight.combatants
    for event in entry.events:
        for who in event.involved:
            if who not in before:
                require_consistent(
                    event.actor is None and (entry.after.find(who) or who in entry.before.away), "events"
                )
