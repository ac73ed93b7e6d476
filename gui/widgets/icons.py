"""The tools' icons, in whichever colour their text has."""

from functools import cache

from PySide6.QtCore import QByteArray, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

import assets


@cache
def _renderer(name: str, colour: str) -> QSvgRenderer:
    svg = (assets.ROOT / "icons" / f"{name}.svg").read_text("utf-8")
    return QSvgRenderer(QByteArray(svg.replace("currentColor", colour).encode()))


def draw_icon(painter: QPainter, box: QRect, name: str, colour: str, side: int) -> None:
    """In the middle of the box."""
    square = QRectF(box.left() + (box.width() - side) // 2, box.top() + (box.height() - side) // 2, side, side)
    _renderer(name, colour).render(painter, square)
