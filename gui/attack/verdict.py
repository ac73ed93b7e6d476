"""This module shows the verdict, which tells what has just happened in sentences to read aloud."""

from PySide6.QtCore import QMargins, QRect, QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from core.base.i18n import _
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone
from gui.style import theme
from gui.style.sizes import px
from gui.widgets.screen_reader import announce
from gui.widgets.text import tooltip
from gui.widgets.verdict_text import TypeSize, draw_verdict, verdict_height

_SIZES = (TypeSize(28, 17), TypeSize(25, 16), TypeSize(22, 15), TypeSize(20, 14), TypeSize(17, 13), TypeSize(15, 13))
_MARGINS = QMargins(12, 3, 10, 3)


class VerdictView(QLabel):
    """A `VerdictView` paints the verdict.

    The class is a label so that a screen reader treats it as text. Each new verdict is announced at once.
    A verdict that is too long for its band, even in small type, rises over the foot of the body or the map, so that all
    of it can be read aloud. A click lowers it, and another raises it again.
    """

    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self._band, self._ceiling, self._lowered = QRect(), 0, False
        self.setAccessibleName(_("Verdict"))
        self.hide()

    def present(self, verdict: Verdict | None) -> None:
        if verdict != self.verdict:
            self.verdict, self._lowered = verdict, False
            words = "\n".join([verdict.headline, verdict.text, *verdict.footnotes]) if verdict else ""
            self.setAccessibleDescription(words)
            self.setToolTip(tooltip(words))
            announce(self, words)
            self._fit()
            self.setVisible(verdict is not None)
            self.update()

    def place(self, band: QRect, ceiling: int) -> None:
        """Set the verdict's usual box on its parent, and the highest point to which a long verdict may rise."""
        self._band, self._ceiling = band, ceiling
        self._fit()

    def _fit(self) -> None:
        box, margins = QRect(self._band), _MARGINS * (px(100) / 100)
        if self.verdict and not self._lowered:
            needed = verdict_height(self.verdict, _SIZES[-1], box.marginsRemoved(margins).width())
            box.setTop(max(min(box.top(), box.bottom() + 1 - needed - 2 * margins.top()), self._ceiling))
        self.setGeometry(box)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lowered = not self._lowered
        self._fit()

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
