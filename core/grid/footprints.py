"""The squares that someone stands on, and the distance between two of them."""

from typing import NamedTuple

from core.grid.sets import Square, SquareSet, grown, rectangle


class Footprint(NamedTuple):
    """From its top left square."""

    x: int
    y: int
    side: int = 1

    @property
    def corner(self) -> Square:
        return self.x, self.y

    @property
    def squares(self) -> SquareSet:
        return rectangle(self.x, self.y, self.side, self.side)

    def nearest_to(self, square: Square) -> Square:
        last = self.side - 1
        return min(max(square[0], self.x), self.x + last), min(max(square[1], self.y), self.y + last)


def steps_between(start: Square, end: Square, *, diagonal: bool) -> int:
    across, down = abs(start[0] - end[0]), abs(start[1] - end[1])
    return max(across, down) if diagonal else across + down


def distance(one: Footprint, other: Footprint, *, diagonal: bool) -> int:
    """Between their nearest squares. Those who are adjacent, or who overlap, are at 1."""
    near = one.nearest_to(other.corner)
    return max(steps_between(near, other.nearest_to(near), diagonal=diagonal), 1)


def at_distance(squares: SquareSet, nearest: int, farthest: int, *, diagonal: bool) -> SquareSet:
    """All that lie so far from the nearest of `squares`."""
    too_near = grown(squares, nearest - 1, diagonal=diagonal) if nearest > 1 else 0
    return grown(squares, farthest, diagonal=diagonal) & ~too_near if farthest else 0
