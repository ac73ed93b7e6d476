"""This module has what the small charts share: grouping amounts into bars, and an axis along the foot."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter

from core.base.numbers import Number
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.text import CENTRE, draw_text, text_width

AXIS_HEIGHT = 16
CAPTION_HEIGHT = 18
_MOST_BARS = 30
_MOST_TICKS = 9


def binned(weights: Mapping[float, float]) -> tuple[dict[float, float], int]:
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


class Axis(NamedTuple):
    """An `Axis` spreads the amounts from `low` to `high` over the width of a chart's box."""

    low: float
    high: float
    box: QRect

    @classmethod
    def around(cls, bars: Mapping[float, float], width: int, box: QRect) -> "Axis":
        """Return an axis that has room for the bars that `binned` made, and a margin on both sides."""
        margin = max(max(bars) - min(bars), 8) / 8 + width / 2
        return cls(max(min(bars) - margin, -width), max(bars) + margin + width, box)

    def x_of(self, amount: float | Number) -> int:
        return self.box.left() + round((float(amount) - self.low) / (self.high - self.low) * (self.box.width() - 1))

    def amount_at(self, x: float) -> Fraction:
        return Fraction(self.low + (x - self.box.left()) / max(self.box.width() - 1, 1) * (self.high - self.low))

    def ticks(self, most: int = _MOST_TICKS) -> range:
        """Return at most about this many round amounts, none of them negative, to write along the axis."""
        steps = (base * 10**power for power in count() for base in (1, 2, 5))
        step = next(each for each in steps if each * most >= self.high - self.low)
        return range(ceil(max(self.low + step / 4, 0) / step) * step, ceil(self.high - step / 4), step)

    def paint(self, painter: QPainter) -> None:
        """Paint the axis and its numbers just under the chart's box."""
        colours, font, box = theme.colours(), sizes.font(11), self.box
        painter.fillRect(box.left(), box.bottom() + 1, box.width(), 1, QColor(colours.line))
        width = text_width(str(ceil(self.high)), font) + px(10)
        for tick in self.ticks(max(min(box.width() // width, _MOST_TICKS), 1)):
            label = QRect(self.x_of(tick) - width // 2, box.bottom() + 2, width, px(AXIS_HEIGHT) - 2)
            if box.left() <= label.left() and label.right() <= box.right():
                draw_text(painter, label, str(tick), colours.quiet, font, CENTRE)
