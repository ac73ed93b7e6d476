"""The damage that shows on a place that was struck."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from gui import theme
from gui.widgets.text import CENTRE, draw_text


def badge_boxes(badges: Mapping[str, str], anchors: Mapping[str, QPointF], font: QFont) -> dict[str, QRectF]:
    """Each just under its anchor, so that it hides little of the place, and below any that it would cover."""
    boxes: dict[str, QRectF] = {}
    pixels = font.pixelSize()
    for location in sorted(
        (each for each in badges if badges[each] and each in anchors), key=lambda each: anchors[each].y()
    ):
        size = QSizeF(QFontMetricsF(font).horizontalAdvance(badges[location]) + pixels * 0.8, pixels * 1.45)
        box = QRectF(anchors[location] + QPointF(-size.width() / 2, pixels * 0.6), size)
        for other in boxes.values():
            if box.intersects(other):
                box.moveTop(other.bottom() + 2)
        boxes[location] = box
    return boxes


def paint_badge(painter: QPainter, box: QRectF, text: str, pixels: int, scale: float = 1) -> None:
    colours = theme.colours()
    painter.save()
    painter.translate(box.center())
    painter.scale(scale, scale)
    around = box.translated(-box.center())
    painter.setPen(QPen(QColor(colours.panel), 2))
    painter.setBrush(QColor(colours.harm))
    painter.drawRoundedRect(around, 7, 7)
    draw_text(painter, around.toRect(), text, colours.panel, theme.font(pixels, bold=True), CENTRE)
    painter.restore()
