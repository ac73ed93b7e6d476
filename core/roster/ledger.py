"""This module tracks which cells of a roster were used, and lists the rest, so that no cell is dropped silently."""

from collections.abc import Iterable
from itertools import groupby

from core.base import limits
from core.base.i18n import _, listed_briefly
from core.roster.grid import Cell, Grid
from core.roster.result import excerpt


class Ledger:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._unused_cells = {(cell.row, cell.column): cell for cell in grid.cells() if not cell.covered}

    def account_for(self, cells: Iterable[Cell]) -> None:
        """Mark cells as used: they went into a sheet, a warning or an error, or they say how to read other cells."""
        for cell in cells:
            self._unused_cells.pop((cell.row, cell.column), None)

    def unused(self) -> list[str]:
        rows = [
            (self._grid.row_label(row), listed_briefly([excerpt(cell.text) for cell in cells]))
            for row, cells in groupby(self._unused_cells.values(), lambda cell: cell.row)
        ]
        lines = [_("Not used, in {place}: {text}").format(place=place, text=text) for place, text in rows]
        if rest := [place for place, _text in rows[limits.LIST_LENGTH :]]:
            lines[limits.LIST_LENGTH :] = [_("Not used either: {places}").format(places=listed_briefly(rest))]
        return lines
