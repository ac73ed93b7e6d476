"""Putting a session's summary together."""

from core.i18n import _
from core.report import appendices, party
from core.report.audience import Audience
from core.report.chronicle import Chronicle
from core.report.fights import fight_section
from core.report.model import Block, Heading, Paragraph, Report
from core.session.history import History


def build_report(history: History, language: str, *, players: bool = False, with_log: bool = False) -> Report:
    """Worded in the language that is active, which `language` names for the page's own markup."""
    chronicle = Chronicle(history)
    state, audience = history.state, Audience(chronicle, players=players)
    blocks: list[Block] = [*party.party_section(state, audience)]
    for fight_id, played in chronicle.fights.items():
        blocks += fight_section(state, fight_id, played, audience)
    if not chronicle.fights:
        blocks += (Heading(_("Fights")), Paragraph(_("No fight has been played yet.")))
    blocks += party.characters_section(chronicle, audience)
    blocks += appendices.notes_section(chronicle, audience)
    if not players:
        blocks += appendices.gm_section(chronicle)
    if with_log:
        blocks += appendices.log_section(chronicle, audience)
    version = _("Players’ version") if players else _("GM’s version")
    subtitle = " · ".join([state.game.labels.title(), state.date.isoformat(), version])
    return Report(state.title, subtitle, language, blocks, list(appendices.strike_rows(chronicle, audience)))
