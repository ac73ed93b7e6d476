"""This module keeps the GM's bookkeeping, such as renaming a fight or drawing a wall, out of the summary."""

from core.base.i18n import _
from core.model import events
from core.model.fight import Stage
from core.narration.log import is_logged, word_event
from core.narration.timeline import LoggedEvent
from core.wording.view_models import LogEntry

_BOOKKEEPING = (
    events.BodySaved,
    events.CueRemoved,
    events.CueSet,
    events.DiceCalled,
    events.FightOpened,
    events.FightPrepared,
    events.FightRemoved,
    events.FightRenamed,
    events.Grouped,
    events.KeptWaiting,
    events.MapRemoved,
    events.MapSized,
    events.Placed,
    events.Separated,
    events.SessionRenamed,
    events.TakenOffMap,
    events.WallsChanged,
)


def _health_changed_by_hand(logged: LoggedEvent) -> LogEntry | None:
    """Return what an edit of sheets in the course of a fight did to anyone's health, or None if it did nothing."""
    before, after, condition = logged.moment.before, logged.moment.after, logged.game.labels.condition
    if after.fight.stage not in (Stage.RUNNING, Stage.PAUSED):
        return None
    changes = {
        after[who].name: f"{condition(before, who)} → {condition(after, who)}"
        for who in logged.event.involved
        if who in before and who in after and condition(before, who) != condition(after, who)
    }
    if not changes:
        return None
    return LogEntry(_("Changed by hand"), " · ".join(f"{name} {change}" for name, change in changes.items()))


def worth_telling(logged: LoggedEvent) -> LogEntry | None:
    """Return an event's line for the GM's summary, or None if the event is only bookkeeping."""
    event = logged.event
    if isinstance(event, _BOOKKEEPING) or not is_logged(event):
        return None
    if isinstance(event, events.SheetEdited) and not all(map(logged.moment.unmasked, event.who)):
        return _health_changed_by_hand(logged)
    return word_event(logged.game, event, logged.moment, logged.place.position)
