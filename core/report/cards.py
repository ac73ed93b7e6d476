"""This module puts together the cards to print: one for each character and, for the GM, each prepared fight's page."""

from collections.abc import Iterator

from core.base.i18n import _
from core.model.fight import Stage
from core.narration.players_history import PlayersHistory
from core.report.character_card import character_card
from core.report.dates import date_text
from core.report.model import Block, Paragraph, Report
from core.report.prepared_fight import prepared_fight_section
from core.report.subtitles import subtitle
from core.session.history import History
from core.session.state import SessionState


def _party_section(state: SessionState) -> Iterator[Block]:
    if not state.party:
        yield Paragraph(_("The party has nobody in it."))
    for member in state.party:
        yield character_card(state, member)


class Cards:
    """`Cards` holds the sections of a session's cards, for the GM or for the players. Each is worded as it is read."""

    def __init__(self, history: History, *, players: bool) -> None:
        state = PlayersHistory(history).state if players else history.state
        self.title, self.subtitle = state.title, subtitle(state.title, date_text(state.date), players=players)
        prepared = [] if players else [at for at, fight in state.fights.items() if fight.stage is Stage.PREPARED]
        self.sections: list[Iterator[Block]] = [
            _party_section(state),
            *(prepared_fight_section(state, fight_id) for fight_id in prepared),
        ]

    def report(self, language: str) -> Report:
        """Return all the cards as a `Report`. Call this only once, because reading the sections uses them up."""
        return Report(self.title, self.subtitle, language, [block for each in self.sections for block in each], [])
