"""The summary's closing sections: notes, prisoners, what only the GM sees, and the log."""

from collections.abc import Iterator

from core.fight import Bookkeeping, Deed, Event, Fate
from core.i18n import _, pgettext
from core.numbers import rounded
from core.report.audience import Audience
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Paragraph, Table
from core.session.history import HistoryEntry
from core.session.log import event_entry, rule_value, step_entry
from core.sheets import side_label
from core.spreadsheet import Cell
from core.view_models import LogEntry, listed


def _fight_name(chronicle: Chronicle, step: HistoryEntry) -> str:
    return chronicle.state.fights.get(step.fight_id, step.after.fight).name


def _round(step: HistoryEntry) -> int:
    return step.before.fights.get(step.fight_id, step.after.fight).round


def _when(chronicle: Chronicle, step: HistoryEntry) -> list[str]:
    return [_fight_name(chronicle, step), str(_round(step) or "")]


def _is_deed(event: Event, *deeds: Deed) -> bool:
    return isinstance(event, Bookkeeping) and event.deed in deeds


def _in_brief(entry: LogEntry) -> str:
    return f"{entry.title}: {entry.result}" if entry.result else entry.title


def notes_section(chronicle: Chronicle, audience: Audience) -> Iterator[Block]:
    notes = [
        [*_when(chronicle, step), step.moment.names(event.who), event.text]
        for step, event in chronicle.events
        if isinstance(event, Bookkeeping) and event.deed is Deed.NOTED and audience.entry(step, event)
        # A note in a fight that is still to come is the GM's preparation.
        if step.fight_id in chronicle.fights or not audience.players
    ]
    leavers = []
    for fate, template in ((Fate.SURRENDERED, _("Prisoners: {names}")), (Fate.FLED, _("Fugitives: {names}"))):
        names = [
            f"{combatant.name} ({played.end.fight.name})"
            for played in chronicle.fights.values()
            for combatant in map(played.combatant, played.first)
            if combatant.fate is fate and audience.knows_of(combatant)
        ]
        if names:
            leavers.append(Paragraph(template.format(names=listed(names))))
    if notes or leavers:
        yield Heading(_("Notes, prisoners and fugitives"))
        yield from leavers
    if notes:
        yield Table([_("Fight"), _("Round"), pgettext("whom a note is about", "About"), _("Note")], notes, [1])


def _overrides(chronicle: Chronicle) -> Iterator[list[str]]:
    game, amended = chronicle.state.game, {step.amends for step in chronicle.amendments}
    for step, event in chronicle.events:
        by_hand = _round(step) and _is_deed(event, Deed.EDITED, Deed.FATE_SET)
        overruled = not isinstance(event, Bookkeeping) and game.log.is_override(event)
        if by_hand or (overruled and step not in amended):
            yield [*_when(chronicle, step), _in_brief(event_entry(game, event, step.moment))]
    for step in chronicle.amendments:
        yield [*_when(chronicle, step), _in_brief(step_entry(step))]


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
    for step, event in chronicle.events:
        if step.fight_id in rows and (entry := audience.entry(step, event)):
            working = (f"{line.label}: {line.text}" if line.text else line.label for line in entry.working)
            rows[step.fight_id].append([entry.title, entry.result, "\n".join(working)])
    for fight_id, played in chronicle.fights.items():
        yield Heading(_("Log: {fight}").format(fight=played.end.fight.name))
        yield Table([_("Entry"), _("Result"), _("Working")], rows[fight_id])


def strike_rows(chronicle: Chronicle, audience: Audience) -> Iterator[list[Cell]]:
    yield [
        *(_("Fight"), _("Round"), _("Attacker"), _("Side"), _("Target"), _("Weapon")),
        *(_("Dice"), _("Result"), _("Location"), _("Damage")),
    ]
    for step, event in chronicle.events:
        for blow in chronicle.state.game.log.blows(event):
            attacker, target = step.moment.combatant(blow.by), step.moment.combatant(blow.target)
            if audience.knows_of(attacker) and audience.knows_of(target):
                yield [
                    *(_fight_name(chronicle, step), _round(step)),
                    *(attacker.name, side_label(attacker.side), target.name, blow.weapon),
                    # With spaces alone, a spreadsheet would read "1 12" as a date or a number.
                    "" if audience.players else " · ".join(map(str, blow.faces)),
                    blow.result,
                    step.moment.location(blow.target, blow.location) if blow.location else "",
                    rounded(blow.damage) if audience.knows_numbers_of(target) else "",
                ]
