"""The summary's closing sections: notes, prisoners, what only the GM sees, and the log."""

from collections.abc import Iterator

from core import events
from core.i18n import _, pgettext
from core.numbers import rounded
from core.report.audience import Audience
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Paragraph, Table
from core.scene import Fate
from core.session.history import HistoryEntry
from core.session.log import log_entry, rule_value, word_event
from core.sheets import side_label
from core.spreadsheet import Cell
from core.view_models import LogEntry, listed


def _fight_name(chronicle: Chronicle, entry: HistoryEntry) -> str:
    return chronicle.state.fights.get(entry.fight_id, entry.after.fight).name


def _round(entry: HistoryEntry) -> int:
    return entry.before.fights.get(entry.fight_id, entry.after.fight).round


def _when(chronicle: Chronicle, entry: HistoryEntry) -> list[str]:
    return [_fight_name(chronicle, entry), str(_round(entry) or "")]


def _in_brief(worded: LogEntry) -> str:
    return f"{worded.title}: {worded.result}" if worded.result else worded.title


def notes_section(chronicle: Chronicle, audience: Audience) -> Iterator[Block]:
    notes = [
        [*_when(chronicle, entry), entry.moment.names(event.who), event.text]
        for entry, event in chronicle.events
        if isinstance(event, events.Noted) and audience.entry(entry, event)
        # A note in a fight that is still to come is the GM's preparation.
        if entry.fight_id in chronicle.fights or not audience.players
    ]
    leavers = []
    for fate, template in ((Fate.SURRENDERED, _("Prisoners: {names}")), (Fate.FLED, _("Fugitives: {names}"))):
        names = [
            f"{combatant.name} ({played.end.fight.name})"
            for played in chronicle.fights.values()
            for combatant in map(played.combatant, played.first)
            if played.fate(combatant.id) is fate and audience.knows_of(combatant)
        ]
        if names:
            leavers.append(Paragraph(template.format(names=listed(names))))
    if notes or leavers:
        yield Heading(_("Notes, prisoners and fugitives"))
        yield from leavers
    if notes:
        yield Table([_("Fight"), _("Round"), pgettext("whom a note is about", "About"), _("Note")], notes, [1])


def _overrides(chronicle: Chronicle) -> Iterator[list[str]]:
    game, amended = chronicle.state.game, {entry.amends.entry for entry in chronicle.amendments if entry.amends}
    for entry, event in chronicle.events:
        by_hand = _round(entry) and isinstance(event, events.SheetEdited | events.FateSet)
        overruled = game.log.is_override(event)
        if by_hand or (overruled and entry.index not in amended):
            yield [*_when(chronicle, entry), _in_brief(word_event(game, event, entry.moment_of(event)))]
    for entry in chronicle.amendments:
        yield [*_when(chronicle, entry), _in_brief(log_entry(entry))]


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


def log_section(chronicle: Chronicle, audience: Audience) -> Iterator[Block]:
    rows: dict[int, list[list[str]]] = {fight_id: [] for fight_id in chronicle.fights}
    for entry, event in chronicle.events:
        if entry.fight_id in rows and (worded := audience.entry(entry, event)):
            working = (f"{line.label}: {line.text}" if line.text else line.label for line in worded.working)
            rows[entry.fight_id].append([worded.title, worded.result, "\n".join(working)])
    for fight_id, played in chronicle.fights.items():
        yield Heading(_("Log: {fight}").format(fight=played.end.fight.name))
        yield Table([_("Entry"), _("Result"), _("Working")], rows[fight_id])


def strike_rows(chronicle: Chronicle, audience: Audience) -> Iterator[list[Cell]]:
    yield [
        *(_("Fight"), _("Round"), _("Attacker"), _("Side"), _("Target"), _("Weapon")),
        *(_("Dice"), _("Result"), _("Location"), _("Damage")),
    ]
    for entry, event in chronicle.events:
        for blow in chronicle.state.game.log.blows(event):
            attacker, target = entry.moment.combatant(blow.by), entry.moment.combatant(blow.target)
            if audience.knows_of(attacker) and audience.knows_of(target):
                yield [
                    *(_fight_name(chronicle, entry), _round(entry)),
                    *(attacker.name, side_label(attacker.side), target.name, blow.weapon),
                    # With spaces alone, a spreadsheet would read "1 12" as a date or a number.
                    "" if audience.players else " · ".join(map(str, blow.faces)),
                    blow.result,
                    entry.moment.location(blow.target, blow.location) if blow.location else "",
                    rounded(blow.damage) if audience.knows_numbers_of(target) else "",
                ]
