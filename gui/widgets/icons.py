"""This module draws the SVG icons in any colour, so that an icon can match the text beside it."""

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
    """Draw the named icon in the middle of a box, as a square that is `side` pixels wide."""
    square = QRectF(box.left() + (box.width() - side) // 2, box.top() + (box.height() - side) // 2, side, side)
    _renderer(name, colour).render(painter, square)
