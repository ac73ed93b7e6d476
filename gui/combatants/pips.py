"""This module paints a pip: the small square for one member on a mob's card. No two states differ only in colour."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from core.model.scene import Fate
from core.session.names import number_of
from gui.combatants.rows import Card
from gui.style import theme
from gui.style.sizes import font, px
from gui.widgets.text import CENTRE, draw_fitted

_Line = Sequence[tuple[float, float]]
# These lines, in fractions of the pip, draw a cross, an arrow, a flag and an hourglass.
_SIGNS: dict[Fate, Sequence[_Line]] = {
    Fate.DOWN: (((0.22, 0.26), (0.78, 0.74)), ((0.78, 0.26), (0.22, 0.74))),
    Fate.FLED: (((0.1, 0.5), (0.88, 0.5)), ((0.55, 0.22), (0.88, 0.5), (0.55, 0.78))),
    Fate.SURRENDERED: (((0.22, 0.88), (0.22, 0.16), (0.85, 0.16), (0.85, 0.52), (0.22, 0.52)),),
    Fate.WAITING: (((0.25, 0.18), (0.75, 0.18), (0.25, 0.82), (0.75, 0.82), (0.25, 0.18)),),
}
# The gauge of a member who is hurt takes this share of the pip's height.
_GAUGE = 0.24


def _paint_sign(painter: QPainter, pip: QRectF, fate: Fate) -> None:
    ink, is_flag = QColor(theme.colours().quiet), fate is Fate.SURRENDERED
    painter.setPen(QPen(ink, px(2), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(ink)
    for line in _SIGNS[fate]:
        points = QPolygonF([pip.topLeft() + QPointF(x * pip.width(), y * pip.height()) for x, y in line])
        (painter.drawPolygon if is_flag else painter.drawPolyline)(points)


def _paint_fighter(painter: QPainter, pip: QRectF, card: Card) -> None:
    colours, hurt = theme.colours(), card.health.hurt
    side = QColor(colours.quiet if card.combatant.hidden else colours.of_side(card.combatant.side))
    painter.setPen(QPen(side, 1) if hurt else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.window) if hurt else side)
    painter.drawRoundedRect(pip, 3, 3)
    gauge = pip.adjusted(0, pip.height() * (1 - _GAUGE * hurt), -pip.width() * float(1 - card.health.left), 0)
    painter.fillRect(gauge, side)
    mark = str(number_of(card.combatant.name) or card.combatant.name[0])[-2:]
    box = pip.adjusted(0, 0, 0, -gauge.height()).toRect()
    draw_fitted(painter, box, mark, colours.text if hurt else colours.window, font(10, bold=not hurt), CENTRE)
    if card.combatant.statuses:
        painter.setPen(QPen(QColor(colours.card), 1))
        painter.setBrush(QColor(colours.good))
        painter.drawEllipse(pip.topRight() + QPointF(-1.5, 1.5), px(3), px(3))


def paint_pip(painter: QPainter, box: QRect, card: Card) -> None:
    """Paint one member's pip, which is solid if they are unhurt, and hollow with a gauge of health if they are hurt.

    A dot marks a status. A member who is down has a cross, one who fled an arrow, one who surrendered a flag, and
    one who waits to come in an hourglass.
    """
    pip = QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5)
    if card.fighting:
        _paint_fighter(painter, pip, card)
    else:
        _paint_sign(painter, pip, card.fate)
    if card.picked or card.strikes:
        painter.setPen(QPen(QColor(theme.colours().text), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(pip.adjusted(-0.5, -0.5, 0.5, 0.5), 3, 3)
