"""This module typesets items, each a bold name with a text and boxes to tick or write in, as lines of a column."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from core.wording.sheet_text import Item
from gui.style.fonts import paper_font
from gui.summary.slices import LEADING, Slice, Text, width_of, wrapped

_INDENT = 10
_AFTER_A_PIECE = 6
_BETWEEN_ITEMS = 10
# A text starts on the next line if less than this is left of the line, since its first word might be broken.
_LEAST_ROOM = 110
_TICK_BOX, _TICK_STEP = 10, 13
# Boxes to tick come in groups of this many, so that they can be counted at a glance.
_BOXES_IN_A_GROUP = 5
_WRITE_IN_WIDTH, _WRITE_IN_HEIGHT = 64, 19


def paint_box(painter: QPainter, box: QRectF) -> None:
    painter.setPen(QPen(QColor("black"), 0.8))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRect(box)


class _Lines:
    """`_Lines` fills lines from left to right with pieces of text and boxes, and starts a new line when one is full."""

    def __init__(self, width: float, pixels: int) -> None:
        self._width, self._least_height = width, pixels * LEADING
        self._plain, self._bold = paper_font(pixels), paper_font(pixels, bold=True)
        # Each piece of a line has its height, and a function that paints it from the top that it is given.
        self._lines: list[list[tuple[float, Callable[[QPainter, float], None]]]] = [[]]
        self._left = 0.0

    def _break(self, indent: float) -> None:
        if self._lines[-1]:
            self._lines.append([])
            self._left = indent

    def _make_room(self, needed: float, indent: float = _INDENT) -> None:
        if self._left + needed > self._width:
            self._break(indent)

    def _write(self, text: str, font: QFont) -> None:
        self._make_room(min(width_of(text, font) + 1, _LEAST_ROOM))
        for number, line in enumerate(wrapped(text, font, self._width - _INDENT, self._width - self._left)):
            if number:
                self._break(_INDENT)
            piece = Text([line], font, self._left, self._width - self._left)
            self._lines[-1].append((piece.height, piece.paint))
            self._left += width_of(line, font) + _AFTER_A_PIECE

    def _box(self, width: float, height: float, step: float) -> None:
        self._make_room(width)
        box = QRectF(self._left, 1.5, width, height)
        self._lines[-1].append((height + 3, lambda painter, top: paint_box(painter, box.translated(0, top))))
        self._left += step

    def add(self, item: Item) -> None:
        boxes = item.boxes * _TICK_STEP + item.write_in * _WRITE_IN_WIDTH
        words = width_of(item.name, self._bold) + width_of(item.text, self._plain)
        self._make_room(words + boxes + 2 * _AFTER_A_PIECE, indent=0)
        self._write(item.name, self._bold)
        self._make_room(boxes)
        for number in range(1, item.boxes + 1):
            self._box(_TICK_BOX, _TICK_BOX, _TICK_STEP + 3 * (number % _BOXES_IN_A_GROUP == 0 or number == item.boxes))
        if item.write_in:
            self._box(_WRITE_IN_WIDTH, _WRITE_IN_HEIGHT, _WRITE_IN_WIDTH + _AFTER_A_PIECE)
        self._write(item.text, self._plain)
        self._left += _BETWEEN_ITEMS

    def slices(self) -> list[Slice]:
        def paint(
            line: Sequence[tuple[float, Callable[[QPainter, float], None]]], height: float, painter: QPainter
        ) -> None:
            for own_height, paint_piece in line:
                painter.setPen(QColor("black"))
                paint_piece(painter, (height - own_height) / 2)

        heights = ((line, max(self._least_height, *(each[0] for each in line))) for line in self._lines if line)
        return [Slice(height, partial(paint, line, height)) for line, height in heights]


def item_lines(items: Iterable[Item], width: float, pixels: int) -> list[Slice]:
    """Return a slice for each line of some items that follow one another, in type that is `pixels` high.

    An item that does not fit in the rest of a line starts the next line, and a longer one wraps. Nothing is cut.
    """
    lines = _Lines(width, pixels)
    for item in items:
        lines.add(item)
    return lines.slices()
