"""Correcting a logged attack without undoing what came after it."""

from core.actions import Action
from core.dice import Steps
from core.errors import InputError
from core.events import BodySaved, Event, Rested, SheetEdited, WouldBeDown
from core.i18n import _
from core.scene import AnyScene
from core.session.commands.turns import act
from core.session.history import Change, EventPlace, History, HistoryEntry
from core.sheets import Sheet
from core.values import Value, replace


def can_amend(history: History, place: EventPlace) -> bool:
    if not history.holds(place):
        return False
    entry = history.done[place.entry]
    return entry.fight_id == history.state.current and not entry.amends and entry.events[place.position].amendable


def require_amendable(history: History, place: EventPlace) -> None:
    if not can_amend(history, place):
        raise InputError(_("Only an attack in the current fight can be amended."))


def _sheet_after(sheet: Sheet, who: int, entry: HistoryEntry, event: Event) -> Sheet:
    match event:
        case Rested() if who in event.who:
            return sheet.rested()
        case SheetEdited() if who in event.who:
            sheet = sheet.with_edits(entry.before.scene[who].sheet, entry.after.scene[who].sheet)
            return sheet.fitted(entry.after.bodies[sheet.body])
        case BodySaved():
            return sheet.fitted(entry.after.bodies[sheet.body])
    return entry.after.game.performing.sheet_after(sheet, who, event)


def _would_be_down(scene: AnyScene, who: int, sheet: Sheet) -> bool:
    return scene.fighting(who) and not scene.with_sheet(who, scene[who].sheet.with_harm_of(sheet)).fighting(who)


def _before_every_amendment_since(history: History, index: int) -> int:
    """A kept state lacks the amendments that were made after it, so a replay must start before their attacks too."""
    for entry in reversed(history.done):
        if entry.index < index:
            break
        if entry.amends:
            index = min(index, entry.amends.entry)
    return index


def _replay(history: History, place: EventPlace, corrected: Event) -> tuple[dict[int, Sheet], list[int]]:
    """Plays all that has been recorded since over the sheets that the attack touches, in either version.

    Gives those sheets, and whoever has acted since but would have been down by then.
    """
    touched = {*history.standing(place).involved, *corrected.involved}
    sheets: dict[int, Sheet] = {}
    fallen = []
    for entry, position, standing in history.standing_events(_before_every_amendment_since(history, place.entry)):
        sheets |= {who: found.sheet for who in touched - sheets.keys() if (found := entry.before.find(who))}
        event = corrected if (entry.index, position) == (place.entry, place.position) else standing
        actor, later = event.actor, entry.index > place.entry and entry.fight_id == history.state.current
        if later and actor is not None and actor in sheets and _would_be_down(entry.before.scene, actor, sheets[actor]):
            fallen.append(actor)
        sheets = {who: _sheet_after(sheet, who, entry, event) for who, sheet in sheets.items()}
    return sheets, list(dict.fromkeys(fallen))


class Amend(Value, frozen=True):
    """Judges `action` against the fight as it stood, and leaves the harm that it and all since would have left."""

    attack: EventPlace
    action: Action

    def run(self, history: History) -> Steps[Change]:
        require_amendable(history, self.attack)
        state = history.state
        (corrected, *_rest), _scene = yield from act(self.action).steps(state.game, history.scene_before(self.attack))
        if not corrected.amendable:
            raise InputError(_("An attack can be amended only to another attack."))
        sheets, fallen = _replay(history, self.attack, corrected)
        for who, replayed in sheets.items():
            if combatant := state.find(who):
                sheet = combatant.sheet.with_harm_of(replayed).fitted(state.bodies[combatant.sheet.body])
                # Not `with_sheet`, which would let the GM's overruling lapse where amending back could not restore it.
                state = state.with_combatant(replace(combatant, sheet=sheet))
        warnings = (WouldBeDown((who,)) for who in fallen if who in state.scene)
        return Change((corrected, *warnings), state, self.attack)
