"""This module defines a footprint, the block of squares that a combatant stands on, and measures distances."""

from typing import NamedTuple

from core.grid.sets import Square, SquareSet, grown, rectangle


class Footprint(NamedTuple):
    """A `Footprint` is the square block that a combatant stands on, given by its top left map square and its width."""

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
    """Return the distance in map squares between two footprints, the blocks of squares that combatants stand on.

    The distance is measured between the nearest squares. Footprints that are adjacent or overlap are at distance 1.
    """
    across = max(other.x - one.x - one.side + 1, one.x - other.x - other.side + 1, 0)
    down = max(other.y - one.y - one.side + 1, one.y - other.y - other.side + 1, 0)
    return steps_between((0, 0), (across, down), diagonal=diagonal) or 1


def at_distance(squares: SquareSet, nearest: int, farthest: int, *, diagonal: bool) -> SquareSet:
    """Return the set of map squares that are from `nearest` to `farthest` squares away from `squares`, inclusive.

    The given squares themselves count as being at distance 1.
    """
    too_near = grown(squares, nearest - 1, diagonal=diagonal) if nearest > 1 else 0
    return grown(squares, farthest, diagonal=diagonal) & ~too_near if farthest else 0
