"""This module draws the token that stands for one combatant on the map."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsEllipseItem, QStyleOptionGraphicsItem, QWidget

from core.grid.footprints import Footprint
from core.narration.map_picture import Token
from core.session.names import number_of
from gui.portraits.avatar import draw_avatar
from gui.style import sizes, theme
from gui.widgets.text import CENTRE, draw_fitted, text_width

# This is the side of a square in scene units, which a view then scales.
SQUARE = 40
# Qt measures arcs in sixteenths of a degree.
_FULL_CIRCLE = 360 * 16
_LABEL_PIXELS = 13


def box_of(footprint: Footprint) -> QRectF:
    return QRectF(footprint.x * SQUARE, footprint.y * SQUARE, footprint.side * SQUARE, footprint.side * SQUARE)


class TokenItem(QGraphicsEllipseItem):
    """A `TokenItem` draws a combatant on the map as an avatar inside a ring that shows the combatant's health.

    The item is painted only once for each change or zoom, so that 200 tokens cost little.
    """

    def __init__(self, token: Token) -> None:
        super().__init__(box_of(token.footprint))
        self._token = token
        self.setCacheMode(QGraphicsEllipseItem.CacheMode.DeviceCoordinateCache)
        self.setZValue(1 + token.fighting / token.footprint.side)
        self.setOpacity(1 if token.fighting and not token.hidden else 0.55)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        colours, token, box = theme.colours(), self._token, self.rect()
        side = colours.of_side(token.side) if token.fighting else colours.faint
        painter.setPen(Qt.PenStyle.NoPen)
        if token.acting or token.targeted:
            painter.setBrush(QColor(colours.text if token.targeted else colours.accent_fill))
            painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5))
        ring = box.adjusted(4, 4, -4, -4)
        draw_avatar(painter, ring, token.appearance)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.window), 4))
        painter.drawEllipse(ring)
        style = Qt.PenStyle.DotLine if token.hidden else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(side), 3, style, Qt.PenCapStyle.FlatCap))
        share = token.left if token.left is not None and token.fighting else 1
        painter.drawArc(ring, _FULL_CIRCLE // 4, -int(_FULL_CIRCLE * share))
        self._paint_label(painter)

    def _paint_label(self, painter: QPainter) -> None:
        """Paint a short name, such as "G2" for "Goblin 2", along the bottom of a map token.

        Paint nothing if the combatant has a portrait and their name does not end in a number.
        """
        colours, token, box = theme.colours(), self._token, self.rect()
        if token.appearance.portrait and number_of(token.appearance.name) is None:
            return
        font = sizes.drawing_font(_LABEL_PIXELS + 2 * token.footprint.side, bold=True)
        font.setStrikeOut(not token.fighting)
        tag = QRectF(0, 0, min(text_width(token.label, font) + 6, box.width()), font.pixelSize() + 1)
        tag.moveCenter(box.center())
        tag.moveBottom(box.bottom())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.window))
        painter.drawRoundedRect(tag, 5, 5)
        draw_fitted(painter, tag.toRect(), token.label, colours.text, font, CENTRE)
