"""This module typesets the GM's full log, with the arithmetic of each entry across the page under its title."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPainter

from core.report.model import Log
from core.wording.sheet_text import Item
from core.wording.view_models import BreakdownLine
from gui.style.fonts import paper_font
from gui.summary.items import item_lines
from gui.summary.slices import (
    LINES_KEPT_TOGETHER,
    WIDTH,
    Next,
    Slice,
    faint_rule,
    kept_together,
    paint_stacked,
    strip,
    text_in,
    width_of,
)

_INDENT = 18
_PADDING = 3


def _paint_rule(painter: QPainter) -> None:
    painter.setPen(faint_rule())
    painter.drawLine(QLineF(0, _PADDING, WIDTH, _PADDING))


def _arithmetic(breakdown: Sequence[BreakdownLine]) -> Iterator[Slice]:
    """Yield the lines of an entry's arithmetic. Its steps follow one another, and a heading starts a new line."""
    paragraphs: list[list[Item]] = []
    for line in breakdown:
        if not (paragraphs and line.text):
            paragraphs.append([])
        paragraphs[-1].append(Item(line.label, line.text))
    for items in paragraphs:
        for each in item_lines(items, WIDTH - _INDENT, 11):
            yield Slice(each.height, partial(paint_stacked, slices=[each], left=_INDENT))


def log_slices(log: Log, continued: Slice) -> Iterator[Slice]:
    """Yield the lines of the log. On a later page, they go under the heading `continued`."""
    bold = paper_font(12, bold=True)
    for entry in log.entries:
        beside = min(width_of(entry.result, bold) + 2, WIDTH / 2)
        title = text_in(entry.title, bold, 0, WIDTH - beside - _INDENT)
        result = text_in(entry.result, bold, WIDTH - beside, beside, Qt.AlignmentFlag.AlignRight)
        lines = [
            strip([each._replace(lines=each.lines[at : at + 1]) for each in (title, result)], 0 if at else _PADDING, 0)
            for at in range(max(len(title.lines), len(result.lines)))
        ]
        lines += _arithmetic(entry.breakdown)
        lines[0], lines[-1] = lines[0]._replace(next=Next.SAME_PAGE), lines[-1]._replace(next=Next.SAME_PAGE)
        lines.append(Slice(_PADDING, _paint_rule))
        for each in kept_together(lines) if len(lines) <= LINES_KEPT_TOGETHER else lines:
            yield each._replace(repeated=(continued,))
