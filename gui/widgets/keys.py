"""This module names keyboard shortcuts, and draws them as keycaps."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeySequence, QPainter

from core.base.i18n import pgettext
from gui.style.sizes import font, px
from gui.widgets.text import CENTRE, draw_text, text_width

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CAP_TEXT = 11
_CAP_HEIGHT = 18


def key_name(key: str) -> str:
    """Return a shortcut's name as it is printed on the keyboard, such as “Enter” for Qt's "Return"."""
    caps = {"Return": pgettext("the key", "Enter"), "Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
    caps["Shift+Return"] = f"⇧ {caps['Return']}"
    return caps.get(key) or QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def keycap_width(name: str) -> int:
    return max(text_width(name, font(_CAP_TEXT)) + px(10), px(_CAP_HEIGHT))


def draw_keycap(painter: QPainter, line: QRect, name: str, colour: str) -> None:
    """Draw a key's name in a rounded outline, at the left end of the rectangle `line`."""
    cap = QRect(line.left(), line.top() + (line.height() - px(_CAP_HEIGHT)) // 2, keycap_width(name), px(_CAP_HEIGHT))
    painter.setPen(QColor(colour))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(cap).adjusted(0.5, 0.5, -0.5, -0.5), px(4), px(4))
    draw_text(painter, cap, name, colour, font(_CAP_TEXT), CENTRE)
