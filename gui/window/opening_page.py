"""This module holds the page that shows a session's cards and turns while the rest of the window is being loaded."""

from collections.abc import Sequence

from PySide6.QtCore import QEventLoop, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from core.storage.settings import PanelShares
from gui.combatants.cards import CardList
from gui.combatants.rows import Card, MobCard, Row
from gui.controller import Controller
from gui.style.sizes import px
from gui.turns.panel import TurnPanel
from gui.widgets.boxes import Box, column, row
from gui.window.panels import Panels
from gui.window.top_bar import TopBar

# This is the height of the row of buttons that the finished page has under the cards.
_BUTTONS_HEIGHT = 26
# A window that starts minimised, or on another desktop, is not painted.
_LONGEST_WAIT_MILLISECONDS = 500


def _without_faces(listed: Row) -> Row:
    if isinstance(listed, MobCard):
        return listed._replace(members=[_without_face(each) for each in listed.members])
    return _without_face(listed) if isinstance(listed, Card) else listed


def _without_face(card: Card) -> Card:
    return card._replace(appearance=card.appearance._replace(figure=None, portrait=None))


class _CardsWithInitials(CardList):
    """These cards have initials for avatars, because the faces take longer to draw than all the rest of the page."""

    def present(self, rows: Sequence[Row]) -> None:
        super().present([_without_faces(each) for each in rows])


class OpeningPage(Box):
    """An `OpeningPage` has the cards and the turns where the `TablePage` will have them, and empty panels between."""

    painted = Signal()

    def __init__(self, controller: Controller, shares: PanelShares) -> None:
        super().__init__("page")
        self.cards, self.turns, buttons = _CardsWithInitials(controller), TurnPanel(controller), QWidget()
        buttons.setFixedHeight(px(_BUTTONS_HEIGHT))
        left = Box("panel", column(self.cards, buttons, margin=8, grows=self.cards))
        panels = row(Panels(left, Box("panel"), self.turns, Box("panel"), shares), margin=8)
        self.setLayout(column(TopBar(controller, [], []), panels, spacing=0, grows=panels))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.emit()

    def wait_until_painted(self) -> None:
        """Let the page be painted. Qt holds back any keys and clicks meanwhile, and delivers them afterwards."""
        loop = QEventLoop()
        self.painted.connect(loop.quit)
        QTimer.singleShot(_LONGEST_WAIT_MILLISECONDS, loop, loop.quit)
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
