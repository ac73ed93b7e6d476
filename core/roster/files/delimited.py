"""This module reads delimited text, such as a CSV file or cells that were copied from a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from core.base.errors import InputError
from core.base.i18n import _
from core.roster.grid import Cell, Grid, rows_of, tidy

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 2**16
_SAMPLE_CELLS = 2_000
# Excel lets a file name its delimiter in a first line, which Excel does not show.
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t|]*\r?\n', re.IGNORECASE)


def _cells(text: str, delimiter: str, widths: dict[int, int]) -> Iterator[Cell]:
    """Yield the filled cells of delimited text, and record each row's number of cells in `widths`.

    Raise `InputError` if a quotation mark is never closed. An extra last line detects that, since the strict mode of
    `csv` would also refuse `"Big" Joe`.
    """
    finished = False

    def last_line() -> Iterator[str]:
        nonlocal finished
        finished = True
        yield ""

    number, unclosed = 0, _("Row {row} opens a quotation mark that is never closed, or holds far too much text.")
    lines = csv.reader(chain(io.StringIO(text, newline=""), last_line()), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(lines, 1):
            if finished and cells:
                raise InputError(unclosed.format(row=number))
            if any(cells):
                widths[number] = len(cells)
                filled = ((column, tidy(cell)) for column, cell in enumerate(cells, 1) if cell)
                yield from (Cell(number, column, cell) for column, cell in filled if cell)
    except csv.Error as error:
        raise InputError(unclosed.format(row=number + 1)) from error


def _sample(text: str, delimiter: str) -> Grid:
    cells: list[Cell] = []
    with suppress(InputError):
        cells += islice(_cells(text[:_SAMPLE_CHARACTERS], delimiter, {}), _SAMPLE_CELLS)
    return Grid(rows_of(cells), delimiter)


def delimited_grid(text: str, fit: Callable[[Grid], tuple[int, ...]]) -> Grid:
    """Return CSV-like text as a grid, split at the delimiter in its `sep=` line, or else the one `fit` scores highest.

    Counting the delimiters would not work, since decimal commas would be counted too.
    """
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda each: fit(_sample(text, each)))
    widths: dict[int, int] = {}
    return Grid(rows_of(_cells(text, delimiter, widths)), delimiter, widths)
