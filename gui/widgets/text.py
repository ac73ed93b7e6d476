"""This module measures and draws text, and escapes it so that Qt takes nothing in it for HTML or a shortcut letter."""

import html
import re
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from core.base.direction import in_reading_order
from core.model.copy_numbers import split_name
from gui.style import sizes, theme
from gui.style.sizes import px

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter
# Text is not clipped, because a box as high as the line spacing would cut off the tail of a “g”.
_ON_ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_SMALLEST_FITTED = 0.75
_MEASURES_KEPT = 2048
WORD_JOINER = "\u2060"
# Qt breaks Japanese between any two characters. A word begins with kanji or katakana, and runs on into its kana.
# This pattern is slow to compile, so it is not compiled until the first Japanese text needs it.
_WITHIN_A_JAPANESE_WORD = (
    r"(?<=[ァ-ー一-鿿々0-9%])(?=[ぁ-ゖァ-ー一-鿿々])|(?<=[ぁ-ゖ])(?=[ぁ-ゖ])|(?<=[ァ-ー一-鿿])(?=[0-9])"
)
_WITHIN_METRES_A_SECOND = re.compile(r"(?<=\bm/)(?=s)")


def with_words_whole(text: str) -> str:
    """Return the text with invisible joiners that stop a line from breaking inside a Japanese word or “m/s”."""
    text = _WITHIN_METRES_A_SECOND.sub(WORD_JOINER, text) if "m/s" in text else text
    return re.sub(_WITHIN_A_JAPANESE_WORD, WORD_JOINER, text) if text and max(text) >= "々" else text


@lru_cache(_MEASURES_KEPT)
def wrapped_height(text: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, _text_to_wrap(text, font, width)).height()


@lru_cache(_MEASURES_KEPT)
def _text_to_wrap(text: str, font: QFont, width: int) -> str:
    """Return the text prepared for wrapping: Japanese words stay whole, unless a word is wider than the line."""
    whole = with_words_whole(text := in_reading_order(text))
    fits = whole == text or QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, whole).width() <= width
    return whole if fits else text


def draw_wrapped(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draw text wrapped to the width of a box, and return the height that the text takes."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    return painter.drawText(box, _WRAPPED | int(align), _text_to_wrap(text, font, box.width())).height()


def tooltip(text: str) -> str:
    """Return plain text as a tooltip that wraps, escaped so that Qt reads no markup in the text."""
    return f'<p style="white-space: pre-wrap">{html.escape(in_reading_order(text))}</p>' if text else ""


def menu_text(text: str) -> str:
    """Escape each `&` in a label, which Qt would otherwise take to mark a shortcut letter."""
    return in_reading_order(text).replace("&", "&&")


def fold_mark(*, opened: bool) -> str:
    return "▾" if opened else "▸"


@lru_cache(_MEASURES_KEPT)
def text_width(text: str, font: QFont) -> int:
    """Return the width of a text in pixels.

    Pass the font that the text is drawn in. A widget's own font may differ: Windows gives lists a smaller font.
    """
    return QFontMetrics(font).horizontalAdvance(text)


def draw_text(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draw one line of text, cut short with an ellipsis if it does not fit, and return the width drawn."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if (width := text_width(text, font)) > box.width():
        metrics = painter.fontMetrics()
        # Copies of a creature differ only in the number that ends their names, so such a name is cut in the middle.
        is_a_copy = split_name(text).number and set(text).isdisjoint("·,")
        cut = Qt.TextElideMode.ElideMiddle if is_a_copy else Qt.TextElideMode.ElideRight
        text = metrics.elidedText(text, cut, box.width())
        width = metrics.horizontalAdvance(text)
    painter.drawText(box, int(align) | _ON_ONE_LINE, in_reading_order(text))
    return width


@lru_cache(_MEASURES_KEPT)
def _shrunk_font(text: str, font: QFont, width: int) -> QFont:
    usual = QFontInfo(font).pixelSize()
    for pixels in range(usual - 1, ceil(usual * _SMALLEST_FITTED) - 1, -1):
        font = QFont(font)
        font.setPixelSize(pixels)
        if text_width(text, font) <= width:
            break
    return font


def draw_fitted(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draw one line of text, shrinking the font before cutting the text short, and return the width drawn.

    Use this function for text that must be read whole, such as a number, a result or a control's label.
    """
    if text_width(text, font) > box.width():
        font = _shrunk_font(text, font, box.width())
    return draw_text(painter, box, text, colour, font, align)


def draw_empty_hint(empty: QWidget, text: str) -> None:
    """Draw a hint about what to do next in the middle of an empty list."""
    with QPainter(empty) as painter:
        box = empty.rect().adjusted(px(12), 0, -px(12), 0)
        draw_wrapped(painter, box, text, theme.colours().quiet, sizes.font(13), Qt.AlignmentFlag.AlignCenter)


class Label(QLabel):
    """A `Label` shows plain text. Text that is too wide either wraps, or is shrunk and then cut short."""

    def __init__(
        self,
        text: str = "",
        ink: theme.Ink = "text",
        size: int = sizes.TEXT,
        *,
        bold: bool = False,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setFont(sizes.font(size, bold=bold))
        self._ink, self._in_brief = ink, ""
        self.setText(text)

    def say(self, text: str, ink: theme.Ink | None = None, *, in_brief: str = "") -> None:
        """Set the label's text, and its colour if `ink` is given. Show the shorter `in_brief` if `text` won't fit."""
        self._in_brief = in_brief
        self.setText(text)
        if ink and ink != self._ink:
            self._ink = ink
            self.update()

    @property
    def least_width_in_brief(self) -> int:
        return ceil(text_width(self._in_brief, self.font()) * _SMALLEST_FITTED / 0.9)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(px(24), self.sizeHint().width()), super().minimumSizeHint().height())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0 if self.wordWrap() else 2, 0)

    def heightForWidth(self, width: int) -> int:
        return wrapped_height(self.text(), self.font(), width) if self.wordWrap() else super().heightForWidth(width)

    def _font_for_whole_words(self) -> QFont:
        """Return the label's font, shrunk if a single word is wider than the label, as with a wide system font."""
        font, words = self.font(), re.findall(r"[^\W\u3000-\uffff]+", self.text())
        widest = max(words, key=lambda word: text_width(word, font), default="")
        return _shrunk_font(widest, font, self.width()) if text_width(widest, font) > self.width() else font

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme.colours().of_ink(self._ink)
        with QPainter(self) as painter:
            if self.wordWrap():
                draw_wrapped(painter, self.rect(), self.text(), colour, self._font_for_whole_words(), self.alignment())
            else:
                align = self.alignment() & Qt.AlignmentFlag.AlignHorizontal_Mask
                too_long = (
                    self._in_brief and text_width(self.text(), self.font()) * _SMALLEST_FITTED > self.width() * 0.9
                )
                draw_fitted(
                    painter, self.rect(), self._in_brief if too_long else self.text(), colour, self.font(), align
                )
