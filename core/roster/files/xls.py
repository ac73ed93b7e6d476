"""This module reads Excel's older xls files. It uses private parts of xlrd, so the version of xlrd is capped."""

import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

import xlrd
from xlrd.biffh import XL_WORKSHEET
from xlrd.compdoc import SIGNATURE, CompDoc
from xlrd.sheet import Sheet

from core.base.errors import InputError
from core.base.i18n import _
from core.roster.files.shown_numbers import formatted_number, number_cell
from core.roster.grid import (
    Cell,
    DateCell,
    ErrorCell,
    Worksheet,
    as_superscript,
    covered_by,
    tidy,
)

_SUPERSCRIPT = 1


class _SectorsReadOnce(dict[int, int]):
    def __getitem__(self, sector: int) -> int:
        return self.pop(sector)


def _workbook_stream(data: bytes) -> bytes:
    """Return the bytes of the workbook inside an xls file, which is an OLE container of several streams.

    Each of the container's short sectors may be read only once, since xlrd would follow a circular chain of them for
    ever.
    """
    container = CompDoc(data, logfile=io.StringIO())
    container.SSAT = _SectorsReadOnce(enumerate(container.SSAT))
    stream: bytes | None = container.get_named_stream("Workbook") or container.get_named_stream("Book")
    if not stream or stream.startswith(SIGNATURE):
        raise InputError(_("This is no workbook, or it has a password."))
    return stream


class _SparseSheet(Sheet):  # type: ignore[misc]
    """A `_SparseSheet` is an xlrd worksheet that stores only its filled cells.

    The stock class makes room for every row down to the last, which is slow if one cell lies far off.
    """

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.stored: dict[tuple[int, int], tuple[int, Any, int]] = {}

    def put_cell_ragged(self, row: int, column: int, kind: int | None, value: object, style: int) -> None:
        if value != "":
            self.stored[row, column] = self._xf_index_to_xl_type_map[style] if kind is None else kind, value, style

    def tidy_dimensions(self) -> None:
        """Do nothing, since xlrd's version of this method would fill in the rows under merged cells."""


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )

    def worksheets(self) -> list[Worksheet]:
        # A private field is used, since xlrd's public way to a worksheet's visibility reads the whole worksheet.
        sheets = enumerate(zip(self._book.sheet_names(), self._book._sheet_visibility, strict=True))
        return [Worksheet(name, bool(hidden), partial(self._cells, index)) for index, (name, hidden) in sheets]

    def _sheet(self, index: int) -> _SparseSheet:
        """Read a worksheet as xlrd's `sheet_by_index` does, but into a `_SparseSheet`."""
        book = self._book
        book._position = book._sh_abs_posn[index]
        book.getbof(XL_WORKSHEET)
        sheet = _SparseSheet(book, book._position, "", index)
        sheet.read(book)
        return sheet

    def _rich_text(self, text: str, runs: list[tuple[int, int]]) -> str:
        pieces = [text[: runs[0][0]]]
        for (start, font), (end, _next) in pairwise([*runs, (len(text), 0)]):
            is_raised = self._book.font_list[font].escapement == _SUPERSCRIPT
            pieces.append(as_superscript(text[start:end]) if is_raised else text[start:end])
        return "".join(pieces)

    def _date(self, days: float) -> DateCell:
        with suppress(OverflowError):
            return DateCell(xlrd.xldate_as_datetime(days, self._book.datemode))
        return DateCell(number_cell(days))

    def _text(self, kind: int, value: Any, style: int, runs: list[tuple[int, int]] | None) -> str:
        match kind:
            case xlrd.XL_CELL_NUMBER:
                shown_as = self._book.format_map.get(self._book.xf_list[style].format_key)
                return formatted_number(value, (shown_as and shown_as.format_str) or "")
            case xlrd.XL_CELL_DATE:
                return self._date(value)
            case xlrd.XL_CELL_BOOLEAN:
                return str(bool(value)).upper()
            case xlrd.XL_CELL_ERROR:
                return ErrorCell(xlrd.error_text_from_code.get(value, "#N/A"))
        return tidy(self._rich_text(value, runs) if runs else value)

    def _cells(self, index: int) -> Iterator[Cell]:
        sheet, found = self._sheet(index), {}
        for (row, column), stored in sheet.stored.items():
            if text := self._text(*stored, sheet.rich_text_runlist_map.get((row, column))):
                cell = found[row, column] = Cell(row + 1, column + 1, text)
                yield cell
        for top, bottom, left, right in sheet.merged_cells:
            if first := found.get((top, left)):
                yield from covered_by(first, bottom - top, right - left)


def xls_worksheets(data: bytes) -> list[Worksheet]:
    return _Workbook(_workbook_stream(data)).worksheets()
