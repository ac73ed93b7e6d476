"""This module builds the summary's sections on notes, prisoners and the full log, and the rows of its CSV export."""

from collections.abc import Iterator

from core.base.i18n import _, listed, pgettext
from core.base.numbers import rounded
from core.base.spreadsheet import Cell
from core.model import events
from core.model.scene import Fate
from core.model.sheets import side_label
from core.narration.post import passages
from core.narration.timeline import LoggedEntry, LoggedEvent
from core.report.bookkeeping import worth_telling
from core.report.chronicle import Chronicle
from core.report.model import Block, Heading, Log, Paragraph, Table
from core.wording.phrases import names_by_mob


def fight_and_round(chronicle: Chronicle, logged: LoggedEvent) -> list[str]:
    return [chronicle.fight_name(logged), str(logged.round or "")]


def notes_section(chronicle: Chronicle) -> Iterator[Block]:
    notes = [
        [*fight_and_round(chronicle, each), each.moment.names(each.event.who), each.event.text]
        for each in chronicle.events
        if isinstance(each.event, events.Noted)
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


def _gms_log(entries: list[LoggedEntry]) -> Log:
    return Log([worded for entry in entries for each in entry.events if (worded := worth_telling(each))])


def _players_log(entries: list[LoggedEntry]) -> Table:
    rows = [[str(each.round or ""), each.text, each.dice] for each in passages(entries)]
    return Table([_("Round"), _("What happened"), _("Dice")], rows, [0])


def _log_section(chronicle: Chronicle, name: str, entries: list[LoggedEntry]) -> Iterator[Block]:
    yield Heading(_("Log: {fight}").format(fight=name))
    yield _players_log(entries) if chronicle.told.for_players else _gms_log(entries)


def log_sections(chronicle: Chronicle) -> list[Iterator[Block]]:
    by_fight: dict[int, list[LoggedEntry]] = {}
    for logged in chronicle.entries:
        by_fight.setdefault(logged.fight_id, []).append(logged)
    return [_log_section(chronicle, played.name, by_fight[fight_id]) for fight_id, played in chronicle.fights.items()]


def strike_rows(chronicle: Chronicle) -> Iterator[list[Cell]]:
    """Yield the rows of the summary's CSV export: a header, and then a row for each strike by an attacker in view."""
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
                "" if chronicle.told.for_players else " · ".join(map(str, blow.faces)),
                blow.result,
                moment.location(blow.target, blow.location) if blow.location and moment.sees(blow.target) else "",
                rounded(blow.damage) if moment.shows_numbers_of(blow.target) else "",
            ]
