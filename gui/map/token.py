"""One combatant on the map."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsEllipseItem, QStyleOptionGraphicsItem, QWidget

from core.session.map_picture import Token
from core.squares.footprints import Footprint
from gui import theme
from gui.widgets.text import CENTRE, draw_text, text_width

# A square's side in the scene, which a view then scales.
SQUARE = 40
# Qt measures arcs in sixteenths of a degree.
_FULL_CIRCLE = 360 * 16


def box_of(footprint: Footprint) -> QRectF:
    return QRectF(footprint.x * SQUARE, footprint.y * SQUARE, footprint.side * SQUARE, footprint.side * SQUARE)


class TokenItem(QGraphicsEllipseItem):
    """Its ring is its health. It is painted once for each change or zoom, so that 200 cost little."""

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
        ring = box.adjusted(5, 5, -5, -5)
        painter.setBrush(theme.blend(colours.card, side, 0.2))
        painter.setPen(QPen(QColor(colours.window), 4.5))
        painter.drawEllipse(ring)
        style = Qt.PenStyle.DotLine if token.hidden else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(side), 3, style, Qt.PenCapStyle.FlatCap))
        share = token.left if token.left is not None and token.fighting else 1
        painter.drawArc(ring, _FULL_CIRCLE // 4, -int(_FULL_CIRCLE * share))
        font = theme.font(int(ring.width() * 0.56), bold=True)
        if (too_wide := text_width(token.label, font) / (ring.width() * 0.9)) > 1:
            font.setPixelSize(int(font.pixelSize() / too_wide))
        font.setStrikeOut(not token.fighting)
        draw_text(painter, box.toRect(), token.label, colours.text, font, CENTRE)
