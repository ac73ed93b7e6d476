"""This module draws a bar chart. Import it only after `importing_pyqtgraph` has finished, or the window freezes."""

from collections.abc import Mapping
from itertools import count
from math import ceil

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.style import sizes, theme
from gui.style.sizes import px

_MOST_BARS = 30
_UNDER_THE_LABEL = 5
_LEAST_SHARE_FOR_BARS = 0.4
_LABEL_GAP = 0.015


def _binned(weights: Mapping[float, float]) -> tuple[dict[float, float], int]:
    """Group amounts, such as damage, into at most 30 bars of equal width, and add up the weights in each bar.

    Return each bar's weight keyed by its lowest amount, and how many whole amounts a bar covers.
    """
    least = int(min(weights))
    width = ceil((int(max(weights)) - least + 1) / _MOST_BARS)
    bars: dict[float, float] = {}
    for amount, weight in weights.items():
        start = least + (int(amount) - least) // width * width
        bars[start] = bars.get(start, 0) + weight
    return bars, width


class Histogram(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A `Histogram` is a bar chart of how likely or how frequent each amount is.

    The chart is not a `PlotWidget`, which builds a hidden form of options and takes three times as long to create.
    """

    def __init__(self, name: str, parent: QWidget | None) -> None:
        colours = theme.colours()
        super().__init__(parent)
        self.setBackground(colours.panel)
        self.hide()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setInteractive(False)
        self.ci.setContentsMargins(1, 1, 1, 1)
        self.ci.setSpacing(0)
        self.plot = self.ci.addViewBox(0, 0, enableMenu=False, enableMouse=False)
        self._axis = axis = pg.AxisItem("bottom", linkView=self.plot)
        self.ci.addItem(axis, 1, 0)
        axis.setPen(colours.line)
        axis.setTextPen(colours.quiet)
        axis.setStyle(tickFont=sizes.font(11), tickLength=0)
        axis.setHeight(px(18))
        self._bars = pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None), brush=colours.quiet)
        self._bars_past = pg.BarGraphItem(x=[], height=[], width=1, pen=pg.mkPen(None), brush=colours.harm)
        self._line = pg.InfiniteLine(pen=pg.mkPen(colours.harm, style=Qt.PenStyle.DashLine))
        self._label = pg.TextItem(color=colours.harm)
        self._label.setFont(sizes.font(sizes.SMALL))
        self._label.textItem.document().setDocumentMargin(0)
        for item in (self._bars, self._bars_past, self._line, self._label):
            self.plot.addItem(item, ignoreBounds=True)
        self._tallest = 1.0
        self.plot.sigResized.connect(self._fit_bars_under_label)

    def _fit_bars_under_label(self) -> None:
        height, label = self.plot.height(), self._label.textItem.boundingRect().height() + px(_UNDER_THE_LABEL)
        top = self._tallest / max(1 - label / max(height, 1), _LEAST_SHARE_FOR_BARS)
        self._label.setY(top)
        self.plot.setYRange(0, top, padding=0)

    def present(self, weights: Mapping[float, float], threshold: float | None = None, label: str = "") -> None:
        """Chart `weights`, the chance or count of each amount, and highlight the bars for `threshold` or more.

        If the threshold is near enough to the bars, mark it with a line and with `label`.
        """
        bars, width = _binned(weights or {0: 0})
        self._tallest = tallest = max(bars.values()) or 1
        reach = max(max(bars) - min(bars), 8) * 0.25 + width
        low, high = max(min(bars) - reach / 2, -width), max(bars) + reach / 2 + width
        near = threshold is not None and low - reach <= threshold <= high + reach
        if threshold is not None and near:
            low, high = min(low, threshold - 2 * width), max(high, threshold + width)
            self._line.setPos(threshold - 0.5)
            self._label.setText(label)
            to_the_left = threshold > (low + high) / 2
            self._label.setAnchor((float(to_the_left), 0))
            self._label.setX(threshold - 0.5 + (high - low) * (-_LABEL_GAP if to_the_left else _LABEL_GAP))
        self._line.setVisible(near)
        self._label.setVisible(near)
        for item, past in ((self._bars, False), (self._bars_past, True)):
            starts = [start for start in bars if (threshold is not None and start >= threshold) == past]
            item.setVisible(bool(starts))
            if starts:
                # Even the least likely amount is possible, so its bar keeps a visible height.
                heights = [max(bars[start], tallest / 50) if bars[start] else 0 for start in starts]
                item.setOpts(x=[start + (width - 1) / 2 for start in starts], height=heights, width=0.8 * width)
        step = next(size for power in count() for base in (1, 2, 5) if (size := base * 10**power) * 9 >= high - low)
        ticks = range(ceil(max(low + step / 4, 0) / step) * step, ceil(high - step / 4), step)
        self._axis.setTicks([[(tick, str(tick)) for tick in ticks]])
        self.plot.setXRange(low, high, padding=0)
        self._fit_bars_under_label()
