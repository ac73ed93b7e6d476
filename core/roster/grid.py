"""The cells with content of a text file or a worksheet. Empty ones take no room, however far the last one lies."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple, Self

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Typed(str):
    """A spreadsheet's own number, spelled with a decimal point and with no thousands marks."""


class Dated(str):
    """A spreadsheet's own date."""


class Uncalculated(str):
    """A formula that was saved without its value."""


class Failed(str):
    """A formula's error, such as #REF!."""


class Cell(NamedTuple):
    """Rows and columns count from 1. A `covered` cell lies under a merged one, whose text it has."""

    row: int
    column: int
    text: str
    covered: bool = False


# By column.
Row = dict[int, Cell]


class Worksheet(NamedTuple):
    """One that is read only as far as `cells` is followed."""

    name: str
    hidden: bool
    cells: Callable[[], Iterator[Cell]]
    # Refuses one that is known to be too large, without reading it.
    require_size: Callable[[], None] = lambda: None


class Grid(NamedTuple):
    rows: dict[int, Row]
    # These two are a text file's. A width is a row's number of cells, empty ones too.
    delimiter: str = ""
    widths: Mapping[int, int] = {}
    transposed: bool = False
    # A worksheet's.
    name: str = ""

    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows.values() for cell in row.values())

    def turned(self) -> Self:
        """With columns for rows."""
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
    """In order. A merged cell hides what lies under it."""
    rows: dict[int, Row] = {}
    for count, cell in enumerate(cells, 1):
        require_few_cells(count)
        row = rows.setdefault(cell.row, {})
        if cell.covered or cell.column not in row:
            row[cell.column] = cell
    return {number: dict(sorted(rows[number].items())) for number in sorted(rows)}


def covered_by(cell: Cell, rows: int, columns: int) -> Iterator[Cell]:
    """The others of a merged range of that size."""
    require_few_cells(max(rows, 1) * max(columns, 1))
    for row in range(cell.row, cell.row + rows):
        for column in range(cell.column, cell.column + columns):
            if (row, column) != (cell.row, cell.column):
                yield Cell(row, column, cell.text, covered=True)


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip().strip("\ufeff\u200b\x1a")


def raised(text: str) -> str:
    """Text that is formatted as a superscript, so that a footnote's mark is not taken for a digit."""
    return text.translate(_RAISED)


def typed(value: float, *, percent: bool = False) -> Typed:
    # A spreadsheet shows 15 digits, and past them lies only the noise of binary fractions.
    return Typed(f"{value * 100:.15g}%" if percent else f"{value:.15g}")
