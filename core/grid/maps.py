"""This module defines the stored form of a fight's map, and of a move across the map."""

from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta

from core.base import limits
from core.base.numbers import Count
from core.base.values import Value, replace
from core.grid.sets import Coordinate, Square, SquareSet, each_square, rectangle, set_of

Side = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]


class Map(Value, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    width: Side
    height: Side
    # This maps each row to the columns that have a wall, so that a saved record holds only the rows that changed. Walls
    # past the edge of the map are kept, and come back when the map is made larger.
    walls: dict[Coordinate, tuple[Coordinate, ...]] = {}

    @property
    def squares(self) -> SquareSet:
        return rectangle(0, 0, self.width, self.height)

    @cached_property
    def _every_wall(self) -> SquareSet:
        return set_of((x, y) for y, columns in self.walls.items() for x in columns)

    @cached_property
    def wall_squares(self) -> SquareSet:
        return self._every_wall & self.squares

    def corners_for(self, side: int) -> SquareSet:
        """Return the set of squares where a creature `side` squares wide can have its top left and fit on the map."""
        return rectangle(0, 0, self.width - side + 1, self.height - side + 1)

    def with_walls(self, squares: SquareSet, *, built: bool) -> Self:
        rows: dict[int, list[int]] = {y: [] for y in self.walls}
        for x, y in each_square(self._every_wall | squares if built else self._every_wall & ~squares):
            rows.setdefault(y, []).append(x)
        return replace(self, walls={y: tuple(columns) for y, columns in rows.items() if columns})


class Route(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `Route` is one combatant's move across the map, with its cost and whether the rules allowed it."""

    who: int
    # The path lists the positions of the combatant's top left square, from the start to the end.
    path: Annotated[tuple[Square, ...], Meta(min_length=1)]
    # The cost is the length of the move in squares.
    cost: Count
    # This is how much movement the combatant had left in this round before the move.
    allowed: Count
    # This is true if walls or enemies left no way through. The path then has only its two ends.
    blocked: bool = False

    @property
    def breaks_a_rule(self) -> bool:
        return self.blocked or self.cost > self.allowed
