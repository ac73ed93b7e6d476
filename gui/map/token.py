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
_LABEL_PIXELS = 10
_TOP_MARGIN = 3
# The label may lie over this share of the avatar's height, which is below the chin.
_COVERED = 0.12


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

    @property
    def _label_height(self) -> int:
        """Return the height of the label, or 0 if the combatant has a portrait and their name has no number."""
        appearance = self._token.appearance
        if appearance.portrait and number_of(appearance.name) is None:
            return 0
        return _LABEL_PIXELS + 2 * self._token.footprint.side

    @property
    def avatar_box(self) -> QRectF:
        """Return the avatar's square, which is raised and made smaller to leave room for the label."""
        box = self.rect()
        if not self._label_height:
            return box.adjusted(4, 4, -4, -4)
        side = min((box.height() - _TOP_MARGIN - self._label_height) / (1 - _COVERED), box.width() - 8)
        return QRectF(box.center().x() - side / 2, box.top() + _TOP_MARGIN, side, side)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        colours, token, box = theme.colours(), self._token, self.rect()
        side = colours.of_side(token.side) if token.fighting else colours.faint
        painter.setPen(Qt.PenStyle.NoPen)
        if token.acting or token.targeted:
            painter.setBrush(QColor(colours.text if token.targeted else colours.accent_fill))
            painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5))
        ring = self.avatar_box
        draw_avatar(painter, ring, token.appearance)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(colours.window), 3))
        painter.drawEllipse(ring)
        style = Qt.PenStyle.DotLine if token.hidden else Qt.PenStyle.SolidLine
        painter.setPen(QPen(QColor(side), 2.4, style, Qt.PenCapStyle.FlatCap))
        share = token.left if token.left is not None and token.fighting else 1
        painter.drawArc(ring, _FULL_CIRCLE // 4, -int(_FULL_CIRCLE * share))
        if self._label_height:
            self._paint_label(painter)

    def _paint_label(self, painter: QPainter) -> None:
        """Paint a short name, such as "G2" for "Goblin 2", under the face on a map token."""
        colours, token, box = theme.colours(), self._token, self.rect()
        font = sizes.drawing_font(self._label_height, bold=True)
        font.setStrikeOut(not (token.fighting or token.waiting))
        tag = QRectF(0, 0, min(text_width(token.label, font) + 4, box.width()), self._label_height)
        tag.moveCenter(box.center())
        tag.moveBottom(box.bottom())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.window))
        painter.drawRoundedRect(tag, 4, 4)
        draw_fitted(painter, tag.toRect(), token.label, colours.text, font, CENTRE)
