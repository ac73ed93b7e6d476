"""This module builds the campaign's page, which is previewed, printed and exported like a summary."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter

from core.base.i18n import _, ngettext
from core.base.numbers import Number, rounded
from core.base.spreadsheet import Cell
from core.campaign.careers import Career, ToldEvening, careers_in, numbered, told_evenings, unrevealed
from core.campaign.recording import account_of
from core.campaign.wording import (
    absent_names,
    changes_text,
    damaged_records_text,
    outcome_text,
    title_and_date,
)
from core.games.api.game import Game
from core.model.evenings import CharacterRecord, HardestBlow
from core.model.totals import NamedTotals
from core.report.dates import date_text
from core.report.luck import luck_section
from core.report.model import Block, Chart, Heading, Paragraph, Report, Series, Table
from core.report.subtitles import subtitle
from core.report.totals import totals_table
from core.storage.saved_evening import SavedEvening


def _totals_section(game: Game, careers: Sequence[Career], *, players: bool) -> Iterator[Block]:
    if named := [NamedTotals(each.name, each.totals) for each in careers]:
        yield from luck_section(game, named, for_players=players)
        yield Heading(_("How each character has fared"))
        yield totals_table(game, named)


def _best_evening(career: Career, measure: Callable[[CharacterRecord], Number]) -> tuple[int, CharacterRecord]:
    return max(career.evenings.items(), key=lambda each: measure(each[1]))


def _hardest_blow(game: Game, career: Career, blow_in: Callable[[CharacterRecord], HardestBlow | None]) -> str:
    number, record = _best_evening(career, lambda each: blow.damage if (blow := blow_in(each)) else 0)
    if not (blow := blow_in(record)):
        return ""
    text = _("{damage} ({name}, evening {number})")
    return text.format(damage=game.labels.damage_text(blow.damage), name=blow.other, number=number)


def _most_felled(career: Career) -> str:
    number, record = _best_evening(career, attrgetter("totals.counts.felled"))
    felled = record.totals.counts.felled
    return _("{count} (evening {number})").format(count=felled, number=number) if felled else ""


def _records_section(game: Game, careers: Sequence[Career]) -> Iterator[Block]:
    columns = {
        _("The hardest blow dealt"): [_hardest_blow(game, each, attrgetter("hardest_dealt")) for each in careers],
        _("The hardest blow taken"): [_hardest_blow(game, each, attrgetter("hardest_taken")) for each in careers],
        _("Most felled in an evening"): list(map(_most_felled, careers)),
    }
    if filled := {label: cells for label, cells in columns.items() if any(cells)}:
        rows = zip(careers, *filled.values(), strict=True)
        yield Heading(_("Records"))
        yield Table([_("Name"), *filled], [[each.name, *(cell or "–" for cell in cells)] for each, *cells in rows])


def _chart_section(careers: Sequence[Career], evenings: Mapping[int, ToldEvening]) -> Iterator[Block]:
    """Yield the chart by evening: of the damage dealt if the reader knows that for every fight, or else of the hits."""
    fought = {number: each.account for number, each in evenings.items() if each.account.fights}
    by_damage = all(any(each.totals.figures for each in account.characters) for account in fought.values())

    def levels(career: Career) -> dict[int, Number]:
        present = {at: each.totals for at, each in career.evenings.items() if at in fought and not each.was_absent}
        if by_damage:
            return {at: each.figures.dealt if each.figures else 0 for at, each in present.items()}
        return {at: each.counts.hits for at, each in present.items()}

    series = [Series(each.name, points) for each in careers if (points := levels(each))]
    if series and len(fought) > 1:
        yield Heading(_("Evening by evening"))
        yield Chart(_("Damage dealt") if by_damage else _("Hits"), series, by_evening=True)


def _evenings_section(evenings: Mapping[int, ToldEvening]) -> Iterator[Block]:
    def fights(evening: ToldEvening) -> str:
        lines = (
            _("{fight}. {outcome}").format(fight=each.name, outcome=outcome_text(each))
            for each in evening.account.fights
        )
        return "\n".join(lines) or "–"

    rows = [
        [str(at), "\n".join(title_and_date(each)), fights(each), absent_names(each) or "–"]
        for at, each in evenings.items()
    ]
    yield Heading(_("The evenings"))
    yield Table([_("Evening"), _("Session"), _("Fights"), _("Absent")], rows, [0])


def _changes_section(game: Game, careers: Sequence[Career], language: str) -> Iterator[Block]:
    if rows := [
        [each.name, str(number), changes_text(game, record, language)]
        for each in careers
        for number, record in each.evenings.items()
        if record.changes
    ]:
        yield Heading(_("What changed on the sheets"))
        yield Table([_("Name"), _("Evening"), _("Changes")], rows, [1])


def _kept_notes_section(evenings: Mapping[int, ToldEvening]) -> Iterator[Block]:
    """Yield the notes that were marked to keep, with the number of each one's evening, the latest first."""
    if rows := [
        [str(number), note] for number, each in reversed(list(evenings.items())) for note in each.account.kept_notes
    ]:
        yield Heading(_("Notes to keep"))
        yield Table([_("Evening"), _("Note")], rows, [0])


def _rows_by_evening(careers: Sequence[Career], evenings: Mapping[int, ToldEvening]) -> Iterator[list[Cell]]:
    """Yield the rows of the campaign's CSV export: a header, and then a row for each character on each evening."""
    yield [
        *(_("Evening"), _("Date"), _("Session"), _("Name"), _("Absent"), _("Strikes"), _("Hits"), _("Criticals")),
        *(_("Fumbles"), _("Felled"), _("Times down"), _("Damage taken"), _("Healing given"), _("Healing received")),
        *(_("Damage dealt"), _("Luck")),
    ]
    for number, evening in evenings.items():
        for career in (each for each in careers if number in each.evenings):
            record = career.evenings[number]
            counts, figures = record.totals.counts, record.totals.figures
            yield [
                *(number, evening.date.isoformat(), evening.account.title, career.name, int(record.was_absent)),
                *(counts.strikes, counts.hits, counts.criticals, counts.fumbles, counts.felled, counts.falls),
                *map(rounded, (counts.taken, counts.healing_given, counts.healing_received)),
                *(map(rounded, (figures.dealt, figures.luck)) if figures else ("", "")),
            ]


class CampaignPage:
    """A `CampaignPage` holds the sections on a campaign, up to and including tonight, for the GM or the players."""

    def __init__(self, tonight: SavedEvening, language: str, *, players: bool, reveal: bool = False) -> None:
        """With `reveal`, the players' version has the damage dealt and the luck of the fights that are over."""
        state, campaign = tonight.history.state, tonight.campaign
        account = account_of(tonight.history, players=players)
        latest = ToldEvening(campaign.evening_id, campaign.follows, state.date, account, not account.is_blank)
        told = [*told_evenings(state, campaign.earlier, players=players), latest]
        told = list(map(unrevealed, told)) if players and not reveal else told
        self.evenings, self.careers = evenings, careers = numbered(told), careers_in(told)
        count = ngettext("{count} evening", "{count} evenings", len(evenings)).format(count=len(evenings))
        dates = " – ".join(dict.fromkeys(date_text(evenings[at].date) for at in (1, len(evenings)) if evenings))
        self.title = _("The campaign")
        self.subtitle = subtitle(self.title, state.game.labels.title(), count, dates, players=players)
        self.sections: list[Iterator[Block]] = [
            _totals_section(state.game, careers, players=players),
            _records_section(state.game, careers),
            _chart_section(careers, evenings),
            _evenings_section(evenings),
            _changes_section(state.game, careers, language),
            _kept_notes_section(evenings),
        ]
        if not evenings:
            self.sections = [iter([Paragraph(_("No fight has been played yet."))])]
        if campaign.unreadable:
            self.sections.insert(0, iter([Paragraph(damaged_records_text(campaign))]))

    def report(self, language: str) -> Report:
        """Return the whole page as a `Report`. Call this only once, because reading the sections uses them up."""
        blocks = [block for section in self.sections for block in section]
        return Report(self.title, self.subtitle, language, blocks, list(_rows_by_evening(self.careers, self.evenings)))
