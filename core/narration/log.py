"""This module words the GM's log: the title, result and breakdown of each entry of the history."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from core.base.errors import InputError
from core.base.i18n import _, listed, ngettext, pgettext
from core.base.numbers import Number, show, show_exact
from core.games.api.game import Game
from core.grid.maps import Route
from core.model import events
from core.model.cues import Answer
from core.model.events import Event, SharedEvent
from core.model.fight import STAGES_WITH_SHARED_NOTES, Stage
from core.model.fight_cues import due_cues
from core.model.moment import Moment
from core.model.sheets import side_label
from core.narration.recovery import recovery_lines
from core.narration.timeline import moments_as_played
from core.session.commands.cues import cue_in
from core.session.history import CorrectionKind, HistoryEntry, Revision
from core.wording.cue_sentences import cue_sentence
from core.wording.phrases import days_text, fate_label, names_by_mob, squares_text
from core.wording.view_models import BreakdownLine, LogEntry, Tone

_NAMED_BY_MOB = (
    events.Joined,
    events.Hidden,
    events.Revealed,
    events.KeptWaiting,
    events.CameIn,
    events.SheetEdited,
    events.FateSet,
    events.TurnEnded,
    events.TurnGiven,
    events.OrderChanged,
    events.MobAttacked,
    events.Placed,
)


def _templates() -> dict[type[SharedEvent], str]:
    return {
        events.Joined: _("Added: {names}"),
        events.Removed: _("Removed: {names}"),
        events.MarkedAbsent: _("Absent from this fight: {names}"),
        events.BroughtBack: _("Back in the fight: {names}"),
        events.LeftParty: _("Left the party: {names}"),
        events.SheetEdited: _("Sheet changed: {names}"),
        events.FateSet: _("Set by the GM: {names}"),
        events.Hidden: _("Hidden: {names}"),
        events.Revealed: _("Revealed: {names}"),
        events.CounterSet: _("{names}: {text} now {number}"),
        events.StatusBegan: _("{text} on {names}"),
        events.StatusEnded: _("{text} ends on {names}"),
        events.TurnEnded: _("End of {names}’s turn"),
        events.TurnSkipped: _("{names} cannot act: {text}"),
        events.TurnGiven: _("Turn given to {names}"),
        events.OrderChanged: _("{names} moved in the order"),
        events.RoundBegan: _("Round {number}"),
        events.Noted: _("Note: {text}"),
        events.KeptWaiting: _("Waiting to come in: {names}"),
        events.CameIn: _("Come in: {names}"),
        events.ReminderDue: _("Reminder: {text}"),
        events.FightPrepared: _("Fight prepared: {text}"),
        events.FightOpened: _("Fight opened: {text}"),
        events.FightStarted: _("Fight started: {text}"),
        events.FightPaused: _("Fight paused: {text}"),
        events.FightResumed: _("Fight resumed: {text}"),
        events.FightEnded: _("Fight ended: {text}"),
        events.FightRenamed: _("Fight renamed: {text}"),
        events.FightRemoved: _("Fight removed: {text}"),
        events.Rested: _("The party rests"),
        events.SessionRenamed: _("Session renamed: {text}"),
        events.RulesChanged: _("House rules changed"),
        events.BodySaved: _("Body plan saved: {text}"),
        events.Grouped: _("Grouped as {text}: {names}"),
        events.Separated: _("Split off: {names}"),
        events.MobAttacked: _("{names} attack"),
        events.MapSized: _("Map of {width} × {height}"),
        events.MapRemoved: _("Map removed"),
        events.WallsChanged: _("Walls changed"),
        events.Placed: _("Placed: {names}"),
        events.TakenOffMap: _("Off the map, still in the fight: {names}"),
    }


def route_text(route: Route) -> str:
    parts = [squares_text(route.cost)]
    if route.cost > route.allowed:
        parts.append(_("{count} too many").format(count=route.cost - route.allowed))
    return listed([*parts, _("through a wall or an opponent")] if route.blocked else parts)


def _move_entry(event: events.Moved, moment: Moment) -> LogEntry:
    routes = event.routes
    title = ngettext("{names} moves", "{names} move", len(routes))
    title = title.format(names=names_by_mob(map(moment.combatant, event.involved)))
    tone = Tone.NOTABLE if any(each.breaks_a_rule for each in routes) else Tone.QUIET
    if len(routes) == 1:
        return LogEntry(title, route_text(routes[0]), tone)
    return LogEntry(title, "", tone, tuple(BreakdownLine(moment.name(each.who), route_text(each)) for each in routes))


def _cue_entry(event: events.CueSet | events.CueRemoved | events.CueAnswered, moment: Moment) -> LogEntry:
    scene = moment.after if isinstance(event, events.CueSet) else moment.before
    try:
        found = cue_in(scene, event.cue, event.owners if isinstance(event, events.CueAnswered) else ())
    except InputError:
        # Only a damaged file lacks the cue.
        return LogEntry(_("Cue"))
    sentence, number, tone = cue_sentence(scene, found), found.cue.reminder_round, Tone.QUIET
    match event:
        case events.CueSet():
            template = _("Reminder for round {number}: {text}") if number else _("Cue set: {cue}")
        case events.CueRemoved():
            template = _("Reminder dropped: {text}") if number else _("Cue removed: {cue}")
        case events.CueAnswered(answer=Answer.TAKEN):
            template, tone = _("Cue taken: {cue}"), Tone.NOTABLE
        case events.CueAnswered():
            template = _("Cue put off: {cue}") if event.answer is Answer.PUT_OFF else _("Cue dismissed: {cue}")
    return LogEntry(template.format(cue=sentence, number=number, text=found.cue.text), tone=tone)


def _template(event: SharedEvent, moment: Moment) -> str:
    if isinstance(event, events.Noted) and event.who:
        return _("Note on {names}: {text}")
    if isinstance(event, events.SheetEdited) and all(map(moment.unmasked, event.who)):
        return _("Unmasked: {names}")
    if isinstance(event, events.Placed) and event.displaced:
        return _("Moved to the nearest place with room: {names}")
    if isinstance(event, events.BodySaved) and event.removed:
        return _("Body plan removed: {text}")
    return _templates()[type(event)]


def _shared_entry(event: SharedEvent, moment: Moment) -> LogEntry:
    if isinstance(event, events.DiceRolled):
        formula = event.formula
        breakdown = BreakdownLine(str(formula), formula.breakdown(event.faces))
        return LogEntry(
            _("Dice: {formula}").format(formula=formula), show(formula.total(event.faces)), Tone.PLAIN, (breakdown,)
        )
    if isinstance(event, events.DiceCalled):
        names = side_label(event.side) if event.side else names_by_mob(map(moment.combatant, event.who))
        template = _("Dice rolled at the table: {names}") if event.called else _("Dice rolled by Kyusho: {names}")
        return LogEntry(template.format(names=names))
    if isinstance(event, events.Moved):
        return _move_entry(event, moment)
    if isinstance(event, events.CueSet | events.CueRemoved | events.CueAnswered):
        return _cue_entry(event, moment)
    if isinstance(event, events.DaysPassed):
        return LogEntry(days_text(event.number))
    fields = asdict(event)
    text, number = " ".join(fields.get("text", "").split()), show(fields.get("number", 0))
    by_mob = isinstance(event, _NAMED_BY_MOB)
    names = names_by_mob(map(moment.combatant, event.who)) if by_mob else moment.names(event.who)
    title = _template(event, moment).format_map(fields | {"names": names, "text": text, "number": number})
    if isinstance(event, events.FateSet):
        return LogEntry(title, fate_label(event.fate))
    if isinstance(event, events.Noted):
        marks = {
            pgettext("a note", "private"): event.private,
            pgettext("a note", "shared"): not event.private and moment.after.fight.stage in STAGES_WITH_SHARED_NOTES,
            pgettext("a note", "kept"): event.kept,
        }
        return LogEntry(title, listed(mark for mark, applies in marks.items() if applies))
    return LogEntry(title, tone=Tone.NOTABLE if isinstance(event, events.ReminderDue) else Tone.QUIET)


def word_event(game: Game, event: Event, moment: Moment, position: int = 0) -> LogEntry:
    """Return the log's line for an event, which is at `position` among the events of its entry."""
    # A fate that the GM sets is an entry of its own, so one that follows another event is a step of a cue.
    if isinstance(event, events.FateSet) and position:
        names = names_by_mob(map(moment.combatant, event.who))
        return LogEntry(_("By the cue: {names}").format(names=names), fate_label(event.fate))
    return _shared_entry(event, moment) if isinstance(event, SharedEvent) else game.narrator.log_entry(event, moment)


def log_entry(entry: HistoryEntry, position: int = 0) -> LogEntry:
    """Return the log's line (title, result and breakdown) for one event of an entry.

    Callers use the title of the first event's line as the name of the whole entry.
    """
    event = entry.events[position]
    worded = word_event(entry.after.game, event, moments_as_played(entry)[position], position)
    if isinstance(event, events.DaysPassed):
        return worded._replace(breakdown=tuple(recovery_lines(entry.before, entry.after)))
    return worded


def correction_verb(kind: CorrectionKind) -> str:
    return {
        CorrectionKind.AMEND: _("Amend"),
        CorrectionKind.STRIKE_OUT: _("Strike out"),
        CorrectionKind.RESTORE: pgettext("an entry that was struck out", "Restore"),
    }[kind]


def correction_title(kind: CorrectionKind, entry: HistoryEntry) -> str:
    templates = {
        CorrectionKind.AMEND: _("Amended: {entry}"),
        CorrectionKind.STRIKE_OUT: _("Struck out: {entry}"),
        CorrectionKind.RESTORE: _("Restored: {entry}"),
    }
    return templates[kind].format(entry=log_entry(entry).title)


def undo_title(step: Revision) -> str:
    """Return the title of the command or correction that one undo step takes back."""
    return correction_title(step.kind, step.entry) if step.kind else log_entry(step.entry).title


def short_undo_title(step: Revision) -> str:
    """Return a shorter `undo_title`, for a button that has no room for the whole one."""
    if step.kind:
        return correction_verb(step.kind)
    worded = log_entry(step.entry)
    return worded.short_title or re.split("[:：]", worded.title)[0]


def side_effects(entry: HistoryEntry) -> Iterator[str]:
    """Yield notices for the GM if an entry displaced tokens on the map, changed a member's side or made a cue due.

    A token is displaced when it no longer has room: it is moved to the nearest free squares, or taken off the map.
    """
    if entry.after.fight.stage is Stage.RUNNING and (due := due_cues(entry.after.scene)):
        was_running = entry.before.current == entry.fight_id and entry.before.fight.stage is Stage.RUNNING
        earlier = due_cues(entry.before.scene) if was_running else []
        if any(each not in earlier for each in due):
            yield _("A cue is due, under the turns. Y takes it.")
    for position, event in enumerate(entry.events):
        if position and isinstance(event, events.Placed | events.TakenOffMap):
            yield log_entry(entry, position).title
        elif isinstance(event, events.SheetEdited):
            for before, after in ((entry.before.scene[who], entry.after.scene[who]) for who in event.who):
                if after.stays_in_party and not before.stays_in_party:
                    told = _(
                        "{name} changes sides in this fight alone, and stays in the party’s other fights. "
                        "“Leave the party” makes it for good."
                    )
                    yield told.format(name=after.name)
                elif before.in_party and not after.in_party:
                    yield _("{name} is no longer in the party.").format(name=after.name)


def is_logged(event: Event) -> bool:
    """Return whether an event gets a line in the log. The end of a turn gets none, since the turn list shows it."""
    return not isinstance(event, events.TurnEnded)


def as_text(entries: Iterable[LogEntry]) -> str:
    """Return log entries with their breakdowns as plain text, to paste into a forum or a chat."""
    lines = []
    for entry in entries:
        lines.append(f"{entry.title}: {entry.result}" if entry.result else entry.title)
        lines += (f"  {line.label}: {line.text}" if line.text else f"  {line.label}" for line in entry.breakdown)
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
