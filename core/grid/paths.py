"""This module finds shortest paths over the free squares of a map."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.grid.sets import Square, SquareSet, each_square, set_of, stepped, steps_into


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
        free, diagonal = self.free, self.diagonal
        for squares in reversed(nearer):
            steps = steps_into(squares, x, y, free, diagonal)
            across, down = steps[0]
            if len(steps) > 1:
                so_far = (x - left) * height - (y - top) * width
                deviations = [abs(so_far + right * height - lower * width) for right, lower in steps]
                across, down = steps[deviations.index(min(deviations))]
            x, y = x + across, y + down
            path.append((x, y))
        return path[::-1]
