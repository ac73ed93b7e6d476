"""This module lays the session's panels out side by side, with handles between them that the GM can drag."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.base.values import replace
from core.storage.settings import PanelShares
from gui.style.sizes import px

_HANDLE = 8
# These are each panel's least width, and then each side panel's default share of the window and widest default.
_LEAST_CARDS, _LEAST_MIDDLE, _LEAST_TURNS = 216, 500, 264
_CARDS_SHARE, _TURNS_SHARE = 0.205, 0.255
_MOST_CARDS, _MOST_TURNS = 310, 390
_MOST_OF_THE_HEIGHT_FOR_TURNS = 0.51


def _splitter(splitter: QSplitter, *panels: QWidget) -> QSplitter:
    splitter.setHandleWidth(px(_HANDLE))
    splitter.setChildrenCollapsible(False)
    for panel in panels:
        splitter.addWidget(panel)
        # A screen reader reads the panels from the bottom of the stacking order, where Qt puts each new panel.
        panel.raise_()
    return splitter


class Panels(QSplitter):
    """`Panels` is the splitter that holds the cards, the middle panel, the turns and the log.

    A panel keeps the share of the window that the GM dragged it to. Until then, its width suits the window, and the
    height of the turns panel suits the number of turns.
    """

    dragged = Signal(PanelShares)

    def __init__(self, cards: QWidget, middle: QWidget, turns: QWidget, log: QWidget, shares: PanelShares) -> None:
        super().__init__()
        self._shares, self._turns = shares, turns
        self.right = _splitter(QSplitter(Qt.Orientation.Vertical), turns, log)
        _splitter(self, cards, middle, self.right)
        for panel, least in ((cards, _LEAST_CARDS), (middle, _LEAST_MIDDLE), (self.right, _LEAST_TURNS)):
            panel.setMinimumWidth(px(least))
        self.splitterMoved.connect(self._note_widths)
        self.right.splitterMoved.connect(self._note_height)
        self.right.installEventFilter(self)

    def _note_widths(self) -> None:
        left, _middle, right = self.sizes()
        self._shares = replace(self._shares, cards=left / self.width(), right=right / self.width())
        self.dragged.emit(self._shares)

    def _note_height(self) -> None:
        self._shares = replace(self._shares, turns=self.right.sizes()[0] / self.height())
        self.dragged.emit(self._shares)

    def _share_out_width(self) -> None:
        width, shares = self.width(), self._shares
        left = shares.cards * width if shares.cards else min(_CARDS_SHARE * width, px(_MOST_CARDS))
        right = shares.right * width if shares.right else min(_TURNS_SHARE * width, px(_MOST_TURNS))
        sides = max(round(left), px(_LEAST_CARDS)), max(round(right), px(_LEAST_TURNS))
        self.setSizes([sides[0], max(width - sum(sides) - 2 * self.handleWidth(), 1), sides[1]])

    def _share_out_height(self) -> None:
        height, share = self.height(), self._shares.turns
        turns = round(
            share * height if share else min(self._turns.sizeHint().height(), _MOST_OF_THE_HEIGHT_FOR_TURNS * height)
        )
        if turns != self.right.sizes()[0]:
            self.right.setSizes([turns, max(height - turns - self.handleWidth(), 1)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_out_width()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._share_out_height()
        return False
