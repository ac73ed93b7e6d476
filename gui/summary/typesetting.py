"""This module typesets a summary's blocks as slices, which are the horizontal strips between which a page may break."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import zip_longest
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from core.base.i18n import _
from core.report.model import Block, Character, Characters, Chart, Heading, Paragraph, Table
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.summary.charts import CHART_SIZE, paint_chart
from gui.summary.pictures import body_image, portrait_image
from gui.widgets.text import WORD_JOINER, with_words_whole

# Pages are set this wide, then scaled to the paper, so that the preview, the PDF and the printer agree.
WIDTH = CHART_SIZE.width()

_LEADING = 1.35
_CELL_PADDING = QSizeF(7, 2.5)
_CARD_GAP = 12
_CARD_PADDING = 12
_FACT_GAP = 3
_PORTRAIT = 56
_LEAST_BODY = 130
_MOST_BODY = 520
# A table with no more rows than this is kept on one page, unless it is very tall.
_SHORT_TABLE = 10
# A table row with more lines than this, such as a long note, may break across pages.
_LINES_KEPT_TOGETHER = 20


class Slice(NamedTuple):
    height: float
    # This function paints the slice with its top left corner at the origin.
    paint: Callable[[QPainter], None]
    keep_with_next: bool = False
    # These slices are a table's heading and header, which are repeated if this row starts a page.
    repeated: "Sequence[Slice]" = ()
    ends_page: bool = False
    # Each of these functions draws a picture that `paint` needs, and is slow enough to yield to Qt before it.
    pictures: Sequence[Callable[[], object]] = ()


class _Text(NamedTuple):
    lines: list[str]
    font: QFont
    left: float
    width: float
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft

    @property
    def height(self) -> float:
        return len(self.lines) * self.font.pixelSize() * _LEADING

    def paint(self, painter: QPainter, top: float) -> None:
        painter.setFont(self.font)
        step, flags = self.font.pixelSize() * _LEADING, self.align | Qt.AlignmentFlag.AlignVCenter
        for index, line in enumerate(self.lines):
            painter.drawText(
                QRectF(self.left, top + index * step, self.width, step), flags | Qt.TextFlag.TextDontClip, line
            )


def _wrapped(text: str, font: QFont, width: float) -> list[str]:
    lines, option = [], QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in with_words_whole(text).translate(PAPER_SUBSTITUTES).splitlines():
        layout, units = QTextLayout(paragraph, font), paragraph.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            lines.append(
                units[2 * line.textStart() :][: 2 * line.textLength()]
                .decode("utf-16-le")
                .rstrip()
                .replace(WORD_JOINER, "")
            )
        layout.endLayout()
    return lines


def _strip(texts: Sequence[_Text], above: float, below: float, rule: QPen | None = None) -> Slice:
    height = above + max(text.height for text in texts) + below

    def paint(painter: QPainter) -> None:
        painter.setPen(QColor("black"))
        for text in texts:
            text.paint(painter, above)
        if rule:
            painter.setPen(rule)
            painter.drawLine(QLineF(0, height, WIDTH, height))

    return Slice(height, paint)


def _full_width_text(text: str, font: QFont) -> list[_Text]:
    return [_Text(_wrapped(text, font, WIDTH), font, 0, WIDTH)]


def _column_widths(table: Table, font: QFont) -> list[float]:
    """Return the widths of a summary table's columns, which add up to the page's width.

    Narrow columns get what their text needs, and wide columns share the rest. Any width left over is spread evenly.
    """
    metrics = QFontMetricsF(font)
    needed = [
        max(metrics.horizontalAdvance(line) for cell in set(column) for line in cell.split("\n"))
        + 2 * _CELL_PADDING.width()
        + 2
        for column in zip(table.header, *table.rows, strict=True)
    ]
    widths, room = needed[:], float(WIDTH)
    for done, index in enumerate(sorted(range(len(needed)), key=needed.__getitem__)):
        widths[index] = min(needed[index], room / (len(needed) - done))
        room -= widths[index]
    return [width + room / len(widths) for width in widths]


def _table(table: Table, continued: Slice) -> Iterator[Slice]:
    font, widths = paper_font(12), _column_widths(table, paper_font(12))

    def cells(row: Sequence[str], font: QFont) -> list[_Text]:
        texts = []
        for index, cell in enumerate(row):
            left, width = sum(widths[:index]) + _CELL_PADDING.width(), widths[index] - 2 * _CELL_PADDING.width()
            align = Qt.AlignmentFlag.AlignRight if index in table.figures else Qt.AlignmentFlag.AlignLeft
            texts.append(_Text(_wrapped(cell, font, width), font, left, width, align))
        return texts

    padding = _CELL_PADDING.height()
    header = _strip(cells(table.header, paper_font(11, bold=True)), 2 * padding, padding, QPen(QColor("black"), 0.9))
    yield header._replace(keep_with_next=True)
    for number, row in enumerate(table.rows):
        texts = cells(row, font)
        # Neither the first row nor the last is left alone on a page.
        stays_with_next = (number in (0, len(table.rows) - 2) or len(table.rows) <= _SHORT_TABLE) and number < len(
            table.rows
        ) - 1
        for start in range(0, max(len(text.lines) for text in texts), _LINES_KEPT_TOGETHER):
            part = [text._replace(lines=text.lines[start : start + _LINES_KEPT_TOGETHER]) for text in texts]
            strip = _strip(part, padding, padding, QPen(QColor("#bbb"), 0.5))
            yield strip._replace(repeated=(continued, header), keep_with_next=stays_with_next and not start)


def _facts(character: Character, left: float, width: float) -> list[_Text]:
    fonts = (paper_font(10, bold=True), paper_font(12))
    return [
        _Text(_wrapped(text, font, width), font, left, width)
        for fact in character.facts
        for text, font in zip(fact, fonts, strict=True)
    ]


def _character_row(characters: Sequence[Character], abreast: int, room: float) -> Slice:
    """Return a strip of the summary's page with characters side by side, each with a portrait, a body and facts.

    The body pictures stretch, within limits, to make the strip `room` high. A full row has `abreast` characters.
    """
    width = (WIDTH - _CARD_GAP * (abreast - 1)) / abreast
    lefts = [(WIDTH + _CARD_GAP) * (at + (abreast - len(characters)) / 2) / abreast for at in range(len(characters))]
    inner, name_font = width - 2 * _CARD_PADDING, paper_font(17, bold=True)
    indent = _PORTRAIT + _CARD_PADDING
    names = [
        _Text(_wrapped(each.name, name_font, inner - indent), name_font, left + _CARD_PADDING + indent, inner - indent)
        for each, left in zip(characters, lefts, strict=True)
    ]
    facts = [_facts(each, left + _CARD_PADDING, inner) for each, left in zip(characters, lefts, strict=True)]
    above = _CARD_PADDING + max(_PORTRAIT, *(each.height for each in names))
    below = max(sum(text.height + _FACT_GAP for text in each) for each in facts) + _CARD_PADDING
    tall = int(min(max(room - _CARD_GAP - above - below, _LEAST_BODY), _MOST_BODY))
    images = [cache(partial(body_image, each, QSize(int(inner), tall - 6))) for each in characters]

    def paint(painter: QPainter) -> None:
        painter.translate(0, _CARD_GAP)
        painter.setPen(QPen(QColor("black"), 0.8))
        for character, left, name, draw, texts in zip(characters, lefts, names, images, facts, strict=True):
            painter.drawRoundedRect(QRectF(left, 0, width, above + tall + below), 8, 8)
            circle = QRectF(left + _CARD_PADDING, _CARD_PADDING, _PORTRAIT, _PORTRAIT)
            painter.drawImage(circle, portrait_image(character.appearance))
            painter.drawEllipse(circle)
            name.paint(painter, (_CARD_PADDING + above - name.height) / 2)
            if image := draw():
                box = QRectF(QPointF(), image.deviceIndependentSize())
                box.moveCenter(QPointF(left + width / 2, above + tall / 2))
                painter.drawImage(box, image)
            top = above + tall
            for text in texts:
                text.paint(painter, top)
                top += text.height + _FACT_GAP

    portraits = [partial(portrait_image, each.appearance) for each in characters]
    return Slice(_CARD_GAP + above + tall + below, paint, pictures=[*images, *portraits])


def _characters(characters: Sequence[Character], room: float) -> Iterator[Slice]:
    abreast = 2 if len(characters) <= 4 else 3
    rows = [characters[at : at + abreast] for at in range(0, len(characters), abreast)]
    for row in rows:
        yield _character_row(row, abreast, room / min(len(rows), 2))._replace(ends_page=row is rows[-1])


def _paragraph(text: str, *, leads: bool) -> list[Slice]:
    """Wrap a paragraph of the summary, and return one slice (a strip of the page) for each line.

    If the paragraph `leads` into a chart or a table, the two stay on the same page, unless the paragraph is long.
    """
    (whole,) = _full_width_text(text, paper_font(12))
    lines = [_strip([whole._replace(lines=[line])], 0, 2) for line in whole.lines]
    return [line._replace(keep_with_next=leads and len(lines) <= _LINES_KEPT_TOGETHER // 2) for line in lines]


def _heading(text: str) -> Slice:
    return _strip(_full_width_text(text, paper_font(16, bold=True)), 18, 2)._replace(keep_with_next=True)


def title_slices(title: str, subtitle: str) -> list[Slice]:
    return [
        _strip(_full_width_text(title, paper_font(30, bold=True)), 0, 0),
        _strip(_full_width_text(subtitle, paper_font(13)), 0, 6, QPen(QColor("black"), 1.8)),
        Slice(8, lambda _painter: None),
    ]


def slices_of(blocks: Sequence[Block], room: float) -> Iterator[Slice]:
    """Yield a summary's headings, paragraphs, tables, charts and character cards as slices (strips of a page).

    `room` is the height that is left on the page where the blocks begin. Character cards stretch to fill that height.
    """
    heading = ""
    for block, following in zip_longest(blocks, blocks[1:]):
        match block:
            case Heading(heading):
                slices: Iterable[Slice] = [_heading(heading)]
            case Paragraph(text):
                slices = _paragraph(text, leads=isinstance(following, Chart | Table))
            case Table():
                slices = _table(block, _heading(_("{heading} (continued)").format(heading=heading)))
            case Chart():
                slices = [Slice(CHART_SIZE.height(), partial(paint_chart, chart=block), keep_with_next=True)]
            case Characters(characters):
                slices = _characters(characters, room - 1)
        for each in slices:
            room -= each.height
            yield each
