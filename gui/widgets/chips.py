"""This module shows a changing set of chips, either as a bar of buttons or as a menu."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.base.i18n import _
from gui.style.sizes import px
from gui.widgets.boxes import on_screen
from gui.widgets.button import Button, Chip, Look
from gui.widgets.text import menu_text
from gui.widgets.wrapping import wrap

_GAP = 6
_ROOM_FOR_MORE = 40
# This limit is more buttons than any bar has room for.
_MOST_BUTTONS = 80


class _BarButton(Button):
    def activate(self) -> None:
        bar = self.parent()
        assert isinstance(bar, BaseChipBar)
        bar.chosen.emit(self.chip.run, on_screen(self))


class BaseChipBar(QWidget):
    """A `BaseChipBar` shows chips as buttons, and offers those that do not fit in a menu. A subclass places them."""

    # This signal carries the function that the clicked chip runs, and the chip's rectangle on the screen.
    chosen = Signal(object, QRect)

    def __init__(self, height: int) -> None:
        super().__init__()
        self._height = height
        self.chips: Sequence[Chip] = ()
        self._buttons: list[Button] = []
        self._left_over: Sequence[Chip] = ()
        # This hidden first button reserves the bar's place in the Tab order.
        self._button(0, Chip("")).hide()

    def _follow_width(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._follow_width()

    def _button(self, index: int, chip: Chip) -> Button:
        if index == len(self._buttons):
            button = _BarButton(chip, self._height)
            button.setParent(self)
            # Qt would otherwise put a new button after the rest of the window in the Tab order.
            if self._buttons:
                self.setTabOrder(self._buttons[-1], button)
            self._buttons.append(button)
        self._buttons[index].present(chip)
        return self._buttons[index]

    def _show_buttons(self, placed: Sequence[tuple[Chip, QRect]]) -> None:
        for index, (chip, box) in enumerate(placed):
            button = self._button(index, chip)
            button.setGeometry(box)
            button.show()
        for button in self._buttons[len(placed) :]:
            button.hide()

    def _offer_the_rest(self) -> None:
        self.offer(self._left_over, on_screen(self))

    def offer(self, chips: Sequence[Chip], below: QRect) -> None:
        """Open a menu of chips under a rectangle of the screen. Picking from the menu emits `chosen`."""
        open_menu(
            self, [chip._replace(run=chip.run and partial(self.chosen.emit, chip.run, below)) for chip in chips], below
        )


class ChipBar(BaseChipBar):
    """A `ChipBar` wraps chips, in their order, onto a limited number of lines."""

    def __init__(self, height: int = 26, lines: int = 2) -> None:
        super().__init__(height)
        self._lines = lines
        self.setFixedHeight(0)

    def present(self, chips: Sequence[Chip]) -> None:
        before, self.chips = self.chips, chips
        if self._left_over or len(chips) != len(before) or not all(map(Chip.looks_like, chips, before)):
            self._arrange()
        else:
            for button, chip in zip(self._buttons, chips, strict=False):
                button.present(chip)

    def _follow_width(self) -> None:
        self._arrange()

    def _widths(self, buttons: Sequence[Button]) -> list[int]:
        """Return a width for each button. Buttons with an icon lose their text, last first, until all fit one line."""
        widths = [each.sizeHint().width() for each in buttons]
        for index, button in reversed(list(enumerate(buttons))):
            if button.chip.icon and sum(widths) + px(_GAP) * (len(widths) - 1) > self.width():
                widths[index] = button.minimumSizeHint().width()
        return widths

    def _arrange(self) -> None:
        buttons = [self._button(index, chip) for index, chip in enumerate(self.chips[:_MOST_BUTTONS])]
        widths, gap = self._widths(buttons), px(_GAP)
        places = list(wrap(widths, self.width(), gap))
        self._left_over = ()
        for index, (line, left, width) in enumerate(places[:-1], 1):
            # The last line ends with the “…” button as soon as the next chip would leave no room for that button.
            next_left, later = left + width + gap, sum(each + gap for each in widths[index + 1 :])
            if line == self._lines - 1 and next_left + places[index][2] + min(later, px(_ROOM_FOR_MORE)) > self.width():
                self._left_over = self.chips[index:]
                buttons[index].present(Chip("…", self._offer_the_rest, Look.OFFERED, _("More")))
                more = buttons[index].sizeHint().width()
                # A chip that fills the line is shortened to leave room for the button.
                width = min(width, self.width() - left - gap - more)
                places[index - 1 :] = [(line, left, width), (line, left + width + gap, more)]
                break
        step = px(self._height) + gap
        boxes = (QRect(left, line * step, width, px(self._height)) for line, left, width in places)
        self._show_buttons([(button.chip, box) for button, box in zip(buttons, boxes, strict=False)])
        self.setFixedHeight((places[-1][0] + 1) * step - gap if places else 0)


def open_menu(parent: QWidget, chips: Sequence[Chip], below: QRect) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for chip in chips:
        action = menu.addAction(menu_text(chip.text))
        action.setEnabled(chip.run is not None)
        action.setCheckable(chip.checked is not None)
        action.setChecked(bool(chip.checked))
        action.triggered.connect(lambda _checked=False, run=chip.run: run())
    menu.popup(below.bottomLeft())
