"""This module copies from the log to the clipboard: either a post for a forum or a chat, or a breakdown."""

from collections.abc import Iterable

from PySide6.QtGui import QGuiApplication

from core.base.direction import in_reading_order
from core.base.errors import InputError
from core.base.i18n import _
from core.narration.log import as_text
from core.narration.post import Extent, post
from core.narration.told_history import ToldHistory
from gui.controller import Controller
from gui.log.entries import LogLine


def post_labels() -> dict[tuple[Extent, bool], str]:
    """Return the menu's labels for copying the log as a post, such as "Its round, for the players".

    Each key says how much is copied (an entry, a round or the fight) and whether the post is for the players.
    """
    return {
        (Extent.ENTRY, True): _("This entry, for the players"),
        (Extent.ROUND, True): _("Its round, for the players"),
        (Extent.FIGHT, True): _("The whole fight, for the players"),
        (Extent.ENTRY, False): _("This entry, in full"),
        (Extent.ROUND, False): _("Its round, in full"),
        (Extent.FIGHT, False): _("The whole fight, in full"),
    }


def copy_post(controller: Controller, line: LogLine, extent: Extent, *, players: bool, arithmetic: bool) -> None:
    from core.narration.players_history import PlayersHistory

    if line.is_struck:
        raise InputError(_("Nothing was copied: this entry is struck out."))
    told = (PlayersHistory if players else ToldHistory)(controller.history)
    if not (text := post(told, line.source.index, line.position, extent, arithmetic=arithmetic)):
        raise InputError(
            _("Nothing was copied: there is nothing in this for the players.")
            if players
            else _("Nothing was copied: a post leaves out corrections and edits.")
        )
    QGuiApplication.clipboard().setText(in_reading_order(text))
    controller.tell(_("Copied as a post. {what}.").format(what=post_labels()[extent, players]), "good")


def copy_call(controller: Controller) -> None:
    """Copy the declared attack and who must roll what, as a post for the players."""
    from core.draft.players_call import players_call
    from core.narration.players_history import PlayersHistory

    if (call := players_call(controller.view, PlayersHistory(controller.history))) is None:
        raise InputError(_("Nothing was copied: there is nothing in this for the players."))
    QGuiApplication.clipboard().setText(in_reading_order(call.as_post))
    controller.tell(_("Copied as a post. Paste the reply here with Ctrl+V, even after a restart."), "good")


def copy_breakdown(controller: Controller, lines: Iterable[LogLine]) -> None:
    QGuiApplication.clipboard().setText(in_reading_order(as_text(each.entry for each in lines)))
    controller.tell(_("The breakdown is copied, with all its numbers."), "good")
