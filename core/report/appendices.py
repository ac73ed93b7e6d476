"""The summary's closing sections: notes, prisoners, what only the GM sees, and the log."""

from collections.abc import Iterator

from core import events
from core.i18n import _, listed, pgettext
from core.numbers import rounded
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Paragraph, Table
from core.scene import Fate
from core.session.log import is_logged, log_entry, rule_value, word_event
from core.session.post import passages
from core.session.timeline import Logged, LoggedEntry
from core.sheets import side_label
from core.spreadsheet import Cell
from core.view_models import LogEntry, names_by_mob


def _when(chronicle: Chronicle, logged: Logged) -> list[str]:
    return [chronicle.fight_name(logged), str(logged.round or "")]


def _in_brief(worded: LogEntry) -> str:
    return f"{worded.title}: {worded.result}" if worded.result else worded.title


def notes_section(chronicle: Chronicle) -> Iterator[Block]:
    audience = chronicle.audience
    notes = [
        [*_when(chronicle, each), audience.moment(each).names(each.event.who), each.event.text]
        for each in chronicle.events
        if isinstance(each.event, events.Noted) and audience.may_read(each)
    ]
    leavers = []
    for fate, template in ((Fate.SURRENDERED, _("Prisoners: {names}")), (Fate.FLED, _("Fugitives: {names}"))):
        names = [
            f"{names_by_mob(gone)} ({played.name})"
            for played in chronicle.fights.values()
            if (gone := [played.combatant(who) for who in played.first if played.fate(who) is fate])
        ]
        if names:
            leavers.append(Paragraph(template.format(names=listed(names))))
    if notes or leavers:
        yield Heading(_("Notes, prisoners and fugitives"))
        yield from leavers
    if notes:
        yield Table([_("Fight"), _("Round"), pgettext("whom a note is about", "About"), _("Note")], notes, [1])


def _overrides(chronicle: Chronicle) -> Iterator[list[str]]:
    game = chronicle.state.game
    for each in chronicle.events:
        by_hand = each.round and isinstance(each.event, events.SheetEdited | events.FateSet)
        if by_hand or (game.log.is_override(each.event) and not each.amended):
            yield [*_when(chronicle, each), _in_brief(word_event(game, each.event, each.moment))]
    for entry in chronicle.audience.history.amendments:
        yield [*_when(chronicle, Logged(entry, 0, entry.events[0], entry.moment)), _in_brief(log_entry(entry))]


def gm_section(chronicle: Chronicle) -> Iterator[Block]:
    state = chronicle.state
    usual = state.game.rules_type()
    changed = [
        [note.label, rule_value(getattr(state.rules, note.key)), rule_value(getattr(usual, note.key))]
        for note in state.game.labels.rule_notes()
        if getattr(state.rules, note.key) != getattr(usual, note.key)
    ]
    if changed:
        yield Heading(_("Changed house rules"))
        yield Table([_("House rule"), _("Value"), _("Default")], changed)
    if overrides := list(_overrides(chronicle)):
        yield Heading(_("Overrides"))
        yield Table([_("Fight"), _("Round"), _("What the GM did")], overrides, [1])


def _gms_log(chronicle: Chronicle, entries: list[LoggedEntry]) -> Table:
    rows = []
    for each in (each for entry in entries for each in entry.events if is_logged(each.event)):
        worded = word_event(chronicle.state.game, each.event, each.moment)
        working = (f"{line.label}: {line.text}" if line.text else line.label for line in worded.working)
        rows.append([worded.title, worded.result, "\n".join(working)])
    return Table([_("Entry"), _("Result"), _("Working")], rows)


def _players_log(chronicle: Chronicle, entries: list[LoggedEntry]) -> Table:
    rows = [[str(each.round or ""), each.text, each.dice] for each in passages(entries, chronicle.audience)]
    return Table([_("Round"), _("What happened"), _("Dice")], rows, [0])


def _log_section(chronicle: Chronicle, name: str, entries: list[LoggedEntry]) -> Iterator[Block]:
    yield Heading(_("Log: {fight}").format(fight=name))
    yield (_players_log if chronicle.audience.players else _gms_log)(chronicle, entries)


def log_sections(chronicle: Chronicle) -> list[Iterator[Block]]:
    by_fight: dict[int, list[LoggedEntry]] = {}
    for logged in chronicle.entries:
        by_fight.setdefault(logged.entry.fight_id, []).append(logged)
    return [_log_section(chronicle, played.name, by_fight[fight_id]) for fight_id, played in chronicle.fights.items()]


def strike_rows(chronicle: Chronicle) -> Iterator[list[Cell]]:
    yield [
        *(_("Fight"), _("Round"), _("Attacker"), _("Side"), _("Target"), _("Weapon")),
        *(_("Dice"), _("Result"), _("Location"), _("Damage")),
    ]
    for logged, moment, blow in chronicle.blows:
        if moment.sees(blow.by):
            attacker = moment.combatant(blow.by)
            yield [
                *(chronicle.fight_name(logged), logged.round),
                *(attacker.name, side_label(attacker.side), moment.name(blow.target), blow.weapon),
                # With spaces alone, a spreadsheet would read "1 12" as a date or a number.
                "" if chronicle.audience.players else " · ".join(map(str, blow.faces)),
                blow.result,
                moment.location(blow.target, blow.location) if blow.location else "",
                rounded(blow.damage) if moment.shows_numbers_of(blow.target) else "",
            ]
