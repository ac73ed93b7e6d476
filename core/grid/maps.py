"""A fight's map as it is stored, and a move across it."""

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
    # The columns of each row, so that a record holds only the rows that changed. Those past the edge are kept, and
    # come back with a larger map.
    walls: dict[Coordinate, tuple[Coordinate, ...]] = {}

    @property
    def squares(self) -> SquareSet:
        return rectangle(0, 0, self.width, self.height)

    @cached_property
    def _every_wall(self) -> SquareSet:
        return set_of((x, y) for y, columns in self.walls.items() for x in columns)

    @property
    def wall_squares(self) -> SquareSet:
        return self._every_wall & self.squares

    def corners_for(self, side: int) -> SquareSet:
        """The top left corners from which a footprint of this side lies wholly on it."""
        return rectangle(0, 0, self.width - side + 1, self.height - side + 1)

    def with_walls(self, squares: SquareSet, *, built: bool) -> Self:
        rows: dict[int, list[int]] = {y: [] for y in self.walls}
        for x, y in each_square(self._every_wall | squares if built else self._every_wall & ~squares):
            rows.setdefault(y, []).append(x)
        return replace(self, walls={y: tuple(columns) for y, columns in rows.items() if columns})


class Route(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One combatant's move, with all that was judged of it."""

    who: int
    # Of their top left square, from where it was to where it ends.
    path: Annotated[tuple[Square, ...], Meta(min_length=1)]
    cost: Count
    # What they had left of their move this round.
    allowed: Count
    # Walls or enemies left no way there, so the path is only its two ends.
    blocked: bool = False

    @property
    def breaks_a_rule(self) -> bool:
        return self.blocked or self.cost > self.allowed
