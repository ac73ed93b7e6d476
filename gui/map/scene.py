"""This module draws a `MapPicture` as a Qt graphics scene: the grid, walls, highlighted squares, tokens and arrows."""

from collections.abc import Sequence
from functools import reduce

from PySide6.QtCore import QLineF, QMarginsF, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsScene

from core.grid.footprints import Footprint
from core.grid.sets import SquareSet, runs
from core.narration.map_picture import MapPicture, Token
from gui.map.token import SQUARE, TokenItem, box_of
from gui.style import theme

_ARROW_OVERLAP = 7
_ARROWHEAD = 9
# The players see the whole of a map that is at most this many squares across and down.
_SHOWN_WHOLE_UP_TO = 30
_MARGIN_AROUND_TOKENS = QMarginsF(1, 1, 1, 1) * 5 * SQUARE


def _fill(painter: QPainter, squares: SquareSet, colour: QColor) -> None:
    for x, y, length in runs(squares):
        painter.fillRect(x * SQUARE, y * SQUARE, length * SQUARE, SQUARE, colour)


def _round_pen(colour: str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _add_arrow(shafts: QPainterPath, heads: QPainterPath, start: Footprint, end: Footprint) -> None:
    """Add an arrow from one token to another to the painter paths `shafts` and `heads`.

    The arrow runs from rim to rim and overlaps each rim a little, so that it shows between neighbouring tokens. The
    shaft is drawn under the tokens.
    """
    line = QLineF(box_of(start).center(), box_of(end).center())
    if length := line.length():
        first, last = ((each.side * SQUARE / 2 - _ARROW_OVERLAP) / length for each in (start, end))
        tip = line.pointAt(1 - last)
        shafts.addPolygon(QPolygonF([line.pointAt(first), tip]))
        left, right = (QLineF.fromPolar(_ARROWHEAD, line.angle() + turn).p2() + tip for turn in (145, -145))
        heads.addPolygon(QPolygonF([left, tip, right]))


class MapScene(QGraphicsScene):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.picture = MapPicture(1, 1, 0, ())
        self._tokens: dict[Token, TokenItem] = {}
        self._trails, self._shafts, self._marks = (self.addPath(QPainterPath()) for _layer in range(3))
        self._marks.setZValue(3)
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    @property
    def floor(self) -> QRectF:
        return QRectF(0, 0, self.picture.width * SQUARE, self.picture.height * SQUARE)

    def part_in_play(self) -> QRectF:
        """Return the rectangle of the map that the players see: all of a small map, or the area around its tokens."""
        part = reduce(QRectF.united, (box_of(each.footprint) for each in self.picture.tokens), QRectF())
        small = max(self.picture.width, self.picture.height) <= _SHOWN_WHOLE_UP_TO
        return self.floor if small or part.isNull() else self.floor & part.marginsAdded(_MARGIN_AROUND_TOKENS)

    def present(self, picture: MapPicture, outlined: Footprint | None = None, *, warning: bool = False) -> None:
        """Show the map with its tokens, paths and arrows, and outline the squares `outlined`, at which the GM points.

        With `warning`, the outline, paths and arrows are drawn in the colour for harm.
        """
        before, self.picture = self.picture, picture
        if picture.tokens is not before.tokens:
            self._present_tokens(picture.tokens)
        trails, shafts, marks = QPainterPath(), QPainterPath(), QPainterPath()
        for trail in picture.trails:
            trails.addPolygon(QPolygonF([box_of(Footprint(*square, trail.side)).center() for square in trail.path]))
        for line in picture.lines:
            _add_arrow(shafts, marks, *line)
        if outlined:
            marks.addRoundedRect(box_of(outlined).adjusted(1, 1, -1, -1), 8, 8)
        colour = theme.colours().harm if warning else theme.colours().accent
        for item, path, width in ((self._trails, trails, 5), (self._shafts, shafts, 3), (self._marks, marks, 3)):
            item.setPath(path)
            item.setPen(_round_pen(colour, width))
        self.update()

    def _present_tokens(self, tokens: Sequence[Token]) -> None:
        kept = {token: item for token in tokens if (item := self._tokens.pop(token, None))}
        for gone in self._tokens.values():
            self.removeItem(gone)
        for token in tokens:
            if token not in kept:
                kept[token] = TokenItem(token)
                self.addItem(kept[token])
        self._tokens = kept

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        colours, picture, floor = theme.colours(), self.picture, self.floor
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.fillRect(floor, QColor(colours.field))
        _fill(painter, picture.reach, theme.blend(colours.field, colours.accent_fill, 0.16))
        _fill(painter, picture.next_area, theme.blend(colours.field, colours.harm, 0.24))
        _fill(painter, picture.area, theme.blend(colours.field, colours.harm, 0.5))
        _fill(painter, picture.walls, QColor(colours.faint))
        painter.setPen(QPen(theme.blend(colours.field, colours.line, 0.7), 0))
        across = (QLineF(0, y * SQUARE, floor.right(), y * SQUARE) for y in range(picture.height + 1))
        down = (QLineF(x * SQUARE, 0, x * SQUARE, floor.bottom()) for x in range(picture.width + 1))
        painter.drawLines([*across, *down])
        painter.restore()
