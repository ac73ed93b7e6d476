"""This module has Kyusho's button, and the `Chip` that describes what a button shows and does."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from gui.style import theme
from gui.style.sizes import SMALL, font, px
from gui.widgets.icons import draw_icon
from gui.widgets.keys import ENTER_KEYS, draw_keycap, key_name, keycap_width
from gui.widgets.text import CENTRE, draw_fitted, text_width, tooltip

_WIDEST = 520
_ICON = 15
_GAP = 6


class Look(Enum):
    """A `Look` is the style in which a button is drawn."""

    PLAIN = auto()
    # This look is filled with the accent colour, for the selected option or a form's main button.
    CHOSEN = auto()
    # This look is a faint outline, for a secondary action or a switch that is off.
    OFFERED = auto()
    ACTIVE = auto()
    WARNING = auto()
    # This look marks something, such as a skill, that would apply if its condition were met.
    UNMET = auto()


class Chip(NamedTuple):
    """A `Chip` describes a small button: its text, its look and what a click runs. Without `run`, it is disabled."""

    text: str
    run: Callable[[], object] | None = None
    look: Look = Look.PLAIN
    tip: str = ""
    # This is the shortcut to show, such as "Esc". The chip does not bind the key.
    key: str = ""
    # This field is None for a chip that cannot be checked.
    checked: bool | None = None
    icon: str = ""
    # This flag draws the shortcut key on the button. Otherwise a small button only names the key in its tooltip.
    shows_key: bool = False
    # The button is at least wide enough for this other text, which it may show later, so that its size need not change.
    room_for: str = ""

    def looks_like(self, other: "Chip") -> bool:
        """Return whether two chips differ at most in what a click runs."""
        return self.text == other.text and self[2:] == other[2:]


def option(text: str, run: Callable[[], object] | None, *, chosen: bool, tip: str = "", key: str = "") -> Chip:
    """Return a chip that acts as a radio button: one of several alternatives, highlighted if it is `chosen`."""
    return Chip(text, run, Look.CHOSEN if chosen else Look.PLAIN, tip, key, checked=chosen)


def toggle(text: str, run: Callable[[], object], *, on: bool, tip: str = "", key: str = "") -> Chip:
    """Return a chip that switches something on or off."""
    return Chip(text, run, Look.ACTIVE if on else Look.OFFERED, tip, key, checked=on)


def _font(height: int, *, prominent: bool = False) -> QFont:
    return font(15 if prominent else 13 if height > 26 else SMALL, bold=prominent)


def _padding(height: int) -> int:
    return px(min(height - 6, 20))


def chip_width(chip: Chip, height: int) -> int:
    """Return the width that a small `Button` of this height needs for a chip that has no icon."""
    key = keycap_width(key_name(chip.key)) + px(_GAP + 2) if chip.key and chip.shows_key else 0
    return min(text_width(chip.text, _font(height)) + key + _padding(height), px(_WIDEST))


class ControlledButton(QAbstractButton):
    """A `ControlledButton` is a button whose checked state is set only by code, through `show_checked`.

    A click, or a screen reader's toggle, only emits `clicked`.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._checked = False
        self.toggled.connect(self._follow_screen_reader)

    def show_checked(self, checked: bool | None) -> None:
        """Show the button as checked or unchecked. None makes it a plain button that cannot be checked."""
        self._checked = bool(checked)
        self.setCheckable(checked is not None)
        self.setChecked(self._checked)

    def nextCheckState(self) -> None:
        """Do nothing, to stop Qt from checking or unchecking the button on a click."""

    def _follow_screen_reader(self, checked: bool) -> None:
        if checked != self._checked:
            self.setChecked(self._checked)
            self.click()


class Button(ControlledButton):
    """A `Button` shows a `Chip`. A click does not take the keyboard focus, so that dice can be typed straight after.

    When short of room, the button stops drawing its shortcut key and then, if it has an icon, its text.
    """

    def __init__(self, chip: Chip, height: int = 30, *, prominent: bool = False) -> None:
        super().__init__()
        self._height, self._prominent = px(height), prominent
        self._padding = px(26) if prominent else _padding(height)
        self.setFont(_font(height, prominent=prominent))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(self._height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chip, self._cap, self._text_when_pressed = Chip(""), "", ""
        self._text_width = self._spare_width = self._icon_width = self._key_width = 0
        self.present(chip)
        self.clicked.connect(self.activate)

    def activate(self) -> None:
        if self.chip.run:
            self.chip.run()

    def present(self, chip: Chip) -> None:
        before, self.chip = self.chip, chip
        self.setEnabled(chip.run is not None)
        if chip.looks_like(before):
            return
        self._cap = key_name(chip.key) if chip.key and (chip.shows_key or self._prominent) else ""
        self._text_width = text_width(chip.text, self.font())
        self._spare_width = max(text_width(chip.room_for, self.font()) - self._text_width, 0)
        self._icon_width = px(_ICON + _GAP) if chip.icon else 0
        self._key_width = keycap_width(self._cap) + px(_GAP + 2) if self._cap else 0
        tip = chip.tip or (chip.text if chip.key or chip.icon or self._prominent else "")
        self.setAccessibleName(chip.text if any(map(str.isalnum, chip.text)) else chip.tip)
        self.setAccessibleDescription("\n".join(filter(None, [chip.tip, chip.key and key_name(chip.key)])))
        self.setToolTip(tooltip(f"{tip}  ({key_name(chip.key)})" if chip.key else tip))
        self.show_checked(chip.checked)
        self.updateGeometry()
        self.update()

    @property
    def full_width(self) -> int:
        return self._icon_width + self._text_width + self._spare_width + self._key_width + self._padding

    def sizeHint(self) -> QSize:
        return QSize(min(self.full_width, px(_WIDEST)), self._height)

    def minimumSizeHint(self) -> QSize:
        width = self._height + px(4) if self.chip.icon else self._text_width + self._padding * 2 // 3
        return QSize(min(width, px(_WIDEST) // 2), self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            # Delete is never passed on, because the window would remove the selected combatant, far from the focus.
            if self.chip.text.endswith("×") and not event.isAutoRepeat():
                self.click()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second click of a double click if the first changed the button's text, and so its meaning."""
        if self.chip.text == self._text_when_pressed:
            super().mouseDoubleClickEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._text_when_pressed = self.chip.text
        super().mousePressEvent(event)

    def _colours(self) -> tuple[str | None, str | None, str]:
        """Return the button's fill, outline and text colours. None means no fill or no outline."""
        colours = theme.colours()
        idle = not self.isEnabled()
        return {
            Look.PLAIN: (colours.button, None, colours.quiet if idle else colours.text),
            Look.CHOSEN: (colours.accent_fill, None, colours.on_accent),
            Look.OFFERED: (None, colours.line if idle else colours.faint, colours.faint if idle else colours.quiet),
            Look.ACTIVE: (None, colours.good, colours.good),
            Look.WARNING: (None, colours.harm, colours.harm),
            Look.UNMET: (None, colours.faint, colours.quiet),
        }[Look.PLAIN if idle and self._prominent else self.chip.look]

    def _paint_content(self, painter: QPainter, ink: str) -> None:
        room, words = self.width() - px(10), self._icon_width + self._text_width
        if self.chip.icon and words > room:
            draw_icon(painter, self.rect(), self.chip.icon, ink, px(_ICON))
            return
        keyed = self._cap and words + self._key_width <= room - px(6)
        width = min(words + (self._key_width if keyed else 0), room)
        line = QRect((self.width() - width) // 2, 0, min(words, room), self.height())
        if self.chip.icon:
            draw_icon(painter, QRect(line.left(), 0, px(_ICON), self.height()), self.chip.icon, ink, px(_ICON))
        draw_fitted(painter, line.adjusted(self._icon_width, 0, 0, 0), self.chip.text, ink, self.font(), CENTRE)
        if keyed:
            draw_keycap(painter, line.translated(words + px(_GAP + 2), 0), self._cap, ink)

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, outline, ink = self._colours()
        colours = theme.colours()
        radius = px(8) if self._prominent else self.height() / 2 - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() and self.isEnabled():
                painter.setBrush(theme.blend(fill, colours.text, 0.1) if fill else QColor(colours.field))
            elif fill:
                painter.setBrush(QColor(fill))
            pen = QPen(QColor(colours.text), 2) if self.hasFocus() else QPen(QColor(outline or fill or ink), 1)
            pen.setStyle(Qt.PenStyle.DashLine if self.chip.look is Look.UNMET else Qt.PenStyle.SolidLine)
            painter.setPen(pen)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)
            self._paint_content(painter, ink)
