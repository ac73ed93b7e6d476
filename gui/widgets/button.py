"""The window's button, and the chip that says what it shows and does."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from gui.style import theme
from gui.style.sizes import SMALL, font, px
from gui.widgets.icons import draw_icon
from gui.widgets.keys import ENTER_KEYS, cap_width, draw_cap, key_name
from gui.widgets.text import CENTRE, draw_fitted, text_width, tooltip

_WIDEST = 520
_ICON = 15
_GAP = 6


class Look(Enum):
    PLAIN = auto()
    CHOSEN = auto()
    OFFERED = auto()
    ACTIVE = auto()
    WARNING = auto()
    # Would count, but for a condition.
    UNMET = auto()


class Chip(NamedTuple):
    """With nothing to `run` it only informs."""

    text: str
    run: Callable[[], object] | None = None
    look: Look = Look.PLAIN
    tip: str = ""
    key: str = ""
    # None for one that is no switch.
    checked: bool | None = None
    icon: str = ""
    # Whether its key is drawn on it, and not only named in its tip.
    shows_key: bool = False


def option(text: str, run: Callable[[], object] | None, *, chosen: bool, tip: str = "", key: str = "") -> Chip:
    """One of several, of which one is in use."""
    return Chip(text, run, Look.CHOSEN if chosen else Look.PLAIN, tip, key, checked=chosen)


def toggle(text: str, run: Callable[[], object], *, on: bool, tip: str = "", key: str = "") -> Chip:
    return Chip(text, run, Look.ACTIVE if on else Look.OFFERED, tip, key, checked=on)


class ControlledButton(QAbstractButton):
    """Its owner says whether it is checked. A click, or a screen reader's toggling, only asks for a change."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._checked = False
        self.toggled.connect(self._follow_screen_reader)

    def show_checked(self, checked: bool | None) -> None:
        """None for a button that is no switch."""
        self._checked = bool(checked)
        self.setCheckable(checked is not None)
        self.setChecked(self._checked)

    def nextCheckState(self) -> None:
        """Qt would check it on a click."""

    def _follow_screen_reader(self, checked: bool) -> None:
        if checked != self._checked:
            self.setChecked(self._checked)
            self.click()


class Button(ControlledButton):
    """A click leaves the keyboard where it was, so that dice can be typed straight after.

    Short of room it drops its key and then, if it has an icon, its text.
    """

    def __init__(self, chip: Chip, height: int = 30, *, prominent: bool = False) -> None:
        super().__init__()
        self._height, self._prominent = px(height), prominent
        self._padding = px(26 if prominent else min(height - 6, 20))
        self.setFont(font(15 if prominent else 13 if height > 26 else SMALL, bold=prominent))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(self._height)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chip, self._cap, self._text_when_pressed = Chip(""), "", ""
        self._text_width = self._icon_width = self._key_width = 0
        self.present(chip)
        self.clicked.connect(self.activate)

    def activate(self) -> None:
        if self.chip.run:
            self.chip.run()

    def present(self, chip: Chip) -> None:
        before, self.chip = self.chip, chip
        self.setEnabled(chip.run is not None)
        if before._replace(run=None) == chip._replace(run=None):
            return
        self._cap = key_name(chip.key) if chip.key and (chip.shows_key or self._prominent) else ""
        self._text_width = text_width(chip.text, self.font())
        self._icon_width = px(_ICON + _GAP) if chip.icon else 0
        self._key_width = cap_width(self._cap) + px(_GAP + 2) if self._cap else 0
        tip = chip.tip or (chip.text if chip.key or chip.icon else "")
        self.setAccessibleName(chip.text if any(map(str.isalnum, chip.text)) else chip.tip)
        self.setAccessibleDescription("\n".join(filter(None, [chip.tip, chip.key and key_name(chip.key)])))
        self.setToolTip(tooltip(f"{tip}  ({key_name(chip.key)})" if chip.key else tip))
        self.show_checked(chip.checked)
        self.updateGeometry()
        self.update()

    @property
    def full_width(self) -> int:
        return self._icon_width + self._text_width + self._key_width + self._padding

    def sizeHint(self) -> QSize:
        return QSize(min(self.full_width, px(_WIDEST)), self._height)

    def minimumSizeHint(self) -> QSize:
        width = self._height + px(4) if self.chip.icon else self._text_width + self._padding * 2 // 3
        return QSize(min(width, px(_WIDEST) // 2), self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            # Passed on, it would remove whoever is selected, far from where the keyboard is.
            if self.chip.text.endswith("×") and not event.isAutoRepeat():
                self.click()
        elif event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have given it another meaning, such as ending the turn."""
        if self.chip.text == self._text_when_pressed:
            super().mouseDoubleClickEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._text_when_pressed = self.chip.text
        super().mousePressEvent(event)

    def _colours(self) -> tuple[str | None, str | None, str]:
        """Fill, outline and text."""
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
        keyed = self._cap and words + self._key_width <= room
        width = min(words + (self._key_width if keyed else 0), room)
        line = QRect((self.width() - width) // 2, 0, min(words, room), self.height())
        if self.chip.icon:
            draw_icon(painter, QRect(line.left(), 0, px(_ICON), self.height()), self.chip.icon, ink, px(_ICON))
        draw_fitted(painter, line.adjusted(self._icon_width, 0, 0, 0), self.chip.text, ink, self.font(), CENTRE)
        if keyed:
            draw_cap(painter, line.translated(words + px(_GAP + 2), 0), self._cap, ink)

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
