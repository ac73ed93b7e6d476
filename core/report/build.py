"""This module puts a session's summary together from its sections."""

from collections.abc import Iterator

from core.narration.players_history import PlayersHistory
from core.narration.told_history import ToldHistory
from core.report import appendices, party, totals
from core.report.chronicle import Chronicle
from core.report.dates import date_text
from core.report.fights import fight_section
from core.report.gm_section import gm_section
from core.report.highlights import records_section
from core.report.model import Block, Report
from core.report.subtitles import subtitle
from core.session.commands.fights import finished_fights
from core.session.history import History


class Summary:
    """A `Summary` holds the sections of a session's summary, for the GM or for the players.

    Each section is worded only when it is read, so that the first can be shown before the last is made.
    """

    def __init__(self, history: History, *, players: bool, with_log: bool, reveal: bool = False) -> None:
        """With `reveal`, the players' version has the damage dealt and the luck of the fights that are over."""
        revealed = finished_fights(history.state) if reveal else set()
        told = PlayersHistory(history, revealed=revealed) if players else ToldHistory(history)
        self._chronicle = chronicle = Chronicle(told)
        state = chronicle.state
        self.title = state.title
        self.subtitle = subtitle(state.title, state.game.labels.title(), date_text(state.date), players=players)
        characters = totals.characters_who_fought(chronicle)
        self.sections: list[Iterator[Block]] = [
            party.first_page(chronicle),
            *map(fight_section, chronicle.fights.values()),
            records_section(chronicle, characters),
            appendices.notes_section(chronicle),
            totals.character_totals_section(chronicle, characters),
            *([] if players else [gm_section(chronicle, history)]),
            *(appendices.log_sections(chronicle) if with_log else []),
        ]

    def report(self, language: str) -> Report:
        """Return the whole summary as a `Report`. Call this only once, because reading the sections uses them up."""
        blocks = [block for section in self.sections for block in section]
        return Report(self.title, self.subtitle, language, blocks, list(appendices.strike_rows(self._chronicle)))


def build_report(
    history: History, language: str, *, players: bool = False, with_log: bool = False, reveal: bool = False
) -> Report:
    """Return a session's summary, worded in the active language.

    `language` does not choose the language. It only names the active language for the HTML page's markup.
    """
    return Summary(history, players=players, with_log=with_log, reveal=reveal).report(language)
