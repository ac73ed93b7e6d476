"""This module reads OpenDocument spreadsheets itself, since the libraries for them expand billions of empty cells."""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from core.base import limits
from core.base.spreadsheet import ERROR_VALUE
from core.roster.files.archive import Archive
from core.roster.files.shown_numbers import displayed_number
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

_OFFICE, _TABLE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text", "style")
)
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
_ERROR_IN_ANY_LANGUAGE = re.compile(r"#[^\W\d].*|[^\W\d]+: ?[57]\d\d")


def _times(element: Element, attribute: str) -> int:
    return max(int(element.get(_TABLE + attribute, 1)), 1)


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._root: Element = fromstring(Archive(data).whole("content.xml"))
        self._raised, self._hidden = set[str | None](), set[str | None]()
        for style in self._root.iter(_STYLE + "style"):
            for properties in style:
                if not properties.get(_STYLE + "text-position", "0").startswith(("0", "-", "sub")):
                    self._raised.add(style.get(_STYLE + "name", ""))
                if properties.get(_TABLE + "display") == "false":
                    self._hidden.add(style.get(_STYLE + "name", ""))

    def worksheets(self) -> list[Worksheet]:
        return [
            Worksheet(
                table.get(_TABLE + "name", ""),
                table.get(_TABLE + "style-name") in self._hidden,
                partial(self._cells, table),
            )
            for table in self._root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
        ]

    def _paragraph(self, element: Element) -> str:
        match element.tag.removeprefix(_TEXT):
            case "s":
                return " " * min(int(element.get(_TEXT + "c", 1)), limits.NAME_LENGTH)
            case "tab":
                return "\t"
            case "line-break":
                return "\n"
            case "ruby-text":
                return ""
        text = (element.text or "") + "".join(self._paragraph(child) + (child.tail or "") for child in element)
        return as_superscript(text) if element.get(_TEXT + "style-name") in self._raised else text

    def _text(self, cell: Element) -> str:
        paragraphs = cell.findall(_TEXT + "p")
        shown, kind = tidy("\n".join(map(self._paragraph, paragraphs))), cell.get(_OFFICE + "value-type")
        # Some programs store an error as the number 0, and only show it as an error. A row of # is a narrow column.
        shows_error = ERROR_VALUE.match(shown) or (kind == "float" and _ERROR_IN_ANY_LANGUAGE.fullmatch(shown))
        if cell.get(_CALC + "value-type") == "error" or (shows_error and shown.strip("#")):
            return ErrorCell(shown or "#N/A")
        match kind:
            case "float" | "currency" | "percentage":
                return displayed_number(float(cell.attrib[_OFFICE + "value"]), shown, percent=kind == "percentage")
            case "date" | "time":
                return DateCell(shown or cell.get(f"{_OFFICE}{kind}-value"))
            case "boolean":
                return cell.get(_OFFICE + "boolean-value", "").upper()
            case None if not paragraphs and (formula := cell.get(_TABLE + "formula")):
                return UncalculatedCell(formula.removeprefix("of:"))
        return shown or tidy(cell.get(_OFFICE + "string-value", ""))

    def _filled(self, row: Element) -> Iterator[tuple[int, Element, str]]:
        column = 1
        for cell in row:
            repeats = _times(cell, "number-columns-repeated")
            if cell.tag == _TABLE + "table-cell" and (text := self._text(cell)):
                yield from ((column + offset, cell, text) for offset in range(repeats))
            column += repeats

    def _cells(self, table: Element) -> Iterator[Cell]:
        top = 1
        for row in table.iter(_TABLE + "table-row"):
            repeats = _times(row, "number-rows-repeated")
            for column, element, text in self._filled(row):
                span = _times(element, "number-rows-spanned"), _times(element, "number-columns-spanned")
                for number in range(top, top + repeats):
                    yield (cell := Cell(number, column, text))
                    yield from covered_by(cell, *span)
            top += repeats


def ods_worksheets(data: bytes) -> list[Worksheet]:
    return _Workbook(data).worksheets()
