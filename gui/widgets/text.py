"""Showing text, which may be a user's, without Qt reading markup or shortcuts into it."""

import html
import re
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from gui.style import sizes, theme
from gui.style.sizes import px

LEFT = Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignHCenter
# A box that is as high as the line's spacing would clip the tail of a “g”.
_ON_ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip)
_WRAPPED = int(Qt.TextFlag.TextWordWrap)
_NUMBERED = re.compile(r"[^·,]* \d+")
_SMALLEST_FITTED = 0.75
_MEASURES_KEPT = 2048
WORD_JOINER = "\u2060"
# Qt breaks Japanese between any two characters. A word begins with kanji or katakana, and runs on into its kana.
# It is slow to compile, and so waits for the first Japanese text.
_WITHIN_A_JAPANESE_WORD = (
    r"(?<=[ァ-ー一-鿿々0-9%])(?=[ぁ-ゖァ-ー一-鿿々])|(?<=[ぁ-ゖ])(?=[ぁ-ゖ])|(?<=[ァ-ー一-鿿])(?=[0-9])"
)
_WITHIN_METRES_A_SECOND = re.compile(r"(?<=\bm/)(?=s)")


def with_words_whole(text: str) -> str:
    """For wrapping."""
    text = _WITHIN_METRES_A_SECOND.sub(WORD_JOINER, text) if "m/s" in text else text
    return re.sub(_WITHIN_A_JAPANESE_WORD, WORD_JOINER, text) if text and max(text) >= "々" else text


@lru_cache(_MEASURES_KEPT)
def wrapped_height(text: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, _wrapping(text, font, width)).height()


@lru_cache(_MEASURES_KEPT)
def _wrapping(text: str, font: QFont, width: int) -> str:
    """Japanese words stay whole, unless one is wider than the line."""
    whole = with_words_whole(text)
    fits = whole == text or QFontMetrics(font).boundingRect(0, 0, width, 0, _WRAPPED, whole).width() <= width
    return whole if fits else text


def draw_wrapped(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Gives its height."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    return painter.drawText(box, _WRAPPED | int(align), _wrapping(text, font, box.width())).height()


def tooltip(text: str) -> str:
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&")


def fold_mark(*, opened: bool) -> str:
    return "▾" if opened else "▸"


@lru_cache(_MEASURES_KEPT)
def text_width(text: str, font: QFont) -> int:
    """Takes the font that the text is drawn in, since a widget's own may be another: Windows gives lists a smaller."""
    return QFontMetrics(font).horizontalAdvance(text)


def draw_text(
    painter: QPainter, box: QRect, text: str, colour: str, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draws one line, cut short if it must be, and gives its width."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    if (width := text_width(text, font)) > box.width():
        metrics = painter.fontMetrics()
        # Copies differ only in the number at their end.
        cut = Qt.TextElideMode.ElideMiddle if _NUMBERED.fullmatch(text) else Qt.TextElideMode.ElideRight
        text = metrics.elidedText(text, cut, box.width())
        width = metrics.horizontalAdvance(text)
    painter.drawText(box, int(align) | _ON_ONE_LINE, text)
    return width


@lru_cache(_MEASURES_KEPT)
def _fitted(text: str, font: QFont, width: int) -> QFont:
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
    """For a number, a result or a control's label, which is set smaller before it is cut short."""
    if text_width(text, font) > box.width():
        font = _fitted(text, font, box.width())
    return draw_text(painter, box, text, colour, font, align)


def draw_advice(empty: QWidget, text: str) -> None:
    """What to do next, in the middle of a list that has nothing in it."""
    with QPainter(empty) as painter:
        box = empty.rect().adjusted(px(12), 0, -px(12), 0)
        draw_wrapped(painter, box, text, theme.colours().quiet, sizes.font(13), Qt.AlignmentFlag.AlignCenter)


class Label(QLabel):
    """Wraps, or else is set smaller and then cut short where there is no room for it."""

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
        """`in_brief` takes its place where it would be cut short."""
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
        """Smaller where one word is wider than the label, as in a system whose own font is wide."""
        font, words = self.font(), re.findall(r"[^\W\u3000-\uffff]+", self.text())
        widest = max(words, key=lambda word: text_width(word, font), default="")
        return _fitted(widest, font, self.width()) if text_width(widest, font) > self.width() else font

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
