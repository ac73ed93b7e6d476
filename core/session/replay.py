"""What recorded events do to one combatant, for going over them again after an amendment."""

from functools import reduce

from core import limits
from core.events import (
    BodySaved,
    CounterSet,
    Event,
    FateSet,
    FightEnded,
    Rested,
    RoundBegan,
    SheetEdited,
    StatusBegan,
    StatusEnded,
    TurnEnded,
    TurnSkipped,
)
from core.fight import AnyCombatant
from core.session.history import History, HistoryEntry
from core.sheets import Sheet
from core.statuses import Status, with_status
from core.values import replace

Statuses = tuple[Status, ...]


def sheet_after(sheet: Sheet, who: int, entry: HistoryEntry, event: Event) -> Sheet:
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
        case BodySaved(removed=False):
            return sheet.fitted(entry.after.bodies[sheet.body])
    return entry.after.game.performing.sheet_after(sheet, who, event)


def statuses_after(statuses: Statuses, who: int, entry: HistoryEntry, event: Event) -> Statuses:
    match event:
        case Rested() if who in event.who:
            return ()
        case StatusEnded() if who in event.who:
            lifted_by_the_gm = event is entry.events[0]
            # One that counts rounds runs out by its own count, which an amendment may have renewed.
            return tuple(
                each
                for each in statuses
                if each.name != event.text or not (lifted_by_the_gm or each.until_turn_of or each.until_turn_ends)
            )
        case TurnSkipped() if who in event.who:
            return tuple(each.after_turn_began() for each in statuses)
        case TurnEnded() if who in event.who and who not in entry.before.fight.acted:
            return tuple(each.after_turn_began() for each in statuses)
        case StatusBegan() if who in event.who:
            given = (each for each in entry.after.scene[who].statuses if each.name == event.text)
            return reduce(with_status, given, statuses)
        case RoundBegan() if event.number > 1 and who in entry.after.scene:
            return tuple(filter(None, (each.a_round_later() for each in statuses)))
        case FightEnded():
            return tuple(each for each in statuses if not each.ends_with_the_fight)
    return entry.after.game.performing.statuses_after(statuses, who, event)


def overruling_after(before: AnyCombatant, sheet: Sheet, entry: HistoryEntry, event: Event) -> bool | None:
    """Return the GM's word on whether a combatant is down, after an event that leaves them with `sheet`."""
    if isinstance(event, FateSet | Rested) and before.id in event.who:
        return found.down_overruled if (found := entry.after.find(before.id)) else None
    return before.down_overruled if sheet is before.sheet else entry.after.scene.overruling_with(before, sheet)


def before_every_amendment_since(history: History, index: int) -> int:
    """A kept state lacks the amendments that were made after it, so a replay must start before their attacks too."""
    for entry in reversed(history.amendments):
        if entry.index < index:
            break
        index = min(index, entry.place(0).entry)
    return index
