"""This module holds a view of the map that scales the map to fit, zooms and pans."""

from math import floor

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from core.grid.footprints import Footprint
from core.grid.sets import Square
from gui.map.scene import MapScene
from gui.map.token import SQUARE, box_of
from gui.style.sizes import px

# These limits are for the side of a square on the screen.
_LEGIBLE_PIXELS = 18
_MOST_PIXELS = 64
_ZOOM_STEP = 1.25
_WHEEL_NOTCH = 120


class ZoomingView(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = MapScene(self)
        # This is a square's side on the screen, or None until the GM zooms. With None, the whole map shows if legible.
        self._pixels: float | None = None
        self.setScene(self.drawing)
        self.setProperty("role", "bare")
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setMinimumHeight(px(140))

    @property
    def square_pixels(self) -> float:
        return self.transform().m11() * SQUARE

    def _pixels_to_fit_map(self) -> float:
        room, picture = self.maximumViewportSize(), self.drawing.picture
        return max(min((room.width() - 4) // picture.width, (room.height() - 4) // picture.height, px(_MOST_PIXELS)), 2)

    def fit(self) -> None:
        """Rescale the map after the zoom, the view's size or the map's size has changed."""
        whole = self._pixels_to_fit_map()
        scale = max(whole, px(_LEGIBLE_PIXELS) if self._pixels is None else self._pixels) / SQUARE
        self.setSceneRect(self.drawing.floor.adjusted(-1, -1, 1, 1))
        self.setTransform(QTransform.fromScale(scale, scale))

    def zoom(self, steps: float) -> None:
        self._pixels = min(self.square_pixels * _ZOOM_STEP**steps, px(_MOST_PIXELS))
        self.fit()

    def show_whole_map(self) -> None:
        self._pixels = 0
        self.fit()

    def pan(self, by: QPoint) -> None:
        for bar, pixels in ((self.horizontalScrollBar(), by.x()), (self.verticalScrollBar(), by.y())):
            bar.setValue(bar.value() - pixels)

    def reveal(self, footprint: Footprint) -> None:
        margin = int(2 * self.square_pixels)
        self.ensureVisible(box_of(footprint), margin, margin)

    def square_at(self, point: QPoint) -> Square:
        place = self.mapToScene(point)
        return floor(place.x() / SQUARE), floor(place.y() / SQUARE)

    def box_on_view(self, footprint: Footprint) -> QRect:
        return self.mapFromScene(box_of(footprint)).boundingRect()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Zoom the map around the pointer for a mouse wheel. For a touchpad with no key held, scroll instead."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers():
            super().wheelEvent(event)
            return
        point = event.position().toPoint()
        under = self.mapToScene(point)
        self.zoom(event.angleDelta().y() / _WHEEL_NOTCH)
        self.pan(point - self.mapFromScene(under))
