"""This module places each body location's label: beside its part of the drawing, or in a grid if none is drawn."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, dist, inf
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, QSize, QSizeF, Qt

from core.model.drawings import Drawing
from gui.body.outline import Outline, Point, outline_of
from gui.body.slots import BETWEEN_LABELS, GAP, Side, Slot, slots_around
from gui.style.sizes import px

# The drawing is tried at these fractions of the widget's size, until every label has a slot near its location.
_SHARES = (0.98, 0.88, 0.78, 0.68, 0.58, 0.48, 0.38)
# A label's line is penalised beyond the first length, and a last resort beyond the second. Both are in label heights.
_SHORT_LINE, _LONGEST_LINE = 2.6, 3.8
# A label's line that is twice as long as it should be is as bad as a drawing that is smaller by this share of the room.
_LONG_LINE = 0.4
# A line costs its length, and more for ending far from the middle of its part or for passing over other parts.
_OFF_CENTRE = 0.4
_OVER_OTHERS = 3
# A line is tested for passing over other parts at these fractions of its length.
_SAMPLES = (0.2, 0.4, 0.55, 0.7, 0.85)
# The label of a location that is not drawn goes near this point, the bottom centre of the drawing.
_BOTTOM_CENTRE = (0.5, 1.0)


class Callout(NamedTuple):
    """A `Callout` is the position of a body location's label, with the line from that label to the body's drawing."""

    box: QRect
    side: Side
    # `line` is None for a location that is not drawn.
    line: QLineF | None = None


class Arrangement(NamedTuple):
    drawing: QRect
    face: QRectF
    callouts: Mapping[str, Callout]


class _Option(NamedTuple):
    cost: float
    slot: Slot
    line: QLineF
    # `margin` is the label's box with the room that it keeps on its left and right, and `bounds` adds the line.
    margin: QRect
    bounds: QRect


def _meet(one: QLineF, other: QLineF) -> bool:
    return one.intersects(other)[0] is QLineF.IntersectionType.BoundedIntersection


def crosses(line: QLineF, box: QRectF) -> bool:
    diagonals = (QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft()))
    return box.contains(line.p1()) or box.contains(line.p2()) or any(_meet(line, each) for each in diagonals)


def _clash(one: _Option, other: _Option) -> bool:
    if not one.bounds.intersects(other.bounds):
        return False
    if one.margin.intersects(other.slot.box) or _meet(one.line, other.line):
        return True
    return crosses(one.line, QRectF(other.slot.box)) or crosses(other.line, QRectF(one.slot.box))


class _PlacedOutline:
    """This class scales a body's outline to the drawing's box on screen, to measure lines from labels to locations."""

    def __init__(self, outline: Outline, box: QRect) -> None:
        self._outline = outline
        self._left, self._top, self._width, self._height = box.left(), box.top(), box.width(), box.height()
        left, top, right, bottom = outline.face.left(), outline.face.top(), outline.face.right(), outline.face.bottom()
        self.face = QRectF(QPointF(*self._point((left, top))), QPointF(*self._point((right, bottom))))

    def _point(self, unit: Point) -> Point:
        return self._left + unit[0] * self._width, self._top + unit[1] * self._height

    def _share_over_others(self, location: str, start: Point, end: Point) -> float:
        x, y = (start[0] - self._left) / self._width, (start[1] - self._top) / self._height
        across, down = (end[0] - start[0]) / self._width, (end[1] - start[1]) / self._height
        passed = [self._outline.location_at(x + across * each, y + down * each) for each in _SAMPLES]
        return sum(each not in (None, location) for each in passed) / len(_SAMPLES)

    def options(self, location: str, slots: Sequence[Slot]) -> list[_Option]:
        """Return the positions that a body location's label could take, each with its line and cost, cheapest first."""
        centre = self._point(self._outline.centres.get(location, _BOTTOM_CENTRE))
        ends = map(self._point, self._outline.line_ends.get(location, [_BOTTOM_CENTRE]))
        costed, options = [(end, _OFF_CENTRE * dist(end, centre)) for end in ends], []
        for slot in slots:
            cost, end = min([(dist(end, slot.start) + extra, end) for end, extra in costed])
            if slot.faces(end):
                cost += _OVER_OTHERS * dist(end, slot.start) * self._share_over_others(location, slot.start, end)
                margin = slot.box.adjusted(-px(BETWEEN_LABELS), 0, px(BETWEEN_LABELS), 0)
                bounds = margin.united(QRect(int(end[0]) - 1, int(end[1]) - 1, 3, 3))
                options.append(_Option(cost, slot, QLineF(*slot.start, *end), margin, bounds))
        return sorted(options, key=lambda each: each.cost)


def _assign_slots(
    options: Mapping[str, Sequence[_Option]], order: Sequence[str], face: QRectF
) -> dict[str, _Option] | None:
    """Return a label position for each body location, letting each in `order` take the cheapest that is still free.

    Return None if a location has no slot that avoids the earlier labels, their lines and the figure's face.
    """
    taken: dict[str, _Option] = {}
    for location in order:
        free = (each for each in options[location] if not any(_clash(each, other) for other in taken.values()))
        if (best := next((each for each in free if not crosses(each.line, face)), None)) is None:
            return None
        taken[location] = best
    return taken


def _arranged(
    outline: Outline, locations: Sequence[str], label: QSize, room: QSize, share: float
) -> Arrangement | None:
    size = (
        outline.size.scaled(QSizeF(room) * share, Qt.AspectRatioMode.KeepAspectRatio).toSize().expandedTo(QSize(1, 1))
    )
    drawing = QRect(
        (room.width() - size.width()) // 2, (room.height() - size.height()) // 2, size.width(), size.height()
    )
    placed = _PlacedOutline(outline, drawing)
    downward = sorted(locations, key=lambda each: outline.centres.get(each, _BOTTOM_CENTRE)[1])
    # The second try spaces the slots a whole label apart, which leaves no gap that is too small to use.
    for step in (label.height() // 2, label.height()):
        slots = slots_around(outline, drawing, label, room, step)
        options = {each: placed.options(each, slots) for each in locations}
        hardest = sorted(locations, key=lambda each: -options[each][0].cost if options[each] else -inf)
        orders = (downward, downward[::-1], hardest, hardest[::-1])
        if found := list(filter(None, (_assign_slots(options, order, placed.face) for order in orders))):
            best = min(found, key=lambda taken: sum(each.cost**2 for each in taken.values()))
            callouts = {
                key: Callout(each.slot.box, each.slot.side, each.line if key in outline.centres else None)
                for key, each in best.items()
            }
            return Arrangement(drawing, placed.face, callouts)
    return None


@lru_cache(maxsize=64)
def beside_the_drawing(drawing: Drawing, locations: tuple[str, ...], label: QSize, room: QSize) -> Arrangement | None:
    """Return where a body's drawing and its labels go in `room`, with the drawing as large as the labels allow.

    A smaller drawing is preferred if it avoids a very long line from a label. Return None if the labels cannot fit.
    """
    outline, best, best_worth = outline_of(drawing, locations), None, -inf
    short = max(_SHORT_LINE * label.height(), room.height() * 0.36)
    for share in _SHARES:
        if share > best_worth and (arranged := _arranged(outline, locations, label, room, share)):
            longest = max((each.line.length() for each in arranged.callouts.values() if each.line), default=0)
            last_resort = longest > max(short, _LONGEST_LINE * label.height())
            if (worth := share - _LONG_LINE * max(longest / short - 1, 0) - last_resort) > best_worth:
                best, best_worth = arranged, worth
    return best


def in_a_grid(locations: Sequence[str], label: QSize, room: QSize) -> dict[str, Callout]:
    gap = round(label.height() * GAP)
    lines_that_fit = max(room.height() // (label.height() + gap), 1)
    columns = max(min(3, len(locations)), ceil(len(locations) / lines_that_fit))
    lines = ceil(len(locations) / columns)
    width, height = room.width() // columns, min(room.height() // lines, label.height() + 2 * gap)
    top = (room.height() - lines * height) // 2
    return {
        location: Callout(QRect(at % columns * width, top + at // columns * height, width - 4, height - 4), Side.RIGHT)
        for at, location in enumerate(locations)
    }
