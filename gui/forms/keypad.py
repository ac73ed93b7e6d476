"""This module lets the GM enter a number with the mouse, on an on-screen keypad."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from core.base.i18n import _
from gui.forms.unsaved_input import LineEditor
from gui.style import theme
from gui.style.sizes import px
from gui.widgets.boxes import Box
from gui.widgets.button import Button, Chip, Look
from gui.widgets.icons import draw_icon

_KEY_SIDE = 36
_OPENER_WIDTH = 20
_SIGNS = "+-="
_INPUT = (QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride, QEvent.Type.Wheel)


class Keypad(Box):
    """A `Keypad` is a pad of digit buttons that floats over the window and blocks nothing.

    A key press or a click elsewhere closes the keypad and still has its usual effect. Esc only closes the keypad.
    """

    done = Signal()

    def __init__(
        self, owner: QWidget, type_text: Callable[[str], object], erase: Callable[[], object], signs: str
    ) -> None:
        """Build a keypad that types into `owner`. Each character of `signs`, up to three, gets an extra key."""
        super().__init__("popover", parent=owner.window())
        self._owner = owner
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAccessibleName(_("Keypad"))
        grid = QGridLayout(self)
        grid.setSpacing(px(4))
        keys = {divmod(at, 3): digit for at, digit in enumerate("7894561230")}
        keys |= {(at, 3): sign for at, sign in enumerate(signs)}
        chips = {
            place: Chip(text, partial(type_text, text), tip=text * (text in signs)) for place, text in keys.items()
        }
        chips |= {(3, 1): Chip("←", erase, tip=_("Erase")), (3, 2): Chip("✓", self._finish, Look.CHOSEN, _("Close"))}
        for place, chip in chips.items():
            button = Button(chip, _KEY_SIDE, prominent=True)
            button.setFixedWidth(px(_KEY_SIDE + 8))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            grid.addWidget(button, *place)
        self.adjustSize()
        owner.destroyed.connect(self.deleteLater)
        if application := QApplication.instance():
            application.installEventFilter(self)

    @property
    def _owners_box(self) -> QRect:
        return QRect(self._owner.mapTo(self.window(), QPoint()), self._owner.size())

    def _show_at(self, left: int, top: int) -> None:
        spare = self.window().size() - self.size()
        self.move(max(min(left, spare.width()), 0), max(min(top, spare.height()), 0))
        self.show()

    def show_under(self) -> None:
        """Show the keypad under the widget that it types into, or above that widget if there is no room below."""
        box = self._owners_box.adjusted(0, -px(4), 0, px(4))
        fits = box.bottom() + self.height() <= self.window().height()
        self._show_at(box.left(), box.bottom() if fits else box.top() - self.height())

    def show_beside(self) -> None:
        """Show the keypad at the foot of the window, to the left of the widget that it types into.

        The keypad's place then stays the same even if that widget grows or moves up and down as the GM types.
        """
        self._show_at(self._owners_box.left() - px(8) - self.width(), self.window().height() - px(8) - self.height())

    def _dismiss(self) -> None:
        self.hide()
        self.deleteLater()

    def _finish(self) -> None:
        self._dismiss()
        self.done.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _INPUT or not isinstance(watched, QWidget) or is_on_a_keypad(watched):
            return False
        self._dismiss()
        # Esc is swallowed, because it would otherwise also abandon what the GM has just typed.
        return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape


def is_on_a_keypad(widget: QWidget) -> bool:
    return isinstance(widget, Keypad) or isinstance(widget.parentWidget(), Keypad)


class KeypadLineEdit(LineEditor):
    """A `KeypadLineEdit` is a one-line field with an icon at its right end that opens a keypad."""

    def __init__(self, signs: str, placeholder: str = "", *, several_numbers: bool = False) -> None:
        super().__init__(placeholder)
        self._signs, self._several_numbers = signs, several_numbers
        self._selects_on_click = True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._selects_on_click = True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Select the number on the first click, so that typing replaces it. A further click places the cursor."""
        super().mouseReleaseEvent(event)
        if self._selects_on_click and not self.hasSelectedText():
            self._select_the_number()
        self._selects_on_click = False

    def _select_the_number(self) -> None:
        """Select the field's text if it has a digit. A lone sign is the start of the input, and stays unselected."""
        if any(map(str.isdecimal, self.text())):
            self.selectAll()

    @property
    def opener(self) -> QRect:
        """Return the area of the field where a click opens the keypad."""
        return self.rect().adjusted(self.width() - px(_OPENER_WIDTH), 0, 0, 0)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isEnabled() and (self.underMouse() or self.hasFocus()) and self._text_leaves_room():
            with QPainter(self) as painter:
                draw_icon(painter, self.opener, "keypad", theme.colours().quiet, px(13))

    def _text_leaves_room(self) -> bool:
        shown = self.fontMetrics().horizontalAdvance(self.text() or self.placeholderText())
        return self.underMouse() or shown + px(8) < self.opener.left()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_opener = self.opener.contains(event.position().toPoint())
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_opener else Qt.CursorShape.IBeamCursor)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.opener.contains(event.position().toPoint()):
            super().mousePressEvent(event)
            return
        self.setFocus()
        self.end(False)
        self._select_the_number()
        keypad = Keypad(self, self._type, self.backspace, self._signs)
        keypad.done.connect(self.editingFinished)
        keypad.show_under()

    def _type(self, key: str) -> None:
        """Enter a key that was pressed on the keypad.

        In a field for one number, a sign goes in front of the number, or is removed if it is already there. In a field
        for several numbers, a sign goes in at the cursor.
        """
        if key not in _SIGNS or self._several_numbers:
            self.insert(key)
            return
        typed = "" if self.hasSelectedText() else self.text()
        takes_it_off = typed.startswith(key) and typed != key
        self.selectAll()
        self.insert(("" if takes_it_off else key) + typed.lstrip(_SIGNS))
