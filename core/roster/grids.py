"""The cells of a text file or a workbook, row by row as a spreadsheet numbers them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import NamedTuple

import clevercsv
from python_calamine import CalamineWorkbook

from core import limits
from core.errors import InputError
from core.i18n import _
from core.roster.cells import Dated, Typed

_SNIFFED_CHARACTERS = 2**13
_XLSX_CELL = re.compile(rb'<(?:\w++:)?c\s[^<>]*?\br=["\']([A-Z]{1,4})(\d{1,9})["\'][^<>]*+(?<!/)>')
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb'-repeated=["\'](\d{1,18})')


class Grid(NamedTuple):
    rows: list[list[str]]
    name: str = ""
    delimiter: str = ""


def _require_extent(rows: int, columns: int) -> None:
    if rows > limits.ROSTER_ROWS or columns > limits.ROSTER_COLUMNS:
        message = _("A roster may have {rows} rows and {columns} columns at most.")
        raise InputError(message.format(rows=limits.ROSTER_ROWS, columns=limits.ROSTER_COLUMNS))


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip().strip("\ufeff\u200b\x1a")


def text_grid(text: str) -> Grid:
    rows: list[list[str]] = []
    try:
        dialect = clevercsv.Detector().detect(text[:_SNIFFED_CHARACTERS], delimiters=[",", ";", "\t", "|"])
        delimiter = (dialect and dialect.delimiter) or ","
        lines = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        for number, cells in enumerate(lines, 1):
            if "".join(cells).strip():
                _require_extent(number, max(place for place, cell in enumerate(cells, 1) if cell))
            if number <= limits.ROSTER_ROWS:
                rows.append([_tidy(cell) for cell in cells[: limits.ROSTER_COLUMNS]])
    except (csv.Error, clevercsv.Error) as error:
        raise InputError(_("line {line}: {fault}").format(line=len(rows) + 1, fault=error)) from error
    return Grid(rows, delimiter=delimiter)


def _ods_cells(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in _ODS_TAG.finditer(xml):
        times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(tag[2])) else 1
        if tag[1] == b"table":
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"office:" in tag[2] or b"formula" in tag[2]:
                yield row, column


def require_small_sheets(xml: bytes) -> None:
    """calamine makes room for every cell up to the farthest, which a tiny file can put billions away."""
    for cell in _XLSX_CELL.finditer(xml):
        column = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(cell[1])))
        _require_extent(int(cell[2]), column)
    for extent in _ods_cells(xml):
        _require_extent(*extent)


def _cell(value: object) -> str:
    if isinstance(value, date | time | timedelta):
        return Dated(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A spreadsheet shows 15 digits, and past them lies only the noise of binary fractions.
        return Typed(f"{value:.15g}")
    return _tidy(str(value))


def workbook_grids(data: bytes) -> list[Grid]:
    grids = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (0, 0)
            _require_extent(last_row + 1, last_column + 1)
            grids.append(Grid([list(map(_cell, row)) for row in sheet.to_python(skip_empty_area=False)], name))
    except (InputError, KeyboardInterrupt):
        raise
    # A panic in calamine's Rust arrives as a BaseException of a class that cannot be imported.
    except BaseException as error:
        raise InputError(_("This workbook cannot be read ({reason}).").format(reason=error)) from error
    return grids
