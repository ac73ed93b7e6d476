"""This module keeps a place for each chart, so that the forecast's figures can show before pyqtgraph has loaded."""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from PySide6.QtWidgets import QSizePolicy

from gui.jobs import Work
from gui.prep.forecast.chart_data import Bar
from gui.style.sizes import px
from gui.widgets.boxes import Box, column
from gui.widgets.chart_library import importing_pyqtgraph


class LateChart(Box):
    """A `LateChart` holds what a chart is to show, and the chart itself once that has been made."""

    def __init__(self, name: str, kind: Callable[[ModuleType], Any], least_height: int) -> None:
        """`kind` picks the chart's class from the module `charts`, which cannot be imported yet."""
        self._room = column()
        super().__init__("page", self._room)
        self.setAccessibleName(name)
        self.setMinimumHeight(px(least_height))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._kind = kind
        self.chart: Any = None
        self.shown: Any = None

    def present(self, shown: object, in_words: str = "") -> None:
        """Chart `shown`, or clear the chart if that is empty. A screen reader reads `in_words` instead."""
        self.shown = shown
        self.setAccessibleDescription(in_words)
        if self.chart:
            self.chart.setVisible(bool(shown))
            if shown:
                self.chart.present(shown)

    def present_bars(self, bars: list[Bar]) -> None:
        self.present(bars, "\n".join(f"{each.label} {each.figure}" for each in bars))

    def make(self, charts: ModuleType) -> Work[None]:
        chart = self._kind(charts)(self)
        yield None
        self.chart = chart
        self._room.addWidget(chart)
        self.present(self.shown, self.accessibleDescription())
        yield True


def making(places: Iterable[LateChart]) -> Work[None]:
    yield from importing_pyqtgraph()
    from gui.prep.forecast import charts

    for each in places:
        yield from each.make(charts)
