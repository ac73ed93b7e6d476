"""The fields of a form. Each gives a typed value, or an `InputError` that leaves what was typed in place."""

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
from gui.widgets.text import menu_text

_ARROW_WIDTH = 22


class Editor(Protocol):
    def value(self) -> Any: ...

    def set_value(self, value: Any) -> None: ...


class TextEditor(LineEditor):
    def __init__(self, placeholder: str = "", *, optional: bool = False) -> None:
        super().__init__(placeholder)
        self._optional = optional

    def value(self) -> str | None:
        return self.text().strip() or (None if self._optional else "")

    def set_value(self, value: str | None) -> None:
        self.setText(value or "")


class FormulaEditor(KeypadLineEdit):
    """For a number with its sign, or dice. Its owner reads the text."""

    def value(self) -> str:
        return self.text().strip()

    def set_value(self, value: str | None) -> None:
        self.setText(value or "")


class AdjustmentEditor(FormulaEditor):
    """For `-5`, `+12` or `=30`. It opens with a sign, which gives way to another that is typed."""

    def __init__(self, *, may_set_below_zero: bool) -> None:
        super().__init__("-+=")
        self._signs_that_stay = ("=-",) if may_set_below_zero else ()
        self.textEdited.connect(self._drop_replaced_sign)

    def _drop_replaced_sign(self, text: str) -> None:
        if len(signs := plain(text)) == 2 and set(signs) <= set("+-=") and signs not in self._signs_that_stay:
            self.setText(text[-1])


class ChoiceEditor(QComboBox):
    def __init__(self, options: Mapping[Any, str], *, or_typed: bool = False) -> None:
        super().__init__(editable=or_typed)
        self.set_options(options)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(16)
        # Qt's usual one takes no padding from the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setMinimumHeight(px(28))
        self.currentTextChanged.connect(self._note_edit)

    def _note_edit(self) -> None:
        note_edit(self)

    def typed(self) -> str:
        return str(self.value())

    def retype(self, typed: object) -> None:
        """A choice that is no longer offered leaves the field as it is."""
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
        """Qt allows for its own arrow, which does not grow with the text as ours does."""
        return super().sizeHint() + QSize(px(_ARROW_WIDTH) - _ARROW_WIDTH // 2, 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter is the form's, also where a choice can be typed."""
        if event.key() in ENTER_KEYS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a long form must not change the choices that pass under the pointer."""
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

    def begin(self) -> None:
        """One that is added to a form is meant to be ticked."""
        self.setChecked(True)

    def value(self) -> bool:
        return self.isChecked()

    def set_value(self, value: object) -> None:
        if isinstance(value, bool):
            self.setChecked(value)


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
