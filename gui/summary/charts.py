"""This module paints the summary's chart of health by round, with lines that can be told apart in black and white.

The chart is not painted by pyqtgraph, whose pens are measured in a device's pixels and print as hairlines.
"""

from itertools import count
from math import ceil, floor

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtSvg import QSvgGenerator

from core.base.i18n import _
from core.base.numbers import show
from core.report.model import Chart
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font

CHART_SIZE = QSize(760, 184)
_PLOT = QRectF(46, 34, 500, 114)
_LEGEND = QRectF(566, 25, 194, 18)
_MOST_ROUND_TICKS = 15
_MOST_LEVEL_STEPS = 5
# The vertical axis reaches at least this level, so that a fight without a wound runs along the foot of its chart.
_LOWEST_TOP = 10
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_SYMBOLS = (
    ((0, -4), (2.8, -2.8), (4, 0), (2.8, 2.8), (0, 4), (-2.8, 2.8), (-4, 0), (-2.8, -2.8)),
    ((-3.2, -3.2), (3.2, -3.2), (3.2, 3.2), (-3.2, 3.2)),
    ((0, -4.5), (4, 3), (-4, 3)),
    ((0, -4.8), (3.6, 0), (0, 4.8), (-3.6, 0)),
)
_RIGHT = Qt.AlignmentFlag.AlignRight


def level_ticks(chart: Chart) -> range:
    """Return the values to mark on a chart's vertical axis, such as 0, 20, 40, 60. They span 0 and all the data."""
    levels = [level for series in chart.series for level in series.levels.values()]
    lowest, highest = min(0, *levels), max(_LOWEST_TOP, *levels)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(each for each in steps if highest - lowest <= each * _MOST_LEVEL_STEPS)
    return range(floor(lowest / step) * step, ceil(highest / step) * step + 1, step)


def _write(painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    painter.setPen(QColor("black"))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, fitted.translate(PAPER_SUBSTITUTES))


def _paint_axes(painter: QPainter, chart: Chart) -> QTransform:
    """Paint a chart's axes, and return the transform from (round of the fight, health) to a point on the chart."""
    ticks, last = level_ticks(chart), max(number for series in chart.series for number in series.levels)
    across, up = (_PLOT.width() - 24) / max(last, 1), _PLOT.height() / (ticks[-1] - ticks[0])
    place = QTransform(across, 0, 0, -up, _PLOT.left() + 12, _PLOT.bottom() + ticks[0] * up)
    _write(painter, QRectF(0, 9, _PLOT.right(), 14), chart.measure)
    for level in ticks:
        y = place.map(QPointF(0, level)).y()
        _write(painter, QRectF(0, y - 7, _PLOT.left() - 6, 14), show(level), _RIGHT)
        painter.setPen(QPen(QColor("#ccc" if level else "black"), 0.6))
        painter.drawLine(QLineF(_PLOT.left(), y, _PLOT.right(), y))
    for number in range(0, last + 1, last // _MOST_ROUND_TICKS + 1):
        box = QRectF(place.map(QPointF(number, 0)).x() - 30, _PLOT.bottom() + 5, 60, 14)
        _write(painter, box, str(number) if number else _("Start"), Qt.AlignmentFlag.AlignHCenter)
    _write(painter, QRectF(0, _PLOT.bottom() + 19, _PLOT.right(), 14), _("Round"), _RIGHT)
    return place


def _paint_line(painter: QPainter, index: int, line: list[QPointF], marked: list[QPointF]) -> None:
    # After the first four lines, the symbols repeat, but hollow and paired with other dash patterns.
    lap, place = divmod(index, len(_SYMBOLS))
    painter.setPen(QPen(QColor("black"), 1.2, _DASHES[(place + lap) % len(_DASHES)]))
    painter.drawPolyline(line)
    painter.setPen(QPen(QColor("black"), 0.9))
    painter.setBrush(QColor("white" if lap else "black"))
    for point in marked:
        painter.drawPolygon([point + QPointF(*corner) for corner in _SYMBOLS[place]])


def paint_chart(painter: QPainter, chart: Chart) -> None:
    painter.setFont(paper_font(11))
    place = _paint_axes(painter, chart)
    for index, series in enumerate(chart.series):
        points = [place.map(QPointF(number, float(level))) for number, level in series.levels.items()]
        _paint_line(painter, index, points, points)
        row = _LEGEND.translated(0, index * _LEGEND.height())
        sample = QLineF(row.left(), row.center().y(), row.left() + 34, row.center().y())
        _paint_line(painter, index, [sample.p1(), sample.p2()], [sample.center()])
        _write(painter, row.adjusted(40, 0, 0, 0), series.name)


def chart_svg(chart: Chart) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(CHART_SIZE)
    generator.setViewBox(QRectF(QPointF(), CHART_SIZE))
    with QPainter(generator) as painter:
        paint_chart(painter, chart)
    return bytes(buffer.data().data())
