"""This module makes what the summary's window shows: the evening's summary, the campaign's page and the cards."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from core.base.i18n import _
from core.report.build import Summary
from core.storage.saved_evening import SavedEvening
from gui.summary.kinds import Kind, tab_labels

if TYPE_CHECKING:
    from core.campaign.page import CampaignPage
    from core.report.cards import Cards


class Request(NamedTuple):
    """A `Request` holds all that a document is made from. It does not change, so another thread can make it."""

    kind: Kind
    tonight: Callable[[], SavedEvening]
    language: str
    players: bool
    with_log: bool
    reveal: bool

    def document(self) -> "Summary | CampaignPage | Cards":
        """Build the summary, the campaign's page or the cards, whichever is requested.

        The last two are imported only when they are wanted, so that opening the summary's window stays quick.
        """
        tonight = self.tonight()
        match self.kind:
            case Kind.EVENING:
                return Summary(tonight.history, players=self.players, with_log=self.with_log, reveal=self.reveal)
            case Kind.CAMPAIGN:
                from core.campaign.page import CampaignPage

                return CampaignPage(tonight, self.language, players=self.players, reveal=self.reveal)
            case Kind.CARDS:
                from core.report.cards import Cards

                return Cards(tonight.history, players=self.players)

    def file_title(self, session_title: str) -> str:
        """Return the name to suggest for the document's file, given the session's title as the reader knows it."""
        title = session_title if self.kind is Kind.EVENING else f"{session_title} – {tab_labels()[self.kind]}"
        return _("{title} (players)").format(title=title) if self.players else title
