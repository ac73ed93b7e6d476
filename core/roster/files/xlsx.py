"""This module reads Excel's xlsx files through openpyxl.

The library's `load_workbook` either reads every worksheet or hides merged cells, and gives a formula or its value but
never both. So this module calls the private steps beneath it, which is why the version of openpyxl is capped.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time, timedelta
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, BUILTIN_FORMATS_MAX_SIZE
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from core.roster.files.archive import Archive
from core.roster.files.shown_numbers import formatted_number, number_cell
from core.roster.grid import (
    Cell,
    DateCell,
    ErrorCell,
    UncalculatedCell,
    Worksheet,
    as_superscript,
    covered_by,
    tidy,
)

# These are the ids of Japanese Excel's date formats, such as 2月12日, which openpyxl does not know.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
# Excel's "Strict Open XML Spreadsheet" has the same cells under other namespaces, which openpyxl does not know.
_STRICT_NAMESPACE = re.compile(rb"""(xmlns(?::\w+)?=["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_ORDINARY_NAMESPACE = rb"\1http://schemas.openxmlformats.org/\2/2006/"


def _as_ordinary_xlsx(data: bytes) -> bytes:
    """Return a strict xlsx file with the namespaces of an ordinary one, and any other xlsx file unchanged."""
    archive = Archive(data)
    if "_rels/.rels" not in archive.namelist() or b"//purl.oclc.org/ooxml/" not in archive.whole("_rels/.rels"):
        return data
    with io.BytesIO() as rewritten:
        with zipfile.ZipFile(rewritten, "w") as ordinary:
            for name in archive.namelist():
                if name.endswith((".xml", ".rels")):
                    ordinary.writestr(name, _STRICT_NAMESPACE.sub(_ORDINARY_NAMESPACE, archive.whole(name)))
        return rewritten.getvalue()


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        gives_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
        if cell["value"] is None and (formula := element.find(FORMULA_TAG)) is not None and not gives_empty_text:
            cell["value"] = UncalculatedCell(f"={formula.text or ''}")
        return cell


def _run_text(run: str | TextBlock) -> str:
    return as_superscript(run.text) if isinstance(run, TextBlock) and run.font.vertAlign == "superscript" else str(run)


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._archive = Archive(data)
        reader: Any = ExcelReader(io.BytesIO(data), data_only=True, keep_links=False, rich_text=True)
        reader.archive = self._archive
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(self._archive, reader.wb)
        self._reader, self._book = reader, reader.wb

    def worksheets(self) -> list[Worksheet]:
        return [
            Worksheet(
                sheet.name,
                sheet.state != "visible",
                partial(self._cells, part.target),
                partial(self._archive.require_room, self._archive.getinfo(part.target).file_size),
            )
            for sheet, part in self._reader.parser.find_sheets()
            if part.Type.endswith("/worksheet")
        ]

    def _number(self, value: float, style: int) -> str:
        styles = self._book._cell_styles
        number = styles[style].numFmtId if style < len(styles) else 0
        if number in _EAST_ASIAN_DATES:
            return DateCell(number_cell(value))
        own = number - BUILTIN_FORMATS_MAX_SIZE
        shown_as = self._book._number_formats[own] if own >= 0 else BUILTIN_FORMATS.get(number, "")
        return formatted_number(value, shown_as)

    def _text(self, cell: dict[str, Any]) -> str:
        match value := cell["value"]:
            case None:
                return ""
            case UncalculatedCell():
                return value
            case bool():
                return str(value).upper()
            case int() | float():
                return self._number(value, cell["style_id"] or 0)
            case date() | time() | timedelta():
                return DateCell(value)
        text = "".join(map(_run_text, value)) if isinstance(value, CellRichText) else value
        # An escape may stand for half of a surrogate pair, so the halves are joined by way of UTF-16.
        text = unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return ErrorCell(text) if cell["data_type"] == "e" else tidy(text)

    def _cells(self, part: str) -> Iterator[Cell]:
        book, found = self._book, {}
        strings = self._reader.shared_strings
        parser = _Parser(self._archive.open(part), strings, True, book.epoch, book._date_formats, rich_text=True)
        for _number, cells in parser.parse():
            for each in cells:
                if text := self._text(each):
                    cell = found[each["row"], each["column"]] = Cell(each["row"], each["column"], text)
                    yield cell
        merged: Any = parser.merged_cells
        for span in merged.mergeCell if merged else ():
            if first := found.get((span.min_row, span.min_col)):
                yield from covered_by(first, span.size["rows"], span.size["columns"])


def xlsx_worksheets(data: bytes) -> list[Worksheet]:
    return _Workbook(_as_ordinary_xlsx(data)).worksheets()
