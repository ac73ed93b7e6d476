"""This module holds the filled cells of a text file or a worksheet. Empty cells take no memory, however many."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class NumberCell(str):
    """A `NumberCell` is the text of a cell stored as a number, with a decimal point and no thousands marks."""


class RoundedCell(NumberCell):
    """A `RoundedCell` is the text of a number that its cell shows with fewer decimals than are stored."""


class DateCell(str):
    """A `DateCell` is the text of a cell that the spreadsheet stores as a date or a time."""


class UncalculatedCell(str):
    """An `UncalculatedCell` is the text of a formula that was saved without its value."""


class ErrorCell(str):
    """An `ErrorCell` is the text of a formula's error, such as #REF!."""


class Cell(NamedTuple):
    """A `Cell` is a text at a row and a column, which both count from 1.

    A `covered` cell is hidden under a merged cell, and has that cell's text.
    """

    row: int
    column: int
    text: str
    covered: bool = False


# A row's cells are keyed by their column.
Row = dict[int, Cell]


class Worksheet(NamedTuple):
    """A `Worksheet` is one tab of a workbook. Its content is read lazily, as `cells` is iterated."""

    name: str
    hidden: bool
    cells: Callable[[], Iterator[Cell]]
    # This raises `InputError` if the worksheet is known to be too large, without reading it.
    require_size: Callable[[], None] = lambda: None


class Grid(NamedTuple):
    rows: dict[int, Row]
    # Only a text file has a delimiter and widths. A width is a row's number of cells, including the empty cells.
    delimiter: str = ""
    widths: Mapping[int, int] = {}
    transposed: bool = False
    # This is the worksheet's name, and is empty for a text file.
    name: str = ""

    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows.values() for cell in row.values())

    def turned(self) -> Self:
        """Return the grid with its rows and columns swapped."""
        cells = (Cell(column, row, text, covered) for row, column, text, covered in self.cells())
        return self._replace(rows=rows_of(cells), widths={}, transposed=True)

    def row_label(self, row: int) -> str:
        return column_label(row) if self.transposed else _("row {row}").format(row=row)

    def column_label(self, column: int) -> str:
        return _("row {row}").format(row=column) if self.transposed else column_label(column)


def column_label(column: int) -> str:
    letters = ""
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return _("column {letters}").format(letters=letters)


def require_few_cells(count: int) -> None:
    if count > limits.ROSTER_CELLS:
        raise InputError(_("A roster may have {limit} cells at most.").format(limit=limits.ROSTER_CELLS))


def rows_of(cells: Iterable[Cell]) -> dict[int, Row]:
    """Return cells keyed by row number and then by column, in order. A merged cell hides any text under it."""
    rows: dict[int, Row] = {}
    for count, cell in enumerate(cells, 1):
        require_few_cells(count)
        row = rows.setdefault(cell.row, {})
        if cell.covered or cell.column not in row:
            row[cell.column] = cell
    return {number: dict(sorted(rows[number].items())) for number in sorted(rows)}


def covered_by(cell: Cell, rows: int, columns: int) -> Iterator[Cell]:
    """Yield a `covered` copy of a merged cell for each other position in the `rows` and `columns` that it spans."""
    require_few_cells(max(rows, 1) * max(columns, 1))
    for row in range(cell.row, cell.row + rows):
        for column in range(cell.column, cell.column + columns):
            if (row, column) != (cell.row, cell.column):
                yield Cell(row, column, cell.text, covered=True)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip().strip("\ufeff\u200b\x1a")


def as_superscript(text: str) -> str:
    """Return the text with its digits as superscripts, so that a footnote's mark is not read as part of a number."""
    return text.translate(_RAISED)
