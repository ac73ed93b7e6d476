"""This module places and paints badges, which show on the body diagram the damage that a location has just taken."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QPainter, QPen

from gui.style import theme
from gui.widgets.text import CENTRE, draw_text

# A badge may sit at these offsets from the centre of its location, in widths and heights of the badge. The first offset
# is preferred because it hides little of the location.
_OFFSETS = ((0, 0.9), (-0.4, 0.9), (0.4, 0.9), (0, 0), (-0.7, 0), (0.7, 0), (0, -0.9), (0, 2), (-0.7, 2), (0.7, 2))


def _covered(box: QRectF, others: Iterable[QRectF]) -> float:
    return sum((box & each).width() * (box & each).height() for each in others)


def badge_boxes(
    badges: Mapping[str, str], centres: Mapping[str, QPointF], font: QFont, room: QRectF, spared: Sequence[QRectF] = ()
) -> dict[str, QRectF]:
    """Return a box within `room` for each body location's damage badge, near the centre of that location.

    Each box covers as little as possible of the other badges and of the `spared` rectangles.
    """
    boxes: dict[str, QRectF] = {}
    pixels = QFontInfo(font).pixelSize()
    for location in (each for each in badges if badges[each] and each in centres):
        width, height = QFontMetricsF(font).horizontalAdvance(badges[location]) + pixels * 0.8, pixels * 1.45
        candidates = []
        for across, down in _OFFSETS:
            left, top = centres[location].x() + (across - 0.5) * width, centres[location].y() + (down - 0.5) * height
            left, top = min(left, room.right() - width - 1), min(top, room.bottom() - height - 1)
            candidates.append(QRectF(max(left, room.left() + 1), max(top, room.top() + 1), width, height))
        boxes[location] = min(candidates, key=lambda box: _covered(box, [*spared, *boxes.values()]))
    return boxes


def paint_badge(painter: QPainter, box: QRectF, text: str, font: QFont, scale: float = 1) -> None:
    colours = theme.colours()
    painter.save()
    painter.translate(box.center())
    painter.scale(scale, scale)
    around = box.translated(-box.center())
    painter.setPen(QPen(QColor(colours.panel), 2))
    painter.setBrush(QColor(colours.harm))
    painter.drawRoundedRect(around, box.height() / 4, box.height() / 4)
    draw_text(painter, around.toRect(), text, colours.panel, font, CENTRE)
    painter.restore()
