"""This module has a label of fixed height, which fits a long text by using smaller type and a second line."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QSizePolicy

from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.text import Label, draw_text, text_width, tooltip, with_words_whole

_HEIGHT = 26
_SIZES_ON_ONE_LINE = (13, 12)
_SIZES_ON_TWO_LINES = (12, 11, 10)


@lru_cache(64)
def _split(text: str, font: QFont, width: int) -> tuple[str, str]:
    """Return the words of a text that fit on a line of this width, and the rest of the text."""
    whole = with_words_whole(text)
    layout = QTextLayout(whole, font)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(width - 1)
    # Qt counts a text's length in UTF-16 units.
    first = whole.encode("utf-16-le", "replace")[: 2 * line.textLength()].decode("utf-16-le", "ignore")
    layout.endLayout()
    return first.rstrip(), whole[len(first) :]


def _fitted(text: str, width: int) -> tuple[tuple[str, ...], QFont]:
    """Return a text as one line or two, and the largest font in which it fits, or else the smallest font."""
    for font in map(sizes.font, _SIZES_ON_ONE_LINE):
        if text_width(text, font) <= width:
            return (text,), font
    for font in map(sizes.font, _SIZES_ON_TWO_LINES):
        lines = _split(text, font, width)
        if all(text_width(line, font) <= width for line in lines):
            break
    return tuple(filter(None, lines)), font


class FittedLine(Label):
    """A `FittedLine` is a label whose size never follows its text. Its tooltip has the whole text."""

    def __init__(self, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__("", "quiet", _SIZES_ON_ONE_LINE[0])
        self._align = align
        self.setFixedHeight(px(_HEIGHT))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, text: str, ink: theme.Ink | None = None, *, in_brief: str = "") -> None:
        if text != self.text():
            self.setToolTip(tooltip(text))
        super().say(text, ink)

    def fits(self, width: int) -> bool:
        """Return whether the whole text would show if the label had this width."""
        lines, font = _fitted(self.text(), max(width, 1))
        return all(text_width(line, font) <= width for line in lines)

    def paintEvent(self, event: QPaintEvent) -> None:
        lines, font = _fitted(self.text().replace("\n", " "), self.width())
        height, colour = self.height() // max(len(lines), 1), theme.colours().of_ink(self._ink)
        with QPainter(self) as painter:
            for index, line in enumerate(lines):
                draw_text(painter, QRect(0, index * height, self.width(), height), line, colour, font, self._align)
