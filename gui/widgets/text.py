"""Showing text, which may be a user's, without Qt reading markup or shortcuts into it."""

import html
import re

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from core.i18n import pgettext
from gui import theme

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter


_NUMBERED = re.compile(r"[^·,]* \d+")


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def key_name(key: str) -> str:
    """As the key is labelled on a keyboard."""
    caps = {"Return": pgettext("the key", "Enter"), "Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
    return caps.get(key) or QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def fold_mark(*, opened: bool) -> str:
    return "▾" if opened else "▸"


def text_width(text: str, font: QFont) -> int:
    """Takes the font that the text is drawn in, since a widget's own may be another: Windows gives lists a smaller."""
    return QFontMetrics(font).horizontalAdvance(text)


def draw_text(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draws one line, cut short if it must be, and gives its width."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    metrics = painter.fontMetrics()
    if (width := metrics.horizontalAdvance(text)) > box.width():
        # Copies differ only in the number at their end.
        cut = Qt.TextElideMode.ElideMiddle if _NUMBERED.fullmatch(text) else Qt.TextElideMode.ElideRight
        text = metrics.elidedText(text, cut, box.width())
        width = metrics.horizontalAdvance(text)
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, text)
    return width


class Label(QLabel):
    """Wraps, or else is cut short where there is no room for it."""

    def __init__(
        self,
        text: str = "",
        ink: theme.Ink = "text",
        pixels: int = theme.TEXT_PIXELS,
        *,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setFont(theme.font(pixels, bold=bold))
        self._ink = ink
        self.setText(text)

    def say(self, text: str, ink: theme.Ink | None = None) -> None:
        self.setText(text)
        if ink and ink != self._ink:
            self._ink = ink
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, self.sizeHint().width()), super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0 if self.wordWrap() else 2, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        flags, colour = self.alignment() | Qt.TextFlag.TextWordWrap, theme.colours().of_ink(self._ink)
        with QPainter(self) as painter:
            if self.wordWrap():
                painter.setPen(QColor(colour))
                painter.drawText(self.rect(), flags, self.text())
            else:
                align = self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask
                draw_text(painter, self.rect(), self.text(), colour, self.font(), align)
