"""This module asks the GM a question in a small form that floats over the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.storage.kept_forms import Subject
from gui.forms.editors import AdjustmentEditor
from gui.forms.form import Form, Item, Values
from gui.forms.keypad import is_on_a_keypad
from gui.forms.unsaved_input import FormKeeper, FormStores
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, row, tab_stops
from gui.widgets.button import Button, Chip, Look
from gui.widgets.keys import ENTER_KEYS
from gui.widgets.text import Label

Reply = Callable[[Values], object]

_CLEARANCE = 8
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Question(NamedTuple):
    """A `Question` describes a popover: its title, its fields and what to do with the answer.

    Enter calls `reply` with the fields' values. If `reply` raises `InputError`, the popover stays open.
    """

    title: str
    fields: Sequence[Item]
    reply: Reply
    values: Mapping[str, Any] = {}
    columns: int = 1
    # This is the label of the main button, which is “OK” by default.
    verb: str = ""
    # Each of these gets a further button, labelled with its key.
    other_replies: Mapping[str, Reply] = {}
    # So does each of these, which need no valid fields.
    other_actions: Mapping[str, Callable[[], object]] = {}
    # This is the key of the field that gets the focus, if that is not the first field.
    focus: str = ""
    # Unsaved input is kept under this subject. A question that only matters for the moment has None.
    kept_as: Subject | None = None
    # This data is kept with the unsaved input, so that the same question can be asked again.
    kept_with: Mapping[str, Any] = {}
    # This callback gets a function that reads the fields after each edit, so that the window can preview the result.
    on_edit: Callable[[Callable[[], Values]], object] | None = None


class Popover(Box):
    """A `Popover` shows a `Question` over the window and blocks nothing. A click elsewhere closes the popover."""

    closed = Signal()

    def __init__(self, question: Question, parent: QWidget, anchor: QRect, session: FormStores) -> None:
        super().__init__("popover", parent=parent)
        self._question = question
        self._anchor = anchor.translated(-parent.mapToGlobal(QPoint()))
        self.form = Form(question.fields, question.columns)
        self.form.set_values(question.values)
        self.keeper = FormKeeper(session, self.form, lambda: dict(question.kept_with))
        close = _("Close") if question.kept_as or question.on_edit else _("Cancel")
        buttons = row(
            self.keeper,
            *(Button(Chip(text, partial(self._answer, reply))) for text, reply in question.other_replies.items()),
            *(Button(Chip(text, partial(self._finish_with, run))) for text, run in question.other_actions.items()),
            None,
            Button(Chip(close, self.dismiss, Look.OFFERED, key="Esc")),
            Button(Chip(question.verb or _("OK"), partial(self._answer, question.reply), Look.CHOSEN, key="Return")),
        )
        self.setLayout(column(Label(question.title, bold=True), self.form, self.keeper.remark, buttons, margin=12))
        if question.kept_as:
            self.keeper.begin(question.kept_as, question.title)
        self.keeper.edited.connect(self._follow_edit)
        self.setAccessibleName(question.title)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        # Room is reserved for the button that discards edits, so that no other button moves when that one appears.
        room = self.keeper.sizeHint().width() if question.kept_as and self.keeper.isHidden() else 0
        self.setFixedWidth(max(px(300), px(120 * question.columns + 40), buttons.sizeHint().width() + room + px(40)))
        self.show()
        self._place()
        self._focus_first_field()
        if application := QApplication.instance():
            application.installEventFilter(self)

    def _focus_first_field(self) -> None:
        focus = self._question.focus
        first = next(each for each in self.form.fields if each.key == focus or not focus).widget
        first.setFocus()
        # A leading sign is the start of the answer, and kept text is there to be continued, so neither is selected.
        if isinstance(first, AdjustmentEditor):
            first.setSelection(1, len(first.text()))
        elif isinstance(first, QLineEdit) and self.keeper.isHidden():
            first.selectAll()

    def _room(self) -> QRect:
        """Return where the popover may lie. A question with a live preview stays above its anchor, the preview."""
        room = self.parentWidget().rect().adjusted(_CLEARANCE, _CLEARANCE, -_CLEARANCE, -_CLEARANCE)  # type: ignore[union-attr]
        if self._question.on_edit:
            room.setBottom(self._anchor.top() - _CLEARANCE)
        return room

    def _grow(self) -> None:
        """Fit the popover's height to its content. Grow downward if there is room, so that the fields stay put."""
        self.resize(self.width(), max(self.heightForWidth(self.width()), self.minimumSizeHint().height()))
        self.move(self.x(), max(self._room().top(), min(self.y(), self._room().bottom() - self.height())))

    def _place(self) -> None:
        self._grow()
        room, below = self._room(), self._anchor.bottom() + _CLEARANCE
        y = below if below + self.height() <= room.bottom() else self._anchor.top() - _CLEARANCE - self.height()
        self.move(max(room.left(), min(self._anchor.left(), room.right() - self.width())), max(room.top(), y))

    def _follow_edit(self) -> None:
        if self._question.on_edit and self.isVisible():
            self._question.on_edit(self.form.values)

    def _answer(self, reply: Reply) -> None:
        self._finish_with(lambda: reply(self.form.values()))

    def _finish_with(self, run: Callable[[], object]) -> None:
        try:
            run()
        except InputError as error:
            self.form.show_error(error)
            self._grow()
        else:
            self.keeper.saved()
            self.dismiss()

    def dismiss(self) -> None:
        if application := QApplication.instance():
            application.removeEventFilter(self)
        self.keeper.leave()
        self.hide()
        self.closed.emit()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _PRESSES and isinstance(watched, QWidget):
            outside = watched.window() is self.window() and watched is not self and not self.isAncestorOf(watched)
            if outside and not is_on_a_keypad(watched):
                self.dismiss()
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Make Tab cycle within the popover. Let the focus leave when Qt calls this to hide the popover."""
        if self.isHidden():
            return False
        stops = [each for each in tab_stops(self) if each.isVisible() and each.isEnabled()]
        stops.sort(key=lambda each: not self.form.isAncestorOf(each))
        here = next((index for index, each in enumerate(stops) if each.hasFocus()), -1)
        stops[(here + (1 if forward else -1)) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._grow()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self._answer(self._question.reply)
