"""The log in words: what each step is called, and the entries that it gives."""

from collections.abc import Iterable

from core.fight import Bookkeeping, Deed, Event, Fate, Stage
from core.game import Game
from core.i18n import _, pgettext
from core.numbers import Number, show, show_exact
from core.session.history import HistoryEntry
from core.view_models import LogEntry, Moment, Tone, fate_label

# The turn list already shows these.
_UNLOGGED = (Deed.TURN_ENDED,)
_TONES = {Deed.REMINDER_DUE: Tone.NOTABLE, Deed.WOULD_BE_DOWN: Tone.NOTABLE}


def _templates() -> dict[Deed, str]:
    return {
        Deed.JOINED: _("Added: {names}"),
        Deed.REMOVED: _("Removed: {names}"),
        Deed.EDITED: _("Sheet changed: {names}"),
        Deed.FATE_SET: _("Set by the GM: {names}"),
        Deed.HIDDEN: _("Hidden: {names}"),
        Deed.REVEALED: _("Revealed: {names}"),
        Deed.COUNTER_SET: _("{names}: {text} now {number}"),
        Deed.STATUS_BEGAN: _("{text} on {names}"),
        Deed.STATUS_ENDED: _("{text} ends on {names}"),
        Deed.TURN_ENDED: _("End of {names}’s turn"),
        Deed.TURN_GIVEN: _("Turn given to {names}"),
        Deed.ORDER_CHANGED: _("{names} moved in the order"),
        Deed.ROUND_BEGAN: _("Round {number}"),
        Deed.NOTED: _("Note: {text}"),
        Deed.REMINDER_SET: _("Reminder for round {number}: {text}"),
        Deed.REMINDER_DROPPED: _("Reminder dropped: {text}"),
        Deed.REMINDER_DUE: _("Reminder: {text}"),
        Deed.WOULD_BE_DOWN: _("{names} has acted since, but would have been down"),
        Deed.FIGHT_PREPARED: _("Fight prepared: {text}"),
        Deed.FIGHT_OPENED: _("Fight opened: {text}"),
        Deed.FIGHT_STARTED: _("Fight started: {text}"),
        Deed.FIGHT_PAUSED: _("Fight paused: {text}"),
        Deed.FIGHT_RESUMED: _("Fight resumed: {text}"),
        Deed.FIGHT_ENDED: _("Fight ended: {text}"),
        Deed.FIGHT_RENAMED: _("Fight renamed: {text}"),
        Deed.FIGHT_REMOVED: _("Fight removed: {text}"),
        Deed.RESTED: _("The party rests"),
        Deed.RETITLED: _("Session renamed: {text}"),
        Deed.RULES_CHANGED: _("House rules changed"),
        Deed.BODY_SAVED: _("Body plan saved: {text}"),
    }


def _bookkeeping_entry(event: Bookkeeping, moment: Moment) -> LogEntry:
    template = _("Note on {names}: {text}") if event.deed is Deed.NOTED and event.who else _templates()[event.deed]
    title = template.format(names=moment.names(event.who), text=" ".join(event.text.split()), number=show(event.number))
    if event.deed is Deed.FATE_SET:
        return LogEntry(title, fate_label(Fate(event.text)))
    return LogEntry(title, tone=_TONES.get(event.deed, Tone.QUIET))


def event_entry(game: Game, event: Event, moment: Moment) -> LogEntry:
    return _bookkeeping_entry(event, moment) if isinstance(event, Bookkeeping) else game.log.entry(event, moment)


def step_entry(step: HistoryEntry, position: int = 0) -> LogEntry:
    """The entry for one of a step's events. The first names the step."""
    entry = event_entry(step.after.game, step.events[position], step.moment)
    if step.amends and position == 0:
        return entry._replace(title=_("Amended: {attack}").format(attack=entry.title), follows=False)
    return entry


def is_logged(event: Event) -> bool:
    return not (isinstance(event, Bookkeeping) and event.deed in _UNLOGGED)


def opens_round(event: Event) -> bool:
    return isinstance(event, Bookkeeping) and event.deed is Deed.ROUND_BEGAN


def as_text(entries: Iterable[LogEntry]) -> str:
    """Entries with their working, for a forum or a chat."""
    lines = []
    for entry in entries:
        lines.append(f"{entry.title}: {entry.result}" if entry.result else entry.title)
        lines += (f"  {line.label}: {line.text}" if line.text else f"  {line.label}" for line in entry.working)
    return "\n".join(lines)


def rule_value(value: object) -> str:
    if isinstance(value, bool):
        return pgettext("house rule", "on") if value else pgettext("house rule", "off")
    if isinstance(value, tuple):
        return " / ".join(map(rule_value, value))
    assert isinstance(value, Number)
    return show_exact(value)


def stage_label(stage: Stage) -> str:
    return {
        Stage.PREPARED: pgettext("a fight", "prepared"),
        Stage.RUNNING: pgettext("a fight", "running"),
        Stage.PAUSED: pgettext("a fight", "paused"),
        Stage.ENDED: pgettext("a fight", "ended"),
    }[stage]
