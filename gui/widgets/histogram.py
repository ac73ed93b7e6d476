"""This module draws a bar chart. Import it only after `importing_pyqtgraph` has finished, or the window freezes."""

from collections.abc import Mapping

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.plotting import Axis, binned


class Histogram(pg.GraphicsLayoutWidget):  # type: ignore[misc]
    """A `Histogram` is a bar chart of how frequent each amount is.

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
        self.plot.addItem(self._bars, ignoreBounds=True)

    def present(self, weights: Mapping[float, float]) -> None:
        """Chart `weights`, the count of each amount."""
        bars, width = binned(weights or {0: 0})
        tallest, axis = max(bars.values()) or 1, Axis.around(bars, width, self.rect())
        # Even the rarest amount did occur, so its bar keeps a visible height.
        heights = [weight and max(weight, tallest / 50) for weight in bars.values()]
        self._bars.setOpts(x=[start + (width - 1) / 2 for start in bars], height=heights, width=0.8 * width)
        self._axis.setTicks([[(tick, str(tick)) for tick in axis.ticks()]])
        self.plot.setRange(xRange=(axis.low, axis.high), yRange=(0, tallest * 1.1), padding=0)
