"""This module typesets the characters on the summary's first page, each with a portrait, a body and some facts."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPen

from core.report.model import Character
from gui.style.fonts import paper_font
from gui.summary.pictures import body_image, paint_portrait, portrait_image
from gui.summary.slices import WIDTH, Next, Slice, Text, text_in

_GAP = 12
_PADDING = 12
_FACT_GAP = 3
_PORTRAIT = 56
_LEAST_BODY = 130
_MOST_BODY = 520
_ROWS_ON_A_PAGE = 2


def _facts(character: Character, left: float, width: float) -> list[Text]:
    fonts = (paper_font(10, bold=True), paper_font(12))
    return [
        text_in(text, font, left, width) for fact in character.facts for text, font in zip(fact, fonts, strict=True)
    ]


def _row(characters: Sequence[Character], abreast: int, room: float) -> Slice:
    """Return a slice with characters side by side. A full row has `abreast` characters.

    The body pictures stretch, within limits, to make the slice `room` high.
    """
    width = (WIDTH - _GAP * (abreast - 1)) / abreast
    lefts = [(WIDTH + _GAP) * (at + (abreast - len(characters)) / 2) / abreast for at in range(len(characters))]
    inner, indent = width - 2 * _PADDING, _PORTRAIT + _PADDING
    names = [
        text_in(each.name, paper_font(17, bold=True), left + _PADDING + indent, inner - indent)
        for each, left in zip(characters, lefts, strict=True)
    ]
    facts = [_facts(each, left + _PADDING, inner) for each, left in zip(characters, lefts, strict=True)]
    above = _PADDING + max(_PORTRAIT, *(each.height for each in names))
    below = max(sum(text.height + _FACT_GAP for text in each) for each in facts) + _PADDING
    tall = int(min(max(room - _GAP - above - below, _LEAST_BODY), _MOST_BODY))
    images = [cache(partial(body_image, each, QSize(int(inner), tall - 6))) for each in characters]

    def paint(painter: QPainter) -> None:
        painter.translate(0, _GAP)
        painter.setPen(QPen(QColor("black"), 0.8))
        for character, left, name, draw, texts in zip(characters, lefts, names, images, facts, strict=True):
            painter.drawRoundedRect(QRectF(left, 0, width, above + tall + below), 8, 8)
            paint_portrait(painter, QRectF(left + _PADDING, _PADDING, _PORTRAIT, _PORTRAIT), character.appearance)
            name.paint(painter, (_PADDING + above - name.height) / 2)
            if image := draw():
                box = QRectF(QPointF(), image.deviceIndependentSize())
                box.moveCenter(QPointF(left + width / 2, above + tall / 2))
                painter.drawImage(box, image)
            top = above + tall
            for text in texts:
                text.paint(painter, top)
                top += text.height + _FACT_GAP

    height, portraits = _GAP + above + tall + below, [partial(portrait_image, each.appearance) for each in characters]
    return Slice(
        height, paint, pictures=[*images, *portraits], lowered=lambda by: _row(characters, abreast, height - by)
    )


def character_slices(characters: Sequence[Character], room: float) -> Iterator[Slice]:
    """Yield the rows of characters, stretched to fill the height `room` that is left on their page."""
    abreast = 2 if len(characters) <= 4 else 3
    rows = [characters[at : at + abreast] for at in range(0, len(characters), abreast)]
    for row in rows:
        each = _row(row, abreast, room / min(len(rows), _ROWS_ON_A_PAGE))
        # A party that runs over to a second page shares that page with what follows.
        fills_the_page = row is rows[-1] and len(rows) <= _ROWS_ON_A_PAGE
        yield each._replace(next=Next.NEW_PAGE) if fills_the_page else each
