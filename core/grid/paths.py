"""This module finds shortest paths over the free squares of a map."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from core.grid.sets import Square, SquareSet, around, each_square, set_of, stepped


@lru_cache(maxsize=4096)
def _steps_to(goals: SquareSet, free: SquareSet, diagonal: bool) -> list[tuple[int, int]]:
    """Return each (across, down) step that leads from the square (1, 1) to one of `goals`, in reading order."""
    reached = stepped(set_of([(1, 1)]), diagonal=diagonal, within=free | goals) & goals
    return [(x - 1, y - 1) for x, y in each_square(reached)]


class Paths(NamedTuple):
    """`Paths` finds the shortest paths that lead from one starting square over the free squares."""

    start: Square
    free: SquareSet
    diagonal: bool

    def _reachable_by_cost(self) -> Iterator[SquareSet]:
        """Yield the set of map squares within 0 moves of the start, then within 1, and so on until it stops growing."""
        reached, before = set_of([self.start]), 0
        within = self.free | reached
        while reached != before:
            yield reached
            reached, before = stepped(reached, diagonal=self.diagonal, within=within), reached

    def within(self, cost: int) -> SquareSet:
        return list(islice(self._reachable_by_cost(), cost + 1))[-1]

    def to_nearest(self, goals: SquareSet) -> list[Square] | None:
        """Return the squares of a shortest path from the start to the nearest of `goals`, or None if there is no path.

        The path includes both ends. Among equally short paths, the one nearest to a straight line is chosen.
        """
        if not goals:
            return None
        nearer: list[SquareSet] = []
        for reached in self._reachable_by_cost():
            if reached & goals:
                break
            nearer.append(reached)
        else:
            return None
        left, top = self.start
        x, y = min(each_square(reached & goals), key=lambda end: (end[0] - left) ** 2 + (end[1] - top) ** 2)
        path, width, height = [(x, y)], x - left, y - top
        for squares in reversed(nearer):
            steps = _steps_to(around(squares, x, y), around(self.free, x, y), self.diagonal)
            across, down = steps[0]
            if len(steps) > 1:
                deviation = (x - left) * height - (y - top) * width
                across, down = min(steps, key=lambda step: abs(deviation + step[0] * height - step[1] * width))
            x, y = x + across, y + down
            path.append((x, y))
        return path[::-1]
