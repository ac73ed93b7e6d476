"""The fields of a form. Each gives a typed value, or an `InputError` that leaves what was typed in place."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, Protocol

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QPlainTextEdit, QStyledItemDelegate

from core.codec import convert
from core.errors import InputError
from core.numbers import Number, decimal_mark, parse_number, plain, show, whole
from gui.sizes import px
from gui.widgets.keeping import LineEditor, from_plain, note_edit
from gui.widgets.keypad import KeypadLineEdit
from gui.widgets.text import menu_text

_DECIMALS_SHOWN = 6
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


class NumberEditor(KeypadLineEdit):
    """Left empty, it means `blank`."""

    def __init__(self, blank: Number | None = 0, placeholder: str = "", *, decimals: bool = False) -> None:
        super().__init__("-" + decimal_mark() * decimals, placeholder or ("" if blank is None else show(blank)))
        self._blank = Fraction(blank) if decimals and blank is not None else blank
        self._decimals = decimals
        self._given: tuple[str, Number | None] = ("", self._blank)
        self.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.setMinimumWidth(px(52))

    def typed(self) -> object:
        """A number that has not been typed over is kept exact, and in no one language's spelling."""
        text, number = self._given
        return {"number": str(number)} if text and self.text() == text else self.text()

    def retype(self, typed: object) -> None:
        if isinstance(typed, dict):
            self.set_value(self._from_kept(typed.get("number")))
        else:
            super().retype(typed)

    def _from_kept(self, kept: object) -> Number:
        number: Fraction = from_plain(kept, Fraction)
        return number if self._decimals else whole(number)

    def value(self) -> Number | None:
        # A value that was rounded to be shown stays exact until it is typed over.
        if self.text() == self._given[0]:
            return self._given[1]
        if not self.text().strip():
            return self._blank
        return self._parsed(self.text())

    def _parsed(self, text: str) -> Number:
        number: Fraction = parse_number(text, decimal=decimal_mark() if self._decimals else None)
        return number if self._decimals else whole(number)

    def set_value(self, value: Number | None) -> None:
        empty = value is None or value == self._blank == 0
        self._given = ("", self._blank) if empty or value is None else (show(value, _DECIMALS_SHOWN), value)
        self.setText(self._given[0])


class ScoreEditor(NumberEditor):
    """A number on a sheet. As in the damage box, `+6` adds to the number that was there, and `-6` takes from it."""

    def __init__(
        self,
        blank: Number | None = 0,
        placeholder: str = "",
        *,
        decimals: bool = False,
        usual: Callable[[], Number | None] = lambda: None,
    ) -> None:
        """`usual` returns what an empty field stands for, where `blank` is None."""
        super().__init__(blank, placeholder, decimals=decimals)
        self._usual = usual
        # The sheet's own number, and the one that is shown, to which a sign applies.
        self._original = self._shown = self._blank
        # What signs have added to the sheet's own number so far, or None once a plain number has replaced that.
        self._change: Number | None = 0

    def set_value(self, value: Number | None) -> None:
        self._show(value, 0)
        self._original = self._shown

    def _show(self, value: Number | None, change: Number | None) -> None:
        super().set_value(value)
        self._shown, self._change = self._given[1], change

    def _before(self) -> Number:
        return (self._usual() if self._shown is None else self._shown) or 0

    def _is_a_change(self, text: str) -> bool:
        """Beside a number that is not above 0, a minus can only be meant as part of the new one."""
        return plain(text).startswith("+") or (plain(text).startswith("-") and self._before() > 0)

    def _parsed(self, text: str) -> Number:
        number = super()._parsed(plain(text).removeprefix("="))
        return self._before() + number if self._is_a_change(text) else number

    def _add(self, change: Number) -> None:
        self._show(self._before() + change, None if self._change is None else self._change + change)

    def _replace(self, value: Number | None) -> None:
        self._show(value, 0 if value == self._original else None)

    def _settle(self) -> None:
        """Show what a sign has come to. The number that is then in the field is the one that the next sign changes."""
        with suppress(InputError):
            text, value = self.text(), self.value()
            if text != self._given[0] and value is not None and self._is_a_change(text):
                self._add(value - self._before())
            elif value != self._shown:
                self._replace(value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # Merely going to another window may leave a number half typed.
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._settle()
            note_edit(self)

    def typed(self) -> object:
        """A change is kept as such, so that it applies to the sheet's number as that is by then."""
        return {"change": str(self._change)} if self._change and self.text() == self._given[0] else super().typed()

    def retype(self, typed: object) -> None:
        if not isinstance(typed, dict):
            super().retype(typed)
            self._settle()
        elif "change" in typed:
            self._add(self._from_kept(typed["change"]))
        else:
            self._replace(self._from_kept(typed.get("number")))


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
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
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
