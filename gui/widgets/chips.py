"""The window's buttons, and rows of them that change with the fight."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from core.i18n import _
from gui import theme
from gui.widgets.boxes import on_screen
from gui.widgets.text import CENTRE, draw_text, key_name, menu_text, text_width, tooltip

_GAP = 6
_WIDEST = 480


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


class Button(QAbstractButton):
    """A click leaves the keyboard where it was, so that dice can be typed straight after."""

    def __init__(self, chip: Chip, height: int = 30, *, prominent: bool = False) -> None:
        super().__init__()
        self._height, self._prominent = height, prominent
        self.setFont(theme.font(15 if prominent else 13 if height > 26 else theme.SMALL_PIXELS, bold=prominent))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFixedHeight(height)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chip, self._label = Chip(""), ""
        self.present(chip)
        self.clicked.connect(self.activate)

    def activate(self) -> None:
        if self.chip.run:
            self.chip.run()

    def present(self, chip: Chip) -> None:
        before, self.chip = self.chip, chip
        self.setEnabled(chip.run is not None)
        if before._replace(run=None) != chip._replace(run=None):
            self._label = f"{chip.text}   {key_name(chip.key)}" if chip.key and self._prominent else chip.text
            self.setAccessibleName(chip.text)
            self.setToolTip(tooltip(f"{chip.tip or chip.text}  ({key_name(chip.key)})" if chip.key else chip.tip))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        padding = 34 if self._prominent else self._height - 6
        return QSize(min(text_width(self._label, self.font()) + padding, _WIDEST), self._height)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), 120), self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def _colours(self) -> tuple[str | None, str | None, str]:
        """Fill, outline and text."""
        colours = theme.colours()
        idle = not self.isEnabled()
        return {
            Look.PLAIN: (
                theme.blend(colours.card, colours.line, 0.5).name(),
                None,
                colours.quiet if idle else colours.text,
            ),
            Look.CHOSEN: (colours.accent_fill, None, colours.on_accent),
            Look.OFFERED: (None, colours.line if idle else colours.faint, colours.faint if idle else colours.quiet),
            Look.ACTIVE: (None, colours.good, colours.good),
            Look.WARNING: (None, colours.harm, colours.harm),
            Look.UNMET: (None, colours.line, theme.blend(colours.faint, colours.quiet, 0.4).name()),
        }[Look.PLAIN if idle and self._prominent else self.chip.look]

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, outline, text = self._colours()
        colours = theme.colours()
        radius = 8 if self._prominent else self.height() / 2 - 1
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() and self.isEnabled():
                painter.setBrush(theme.blend(fill or colours.card, colours.text, 0.14))
            elif fill:
                painter.setBrush(QColor(fill))
            pen = QPen(QColor(colours.text), 2) if self.hasFocus() else QPen(QColor(outline or fill or text), 1)
            pen.setStyle(Qt.PenStyle.DashLine if self.chip.look is Look.UNMET else Qt.PenStyle.SolidLine)
            painter.setPen(pen)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)
            draw_text(painter, self.rect().adjusted(6, 0, -6, 0), self._label, text, self.font(), CENTRE)


class _BarButton(Button):
    def activate(self) -> None:
        bar = self.parent()
        assert isinstance(bar, ChipBar)
        bar.chosen.emit(self.chip.run, on_screen(self))


class ChipBar(QWidget):
    """Chips that wrap onto a few lines, with a menu for any that are left over."""

    # What to run, and where on the screen its chip is.
    chosen = Signal(object, QRect)

    def __init__(self, height: int = 26, lines: int = 2) -> None:
        super().__init__()
        self._height, self._lines = height, lines
        self.chips: Sequence[Chip] = ()
        self._buttons: list[Button] = []
        self._left_over: Sequence[Chip] = ()
        self.setFixedHeight(0)

    def present(self, chips: Sequence[Chip]) -> None:
        self.chips = chips
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _button(self, index: int, chip: Chip) -> Button:
        if index == len(self._buttons):
            button = _BarButton(chip, self._height)
            button.setParent(self)
            # Tab would otherwise reach a button that is made late only after the whole window.
            self.setTabOrder(self._buttons[-1] if self._buttons else self._place_in_tab_order(), button)
            self._buttons.append(button)
        self._buttons[index].present(chip)
        return self._buttons[index]

    def _place_in_tab_order(self) -> QWidget:
        earlier: QWidget | None = self
        while earlier and (earlier := earlier.previousInFocusChain()) is not self:
            if earlier and earlier.focusPolicy() & Qt.FocusPolicy.TabFocus:
                return earlier
        return self

    def _arrange(self) -> None:
        x = line = shown = 0
        self._left_over = ()
        for index, chip in enumerate(self.chips):
            button = self._button(index, chip)
            width = min(button.sizeHint().width(), self.width())
            last = line == self._lines - 1
            reserved = 40 if last and index < len(self.chips) - 1 else 0
            if x and x + width + reserved > self.width():
                if last:
                    self._left_over = self.chips[index:]
                    button.present(Chip("…", self._offer_the_rest, Look.OFFERED, _("More")))
                    width = button.sizeHint().width()
                else:
                    x, line = 0, line + 1
            button.setGeometry(x, line * (self._height + _GAP), width, self._height)
            button.show()
            x, shown = x + width + _GAP, index + 1
            if self._left_over:
                break
        for button in self._buttons[shown:]:
            button.hide()
        self.setFixedHeight((line + 1) * (self._height + _GAP) - _GAP if shown else 0)

    def _offer_the_rest(self) -> None:
        self.offer(self._left_over, on_screen(self))

    def offer(self, chips: Sequence[Chip], below: QRect) -> None:
        open_menu(
            self, [chip._replace(run=chip.run and partial(self.chosen.emit, chip.run, below)) for chip in chips], below
        )


def open_menu(parent: QWidget, chips: Sequence[Chip], below: QRect) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for chip in chips:
        action = menu.addAction(menu_text(chip.text))
        action.setEnabled(chip.run is not None)
        action.triggered.connect(lambda _checked=False, run=chip.run: run())
    menu.popup(below.bottomLeft())
