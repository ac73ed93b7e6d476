"""This module paints a chart as a grid of small charts with one line each, which read well in black and white.

The charts are not painted by pyqtgraph, whose pens are measured in a device's pixels and print as hairlines.
"""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count, pairwise
from math import ceil, floor

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtSvg import QSvgGenerator

from core.base.direction import in_reading_order
from core.base.i18n import _
from core.base.numbers import Number, show
from core.report.model import Chart, Series
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.slices import WIDTH, Next, Slice, height_of, kept_together, paint_stacked, strip, text_in, width_of

_ROW_HEIGHT = 104
_PLOT_TOP, _PLOT_BOTTOM = 24, 76
_GAP = 12
# Most levels fit in this margin, so the small charts of a row mark the same rounds.
_LEAST_MARGIN = 26
_FEWEST_ABREAST, _MOST_ABREAST = 3, 5
# A chart of more rounds or evenings than this has only two small charts in a row.
_LONG_AXIS = 30
_MOST_LEVEL_STEPS = 3
# The numbers under a chart are at least this far apart, and its dots at least the second distance.
_BETWEEN_NUMBERS, _BETWEEN_DOTS = 28, 5
# A fight's vertical axis reaches at least this level, so that a line without a wound runs along the foot of its chart.
_LOWEST_TOP = 10
_RIGHT, _CENTRE = Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter


def _round_steps(least_power: int) -> Iterator[Fraction]:
    return (digit * Fraction(10) ** power for power in count(least_power) for digit in (1, 2, 5))


def level_ticks(chart: Chart, series: Series) -> list[Fraction]:
    """Return the values to mark on a small chart's vertical axis, such as 0, 20, 40, 60. They span 0 and the data.

    Evenings share one scale, so that characters can be compared. In a fight, a dragon's would flatten a goblin's line.
    """
    levels = [level for each in (chart.series if chart.by_evening else [series]) for level in each.levels.values()]
    lowest, highest = min([0, *levels]), max([0 if chart.by_evening else _LOWEST_TOP, *levels])
    highest = 1 if highest == lowest else highest
    whole = all(level.denominator == 1 for level in levels)
    step = next(each for each in _round_steps(0 if whole else -2) if highest - lowest <= each * _MOST_LEVEL_STEPS)
    return [step * each for each in range(floor(lowest / step), ceil(highest / step) + 1)]


def _write(painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
    text = text.translate(PAPER_SUBSTITUTES)
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, ceil(box.width()))
    painter.setPen(QColor("black"))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, in_reading_order(fitted))


def _paint_axes(painter: QPainter, chart: Chart, ticks: Sequence[Number], width: float) -> QTransform:
    """Paint a small chart's axes, and return the transform from (round or evening, level) to a point on it."""
    painter.setFont(font := paper_font(9))
    left, numbers = max(_LEAST_MARGIN, *(width_of(show(each), font) + 4 for each in ticks)), chart.numbers
    across, up = (
        (width - left - 14) / max(len(numbers) - 1, 1),
        (_PLOT_BOTTOM - _PLOT_TOP) / float(ticks[-1] - ticks[0]),
    )
    place = QTransform(across, 0, 0, -up, left + 7 - numbers.start * across, _PLOT_BOTTOM + float(ticks[0]) * up)
    for level in ticks:
        y = place.map(QPointF(0, float(level))).y()
        _write(painter, QRectF(-13, y - 7, left + 10, 14), show(level), _RIGHT)
        painter.setPen(QPen(QColor("#ccc" if level else "black"), 0.6))
        painter.drawLine(QLineF(left, y, width, y))
    first = str(numbers.start) if numbers.start else _("Start")
    step = int(next(each for each in _round_steps(0) if each * across >= _BETWEEN_NUMBERS))
    later = (each for each in numbers if each % step == 0 and (each - numbers.start) * across >= _BETWEEN_NUMBERS)
    for number, label in ((numbers.start, first), *((each, str(each)) for each in later)):
        x = place.map(QPointF(number, 0)).x()
        _write(painter, QRectF(x - 30, _PLOT_BOTTOM + 4, 60, 11), label, _CENTRE)
        painter.setPen(QPen(QColor("black"), 0.6))
        painter.drawLine(QLineF(x, _PLOT_BOTTOM, x, _PLOT_BOTTOM + 3))
    _write(painter, QRectF(0, _PLOT_BOTTOM + 15, width, 11), _("Evening") if chart.by_evening else _("Round"), _RIGHT)
    return place


def _paint_line(painter: QPainter, series: Series, place: QTransform) -> None:
    points = {number: place.map(QPointF(number, float(level))) for number, level in sorted(series.levels.items())}
    is_crowded = place.m11() < _BETWEEN_DOTS
    painter.setPen(QPen(QColor("black"), 0.7 if is_crowded else 1.4, c=Qt.PenCapStyle.RoundCap))
    for number, following in pairwise(points):
        if following == number + 1:
            painter.drawLine(points[number], points[following])
    painter.setBrush(QColor("black"))
    radius = 0.6 if is_crowded else 1.3
    for number, point in points.items():
        if not (is_crowded and (number - 1 in points or number + 1 in points)):
            painter.drawEllipse(point, radius, radius)


def _paint_row(chart: Chart, row: Collection[Series], abreast: int, painter: QPainter) -> None:
    width = (WIDTH - _GAP * (abreast - 1)) / abreast
    for series in row:
        painter.setFont(paper_font(11, bold=True))
        _write(painter, QRectF(0, 3, width, 15), series.name)
        _paint_line(painter, series, _paint_axes(painter, chart, level_ticks(chart, series), width))
        painter.translate(width + _GAP, 0)


def chart_slices(chart: Chart) -> list[Slice]:
    """Return a slice that says what a chart measures, and then a slice for each row of its small charts."""
    if not (series := chart.series):
        return []
    rows = ceil(len(series) / _MOST_ABREAST)
    abreast = 2 if len(chart.numbers) > _LONG_AXIS else max(ceil(len(series) / rows), _FEWEST_ABREAST)
    caption = strip([text_in(chart.measure, paper_font(11))], 7, 0)._replace(next=Next.SAME_PAGE)
    painters = (partial(_paint_row, chart, series[at : at + abreast], abreast) for at in range(0, len(series), abreast))
    return kept_together([caption, *(Slice(_ROW_HEIGHT, each, repeated=(caption,)) for each in painters)])


def chart_svg(chart: Chart) -> bytes:
    buffer, generator, slices = QBuffer(), QSvgGenerator(), chart_slices(chart)
    generator.setOutputDevice(buffer)
    generator.setSize(size := QSize(WIDTH, ceil(height_of(slices))))
    generator.setViewBox(QRectF(QPointF(), size))
    with QPainter(generator) as painter:
        paint_stacked(painter, slices)
    return bytes(buffer.data().data())
