"""Putting a session's summary together."""

from core.i18n import _
from core.report import appendices, party
from core.report.chronicle import Chronicle
from core.report.dates import date_text
from core.report.fights import fight_section
from core.report.highlights import records_section
from core.report.model import Block, Report
from core.session.audience import Audience
from core.session.history import History


def build_report(history: History, language: str, *, players: bool = False, with_log: bool = False) -> Report:
    """Worded in the language that is active, which `language` names for the page's own markup."""
    state, chronicle = history.state, Chronicle(Audience(history, players=players))
    characters = party.characters_who_fought(chronicle)
    blocks: list[Block] = [*party.first_page(chronicle)]
    for played in chronicle.fights.values():
        blocks += fight_section(played)
    blocks += records_section(chronicle, characters)
    blocks += appendices.notes_section(chronicle)
    blocks += party.figures_section(chronicle, characters)
    if not players:
        blocks += appendices.gm_section(chronicle)
    if with_log:
        blocks += appendices.log_section(chronicle)
    version = _("Players’ version") if players else _("GM’s version")
    facts = (state.game.labels.title(), date_text(state.date), version)
    # A session is often named for its date.
    subtitle = " · ".join(each for each in facts if each != state.title)
    return Report(state.title, subtitle, language, blocks, list(appendices.strike_rows(chronicle)))
