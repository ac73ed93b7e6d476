"""This module stores a set of map squares as the bits of one integer, so that a search handles them all at once."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta

from core.base import limits

Coordinate = Annotated[int, Meta(ge=0, lt=limits.MAP_SIDE)]
# A square is (column, row), counted from 0 at the top left.
Square = tuple[Coordinate, Coordinate]
SquareSet = int

# A row has one bit more than the widest map, so that a step off the end of a row does not land in the next row.
_BITS_PER_ROW = limits.MAP_SIDE + 1


@cache
def _left_column(height: int) -> SquareSet:
    return sum(1 << y * _BITS_PER_ROW for y in range(height))


@lru_cache(maxsize=2048)
def rectangle(x: int, y: int, width: int, height: int) -> SquareSet:
    """Return the set of squares in a rectangle, clipped to the largest possible map."""
    left, top = max(x, 0), max(y, 0)
    right, bottom = min(x + width, limits.MAP_SIDE), min(y + height, limits.MAP_SIDE)
    if right <= left or bottom <= top:
        return 0
    return ((1 << right) - (1 << left)) * _left_column(bottom - top) << top * _BITS_PER_ROW


EVERY_SQUARE = rectangle(0, 0, limits.MAP_SIDE, limits.MAP_SIDE)
_THREE_BY_THREE = rectangle(0, 0, 3, 3)


def set_of(squares: Iterable[Square]) -> SquareSet:
    found = 0
    for x, y in squares:
        if 0 <= x < limits.MAP_SIDE and 0 <= y < limits.MAP_SIDE:
            found |= 1 << y * _BITS_PER_ROW + x
    return found


def contains(squares: SquareSet, square: Square) -> bool:
    x, y = square
    return 0 <= x < limits.MAP_SIDE and y >= 0 and bool(squares >> y * _BITS_PER_ROW + x & 1)


def runs(squares: SquareSet) -> Iterator[tuple[int, int, int]]:
    """Yield (x, y, length) for each unbroken horizontal run in a set of squares, in reading order."""
    while squares:
        first = squares & -squares
        rest = squares & (squares + first)
        y, x = divmod(first.bit_length() - 1, _BITS_PER_ROW)
        yield x, y, (squares ^ rest).bit_count()
        squares = rest


def each_square(squares: SquareSet) -> list[Square]:
    return [(x + offset, y) for x, y, length in runs(squares) for offset in range(length)]


def stepped(squares: SquareSet, *, diagonal: bool, within: SquareSet = EVERY_SQUARE) -> SquareSet:
    """Return a set of map squares, extended by each neighbouring square that is in `within`.

    A diagonal step is allowed only if at least one of the two squares that it passes between is in `within`.
    """
    across = (squares | squares << 1 | squares >> 1) & within
    down = (squares | squares << _BITS_PER_ROW | squares >> _BITS_PER_ROW) & within
    if not diagonal:
        return across | down
    return (across | across << _BITS_PER_ROW | across >> _BITS_PER_ROW | down | down << 1 | down >> 1) & within


@lru_cache(maxsize=4096)
def _steps_from_the_centre(goals: SquareSet, free: SquareSet, diagonal: bool) -> list[tuple[int, int]]:
    reached = stepped(set_of([(1, 1)]), diagonal=diagonal, within=free | goals) & goals
    return [(x - 1, y - 1) for x, y in each_square(reached)]


def steps_into(goals: SquareSet, x: int, y: int, free: SquareSet, diagonal: bool) -> list[tuple[int, int]]:
    """Return each (across, down) step that leads from the square (x, y) to one of `goals`, in reading order."""
    # Only the 3 × 3 block round the square matters, and few such blocks differ.
    shift = (y - 1) * _BITS_PER_ROW + x - 1
    goals, free = (goals >> shift, free >> shift) if shift > 0 else (goals << -shift, free << -shift)
    return _steps_from_the_centre(goals & _THREE_BY_THREE, free & _THREE_BY_THREE, diagonal)


def grown(squares: SquareSet, steps: int, *, diagonal: bool, within: SquareSet = EVERY_SQUARE) -> SquareSet:
    within |= squares
    for _step in range(min(steps, 2 * limits.MAP_SIDE)):
        squares = stepped(squares, diagonal=diagonal, within=within)
    return squares


def corners_touching(squares: SquareSet, side: int) -> SquareSet:
    """Return the set of top left positions at which a creature `side` squares wide would overlap any of `squares`."""
    for _step in range(side - 1):
        squares = (squares | squares >> 1) & EVERY_SQUARE
        squares |= squares >> _BITS_PER_ROW
    return squares


def covered_from(corners: SquareSet, side: int) -> SquareSet:
    """Return the set of squares that a creature `side` squares wide covers with its top left at any of `corners`."""
    for _step in range(side - 1):
        corners |= corners << 1
        corners = (corners | corners << _BITS_PER_ROW) & EVERY_SQUARE
    return corners
