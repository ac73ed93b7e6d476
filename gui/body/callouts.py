"""Where each location's label goes: beside the drawing, or in a grid where there is none."""

from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRect, QSize

WIDTH = 176
HEIGHT = 50


def fit_beside(count: int, room: QSize) -> bool:
    """Labels may overlap by their last line, which is empty on an unhurt location."""
    return ceil(count / 2) * HEIGHT * 0.7 <= room.height()


def _stacked(locations: list[str], anchors: Mapping[str, QPointF], left: int, height: int) -> dict[str, QRect]:
    """Each as level with its anchor as its neighbours allow."""
    step = min(HEIGHT + 4, height // max(len(locations), 1))
    boxes, lowest = {}, -step
    for index, location in enumerate(sorted(locations, key=lambda each: anchors[each].y())):
        last_possible = height - (len(locations) - index) * step
        lowest = min(max(int(anchors[location].y()) - 10, lowest + step), last_possible)
        boxes[location] = QRect(left, lowest, WIDTH, min(step, HEIGHT))
    return boxes


def beside(locations: Sequence[str], anchors: Mapping[str, QPointF], room: QSize) -> dict[str, QRect]:
    bottom_middle = QPointF(room.width() / 2, room.height())
    points = {location: anchors.get(location, bottom_middle) for location in locations}
    across = sorted(locations, key=lambda location: points[location].x())
    half = ceil(len(across) / 2)
    return {
        **_stacked(across[:half], points, 0, room.height()),
        **_stacked(across[half:], points, room.width() - WIDTH, room.height()),
    }


def in_a_grid(locations: Sequence[str], room: QSize) -> dict[str, QRect]:
    columns = max(min(3, len(locations)), ceil(len(locations) / max(room.height() // (HEIGHT + 14), 1)))
    lines = ceil(len(locations) / columns)
    width, height = room.width() // columns, min(room.height() // lines, HEIGHT + 24)
    top = (room.height() - lines * height) // 2
    return {
        location: QRect(index % columns * width, top + index // columns * height, width - 6, height - 6)
        for index, location in enumerate(locations)
    }
