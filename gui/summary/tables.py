"""This module typesets a table as slices, one for each row."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPen

from core.report.model import Table
from gui.style.fonts import paper_font
from gui.summary.slices import LINES_KEPT_TOGETHER, WIDTH, Next, Slice, Text, faint_rule, strip, text_in

_CELL_PADDING = QSizeF(7, 2.5)
# A table with no more rows than this is kept on one page, unless it is very tall.
_SHORT_TABLE = 10
_MOST_SPARE_BEFORE_TEXT = 20


def _widths_needed(header: Sequence[str], rows: Sequence[Sequence[str]], font: QFont) -> list[float]:
    metrics = QFontMetricsF(font)
    return [
        max(metrics.horizontalAdvance(line) for cell in set(column) for line in cell.split("\n"))
        + 2 * _CELL_PADDING.width()
        + 2
        for column in zip(header, *rows, strict=True)
    ]


def _column_widths(table: Table, font: QFont) -> list[float]:
    """Return the widths of a table's columns, which add up to the page's width.

    Narrow columns get what their text needs, and wide columns share the rest. Any width left over is spread evenly,
    but a last column of text takes most of it, so that the first columns stay at the left.
    """
    needed = _widths_needed(table.header, table.rows, font)
    if sum(needed) > WIDTH:
        # A header over figures had better wrap than leave too little room for a name.
        wrapped = [each.replace(" ", "\n") if at in table.figures else each for at, each in enumerate(table.header)]
        needed = _widths_needed(wrapped, table.rows, font)
    widths, room = needed[:], float(WIDTH)
    for done, index in enumerate(sorted(range(len(needed)), key=needed.__getitem__)):
        widths[index] = min(needed[index], room / (len(needed) - done))
        room -= widths[index]
    share = room / len(widths) if len(widths) - 1 in table.figures else min(room / len(widths), _MOST_SPARE_BEFORE_TEXT)
    return [*(width + share for width in widths[:-1]), widths[-1] + room - share * (len(widths) - 1)]


def _after_row(number: int, rows: int) -> Next:
    if number == rows - 1:
        return Next.ANY_PAGE
    # Neither the first row nor the last is left alone on a page.
    if number in (0, rows - 2):
        return Next.SAME_PAGE
    return Next.SAME_PAGE_IF_ROOM if rows <= _SHORT_TABLE else Next.ANY_PAGE


def table_slices(table: Table, continued: Slice) -> Iterator[Slice]:
    """Yield a table's header and rows. On a later page, the header is repeated under the heading `continued`."""
    font, widths = paper_font(12), _column_widths(table, paper_font(12))

    def cells(row: Sequence[str], font: QFont) -> list[Text]:
        texts = []
        for index, cell in enumerate(row):
            left, width = sum(widths[:index]) + _CELL_PADDING.width(), widths[index] - 2 * _CELL_PADDING.width()
            align = Qt.AlignmentFlag.AlignRight if index in table.figures else Qt.AlignmentFlag.AlignLeft
            texts.append(text_in(cell, font, left, width, align))
        return texts

    padding = _CELL_PADDING.height()
    header = strip(cells(table.header, paper_font(11, bold=True)), 2 * padding, padding, QPen(QColor("black"), 0.9))
    yield header._replace(next=Next.SAME_PAGE if table.rows else Next.ANY_PAGE)
    for number, row in enumerate(table.rows):
        texts = cells(row, font)
        lines = max(len(text.lines) for text in texts)
        after = _after_row(number, len(table.rows)) if lines <= LINES_KEPT_TOGETHER // 2 else Next.ANY_PAGE
        for start in range(0, lines, LINES_KEPT_TOGETHER):
            part = [text._replace(lines=text.lines[start : start + LINES_KEPT_TOGETHER]) for text in texts]
            yield strip(part, padding, padding, faint_rule())._replace(repeated=(continued, header), next=after)
