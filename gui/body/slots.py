"""This module finds slots: the positions around a body's drawing where a label would just clear that drawing."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import reduce
from math import ceil, floor
from operator import or_
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from gui.body.outline import GRID, BitRows, Outline, Point

# These two distances are in heights of a label.
GAP = 0.22
_TITLE_LEVEL = 0.22
# At a level where nothing is drawn, labels keep clear of this span of the drawing's width.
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
        """Return whether a line from this slot to `point` would lead away from the label, and not through the label."""
        (x, y), (start_x, start_y) = point, self.start
        if self.side in (Side.LEFT, Side.RIGHT):
            return (x > start_x) == (self.side is Side.LEFT)
        return (y > start_y) == (self.side is Side.ABOVE)


def _extent(rows: BitRows, start: float, end: float) -> Point | None:
    """Return where a drawing begins and ends across the band of rows from `start` to `end`, or None if it is empty.

    All positions are fractions of the drawing's size, from 0 to 1.
    """
    bits = reduce(or_, rows[max(floor(start * GRID), 0) : max(ceil(end * GRID), 0)], 0)
    return (((bits & -bits).bit_length() - 1) / GRID, bits.bit_length() / GRID) if bits else None


def _all_round(outline: Outline, drawing: QRect, label: QSize, room: QSize, step: int) -> Iterator[Slot]:
    left, top, width, height = drawing.left(), drawing.top(), drawing.width(), drawing.height()
    across, down, gap = label.width(), label.height(), round(label.height() * GAP)
    for y in range((room.height() - down) % step // 2, room.height() - down + 1, step):
        first, last = _extent(outline.rows, (y - top) / height, (y + down - top) / height) or _SPAN_IF_EMPTY
        before, after, level = (
            left + round(first * width) - 2 * gap,
            left + round(last * width) + 2 * gap,
            y + down * _TITLE_LEVEL,
        )
        yield Slot(QRect(before - across, y, across, down), Side.LEFT, (before + gap / 2, level))
        yield Slot(QRect(after, y, across, down), Side.RIGHT, (after - gap / 2, level))
    for x in range(0, room.width() - across + 1, across // 4):
        if covered := _extent(outline.columns, (x - left) / width, (x + across - left) / width):
            above, below = top + round(covered[0] * height) - gap, top + round(covered[1] * height) + gap
            yield Slot(QRect(x, above - down, across, down), Side.ABOVE, (x + across / 2, above + 1))
            yield Slot(QRect(x, below, across, down), Side.BELOW, (x + across / 2, below - 1))


def slots_round(outline: Outline, drawing: QRect, label: QSize, room: QSize, step: int) -> list[Slot]:
    """Return the slots for a label around a drawing that lie within `room`. Slots at the sides are `step` apart."""
    whole = QRect(0, 0, room.width(), room.height())
    return [each for each in _all_round(outline, drawing, label, room, step) if whole.contains(each.box)]
