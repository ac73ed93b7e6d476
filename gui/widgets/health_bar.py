"""This module paints the bar that shows a combatant's health, on the GM's cards and on the players'."""

from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from gui.style import theme


def _paint_breaks(painter: QPainter, bar: QRectF) -> None:
    """Cut a bar into pieces with slanting gaps, so that a fracture shows without the help of colour."""
    gap = max(bar.height() * 0.8, 4)
    painter.setClipRect(bar.adjusted(0, -1, 0, 1), Qt.ClipOperation.IntersectClip)
    painter.setBrush(QColor(theme.colours().card))
    for piece in range(1, int(bar.width() / (3 * gap)) + 1):
        x, top, bottom = bar.left() + 3 * gap * piece, bar.top() - 1, bar.bottom() + 1
        corners = ((x, top), (x + gap, top), (x, bottom), (x - gap, bottom))
        painter.drawPolygon(QPolygonF([QPointF(*each) for each in corners]))


def paint_health_bar(painter: QPainter, bar: QRectF, colour: str, left: Fraction, limbs: Fraction | None) -> None:
    """Paint a bar that is filled to the share `left`. `limbs` is the severity of the worst wound to a limb, up to 1.

    A wound to a limb drops nobody, so it is a stripe along the bar and does not shorten the bar. A fractured limb also
    breaks the bar into pieces.
    """
    colours, radius = theme.colours(), bar.height() / 2
    painter.save()
    painter.setPen(Qt.PenStyle.NoPen)
    for fill, share in ((colours.window, 1), (colour, float(left))):
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(QRectF(bar.x(), bar.y(), bar.width() * share, bar.height()), radius, radius)
    if limbs:
        painter.fillRect(bar.adjusted(bar.width() * float(1 - limbs), radius, 0, 0), QColor(colours.accent))
    if limbs == 1:
        _paint_breaks(painter, bar)
    painter.restore()
