"""This module has the labels of a body's locations. Each is a button, so the keyboard and screen readers reach it."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from core.base.i18n import _, listed
from core.base.numbers import show_chance
from gui.body.slots import Side
from gui.style import theme
from gui.style.sizes import SMALL, font, px
from gui.widgets.button import ControlledButton
from gui.widgets.text import draw_fitted, text_width

_LINE = 16
_NARROWEST = 96
_WIDEST = 190
# A label's width is rounded up to a multiple of this, so that the labels seldom move as their texts change.
_WIDTH_STEP = 16
_MARKS = "◎ "


class LocationDisplay(NamedTuple):
    """A `LocationDisplay` holds everything that the body diagram shows about one location."""

    id: str
    label: str
    # `details` is the small print under the location's name, such as its armour.
    details: str
    harm: str = ""
    # `severity` runs from 0 (unhurt) to 1. `chance` is the chance that the attack being prepared lands here.
    severity: Fraction = Fraction(0)
    chance: Fraction | None = None
    aimed: bool = False
    # `badge` is the damage that the location has just taken.
    badge: str = ""
    # This is true if gear is worn on the location.
    covered: bool = False

    @property
    def struck(self) -> bool:
        return bool(self.badge)

    @property
    def title(self) -> str:
        return f"◎ {self.label}" if self.aimed else f"▶ {self.label}" if self.struck else self.label

    @property
    def chances(self) -> str:
        """Return a text such as "lands 16%" for the chance that a blow lands on this body location, or "" for none.

        Parried blows count too. The word "lands" keeps the percentage from being mistaken for a wound.
        """
        return _("lands {chance}").format(chance=show_chance(self.chance)) if self.chance else ""

    @property
    def in_words(self) -> str:
        struck = self.badge and _("just struck: {damage}").format(damage=self.badge)
        return listed(filter(None, [self.label, struck, self.chances, self.details, self.harm]))


def label_size(displays: Iterable[LocationDisplay], lines: int, *, snug: bool = False) -> QSize:
    """Return the size that all of a body's labels share. A `snug` label is no wider than the widest text."""
    title, small, harm = font(bold=True), font(SMALL), font(SMALL, bold=True)
    widest = max(
        max(text_width(_MARKS + each.label, title), text_width(each.details, small), text_width(each.harm, harm))
        for each in displays
    )
    width = widest if snug else ceil(widest / px(_WIDTH_STEP)) * px(_WIDTH_STEP)
    return QSize(min(max(width, px(_NARROWEST)), px(_WIDEST)), px(_LINE) * lines + px(2))


class _Words(NamedTuple):
    text: str
    colour: str
    font: QFont


class LocationLabel(ControlledButton):
    """A `LocationLabel` labels one body location. Its parent, the `BodyView`, handles its mouse and key events."""

    focus_moved = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.display, self._side = LocationDisplay("", "", ""), Side.RIGHT
        self._pointed = self._drawn = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def present(self, display: LocationDisplay, side: Side, *, pointed: bool, drawn: bool) -> None:
        """Update a body location's label. If the location is not `drawn`, the label shows its damage badge's text."""
        if (display, side, pointed, drawn) != (self.display, self._side, self._pointed, self._drawn):
            self.display, self._side, self._pointed, self._drawn = display, side, pointed, drawn
            self.setAccessibleName(display.in_words)
            self.show_checked(display.aimed)
            self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_moved.emit()
        self.update()

    focusOutEvent = focusInEvent

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _lines(self, room: QRect) -> list[list[_Words]]:
        colours, display = theme.colours(), self.display
        lit = colours.accent if display.aimed or self._pointed else colours.text
        title = _Words(display.title, colours.harm if display.struck else lit, font(bold=True))
        aside = _Words(display.chances, colours.accent, font(SMALL))
        if display.struck and not self._drawn:
            aside = _Words(display.badge, colours.harm, font(SMALL, bold=True))
        details, harm = (
            _Words(display.details, colours.quiet, font(SMALL)),
            _Words(display.harm, colours.harm, font(SMALL, bold=True)),
        )
        lines = [[title, aside], [details], [harm]]
        if crowded := _width(lines[0]) > room.width():
            lines = [[title], [details], [aside, harm]]
            if _width(lines[2]) > room.width():
                # The figure's colour shows the harm too, and nothing else shows the chance.
                lines = [[title], [details, harm] if _width([details, harm]) <= room.width() else [details], [aside]]
        if room.height() < 3 * px(_LINE):
            lines = [lines[0], lines[2] if harm.text or (crowded and aside.text) else [details]]
        return [said for line in lines if (said := [each for each in line if each.text])]

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.rect() if self._drawn else self.rect().adjusted(px(8), px(3), -px(4), 0)
        lines = self._lines(room)
        top = room.bottom() - len(lines) * px(_LINE) if self._side is Side.ABOVE else room.top() + 1
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(QPen(QColor(theme.colours().text), 1, Qt.PenStyle.DotLine))
                painter.drawRect(QRectF(self.rect()).adjusted(0, 0, -1, -1))
            for index, line in enumerate(lines):
                spare = max(room.width() - _width(line), 0)
                rest = QRect(room.left(), top + index * px(_LINE), room.width(), px(_LINE))
                rest.setLeft(rest.left() + {Side.LEFT: spare, Side.RIGHT: 0}.get(self._side, spare // 2))
                for words in line:
                    rest.setLeft(rest.left() + draw_fitted(painter, rest, *words) + px(6))


def _width(line: list[_Words]) -> int:
    return sum(text_width(each.text, each.font) + px(6) for each in line if each.text) - px(6)
