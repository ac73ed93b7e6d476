"""This module typesets a character's card on half a page, and on further halves if the sheet is long."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.base.i18n import _
from core.report.model import Card
from core.wording.sheet_text import Item, Part
from gui.style.fonts import paper_font
from gui.summary.card_body import labelled_body
from gui.summary.items import item_lines
from gui.summary.pictures import paint_portrait, portrait_image
from gui.summary.slices import WIDTH, Slice, Text, height_of, paint_stacked, strip, text_in, width_of

# Each card leaves this much paper above and below its frame, to cut along.
_MARGIN = 7
_PADDING = 12
_INNER = WIDTH - 2 * _PADDING
_COLUMN_GAP = 16
_COLUMN = (_INNER - _COLUMN_GAP) / 2
_PORTRAIT = 52
_BETWEEN_ITEMS = 3
_ABOVE_A_TITLE = 7
# The type is made smaller, and then the body, only if that saves a card.
_TYPE_SIZES = (13, 12, 11)
_BODY_SHARES = (1, 0.85, 0.7, 0.6)
_CENTRE = Qt.AlignmentFlag.AlignHCenter

# A paragraph's lines stay in one column, unless they are more than a column holds.
_Paragraph = Sequence[Slice]


def _header(card: Card, corner: str) -> Slice:
    left = _PORTRAIT + _PADDING
    width = _INNER - left
    name = text_in(card.name, paper_font(24, bold=True), left, width)
    if len(name.lines) > 1:
        name = text_in(card.name, paper_font(14, bold=True), left, width)
    subtitle = text_in(" · ".join(filter(None, [card.subtitle, corner])), paper_font(11), left, width)
    height = max(_PORTRAIT, name.height + subtitle.height)

    def paint(painter: QPainter) -> None:
        paint_portrait(painter, QRectF(0, 0, _PORTRAIT, _PORTRAIT), card.appearance)
        name.paint(painter, 0)
        subtitle.paint(painter, name.height)

    return Slice(height + 6, paint)


def _scores(scores: Sequence[Item]) -> Slice:
    width = _INNER / len(scores)

    def in_cell(at: int, text: str, pixels: int, *, bold: bool) -> Text:
        return text_in(text, paper_font(pixels, bold=bold), at * width + 2, width - 4, _CENTRE)

    large = paper_font(17, bold=True)
    labels = [in_cell(at, each.name, 10, bold=False) for at, each in enumerate(scores)]
    values = [
        in_cell(at, each.text, 17 if width_of(each.text, large) < width - 6 else 11, bold=True)
        for at, each in enumerate(scores)
    ]
    above, below = (max(each.height for each in texts) for texts in (labels, values))
    height = above + below + 4

    def paint(painter: QPainter) -> None:
        painter.drawRoundedRect(QRectF(0, 0, _INNER, height), 4, 4)
        for at, (label, value) in enumerate(zip(labels, values, strict=True)):
            if at:
                painter.drawLine(QLineF(at * width, 0, at * width, height))
            label.paint(painter, 3 + (above - label.height) / 2)
            value.paint(painter, 3 + above + (below - value.height) / 2)

    return Slice(height + 2, paint)


def _title(text: str) -> Slice:
    title = text_in(text, paper_font(11, bold=True), 4, _COLUMN - 8)

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, _ABOVE_A_TITLE, _COLUMN, title.height), QColor("#e4e4e4"))
        title.paint(painter, _ABOVE_A_TITLE)

    return Slice(_ABOVE_A_TITLE + title.height, paint)


def _paragraphs(parts: Sequence[Part], pixels: int) -> Iterator[_Paragraph]:
    for part in parts:
        opening = [_title(part.title)]
        for items in [part.items] if part.is_brief else ([each] for each in part.items):
            yield [*opening, Slice(_BETWEEN_ITEMS), *item_lines(items, _COLUMN, pixels)]
            opening = []


def _in_columns(paragraphs: Sequence[_Paragraph], first_height: float, later_height: float) -> list[list[Slice]]:
    """Fill columns with paragraphs. The two columns of the first card are lower than the others, under its scores."""
    columns: list[list[Slice]] = [[]]
    for paragraph in paragraphs:
        is_long = height_of(paragraph) > first_height / 2
        # The first three lines of a long paragraph may be a title, a gap and one line of text.
        for lines in [paragraph[:3], *([each] for each in paragraph[3:])] if is_long else [paragraph]:
            height = first_height if len(columns) <= 2 else later_height
            if columns[-1] and height_of([*columns[-1], *lines]) > height:
                columns.append([])
            columns[-1] += lines
    return columns


def _cards_for(columns: Sequence[object]) -> int:
    return (len(columns) + 1) // 2


def _columns_of(card: Card, first_height: float, later_height: float) -> list[list[Slice]]:
    """Return a card's columns, with the largest body and type that need no more cards than the smallest do."""
    texts = {pixels: list(_paragraphs(card.parts, pixels)) for pixels in _TYPE_SIZES}
    caption = strip([text_in(card.caption, paper_font(10), 0, _COLUMN, _CENTRE)], 0, 0)

    def cards_needed(share: float, pixels: int) -> int:
        return _cards_for(_in_columns([[Slice(first_height * share)], *texts[pixels]], first_height, later_height))

    options = sorted(product(_BODY_SHARES, _TYPE_SIZES), key=lambda each: cards_needed(*each))
    for share in dict.fromkeys(share for share, _pixels in options):
        pixels = next(pixels for each, pixels in options if each == share)
        if body := labelled_body(card, _COLUMN, first_height * share - caption.height - 1):
            return _in_columns([[body, caption], *texts[pixels]], first_height, later_height)
    # The body has no drawing, or more locations than there is room for round it.
    places = [*_paragraphs([Part(_("Body"), list(card.places.values()))], _TYPE_SIZES[-1]), [caption]]
    return min((_in_columns([*places, *each], first_height, later_height) for each in texts.values()), key=_cards_for)


def _paint_card(top: Sequence[Slice], columns: Sequence[Sequence[Slice]], height: float, painter: QPainter) -> None:
    painter.setPen(QPen(QColor("black"), 1.2))
    painter.drawRoundedRect(QRectF(0, _MARGIN, WIDTH, height - 2 * _MARGIN), 8, 8)
    painter.setPen(QPen(QColor("black"), 0.8))
    paint_stacked(painter, top, _PADDING, _MARGIN + _PADDING)
    for at, column in enumerate(columns):
        paint_stacked(painter, column, _PADDING + at * (_COLUMN + _COLUMN_GAP), _MARGIN + _PADDING + height_of(top))


def card_slices(card: Card, height: float) -> Iterator[Slice]:
    """Yield as many cards, each a slice `height` high, as one character's sheet needs."""

    def numbered(number: int, cards: int) -> Slice:
        return _header(card, _("Card {number} of {cards}").format(number=number, cards=cards) if cards > 1 else "")

    scores, room = _scores(card.scores), height - 2 * (_MARGIN + _PADDING) - numbered(999, 999).height
    columns = _columns_of(card, room - scores.height, room)
    cards, portrait = _cards_for(columns), partial(portrait_image, card.appearance)
    for at in range(cards):
        top = [numbered(at + 1, cards), *([] if at else [scores])]
        yield Slice(height, partial(_paint_card, top, columns[2 * at : 2 * at + 2], height), pictures=[portrait])
