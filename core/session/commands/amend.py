"""Correcting a logged attack without undoing what came after it."""

from functools import reduce

from core.actions import Action
from core.dice import Steps
from core.errors import InputError
from core.events import (
    BodySaved,
    CounterSet,
    Event,
    FightEnded,
    Rested,
    RoundBegan,
    SheetEdited,
    StatusBegan,
    StatusEnded,
    WouldBeDown,
)
from core.fight import AnyCombatant
from core.i18n import _
from core.scene import AnyScene
from core.session.commands.turns import act
from core.session.history import Change, EventPlace, History, HistoryEntry
from core.sheets import Sheet
from core.statuses import Status, with_status, without_status
from core.values import Value, replace

Statuses = tuple[Status, ...]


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
        case CounterSet() if who in event.who:
            return replace(sheet, counters={**sheet.counters, event.text: event.number})
        case Rested() if who in event.who:
            return sheet.rested()
        case SheetEdited() if who in event.who:
            sheet = sheet.with_edits(entry.before.scene[who].sheet, entry.after.scene[who].sheet)
            return sheet.fitted(entry.after.bodies[sheet.body])
        case BodySaved():
            return sheet.fitted(entry.after.bodies[sheet.body])
    return entry.after.game.performing.sheet_after(sheet, who, event)


def _statuses_after(statuses: Statuses, who: int, entry: HistoryEntry, event: Event) -> Statuses:
    match event:
        case Rested() if who in event.who:
            return ()
        case StatusEnded() if who in event.who:
            return without_status(statuses, event.text)
        case StatusBegan() if who in event.who:
            given = (each for each in entry.after.scene[who].statuses if each.name == event.text)
            return reduce(with_status, given, statuses)
        case RoundBegan() if event.number > 1 and who in entry.after.scene:
            return tuple(filter(None, (each.a_round_later() for each in statuses)))
        case FightEnded() if who in entry.after.scene:
            return tuple(each for each in statuses if each.rounds is None)
    return entry.after.game.performing.statuses_after(statuses, who, event)


def _revised(history: History, place: EventPlace, corrected: Event, now: AnyCombatant, replayed: Statuses) -> Statuses:
    """Only the statuses on which the two versions of the attack differ are taken from the replay."""
    then, statuses_after = history.scene_before(place), history.state.game.performing.statuses_after
    before = then[now.id].statuses if now.id in then else ()
    old, new = (statuses_after(before, now.id, event) for event in (history.standing(place), corrected))
    if old == new:
        return now.statuses
    names = {each.name for each in (*old, *new) if each not in old or each not in new or each not in before}
    kept = [
        *(each for each in now.statuses if each.name not in names),
        *(each for each in replayed if each.name in names),
    ]
    order = {each.name: position for position, each in enumerate(replayed)}
    return tuple(sorted(kept, key=lambda each: order.get(each.name, len(order))))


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


def _replay(history: History, place: EventPlace, corrected: Event) -> tuple[dict[int, AnyCombatant], list[int]]:
    """Plays all that has been recorded since over those whom the attack touches, in either version.

    Gives them as that leaves them, and whoever has acted since but would have been down by then.
    """
    touched = {*history.standing(place).involved, *corrected.involved}
    replayed: dict[int, AnyCombatant] = {}
    fallen = []
    for entry, position, standing in history.standing_events(_before_every_amendment_since(history, place.entry)):
        replayed |= {who: found for who in touched - replayed.keys() if (found := entry.before.find(who))}
        event = corrected if (entry.index, position) == (place.entry, place.position) else standing
        later = entry.index > place.entry and entry.fight_id == history.state.current
        actor = replayed.get(event.actor) if later and event.actor is not None else None
        if actor and _would_be_down(entry.before.scene, actor.id, actor.sheet):
            fallen.append(actor.id)
        for who, each in replayed.items():
            sheet, statuses = (
                _sheet_after(each.sheet, who, entry, event),
                _statuses_after(each.statuses, who, entry, event),
            )
            replayed[who] = replace(each, sheet=sheet, statuses=statuses)
    return replayed, list(dict.fromkeys(fallen))


class Amend(Value, frozen=True):
    """Judges `action` against the fight as it stood, and leaves everyone as it and all since would have left them."""

    attack: EventPlace
    action: Action

    def run(self, history: History) -> Steps[Change]:
        require_amendable(history, self.attack)
        state = history.state
        (corrected, *_rest), _scene = yield from act(self.action).steps(state.game, history.scene_before(self.attack))
        if not corrected.amendable:
            raise InputError(_("An attack can be amended only to another attack."))
        combatants, fallen = _replay(history, self.attack, corrected)
        for who, replayed in combatants.items():
            if combatant := state.find(who):
                sheet = combatant.sheet.with_harm_of(replayed.sheet).fitted(state.bodies[combatant.sheet.body])
                statuses = _revised(history, self.attack, corrected, combatant, replayed.statuses)
                # Not `with_sheet`, which would let the GM's overruling lapse where amending back could not restore it.
                state = state.with_combatant(replace(combatant, sheet=sheet, statuses=statuses))
        warnings = (WouldBeDown((who,)) for who in fallen if who in state.scene)
        return Change((corrected, *warnings), state, self.attack)
