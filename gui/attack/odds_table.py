"""This module paints the odds against several targets, as a table with a row for each target."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from core.wording.view_models import TargetChances
from gui.style import theme
from gui.style.sizes import SMALL, font, px
from gui.widgets.text import RIGHT, draw_fitted, text_width

_WIDEST_NAME = 170
_COLUMN_GAP = 14
_LOWEST_ROW, _TALLEST_ROW = 16, 24


def _columns(lines: Sequence[TargetChances], room: int) -> dict[str, int]:
    """Return the width of each column of the odds table, by label, leaving out the last columns if they do not fit."""
    widths: dict[str, int] = {}
    for figure, label in (each for line in lines for each in line.figures):
        needed = max(text_width(figure, font(13, bold=True)), text_width(label, font(SMALL))) + px(_COLUMN_GAP)
        widths[label] = max(widths.get(label, 0), needed)
    while len(widths) > 1 and sum(widths.values()) > room:
        widths.popitem()
    return widths


def paint_odds_table(painter: QPainter, box: QRect, lines: Sequence[TargetChances]) -> None:
    """Paint a table of odds with a row for each target.

    Rows that do not fit under each other go side by side. Any that still do not fit are shown as a count, like "+3".
    """
    colours, bold, rows_that_fit = theme.colours(), font(13, bold=True), max(box.height() // px(_LOWEST_ROW) - 1, 1)
    names = min(max(text_width(each.name, bold) for each in lines), px(_WIDEST_NAME)) + px(2)
    columns = _columns(lines, box.width() - names)
    width = names + sum(columns.values()) + px(2 * _COLUMN_GAP)
    abreast = max(min(box.width() // width, ceil(len(lines) / rows_that_fit)), 1)
    shown = lines[: abreast * rows_that_fit]
    step = min(box.height() // (ceil(len(shown) / abreast) + 1), px(_TALLEST_ROW))
    for index, line in enumerate(shown):
        cell = QRect(index % abreast * width, (index // abreast + 1) * step, names, step)
        draw_fitted(painter, cell, line.name, colours.text, bold)
        figures = {label: figure for figure, label in line.figures}
        for label, column_width in columns.items():
            cell = QRect(cell.right() + 1, cell.top(), column_width, step)
            draw_fitted(painter, cell, figures.get(label, ""), colours.text, bold, RIGHT)
            if index < abreast:
                draw_fitted(painter, cell.translated(0, -step), label, colours.quiet, font(SMALL), RIGHT)
    if more := len(lines) - len(shown):
        draw_fitted(painter, QRect(0, 0, names, step), f"+{more} …", colours.accent, font(SMALL))
