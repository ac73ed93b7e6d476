"""Commands for who is in the fight, and on what terms."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from core import limits
from core.bodies import BodyPlan
from core.codec import validated
from core.errors import InputError
from core.fight import Bookkeeping, Combatant, Deed, Fate, Outcome
from core.i18n import _
from core.session.names import is_free, numbered
from core.session.play import settle
from core.session.state import Change, SessionState
from core.sheets import Sheet, find_body


def completed(state: SessionState, sheet: Sheet) -> Sheet:
    """The sheet with its defaults filled in, if this session can use it."""
    return validated(sheet).completed(find_body(state.bodies, sheet.body))


def require_room(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise InputError(_("A fight may have {limit} combatants at most.").format(limit=limits.COMBATANTS), "count")


def with_bodies(state: SessionState, bodies: Mapping[str, BodyPlan]) -> SessionState:
    if len(state.bodies.keys() | bodies.keys()) > limits.LIST_LENGTH:
        raise InputError(_("This may have {limit} entries at most.").format(limit=limits.LIST_LENGTH), "bodies")
    return replace(state, bodies={**state.bodies, **bodies})


def add(
    state: SessionState,
    sheets: Iterable[tuple[Sheet, int]],
    *,
    hidden: bool = False,
    bodies: Sequence[BodyPlan] = (),
) -> Change:
    """Adds so many copies of each sheet, and any of `bodies` that the session lacks."""
    if lacking := {body.id: body for body in bodies if body.id not in state.bodies}:
        state = with_bodies(state, lacking)
    combatants = dict(state.fight.combatants)
    there_before, retired = {each.name for each in combatants.values()}, state.fight.retired_names
    next_id = state.next_id
    for entered, count in sheets:
        require_room(len(combatants) + count)
        sheet = completed(state, entered)
        fate = Fate.DOWN if sheet.is_down(state.rules, state.bodies[sheet.body]) else Fate.FIGHTING
        present = {each.name for each in combatants.values()}
        # Newcomers clash with each other only by the very same name: "Goblin" and "Goblin 2" are meant so.
        kept = count == 1 and sheet.name not in present and is_free(sheet.name, there_before, retired)
        for name in [sheet.name] if kept else numbered(sheet.name, count, present, retired):
            combatants[next_id] = Combatant(id=next_id, sheet=replace(sheet, name=name), fate=fate, hidden=hidden)
            next_id += 1
    if next_id == state.next_id:
        raise InputError(_("There is nobody to add."))
    event = Bookkeeping(Deed.JOINED, tuple(range(state.next_id, next_id)))
    return settle(replace(state, next_id=next_id), Outcome((event,), state.scene.with_fight(combatants=combatants)))


def duplicate(state: SessionState, who: Sequence[int]) -> Change:
    """Copies arrive unhurt, and hidden if any of their originals is."""
    originals = [state.scene[each] for each in who]
    return add(state, [(each.sheet.rested(), 1) for each in originals], hidden=any(each.hidden for each in originals))


def edit(state: SessionState, who: int, sheet: Sheet) -> Change:
    scene, sheet = state.scene, completed(state, sheet)
    if sheet.name != scene[who].name:
        if any(each.name == sheet.name for each in scene.combatants):
            raise InputError(_("The name “{name}” is used twice.").format(name=sheet.name), "name")
        scene = scene.with_fight(retired_names=(*scene.fight.retired_names, scene[who].name))
    return settle(state, Outcome((Bookkeeping(Deed.EDITED, (who,)),), scene.with_sheet(who, sheet)))


def remove(state: SessionState, who: Sequence[int]) -> Change:
    scene = state.scene
    scene = scene.with_fight(
        combatants={each.id: each for each in scene.combatants if each.id not in who},
        retired_names=(*scene.fight.retired_names, *(scene[each].name for each in who)),
        acting=None if scene.fight.acting in who else scene.fight.acting,
    )
    return settle(state, Outcome((Bookkeeping(Deed.REMOVED, tuple(who)),), scene))


def _set_each(state: SessionState, event: Bookkeeping, **changes: object) -> Change:
    scene = state.scene
    for each in event.who:
        scene = scene.with_combatant(each, **changes)
    return settle(state, Outcome((event,), scene))


def set_fate(state: SessionState, who: Sequence[int], fate: Fate) -> Change:
    return _set_each(state, Bookkeeping(Deed.FATE_SET, tuple(who), fate.value), fate=fate)


def set_hidden(state: SessionState, who: Sequence[int], *, hidden: bool) -> Change:
    return _set_each(state, Bookkeeping(Deed.HIDDEN if hidden else Deed.REVEALED, tuple(who)), hidden=hidden)


def set_counter(state: SessionState, who: int, name: str, value: int) -> Change:
    sheet = state.scene[who].sheet
    sheet = validated(replace(sheet, counters={**sheet.counters, name: value}))
    event = Bookkeeping(Deed.COUNTER_SET, (who,), name, value)
    return settle(state, Outcome((event,), state.scene.with_sheet(who, sheet)))
