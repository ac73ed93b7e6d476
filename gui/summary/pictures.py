"""The summary's charts and body maps, in black and white."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter

from core.i18n import _
from core.report.model import BodyMap, Chart
from gui.body.figure import figure_of
from gui.fonts import paper_font

CHART_SIZE = QSize(760, 170)
MAP_SIZE = QSize(150, 125)

_SHARPNESS = 3
_LEGEND_WIDTH = 170
_MOST_TICKS = 15
# Left to itself, pyqtgraph centres a flat line, and so shows negative wounds when nobody is hurt.
_LOWEST_TOP = 10
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_SYMBOLS = ("o", "s", "t1", "d")


def _plot(chart: Chart, font: QFont) -> pg.PlotWidget:
    plot = pg.PlotWidget(background="w")
    item = plot.getPlotItem()
    item.hideButtons()
    style = {"color": "#000", "font-family": font.family(), "font-size": f"{font.pixelSize()}px"}
    for side, label in (("left", chart.measure), ("bottom", _("Round"))):
        axis = item.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setPen("k", width=2)
        axis.setTextPen("k")
        axis.setStyle(tickFont=font, maxTickLevel=1, hideOverlappingLabels=False, tickTextOffset=6)
        axis.setLabel(html.escape(label), **style)
    last = max(number for series in chart.series for number in series.levels)
    ticks = [(number, str(number) if number else _("Start")) for number in range(0, last + 1, last // _MOST_TICKS + 1)]
    item.getAxis("bottom").setTicks([ticks])
    item.getAxis("bottom").setHeight(32)
    item.getAxis("left").setWidth(52)
    levels = [float(level) for series in chart.series for level in series.levels.values()]
    plot.setYRange(min(0, *levels), max(_LOWEST_TOP, *levels))
    item.addLine(y=0, pen=pg.mkPen("#999"))
    item.layout.setContentsMargins(2, 8, _LEGEND_WIDTH, 10)
    return plot


def chart_image(chart: Chart) -> QImage:
    font = paper_font(11)
    plot = _plot(chart, font)
    legend = pg.LegendItem(offset=(-1, 1), labelTextColor="k", verSpacing=-4, horSpacing=8)
    legend.setParentItem(plot.getPlotItem())
    for index, series in enumerate(chart.series):
        # A second round of the four symbols is hollow, and on other dashes.
        lap, place = divmod(index, len(_SYMBOLS))
        line = plot.plot(
            list(series.levels),
            [float(level) for level in series.levels.values()],
            pen=pg.mkPen("k", width=1.2 * _SHARPNESS, style=_DASHES[(place + lap) % len(_DASHES)]),
            symbol=_SYMBOLS[place],
            symbolSize=7,
            symbolPen="k",
            symbolBrush="w" if lap else "k",
            antialias=True,
        )
        name = QFontMetrics(font).elidedText(series.name, Qt.TextElideMode.ElideMiddle, _LEGEND_WIDTH - 55)
        legend.addItem(line, f"<span style=\"font: 11px '{font.family()}'\">{html.escape(name)}</span>")
    plot.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    plot.resize(CHART_SIZE)
    plot.show()
    image = QImage(CHART_SIZE * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    # The first pass tells the axes how wide their labels are.
    plot.grab()
    plot.viewport().render(image)
    plot.close()
    plot.deleteLater()
    return image.convertToFormat(QImage.Format.Format_Grayscale8)


def map_image(body_map: BodyMap) -> QImage | None:
    """Each location is darker the more it was hit, and has the number of its hits."""
    figure = figure_of(body_map.body, MAP_SIZE, _SHARPNESS)
    if figure is None:
        return None
    most = max(body_map.hits.values(), default=1)
    tints = {place: QColor.fromHsvF(0, 0, 0.72 - 0.27 * count / most) for place, count in body_map.hits.items()}
    image = figure.image(tints, QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(paper_font(9, bold=True))
        painter.setBrush(QColor("white"))
        for place in body_map.hits.keys() & figure.anchors.keys():
            count = str(body_map.hits[place])
            badge = QRectF(QPointF(), QSize(6 + 6 * len(count), 12))
            badge.moveCenter(figure.anchors[place])
            painter.drawRoundedRect(badge, 6, 6)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, count)
    return image


def png_of(figure: Chart | BodyMap) -> bytes | None:
    image = chart_image(figure) if isinstance(figure, Chart) else map_image(figure)
    if image is None:
        return None
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
