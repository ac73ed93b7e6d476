"""This module draws the forecast's charts. Import it only after `importing_pyqtgraph`, or the window freezes."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.prep.forecast.chart_data import Bar, Gauge
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.plotting import Axis, binned
from gui.widgets.text import text_width

_ROW_HEIGHT = 28
_MOST_FOR_LABELS = 0.6


class _Chart(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A `_Chart` has no menus or zooming. It is not a `PlotWidget`, which takes three times as long to make."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setBackground(theme.colours().panel)
        self.hide()
        self.setAccessibleName(parent.accessibleName())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setInteractive(False)
        self.setAntialiasing(True)
        self.ci.setContentsMargins(1, 1, 1, 1)
        self.ci.setSpacing(0)
        self.plot = self.ci.addViewBox(0, 1, enableMenu=False, enableMouse=False)

    def _axis(self, edge: str, colour: str, size: int) -> pg.AxisItem:
        axis = pg.AxisItem(edge, linkView=self.plot)
        self.ci.addItem(axis, *{"left": (0, 0), "right": (0, 2), "bottom": (1, 1)}[edge])
        axis.setPen(pg.mkPen(None))
        axis.setTickPen(theme.colours().panel)
        axis.setTextPen(colour)
        axis.setStyle(tickFont=sizes.font(size), tickLength=0, hideOverlappingLabels=False)
        return axis

    def _bars(self) -> pg.BarGraphItem:
        bars = pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None))
        self.plot.addItem(bars, ignoreBounds=True)
        return bars

    def _lying_bars(self) -> pg.BarGraphItem:
        bars = pg.BarGraphItem(x0=[], x1=[], y=[], height=1, pen=pg.mkPen(None))
        self.plot.addItem(bars, ignoreBounds=True)
        return bars


class Histogram(_Chart):
    """A `Histogram` is a bar chart of how frequent each amount is."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._amounts, self._counts = self._axis("bottom", theme.colours().quiet, 11), self._bars()
        self._amounts.setHeight(px(18))

    def present(self, weights: Mapping[float, float]) -> None:
        bars, width = binned(weights)
        tallest, axis = max(bars.values()) or 1, Axis.around(bars, width, self.rect())
        # Even the rarest amount did occur, so its bar keeps a visible height.
        heights = [weight and max(weight, tallest / 50) for weight in bars.values()]
        middles = [start + (width - 1) / 2 for start in bars]
        self._counts.setOpts(x=middles, height=heights, width=0.8 * width, brush=theme.colours().quiet)
        self._amounts.setTicks([[(tick, str(tick)) for tick in axis.ticks()]])
        self.plot.setRange(xRange=(axis.low, axis.high), yRange=(0, tallest * 1.1), padding=0)


class BarRows(_Chart):
    """`BarRows` draws each `Bar` as a row, with its label to the left and its figure to the right."""

    _rows: Sequence[Bar] = ()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        colours = theme.colours()
        self._labels, self._figures = self._axis("left", colours.text, 13), self._axis("right", colours.quiet, 13)
        self._tracks, self._ranges, self._solid = (self._lying_bars() for _layer in range(3))

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._rows:
            self.present(self._rows)

    def present(self, rows: Sequence[Bar]) -> None:
        self._rows, colours, font = rows, theme.colours(), sizes.font(13)
        room = min(max(text_width(each.label, font) for each in rows) + 1, int(self.width() * _MOST_FOR_LABELS))
        labels = (QFontMetrics(font).elidedText(each.label, Qt.TextElideMode.ElideMiddle, room) for each in rows)
        places = [-0.5 - index for index in range(len(rows))]
        self._labels.setTicks([list(zip(places, labels, strict=True))])
        self._figures.setTicks([[(place, each.figure) for place, each in zip(places, rows, strict=True)]])
        self._labels.setWidth(room + px(10))
        self._figures.setWidth(max(text_width(each.figure, font) for each in rows) + px(10))
        inks = [colours.of_ink(each.ink) for each in rows]
        for bars, ends, brushes in (
            (self._tracks, [1 for _row in rows], [colours.card for _row in rows]),
            (self._ranges, [each.high for each in rows], [theme.blend(colours.card, each, 0.4) for each in inks]),
            (self._solid, [each.low for each in rows], inks),
        ):
            bars.setOpts(x0=[0] * len(rows), x1=ends, y=places, height=0.5, brushes=brushes)
        self.plot.setRange(xRange=(0, 1), yRange=(-max(len(rows), self.height() / px(_ROW_HEIGHT)), 0), padding=0)


class WinGauge(_Chart):
    """A `WinGauge` draws the range of the party's chance from deadly to easy, with the goal and past tries."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._names = self._axis("bottom", theme.colours().quiet, 12)
        self._names.setHeight(px(19))
        self._bands, self._range, self._marks = self._lying_bars(), self._lying_bars(), pg.ScatterPlotItem()
        self.plot.addItem(self._marks, ignoreBounds=True)
        self.plot.setRange(xRange=(-0.01, 1.01), yRange=(-0.6, 1.1), padding=0)

    def present(self, gauge: Gauge) -> None:
        colours, starts = theme.colours(), [start for start, _name, _ink in gauge.bands]
        ends = [*starts[1:], 1]
        brushes = [theme.blend(colours.panel, colours.of_ink(ink), 0.3) for _start, _name, ink in gauge.bands]
        self._bands.setOpts(x0=starts, x1=[each - 0.002 for each in ends], y=[0] * len(ends), height=1, brushes=brushes)
        self._names.setTicks(
            [[((start + end) / 2, name) for (start, name, _ink), end in zip(gauge.bands, ends, strict=True)]]
        )
        self._range.setOpts(x0=[gauge.ends[0]], x1=[gauge.ends[1]], y=[0], height=0.3, brush=colours.text)
        marks = [
            {"pos": (each, 0), "size": px(8), "brush": colours.panel, "pen": colours.quiet} for each in gauge.earlier
        ]
        marks.append(
            {"pos": (gauge.win, 0), "size": px(15), "brush": colours.text, "pen": pg.mkPen(colours.panel, width=2)}
        )
        if gauge.goal is not None:
            marks.append(
                {"pos": (gauge.goal, 0.8), "size": px(11), "symbol": "t", "brush": colours.accent, "pen": None}
            )
        self._marks.setData(marks)
