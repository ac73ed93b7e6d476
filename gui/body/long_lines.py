"""This module draws a GM's own SVG without antialiasing its very long lines.

Qt takes seconds to antialias one path that crosses itself thousands of times, and its SVG renderer cannot be told not
to. The renderer therefore draws on a special paint device, which passes each shape on to the image.
"""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
)

# A path longer than this is not antialiased. The unit is the drawing's longer side: a figure's outline is about five.
_LONGEST_SMOOTHED = 100


class _Engine(QPaintEngine):
    def __init__(self, image: QImage, length: float) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._image, self._longest = image, _LONGEST_SMOOTHED * length
        self._painter = QPainter()

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def begin(self, _device: QPaintDevice) -> bool:
        return self._painter.begin(self._image)

    def end(self) -> bool:
        return self._painter.end()

    def updateState(self, state: QPaintEngineState) -> None:
        """Ignore changes of the painter's state, because the whole state is copied before each shape is drawn."""

    def _synced_painter(self) -> QPainter:
        given, painter = self.painter(), self._painter
        painter.setTransform(given.transform())
        painter.setPen(given.pen())
        painter.setBrush(given.brush())
        painter.setOpacity(given.opacity())
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        return painter

    def drawPath(self, path: QPainterPath) -> None:
        painter = self._synced_painter()
        if painter.transform().map(path).length() > self._longest:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if (pen := painter.pen()).style() != Qt.PenStyle.NoPen:
                # Qt turns a wide or dashed stroke into a shape to fill, which is slow for so long a path. A solid pen
                # of width 0 draws a line one pixel wide without that work.
                pen.setWidth(0)
                pen.setStyle(Qt.PenStyle.SolidLine)
                painter.setPen(pen)
        painter.drawPath(path)

    def drawPolygon(self, points: Sequence[Any], mode: QPaintEngine.PolygonDrawMode, *_count: Any) -> None:  # type: ignore[override]
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(point) for point in points]))
        if mode == QPaintEngine.PolygonDrawMode.WindingMode:
            path.setFillRule(Qt.FillRule.WindingFill)
        if mode != QPaintEngine.PolygonDrawMode.PolylineMode:
            path.closeSubpath()
        self.drawPath(path)

    def drawPixmap(self, target: QRectF | QRect, pixmap: QPixmap | QImage, source: QRectF | QRect) -> None:
        self._synced_painter().drawPixmap(QRectF(target), pixmap, QRectF(source))


class LongLineDevice(QPaintDevice):
    def __init__(self, image: QImage, length: float) -> None:
        """Make a paint device that draws on `image`. `length` is the drawing's longer side, in pixels."""
        super().__init__()
        self._image, self._engine = image, _Engine(image, length)

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        return self._image.metric(metric)
