"""This module defines slices, the horizontal strips between which a page may break, and sets plain text in them."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from core.base.direction import in_reading_order
from gui.style.fonts import PAPER_SUBSTITUTES, paper_font
from gui.widgets.text import WORD_JOINER, with_words_whole

# Pages are set this wide, then scaled to the paper, so that the preview, the PDF and the printer agree.
WIDTH = 760
LEADING = 1.35
# A text with more lines than this, such as a long note, may break across pages.
LINES_KEPT_TOGETHER = 20


class Next(Enum):
    """`Next` says on which page the slice after this one goes."""

    ANY_PAGE = auto()
    SAME_PAGE = auto()
    SAME_PAGE_IF_ROOM = auto()
    NEW_PAGE = auto()


class Slice(NamedTuple):
    height: float
    # This function paints the slice with its top left corner at the origin.
    paint: Callable[[QPainter], None] = lambda _painter: None
    next: Next = Next.ANY_PAGE
    # These slices, such as a table's heading and header, are repeated if this slice starts a page.
    repeated: "Sequence[Slice]" = ()
    # This is true if the slice starts a page that nothing earlier may share.
    starts_page: bool = False
    # Each of these functions draws a picture that `paint` needs, and is slow enough to yield to Qt before it.
    pictures: Sequence[Callable[[], object]] = ()
    # If the slice can shrink, this function returns a version that is lower by at most the given height.
    lowered: "Callable[[float], Slice] | None" = None


class Text(NamedTuple):
    lines: list[str]
    font: QFont
    left: float
    width: float
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft

    @property
    def height(self) -> float:
        return len(self.lines) * self.font.pixelSize() * LEADING

    def paint(self, painter: QPainter, top: float) -> None:
        painter.setFont(self.font)
        step, flags = self.font.pixelSize() * LEADING, self.align | Qt.AlignmentFlag.AlignVCenter
        for index, line in enumerate(self.lines):
            painter.drawText(
                QRectF(self.left, top + index * step, self.width, step),
                flags | Qt.TextFlag.TextDontClip,
                in_reading_order(line),
            )


def height_of(slices: Iterable[Slice]) -> float:
    return sum(each.height for each in slices)


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text.translate(PAPER_SUBSTITUTES))


def wrapped(text: str, font: QFont, width: float, first_width: float | None = None) -> list[str]:
    """Return the lines into which a text breaks. `first_width` is the width of the first line, if that differs."""
    lines, option = list[str](), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    for paragraph in with_words_whole(text).translate(PAPER_SUBSTITUTES).splitlines():
        layout, units = QTextLayout(paragraph, font), paragraph.encode("utf-16-le")
        layout.setTextOption(option)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width if lines or first_width is None else first_width)
            lines.append(
                units[2 * line.textStart() :][: 2 * line.textLength()]
                .decode("utf-16-le")
                .rstrip()
                .replace(WORD_JOINER, "")
            )
        layout.endLayout()
    return lines


def text_in(
    text: str, font: QFont, left: float = 0, width: float = WIDTH, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> Text:
    return Text(wrapped(text, font, width), font, left, width, align)


def strip(texts: Sequence[Text], above: float, below: float, rule: QPen | None = None) -> Slice:
    """Return a slice with texts side by side, and with a line under them if there is a `rule`."""
    height = above + max(text.height for text in texts) + below

    def paint(painter: QPainter) -> None:
        painter.setPen(QColor("black"))
        for text in texts:
            text.paint(painter, above)
        if rule:
            painter.setPen(rule)
            painter.drawLine(QLineF(0, height, WIDTH, height))

    return Slice(height, paint)


def faint_rule() -> QPen:
    return QPen(QColor("#bbb"), 0.5)


def heading_slice(text: str) -> Slice:
    return strip([text_in(text, paper_font(16, bold=True))], 18, 2)._replace(next=Next.SAME_PAGE)


def kept_together(slices: Sequence[Slice], how: Next = Next.SAME_PAGE_IF_ROOM) -> list[Slice]:
    """Return the slices with each but the last tied to the next. A slice that is already tied keeps its tie."""
    return [*(each._replace(next=how) if each.next is Next.ANY_PAGE else each for each in slices[:-1]), *slices[-1:]]


def paint_stacked(painter: QPainter, slices: Iterable[Slice], left: float = 0, top: float = 0) -> None:
    for each in slices:
        painter.save()
        painter.translate(left, top)
        each.paint(painter)
        painter.restore()
        top += each.height
