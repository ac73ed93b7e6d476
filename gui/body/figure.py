"""This module renders a body's drawing at one size, with a layer for each location to tint and to hit-test."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from core.model.drawings import Drawing, drawing_of
from core.model.figures import Appearance
from gui.body.outline import OPAQUE_ENOUGH, bounds_of, drawn_locations, outline_of, render, renderer_of
from gui.style import theme

# A hit test tries these offsets, so that a pointer on a thin seam between two locations still finds one of them.
_NEAR = ((0, 0), (2, 0), (-2, 0), (0, 2), (0, -2))
# A location's outline is made by drawing its shape at each of these offsets.
_AROUND = ((2, 0), (-2, 0), (0, 2), (0, -2), (1.4, 1.4), (1.4, -1.4), (-1.4, 1.4), (-1.4, -1.4))
MARGIN = 3


def tinted(
    layer: QImage, colour: QColor, mode: QPainter.CompositionMode = QPainter.CompositionMode.CompositionMode_Multiply
) -> QImage:
    image = layer.copy()
    with QPainter(image) as painter:
        painter.setCompositionMode(mode)
        painter.fillRect(QRectF(QPointF(), image.deviceIndependentSize()), colour)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, layer)
    return image


def _ring(layer: QImage, colour: QColor) -> QImage:
    shape, ring = tinted(layer, colour, QPainter.CompositionMode.CompositionMode_Source), layer.copy()
    with QPainter(ring) as painter:
        for dx, dy in _AROUND:
            painter.drawImage(QPointF(dx, dy), shape)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.drawImage(0, 0, shape)
    return ring


def skin_of(appearance: Appearance) -> QColor:
    """Return the colour of a figure's unhurt parts. The colour is faded for a combatant who is down."""
    colours, figure = theme.colours(), appearance.figure
    if appearance.down:
        return theme.blend(colours.flesh, colours.faint, 0.55)
    return theme.blend(colours.flesh, figure.colour, 0.6) if figure and figure.colour else QColor(colours.flesh)


class FigureImage:
    """A `FigureImage` is a body's drawing at one size. Its coordinates are logical pixels from its top left corner."""

    def __init__(self, drawing: Drawing, locations: tuple[str, ...], width: int, height: int, ratio: float) -> None:
        renderer, outline = renderer_of(drawing.svg), outline_of(drawing, locations)
        margins = QSizeF(2 * MARGIN, 2 * MARGIN)
        drawn = outline.size.scaled(QSizeF(width, height) - margins, Qt.AspectRatioMode.KeepAspectRatio)
        self.size, self._ratio = (drawn + margins).toSize(), ratio
        scale = drawn.width() / outline.size.width()
        placing = QTransform(scale, 0, 0, scale, MARGIN, MARGIN)

        def layer(element: str | None) -> tuple[QPointF, QImage]:
            room = QRectF(QPointF(), self.size)
            if element:
                room &= placing.mapRect(bounds_of(renderer, element)).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN)
            pixels = QRectF(room.topLeft() * ratio, room.size() * ratio).toAlignedRect()
            image = QImage(pixels.size().expandedTo(QSize(1, 1)), QImage.Format.Format_ARGB32_Premultiplied)
            image.setDevicePixelRatio(ratio)
            corner = QPointF(pixels.topLeft()) / ratio
            shifted = placing * QTransform.fromTranslate(-corner.x(), -corner.y())
            return corner, render(renderer, image, shifted, element, is_own=drawing.is_own)

        self._whole = layer(None)[1]
        self._layers = {location: layer(location) for location in drawn_locations(renderer, locations)}
        self._in_colour = lru_cache(maxsize=2 * len(self._layers) + 1)(self._colour_in)
        self._outline = lru_cache(maxsize=len(self._layers))(self._draw_outline)
        self.centres = {
            location: QPointF(MARGIN + x * drawn.width(), MARGIN + y * drawn.height())
            for location, (x, y) in outline.centres.items()
        }

    def _colour_in(self, location: str | None, rgba: int) -> QImage:
        return tinted(self._whole if location is None else self._layers[location][1], QColor.fromRgba(rgba))

    def _draw_outline(self, location: str, rgba: int) -> QImage:
        return _ring(self._layers[location][1], QColor.fromRgba(rgba))

    def location_at(self, point: QPointF) -> str | None:
        for dx, dy in _NEAR:
            for location, (corner, layer) in reversed(self._layers.items()):
                pixel = ((point - corner + QPointF(dx, dy)) * self._ratio).toPoint()
                if layer.valid(pixel) and layer.pixelColor(pixel).alpha() >= OPAQUE_ENOUGH:
                    return location
        return None

    def image(
        self, tints: Mapping[str, QColor], rest: QColor, outlined: Collection[str] = (), outline: QColor | None = None
    ) -> QImage:
        """Return an image of the body with each location in its tint, and every other part in the colour `rest`.

        The `outlined` locations also get a border in the colour `outline`.
        """
        image = self._in_colour(None, rest.rgba()).copy()
        with QPainter(image) as painter:
            for location, (corner, _shape) in self._layers.items():
                painter.drawImage(corner, self._in_colour(location, tints.get(location, rest).rgba()))
            for location in self._layers.keys() & outlined:
                painter.drawImage(self._layers[location][0], self._outline(location, (outline or rest).rgba()))
        return image


_cached_image = lru_cache(maxsize=32)(FigureImage)


def figure_image(appearance: Appearance, room: QSize, ratio: float = 1) -> FigureImage | None:
    """Return the largest image of a body that fits in `room`, or None if there is no drawing or too little room."""
    drawing = drawing_of(appearance)
    if drawing is None or min(room.width(), room.height()) <= 4 * MARGIN:
        return None
    return _cached_image(
        drawing, tuple(each.id for each in appearance.body.locations), room.width(), room.height(), ratio
    )
