"""This module draws a verdict, the sentences that the GM reads aloud, in the largest font size that fits its box."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter

from core.base.i18n import join_sentences
from core.wording.verdicts import Verdict
from core.wording.view_models import Tone
from gui.style import theme
from gui.style.sizes import font
from gui.widgets.text import LEFT, draw_wrapped, wrapped_height

_GAP = 3


class TypeSize(NamedTuple):
    # These are the font sizes of a verdict's headline and of its sentences.
    headline: int
    text: int
    font: Callable[..., QFont] = font


class _Paragraph(NamedTuple):
    text: str
    font: QFont
    colour: str


def _paragraphs(verdict: Verdict, size: TypeSize) -> list[_Paragraph]:
    colours = theme.colours()
    # In a verdict with no sentences, the first announcement, such as a fall, is already the headline.
    announced = verdict.announcements if verdict.sentences else verdict.announcements[1:]
    paragraphs = [
        _Paragraph(verdict.headline, size.font(size.headline, bold=True), colours.text),
        _Paragraph(verdict.account, size.font(size.text), colours.text),
        _Paragraph(join_sentences(announced), size.font(size.text + 1, bold=True), colours.of_tone(Tone.NOTABLE)),
        _Paragraph("  ·  ".join(verdict.footnotes), size.font(size.text - 2), colours.quiet),
    ]
    return [each for each in paragraphs if each.text]


def verdict_height(verdict: Verdict, size: TypeSize, width: int) -> int:
    return sum(wrapped_height(each.text, each.font, width) + _GAP for each in _paragraphs(verdict, size)) - _GAP


def largest_that_fits(verdict: Verdict, sizes: Sequence[TypeSize], room: QSize) -> TypeSize:
    """Return the first of the type sizes at which a verdict fits the room, or the last size if none fits."""
    return next((size for size in sizes if verdict_height(verdict, size, room.width()) <= room.height()), sizes[-1])


def draw_verdict(
    painter: QPainter, box: QRect, verdict: Verdict, sizes: Sequence[TypeSize], align: Qt.AlignmentFlag = LEFT
) -> None:
    size = largest_that_fits(verdict, sizes, box.size())
    rest = box.adjusted(0, max(box.height() - verdict_height(verdict, size, box.width()), 0) // 2, 0, 0)
    for text, typeface, colour in _paragraphs(verdict, size):
        if rest.height() > 0:
            rest.setTop(rest.top() + draw_wrapped(painter, rest, text, colour, typeface, align) + _GAP)
