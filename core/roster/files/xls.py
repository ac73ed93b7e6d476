"""Excel's older xls, through xlrd."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

import xlrd
from xlrd.compdoc import SIGNATURE, CompDoc

from core.errors import InputError
from core.i18n import _
from core.roster.files.workbooks import shows_percent
from core.roster.grid import (
    Cell,
    Dated,
    Failed,
    Grid,
    Row,
    Worksheet,
    covered_by,
    raised,
    require_few_cells,
    rows_of,
    tidy,
    typed,
)

_SUPERSCRIPT = 1
_CELLS_TO_A_ROW = 2


class _EachOnce(dict[int, int]):
    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def _workbook_stream(data: bytes) -> bytes:
    """xlrd would follow a chain of short sectors that runs in a circle, for ever."""
    container = CompDoc(data, logfile=io.StringIO())
    container.SSAT = _EachOnce(enumerate(container.SSAT))
    stream: bytes | None = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    if not stream or stream.startswith(SIGNATURE):
        raise InputError(_("This is no workbook, or it has a password."))
    return stream


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        self._read: dict[int, dict[int, Row]] = {}
        self._rows_read = 0

    def worksheets(self) -> list[Worksheet]:
        # The public way to a sheet's visibility reads the sheet.
        sheets = enumerate(zip(self._book.sheet_names(), self._book._sheet_visibility, strict=True))
        return [Worksheet(name, bool(hidden), partial(self._cells, index)) for index, (name, hidden) in sheets]

    def _cells(self, index: int) -> Iterator[Cell]:
        """xlrd reads a sheet whole, with room for every row down to the last, so empty rows count towards the limit."""
        if index not in self._read:
            require_few_cells(self._rows_read * _CELLS_TO_A_ROW)
            sheet = self._book.sheet_by_index(index)
            self._book.unload_sheet(index)
            self._rows_read += sheet.nrows
            self._read[index] = rows_of(self._cells_of(sheet))
        return Grid(self._read[index]).cells()

    def _rich_text(self, text: str, runs: list[tuple[int, int]]) -> str:
        pieces = [text[: runs[0][0]]]
        for (start, font), (end, _next) in pairwise([*runs, (len(text), 0)]):
            is_raised = self._book.font_list[font].escapement == _SUPERSCRIPT
            pieces.append(raised(text[start:end]) if is_raised else text[start:end])
        return "".join(pieces)

    def _date(self, days: float) -> Dated:
        with suppress(OverflowError):
            return Dated(xlrd.xldate_as_datetime(days, self._book.datemode))
        return Dated(typed(days))

    def _text(self, sheet: Any, row: int, column: int) -> str:
        cell = sheet.cell(row, column)
        match cell.ctype:
            case xlrd.XL_CELL_NUMBER:
                shown_as = self._book.format_map.get(self._book.xf_list[cell.xf_index].format_key)
                return typed(cell.value, percent=bool(shown_as) and shows_percent(shown_as.format_str or ""))
            case xlrd.XL_CELL_DATE:
                return self._date(cell.value)
            case xlrd.XL_CELL_BOOLEAN:
                return str(bool(cell.value)).upper()
            case xlrd.XL_CELL_ERROR:
                return Failed(xlrd.error_text_from_code[cell.value])
        runs = sheet.rich_text_runlist_map.get((row, column))
        return tidy(self._rich_text(cell.value, runs) if runs else cell.value)

    def _cells_of(self, sheet: Any) -> Iterator[Cell]:
        found = {}
        for row in range(sheet.nrows):
            for column, value in enumerate(sheet.row_values(row)):
                if value != "" and (text := self._text(sheet, row, column)):
                    cell = found[row, column] = Cell(row + 1, column + 1, text)
                    yield cell
        for top, bottom, left, right in sheet.merged_cells:
            if first := found.get((top, left)):
                yield from covered_by(first, bottom - top, right - left)


def xls_worksheets(data: bytes) -> list[Worksheet]:
    return _Workbook(_workbook_stream(data)).worksheets()
