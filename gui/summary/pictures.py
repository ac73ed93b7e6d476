"""The summary's charts and bodies, in black and white."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from core.i18n import _
from core.report.model import Character, Chart, Picture
from gui.body.figure import figure_of
from gui.fonts import paper_font

CHART_SIZE = QSize(760, 170)
_BODY_ON_A_PAGE = QSize(330, 270)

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
        axis.setPen("k", width=1)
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


def chart_svg(chart: Chart) -> bytes:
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
            pen=pg.mkPen("k", width=1.3, style=_DASHES[(place + lap) % len(_DASHES)]),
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
    # The first pass tells the axes how wide their labels are.
    plot.grab()
    svg = _as_svg(plot)
    plot.close()
    plot.deleteLater()
    return svg


def _as_svg(plot: pg.PlotWidget) -> bytes:
    """pyqtgraph's own exporter raises with this Qt. Its axes scale by the device's resolution, which must be theirs."""
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(plot.logicalDpiX())
    generator.setSize(CHART_SIZE)
    generator.setViewBox(QRectF(QPointF(), CHART_SIZE))
    # Outside export mode, symbols are cached pictures.
    for item in plot.scene().items():
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True, "resolutionScale": 1.0})
    with QPainter(generator) as painter:
        plot.scene().render(painter, QRectF(QPointF(), CHART_SIZE), QRectF(QPointF(), CHART_SIZE))
    return bytes(buffer.data().data())


def body_image(character: Character, room: QSize) -> QImage | None:
    """Each location is darker the more damage it took, and has that damage on it."""
    figure = figure_of(character.body, room, _SHARPNESS)
    if figure is None:
        return None
    tints = {place: QColor.fromHsvF(0, 0, 0.72 - 0.3 * float(each.share)) for place, each in character.wounds.items()}
    image = figure.image(tints, QColor("white"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(paper_font(12, bold=True))
        painter.setBrush(QColor("white"))
        for place in sorted(character.wounds.keys() & figure.anchors.keys()):
            text = character.wounds[place].badge
            badge = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8, 16)
            badge.moveCenter(figure.anchors[place])
            badge.moveLeft(max(1, min(badge.left(), figure.size.width() - badge.width() - 1)))
            painter.drawRoundedRect(badge, 6, 6)
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)
    return image


def picture_of(figure: Chart | Character) -> Picture | None:
    if isinstance(figure, Chart):
        return Picture("image/svg+xml", chart_svg(figure))
    if (image := body_image(figure, _BODY_ON_A_PAGE)) is None:
        return None
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return Picture("image/png", bytes(buffer.data().data()))
