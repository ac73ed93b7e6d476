"""This module typesets a creature's sheet on the GM's page for a prepared fight."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from core.report.model import Creature
from gui.style.fonts import paper_font
from gui.summary.items import item_lines
from gui.summary.pictures import paint_portrait, portrait_image
from gui.summary.slices import WIDTH, Next, Slice, kept_together, paint_stacked, text_in

_PORTRAIT = 34
_INDENT = _PORTRAIT + 8
_ABOVE = 9


def creature_slices(creature: Creature, continued: Slice) -> list[Slice]:
    """Return the lines of a creature's sheet. On a later page, they go under the heading `continued`."""
    name = text_in(creature.name, paper_font(14, bold=True), _INDENT, WIDTH - _INDENT)

    def paint_name(painter: QPainter) -> None:
        painter.setPen(QPen(QColor("black"), 0.8))
        paint_portrait(painter, QRectF(0, _ABOVE, _PORTRAIT, _PORTRAIT), creature.appearance)
        name.paint(painter, _ABOVE)

    lines = (line for items in creature.paragraphs for line in item_lines(items, WIDTH - _INDENT, 11))
    slices = [
        Slice(
            _ABOVE + name.height, paint_name, Next.SAME_PAGE, pictures=[partial(portrait_image, creature.appearance)]
        ),
        *(Slice(line.height + 1, partial(paint_stacked, slices=[line], left=_INDENT)) for line in lines),
    ]
    return kept_together([each._replace(repeated=(continued,)) for each in slices])
