"""This module finds slots: the positions around a body's drawing where a label would just clear that drawing."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import reduce
from math import ceil, floor
from operator import or_
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from gui.body.outline import GRID, BitRows, Outline, Point
from gui.style.sizes import px

# A label keeps this gap from the drawing, or twice this at the sides. The unit is a label's height.
GAP = 0.22
# Two labels side by side keep this gap in pixels, or their texts would read as one line.
BETWEEN_LABELS = 10
# The line from a label at the side starts this fraction of the way down the label, level with its title.
_LINE_START_HEIGHT = 0.22
# At a height where nothing is drawn, labels keep clear of the span between these fractions of the drawing's width.
_SPAN_IF_EMPTY = (0.3, 0.7)


class Side(Enum):
    """A `Side` says on which side of the body's drawing a label stands."""

    LEFT = auto()
    RIGHT = auto()
    ABOVE = auto()
    BELOW = auto()


class Slot(NamedTuple):
    box: QRect
    side: Side
    # The line from the label to its location starts at this point.
    start: Point

    def faces(self, point: Point) -> bool:
        """Return whether a line from a label in this slot to `point` leads away from the label, and not through it."""
        (x, y), (start_x, start_y) = point, self.start
        if self.side in (Side.LEFT, Side.RIGHT):
            return (x > start_x) == (self.side is Side.LEFT)
        return (y > start_y) == (self.side is Side.ABOVE)


def _drawn_span(rows: BitRows, start: float, end: float) -> tuple[float, float] | None:
    """Return a drawing's left and right edges between the heights `start` and `end`, or None if nothing is drawn there.

    Given the grid's columns as `rows`, return the top and bottom edges. Positions are fractions of the drawing's size.
    """
    bits = reduce(or_, rows[max(floor(start * GRID), 0) : max(ceil(end * GRID), 0)], 0)
    return (((bits & -bits).bit_length() - 1) / GRID, bits.bit_length() / GRID) if bits else None


def _slots_on_every_side(outline: Outline, drawing: QRect, label: QSize, room: QSize, step: int) -> Iterator[Slot]:
    """Yield the label positions to the left, right, top and bottom of a body's drawing, even those outside `room`."""
    left, top, width, height = drawing.left(), drawing.top(), drawing.width(), drawing.height()
    across, down, gap = label.width(), label.height(), round(label.height() * GAP)
    for y in range((room.height() - down) % step // 2, room.height() - down + 1, step):
        first, last = _drawn_span(outline.rows, (y - top) / height, (y + down - top) / height) or _SPAN_IF_EMPTY
        before, after, line_y = (
            left + round(first * width) - 2 * gap,
            left + round(last * width) + 2 * gap,
            y + down * _LINE_START_HEIGHT,
        )
        yield Slot(QRect(before - across, y, across, down), Side.LEFT, (before + gap / 2, line_y))
        yield Slot(QRect(after, y, across, down), Side.RIGHT, (after - gap / 2, line_y))
    # Every fourth slot above or below just clears the first, so that a row holds as many labels as it can.
    pitch = (across + px(BETWEEN_LABELS)) / 4
    for x in (floor(index * pitch) for index in range(floor((room.width() - across) / pitch) + 1)):
        if covered := _drawn_span(outline.columns, (x - left) / width, (x + across - left) / width):
            above, below = top + round(covered[0] * height) - gap, top + round(covered[1] * height) + gap
            yield Slot(QRect(x, above - down, across, down), Side.ABOVE, (x + across / 2, above + 1))
            yield Slot(QRect(x, below, across, down), Side.BELOW, (x + across / 2, below - 1))


def slots_around(outline: Outline, drawing: QRect, label: QSize, room: QSize, step: int) -> list[Slot]:
    """Return the positions around a body's drawing where a label would clear the drawing and lie within `room`.

    The positions on the left and on the right are `step` pixels apart vertically.
    """
    whole = QRect(0, 0, room.width(), room.height())
    return [each for each in _slots_on_every_side(outline, drawing, label, room, step) if whole.contains(each.box)]
