"""Correcting a logged attack without undoing what came after it."""

from functools import reduce

from core import limits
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
    RoundsStand,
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
from core.statuses import Status, with_status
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
            number = event.number if event.change is None else sheet.counters.get(event.text, 0) + event.change
            return replace(
                sheet, counters={**sheet.counters, event.text: max(min(number, limits.NUMBER), -limits.NUMBER)}
            )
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
            lifted_by_the_gm = event is entry.events[0]
            # One that counts rounds runs out by its own count, which an amendment may have renewed.
            return tuple(
                each for each in statuses if each.name != event.text or not (lifted_by_the_gm or each.until_turn_of)
            )
        case StatusBegan() if who in event.who:
            given = (each for each in entry.after.scene[who].statuses if each.name == event.text)
            return reduce(with_status, given, statuses)
        case RoundBegan() if event.number > 1 and who in entry.after.scene:
            return tuple(filter(None, (each.a_round_later() for each in statuses)))
        case FightEnded() if who in entry.after.scene:
            return tuple(each for each in statuses if each.rounds is None)
    return entry.after.game.performing.statuses_after(statuses, who, event)


def _differing(old: Statuses, new: Statuses) -> list[str]:
    return list(dict.fromkeys(each.name for each in (*old, *new) if (each in old) != (each in new)))


def _revised(now: Statuses, old: Statuses, new: Statuses) -> Statuses:
    """Takes from the `new` replay only where it differs from the `old`, since older files do not record all."""
    if old == new:
        return now
    names, order = _differing(old, new), {each.name: position for position, each in enumerate(new)}
    kept = [*(each for each in now if each.name not in names), *(each for each in new if each.name in names)]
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


def _replay(
    history: History, place: EventPlace, corrected: Event, touched: set[int]
) -> tuple[dict[int, AnyCombatant], list[int]]:
    """Plays all that has been recorded since over those whom the attack `touched`, in either version.

    Gives them as that leaves them, and whoever has acted since but would have been down by then.
    """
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
        standing = history.standing(self.attack)
        touched = {*standing.involved, *corrected.involved}
        unamended, _fallen = _replay(history, self.attack, standing, touched)
        amended, fallen = _replay(history, self.attack, corrected, touched)
        warnings: list[Event] = [WouldBeDown((who,)) for who in fallen if who in state.scene]
        rounds_passed = state.fight.round > history.done[self.attack.entry].before.fight.round
        for who, replayed in amended.items():
            if (combatant := state.find(who)) is None:
                continue
            sheet = combatant.sheet.with_harm_of(replayed.sheet).fitted(state.bodies[combatant.sheet.body])
            statuses = _revised(combatant.statuses, unamended[who].statuses, replayed.statuses)
            if rounds_passed:
                warnings += (RoundsStand((who,), text=name) for name in _differing(combatant.statuses, statuses))
            # Not `with_sheet`, which would let the GM's overruling lapse where amending back could not restore it.
            state = state.with_combatant(replace(combatant, sheet=sheet, statuses=statuses))
        return Change((corrected, *warnings), state, self.attack)
