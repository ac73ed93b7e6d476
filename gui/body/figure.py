"""A body's drawing at one size, as a layer for each location that can be tinted and hit-tested."""

from collections.abc import Collection, Mapping
from functools import cached_property, lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.bodies import BodyPlan
from core.built_in_bodies import drawing_of

_OPAQUE_ENOUGH = 96
# A drawing leaves thin seams between its locations, and a pointer on one should not find nothing.
_NEAR = ((0, 0), (2, 0), (-2, 0), (0, 2), (0, -2))
_AROUND = ((2, 0), (-2, 0), (0, 2), (0, -2), (1.4, 1.4), (1.4, -1.4), (-1.4, 1.4), (-1.4, -1.4))
_MARGIN = 3
_ANCHOR_GRID = 96


def _blank(size: QSize, ratio: float) -> QImage:
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _tinted(layer: QImage, colour: QColor, mode: QPainter.CompositionMode) -> QImage:
    image = layer.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(mode)
        painter.fillRect(QRectF(QPointF(), image.deviceIndependentSize()), colour)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, layer)
    return image


def _outline(layer: QImage, colour: QColor) -> QImage:
    shape, ring = _tinted(layer, colour, QPainter.CompositionMode.CompositionMode_Source), layer.copy()
    with QPainter(ring) as painter:
        for dx, dy in _AROUND:
            painter.drawImage(QPointF(dx, dy), shape)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.drawImage(0, 0, shape)
    return ring


def _bit_rows(layer: QImage) -> list[int]:
    """A coarse grid of the layer, with one integer for each row and a bit set for each covered cell."""
    coarse = layer.scaled(_ANCHOR_GRID, _ANCHOR_GRID).convertToFormat(QImage.Format.Format_Alpha8)
    bits = bytes(coarse.constBits()).translate(b"0" * _OPAQUE_ENOUGH + b"1" * (256 - _OPAQUE_ENOUGH))
    return [int(bits[start : start + _ANCHOR_GRID][::-1], 2) for start in range(0, len(bits), _ANCHOR_GRID)]


def _deepest_cells(rows: list[int]) -> list[tuple[int, int]]:
    """The cells farthest from any edge, found by wearing the shape away."""
    while True:
        padded = [0, *rows, 0]
        worn = [row & row << 1 & row >> 1 & padded[y] & padded[y + 2] for y, row in enumerate(rows)]
        if not any(worn):
            return [(x, y) for y, row in enumerate(rows) if row for x in range(_ANCHOR_GRID) if row >> x & 1]
        rows = worn


class Figure:
    """Coordinates are logical pixels from the figure's top left corner."""

    def __init__(self, svg: str, locations: tuple[str, ...], width: int, height: int, ratio: float) -> None:
        renderer = QSvgRenderer(QByteArray(svg.encode()))
        box = renderer.viewBoxF()
        scale = min((width - 2 * _MARGIN) / max(box.width(), 1), (height - 2 * _MARGIN) / max(box.height(), 1))
        self.size = (box.size() * scale).toSize().expandedTo(QSize(1, 1)) + QSize(2 * _MARGIN, 2 * _MARGIN)
        self._ratio = ratio

        def rendered(element: str | None) -> QImage:
            image = _blank(self.size, ratio)
            with QPainter(image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.translate(_MARGIN, _MARGIN)
                painter.scale(scale, scale)
                if element is None:
                    renderer.render(painter, QRectF(QPointF(), box.size()))
                else:
                    painter.translate(-box.topLeft())
                    painter.setTransform(renderer.transformForElement(element), True)
                    renderer.render(painter, element, renderer.boundsOnElement(element))
            return image

        def bounds(element: str) -> QRectF:
            drawn = renderer.transformForElement(element).mapRect(renderer.boundsOnElement(element))
            return QRectF((drawn.topLeft() - box.topLeft()) * scale, drawn.size() * scale).translated(_MARGIN, _MARGIN)

        def area(element: str) -> float:
            drawn = bounds(element)
            return drawn.width() * drawn.height()

        def cut_out(element: str) -> tuple[QPointF, QImage]:
            room = bounds(element).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
            pixels = QRectF(room.topLeft() * ratio, room.size() * ratio).toAlignedRect() & self._whole.rect()
            return QPointF(pixels.topLeft()) / ratio, self._layers[element].copy(pixels)

        self._whole = rendered(None)
        # Where shapes overlap, as the vital spot does, the smaller lies on top.
        drawn = sorted(filter(renderer.elementExists, locations), key=area, reverse=True)
        self._layers = {location: rendered(location) for location in drawn}
        # Tinting every layer whole, on each repaint, would use up a quarter of the time allowed for an attack.
        self._cut_outs = {location: cut_out(location) for location in drawn}
        self._in_colour = lru_cache(maxsize=2 * len(drawn) + 1)(self._colour_in)

    def _colour_in(self, location: str | None, rgba: int) -> QImage:
        shape = self._whole if location is None else self._cut_outs[location][1]
        return _tinted(shape, QColor.fromRgba(rgba), QPainter.CompositionMode.CompositionMode_Multiply)

    def location_at(self, point: QPointF) -> str | None:
        for dx, dy in _NEAR:
            pixel = ((point + QPointF(dx, dy)) * self._ratio).toPoint()
            for location, layer in reversed(self._layers.items()):
                if layer.valid(pixel) and layer.pixelColor(pixel).alpha() >= _OPAQUE_ENOUGH:
                    return location
        return None

    @cached_property
    def anchors(self) -> dict[str, QPointF]:
        """A point well inside the visible part of each location that is drawn."""
        anchors = {}
        covered = [0] * _ANCHOR_GRID
        for location, layer in reversed(self._layers.items()):
            rows = _bit_rows(layer)
            if cells := _deepest_cells([row & ~above for row, above in zip(rows, covered, strict=True)]):
                x, y = cells[len(cells) // 2]
                anchors[location] = QPointF(
                    (x + 0.5) * self.size.width() / _ANCHOR_GRID, (y + 0.5) * self.size.height() / _ANCHOR_GRID
                )
            covered = [row | above for row, above in zip(rows, covered, strict=True)]
        return anchors

    def image(
        self, tints: Mapping[str, QColor], rest: QColor, outlined: Collection[str] = (), outline: QColor | None = None
    ) -> QImage:
        """The drawing with each location in its tint, and all else in `rest`."""
        image = self._in_colour(None, rest.rgba()).copy()
        with QPainter(image) as painter:
            for location, (corner, _shape) in self._cut_outs.items():
                painter.drawImage(corner, self._in_colour(location, tints.get(location, rest).rgba()))
            for location in self._cut_outs.keys() & outlined:
                corner, shape = self._cut_outs[location]
                painter.drawImage(corner, _outline(shape, outline or rest))
        return image


_cached_figure = lru_cache(maxsize=6)(Figure)


def figure_of(body: BodyPlan, room: QSize, ratio: float = 1) -> Figure | None:
    """The body's drawing, as large as fits in `room`, or None if it has none."""
    svg = drawing_of(body)
    if svg is None or min(room.width(), room.height()) <= 4 * _MARGIN:
        return None
    return _cached_figure(svg, tuple(each.id for each in body.locations), room.width(), room.height(), ratio)
