"""This module finds shortest paths over the free squares of a map."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from core.grid.sets import Square, SquareSet, each_square, set_of, stepped


def _deviation_from_line(square: Square, start: Square, end: Square) -> int:
    return abs((square[0] - start[0]) * (end[1] - start[1]) - (square[1] - start[1]) * (end[0] - start[0]))


class Paths(NamedTuple):
    """`Paths` finds the shortest paths that lead from one starting square over the free squares."""

    start: Square
    free: SquareSet
    diagonal: bool

    def _step(self, squares: SquareSet) -> SquareSet:
        return stepped(squares, diagonal=self.diagonal, within=self.free | squares)

    def _reachable_by_cost(self) -> Iterator[SquareSet]:
        """Yield the set of map squares within 0 moves of the start, then within 1, and so on until it stops growing."""
        reached, before = set_of([self.start]), 0
        while reached != before:
            yield reached
            reached, before = self._step(reached), reached

    def within(self, cost: int) -> SquareSet:
        return list(islice(self._reachable_by_cost(), cost + 1))[-1]

    def to_nearest(self, goals: SquareSet) -> list[Square] | None:
        """Return the squares of a shortest path from the start to the nearest of `goals`, or None if there is no path.

        The path includes both ends. Among equally short paths, the one nearest to a straight line is chosen.
        """
        nearer: list[SquareSet] = []
        for reached in self._reachable_by_cost():
            if reached & goals:
                break
            nearer.append(reached)
        else:
            return None
        x, y = self.start
        path = [min(each_square(reached & goals), key=lambda end: (end[0] - x) ** 2 + (end[1] - y) ** 2)]
        for squares in reversed(nearer):
            before = stepped(set_of(path[-1:]), diagonal=self.diagonal, within=self.free | squares) & squares
            path.append(min(each_square(before), key=lambda each: _deviation_from_line(each, self.start, path[0])))
        return path[::-1]
