"""This module shows the verdict, which tells what has just happened in sentences to read aloud."""

from PySide6.QtCore import QMargins, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel

from core.base.i18n import _
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone
from gui.style import theme
from gui.style.sizes import px
from gui.widgets.screen_reader import announce
from gui.widgets.text import tooltip
from gui.widgets.verdict_text import TypeSize, draw_verdict, verdict_height

_SIZES = (TypeSize(28, 17), TypeSize(25, 16), TypeSize(22, 15), TypeSize(20, 14), TypeSize(17, 13), TypeSize(15, 12))
_MARGINS = QMargins(16, 7, 14, 7)
# The verdict may take at most this height from the body diagram. The tooltip has any text that does not fit.
_MOST_HEIGHT_DEMANDED = 190


class VerdictView(QLabel):
    """A `VerdictView` paints the verdict.

    The class is a label so that a screen reader treats it as text. Each new verdict is announced at once.
    """

    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.setAccessibleName(_("Verdict"))
        self.hide()

    def present(self, verdict: Verdict | None) -> None:
        if verdict != self.verdict:
            self.verdict = verdict
            words = f"{verdict.headline}\n{verdict.text}" if verdict else ""
            self.setAccessibleDescription(words)
            self.setToolTip(tooltip(words))
            announce(self, words)
            self.setVisible(verdict is not None)
            self.updateGeometry()
            self.update()

    def minimumSizeHint(self) -> QSize:
        # The parent's width is used, because this widget's own width is out of date while it is hidden.
        holder = self.parentWidget()
        if self.verdict is None or holder is None:
            return QSize()
        width = holder.width() - px(_MARGINS.left() + _MARGINS.right())
        needed = verdict_height(self.verdict, _SIZES[-1], width) + px(_MARGINS.top() + _MARGINS.bottom())
        return QSize(0, min(needed, px(_MOST_HEIGHT_DEMANDED)))

    sizeHint = minimumSizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (verdict := self.verdict) is None:
            return
        colours = theme.colours()
        edge = colours.faint if verdict.tone in (Tone.QUIET, Tone.PLAIN) else colours.of_tone(verdict.tone)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(edge))
            painter.setBrush(theme.blend(colours.panel, edge, 0.13))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), px(9), px(9))
            draw_verdict(painter, self.rect().marginsRemoved(_MARGINS * (px(100) / 100)), verdict, _SIZES)
