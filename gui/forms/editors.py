"""This module has the form fields for text, choices and check boxes."""

from collections.abc import Mapping
from typing import Any, Protocol

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QStyledItemDelegate

from core.base.codec import convert
from core.base.numbers import plain
from gui.forms.keypad import KeypadLineEdit
from gui.forms.unsaved_input import LineEditor, note_edit
from gui.style.sizes import px
from gui.widgets.keys import ENTER_KEYS
from gui.widgets.text import Label, menu_text

_ARROW_WIDTH = 22


class Editor(Protocol):
    """An `Editor` is a form field. If its input is invalid, `value` raises `InputError` and leaves the input alone."""

    def value(self) -> Any: ...

    def set_value(self, value: Any) -> None: ...


class TextEditor(LineEditor):
    """A `TextEditor` holds one line of text. An empty `optional` field has the value None."""

    def __init__(self, placeholder: str = "", *, optional: bool = False) -> None:
        super().__init__(placeholder)
        self._optional = optional

    def value(self) -> str | None:
        return self.text().strip() or (None if self._optional else "")

    def set_value(self, value: str | None) -> None:
        self.setText(value or "")


class FormulaEditor(KeypadLineEdit):
    """A `FormulaEditor` holds the text of a signed number or a dice formula, and leaves parsing to the caller."""

    def value(self) -> str:
        return self.text().strip()

    def set_value(self, value: str | None) -> None:
        self.setText(value or "")


class AdjustmentEditor(FormulaEditor):
    """An `AdjustmentEditor` holds a change to a number, such as `-5`, `+12` or `=30`.

    The field opens with a sign in it. If the GM types another sign, the new sign replaces the first.
    """

    def __init__(self, *, may_set_below_zero: bool) -> None:
        super().__init__("-+=")
        self._signs_that_stay = ("=-",) if may_set_below_zero else ()
        self.textEdited.connect(self._drop_replaced_sign)

    def _drop_replaced_sign(self, text: str) -> None:
        if len(signs := plain(text)) == 2 and set(signs) <= set("+-=") and signs not in self._signs_that_stay:
            self.setText(text[-1])


class ChoiceEditor(QComboBox):
    """A `ChoiceEditor` is a drop-down list of labelled values. With `or_typed`, the GM can also type any text."""

    def __init__(self, options: Mapping[Any, str], *, or_typed: bool = False) -> None:
        super().__init__(editable=or_typed)
        self.set_options(options)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        # Qt's default delegate for a drop-down list ignores the style sheet's padding.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMinimumHeight(px(28))
        self.currentTextChanged.connect(self._note_edit)

    def _note_edit(self) -> None:
        note_edit(self)

    def typed(self) -> str:
        return str(self.value())

    def retype(self, typed: object) -> None:
        """Select the option that `typed` stored. If it is gone, show its text, but only in an editable drop-down."""
        text = convert(typed, str)
        self.set_value(next((each for each in self._options if str(each) == text), text))
        self.activated.emit(self.currentIndex())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + px(20))
        super().showPopup()

    def set_options(self, options: Mapping[Any, str]) -> None:
        with QSignalBlocker(self):
            self._options = list(options)
            self.clear()
            self.addItems(list(options.values()))

    def add_option(self, value: Any, label: str) -> None:
        if value not in self._options:
            self._options.append(value)
            self.addItem(label)

    def value(self) -> Any:
        if not self.isEditable():
            return self._options[self.currentIndex()]
        typed = self.currentText().strip()
        index = self.findText(typed, Qt.MatchFlag.MatchFixedString)
        return self._options[index] if index >= 0 else typed

    def set_value(self, value: Any) -> None:
        if value in self._options:
            self.setCurrentIndex(self._options.index(value))
        elif self.isEditable():
            self.setEditText(value or "")

    def sizeHint(self) -> QSize:
        """Return a size with room for Kyusho's drop-down arrow, which grows with the text size, unlike Qt's arrow."""
        return super().sizeHint() + QSize(px(_ARROW_WIDTH) - _ARROW_WIDTH // 2, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Pass Enter on to the form, even if the drop-down list accepts typed text."""
        if event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignore the mouse wheel, so that scrolling a long form does not change the choices under the pointer."""
        event.ignore()


class FlagEditor(QCheckBox):
    def __init__(self, text: str, *, checked: bool = False) -> None:
        super().__init__(menu_text(text))
        self.setChecked(checked)
        self.setMinimumHeight(px(28))
        self.toggled.connect(self._note_edit)

    def _note_edit(self) -> None:
        note_edit(self)

    def typed(self) -> bool:
        return self.isChecked()

    def retype(self, typed: object) -> None:
        self.setChecked(convert(typed, bool))

    def on_added(self) -> None:
        """Tick the check box when the GM adds it to a form as an optional field, since that is why they added it."""
        self.setChecked(True)

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: object) -> None:
        if isinstance(value, bool):
            self.setChecked(value)


class ShownText(Label):
    """A `ShownText` stands in a form to explain or preview something, and has no value."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text, "quiet", 13, wrap=True)

    def value(self) -> None:
        return None

    def set_value(self, value: str) -> None:
        self.say(value)


class NoteEditor(QPlainTextEdit):
    def __init__(self, height: int = 90, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.setFixedHeight(px(height))
        self.textChanged.connect(self._note_edit)

    def _note_edit(self) -> None:
        note_edit(self)

    def typed(self) -> str:
        return self.toPlainText()

    def retype(self, typed: object) -> None:
        self.setPlainText(convert(typed, str))

    def value(self) -> str:
        return self.toPlainText().strip()

    def set_value(self, value: str) -> None:
        self.setPlainText(value)
