"""The same cells saved in each kind of file. A cell is text, a number, None, or one of the classes here."""

import csv
import io
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.core.roster.reading import zipped


class Percent(NamedTuple):
    share: float

    def __str__(self):
        return f"{self.share:.0%}"


class Formatted(NamedTuple):
    """A number with an Excel number format, and the text that the format makes of it."""

    value: float
    number_format: str
    shown: str

    def __str__(self):
        return self.shown


class Error(str):
    """Such as #REF!."""


class Formula(str):
    """One that has no stored value."""


class Footnoted(NamedTuple):
    """With a 1 that is formatted as a superscript."""

    text: str

    def __str__(self):
        return f"{self.text}¹"


class Merged(NamedTuple):
    text: str
    rows: int = 1
    columns: int = 1

    def __str__(self):
        return self.text


def filled(rows):
    """A dict by row and column, from 0, stands for a sheet that is mostly empty."""
    cells = (
        rows if isinstance(rows, dict) else {(y, x): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
    )
    return [(y, x, cell) for (y, x), cell in cells.items() if cell not in (None, "")]


def saved(book):
    with io.BytesIO() as data:
        book.save(data)
        return data.getvalue()


def xlsx(sheets, hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for y, x, value in filled(rows):
            cell = sheet.cell(y + 1, x + 1)
            match value:
                case Percent(share):
                    cell.value, cell.number_format = share, "0%"
                case Formatted(number, number_format):
                    cell.value, cell.number_format = number, number_format
                case Footnoted(text):
                    cell.value = CellRichText(text, TextBlock(InlineFont(vertAlign="superscript"), "1"))
                case Merged(text, down, across):
                    cell.value = text
                    sheet.merge_cells(None, y + 1, x + 1, y + down, x + across)
                case _:
                    cell.value = str(value) if isinstance(value, str) else value
    book.active = len(sheets) - 1
    return saved(book)


def xls(sheets, hidden=()):
    book, percent, raised = xlwt.Workbook(), xlwt.easyxf(num_format_str="0%"), xlwt.easyfont("escapement superscript")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for y, x, value in filled(rows):
            match value:
                case Percent(share):
                    sheet.write(y, x, share, percent)
                case Formatted(number, number_format):
                    sheet.write(y, x, number, xlwt.easyxf(num_format_str=number_format))
                case Footnoted(text):
                    sheet.write_rich_text(y, x, [text, ("1", raised)])
                case Merged(text, down, across):
                    sheet.write_merge(y, y + down - 1, x, x + across - 1, text)
                case Error():
                    sheet.row(y).set_cell_error(x, str(value))
                case _:
                    sheet.write(y, x, value)
    return saved(book)


def _ods_cell(value):
    text, attributes = escape(str(value)), 'office:value-type="string"'
    match value:
        case Formula():
            return f'<table:table-cell table:formula="of:{value}"/>'
        case Error():
            # As some programs store one: the number 0, which only shows as the error.
            attributes = 'table:formula="of:=1/0" office:value-type="float" office:value="0"'
        case Percent(share):
            attributes = f'office:value-type="percentage" office:value="{share}"'
        case Formatted(number, _format, shown):
            attributes = f'office:value-type="{"percentage" if "%" in shown else "float"}" office:value="{number}"'
        case Footnoted():
            text = f'{value.text}<text:span text:style-name="raised">1</text:span>'
        case Merged(_text, down, across):
            attributes += f' table:number-rows-spanned="{down}" table:number-columns-spanned="{across}"'
        case int() | float():
            attributes = f'office:value-type="float" office:value="{value}"'
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def _ods_rows(rows):
    def gap(tag, count):
        return f'<table:table-{tag} table:number-{"rows" if tag == "row" else "columns"}-repeated="{count}"/>' * bool(
            count
        )

    by_row, xml, next_row = {}, [], 0
    for y, x, value in filled(rows):
        by_row.setdefault(y, []).append((x, value))
    for y, cells in by_row.items():
        starts = [0, *(x + 1 for x, _value in cells)]
        content = "".join(
            gap("cell", x - start) + _ods_cell(value) for start, (x, value) in zip(starts, cells, strict=False)
        )
        xml.append(f"{gap('row', y - next_row)}<table:table-row>{content}</table:table-row>")
        next_row = y + 1
    return "".join(xml)


def ods(sheets, hidden=()):
    spaces = (
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
        for each in ("office", "table", "text", "style")
    )
    tables = "".join(
        f'<table:table table:name="{name}" table:style-name="{"hidden" if name in hidden else "shown"}">'
        f"{_ods_rows(rows)}</table:table>"
        for name, rows in sheets.items()
    )
    content = f"""<office:document-content {" ".join(spaces)}><office:automatic-styles>
        <style:style style:name="raised"><style:text-properties style:text-position="super 58%"/></style:style>
        <style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>
        </office:document-content>"""
    return zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


def _delimited(delimiter):
    def write(sheets):
        (rows,) = sheets.values()
        width = max(map(len, rows))
        with io.StringIO() as text:
            csv.writer(text, delimiter=delimiter).writerows([*row, *[None] * (width - len(row))] for row in rows)
            return text.getvalue()

    return write


WORKBOOKS = {"xlsx": xlsx, "xls": xls, "ods": ods}
FORMATS = {**WORKBOOKS, "csv": _delimited(","), "clipboard": _delimited("\t")}
