"""This module draws the body on a character's card, with a line from each location to its label."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.model.drawings import drawing_of
from core.report.model import Card
from gui.body.callouts import beside_the_drawing
from gui.body.figure import MARGIN, figure_image
from gui.body.slots import Side
from gui.style.fonts import paper_font
from gui.summary.items import paint_box
from gui.summary.pictures import SHARPNESS
from gui.summary.slices import Slice, text_in, width_of

_WIDEST_LABEL = 122
_WRITE_IN = QRectF(0, 0, 44, 15)
# This is how much of a label's spare width goes to the left of its text, so that the text is next to the body.
_SPARE_ON_THE_LEFT = {Side.LEFT: 1.0, Side.RIGHT: 0.0}
_ALIGNMENTS = {Side.LEFT: Qt.AlignmentFlag.AlignRight, Side.RIGHT: Qt.AlignmentFlag.AlignLeft}


def labelled_body(card: Card, width: float, height: float) -> Slice | None:
    """Return a slice with a card's body and its labels, or None if the body has no drawing or the labels do not fit."""
    bold, plain, drawing = paper_font(11, bold=True), paper_font(10), drawing_of(card.appearance)
    widest = max(max(width_of(each.name, bold), width_of(each.text, plain)) for each in card.places.values())
    label_width = min(ceil(widest) + 2, _WIDEST_LABEL)
    labels = {
        place: [text_in(each.name, bold, 0, label_width), text_in(each.text, plain, 0, label_width)]
        for place, each in card.places.items()
    }
    box_height = _WRITE_IN.height() + 2 if any(each.write_in for each in card.places.values()) else 0
    label_height = max(name.height + text.height for name, text in labels.values()) + box_height + 2
    size, room = QSize(label_width, ceil(label_height)), QSize(int(width), int(height) - 8)
    if not (drawing and (arranged := beside_the_drawing(drawing, tuple(card.places), size, room))):
        return None
    figure = figure_image(card.appearance, arranged.drawing.size() + QSize(2 * MARGIN, 2 * MARGIN), SHARPNESS)
    if figure is None:
        return None
    image = figure.image({}, QColor("white"))

    def paint(painter: QPainter) -> None:
        painter.translate(0, 6)
        painter.drawImage(QRectF(QPointF(arranged.drawing.topLeft()) - QPointF(MARGIN, MARGIN), figure.size), image)
        for place, (box, side, line) in arranged.callouts.items():
            painter.setPen(QPen(QColor("black"), 0.7))
            if line:
                painter.setBrush(QColor("black"))
                painter.drawLine(line)
                painter.drawEllipse(line.p2(), 1.6, 1.6)
            top, align = float(box.top()), _ALIGNMENTS.get(side, Qt.AlignmentFlag.AlignHCenter)
            for text in labels[place]:
                text._replace(left=box.left(), align=align).paint(painter, top)
                top += text.height
            if card.places[place].write_in:
                spare = (box.width() - _WRITE_IN.width()) * _SPARE_ON_THE_LEFT.get(side, 0.5)
                paint_box(painter, _WRITE_IN.translated(box.left() + spare, top + 1))

    return Slice(height, paint)
