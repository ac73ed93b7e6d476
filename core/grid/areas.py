"""This module finds the squares that a burst, a line or a cone covers, and whether a wall blocks a line."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from core.base import limits
from core.grid.footprints import Footprint
from core.grid.sets import Square, SquareSet, each_square, grown, rectangle, set_of


class Shape(StrEnum):
    BURST = "burst"
    LINE = "line"
    CONE = "cone"


def straight_line(start: Square, through: Square, length: int | None = None) -> list[Square]:
    """Return the map squares along a straight line from `start`, in order, with `start` itself first.

    The line ends at `through` or, if `length` is given, that many squares after `start`.
    """
    across, down = through[0] - start[0], through[1] - start[1]
    longer = max(abs(across), abs(down))
    shares = (Fraction(step, longer or 1) for step in range(1 + (longer if length is None else length)))
    return [(start[0] + round(across * share), start[1] + round(down * share)) for share in shares]


@lru_cache(maxsize=2**15)
def is_blocked(one: Footprint, other: Footprint, walls: SquareSet) -> bool:
    """Tell whether a wall is on the straight line between the nearest squares of two combatants' footprints.

    The answer is the same whichever footprint is given first.
    """
    first, second = sorted((one, other))
    start = first.nearest_to(second.corner)
    end = second.nearest_to(start)
    (left, right), (top, bottom) = map(sorted, zip(start, end, strict=True))
    near = walls & rectangle(left, top, right - left + 1, bottom - top + 1)
    return bool(near and near & set_of(straight_line(start, end)[1:-1]))


def _cone(start: Square, across: int, down: int, within: SquareSet) -> SquareSet:
    def inside(x: int, y: int) -> bool:
        """Tell whether an offset from a 90° cone's tip is inside the cone: no farther to the side than it is ahead."""
        return x * across + y * down >= abs(x * down - y * across)

    return set_of((x, y) for x, y in each_square(within) if inside(x - start[0], y - start[1]))


@lru_cache(maxsize=2**12)
def area(shape: Shape, size: int, user: Footprint, aimed_at: Square, *, diagonal: bool) -> SquareSet:
    """Return the set of map squares that a burst, a line or a cone covers when a combatant aims it at a square.

    A burst is centred on `aimed_at`. A line or a cone starts at the user's square that is nearest to `aimed_at`, and
    never covers the user.
    """
    if shape is Shape.BURST:
        return grown(set_of([aimed_at]), size, diagonal=diagonal)
    start = user.nearest_to(aimed_at)
    across, down = aimed_at[0] - start[0], aimed_at[1] - start[1]
    if not (across or down):
        return 0
    within = grown(set_of([start]), size, diagonal=diagonal) & ~user.squares
    if shape is Shape.LINE:
        return set_of(straight_line(start, aimed_at, limits.MAP_SIDE)) & within
    return _cone(start, across, down, within)
