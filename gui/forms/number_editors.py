"""This module has the form fields that hold one number."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent

from core.base.errors import InputError
from core.base.numbers import Number, decimal_mark, parse_number, plain, show, whole
from gui.forms.keypad import KeypadLineEdit
from gui.forms.unsaved_input import from_plain, note_edit
from gui.style.sizes import px

_DECIMALS_SHOWN = 6


class NumberEditor(KeypadLineEdit):
    """A `NumberEditor` is a field for one number. An empty field has the value `blank`."""

    def __init__(self, blank: Number | None = 0, placeholder: str = "", *, decimals: bool = False) -> None:
        super().__init__("-" + decimal_mark() * decimals, placeholder or ("" if blank is None else show(blank)))
        self._blank = Fraction(blank) if decimals and blank is not None else blank
        self._decimals = decimals
        # This is the text that `set_value` last showed, and the exact number that the text stands for.
        self._given: tuple[str, Number | None] = ("", self._blank)
        self.setInputMethodHints(Qt.InputMethodHint.ImhPreferNumbers)
        self.setMinimumWidth(px(52))

    def typed(self) -> object:
        """Return the field's text, to store as unsaved input, or `{"number": …}` with an unedited exact number."""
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
    """A `ScoreEditor` is a field for a number on a sheet. Typing `+6` adds to the number, and `-6` subtracts."""

    def __init__(
        self,
        blank: Number | None = 0,
        placeholder: str = "",
        *,
        decimals: bool = False,
        usual: Callable[[], Number | None] = lambda: None,
    ) -> None:
        """Build the field. If `blank` is None, `usual` returns the number that an empty field stands for."""
        super().__init__(blank, placeholder, decimals=decimals)
        self._usual = usual
        # These are the sheet's own number and the number on show. A typed sign applies to the number on show.
        self._original = self._shown = self._blank
        # This is the sum of the signed changes so far, or None once a plain number has replaced the sheet's number.
        self._change: Number | None = 0

    def set_value(self, value: Number | None) -> None:
        self._show(value, 0)
        self._original = self._shown

    def _show(self, value: Number | None, change: Number | None) -> None:
        super().set_value(value)
        self._shown, self._change = self._given[1], change

    def _base_number(self) -> Number:
        """Return the number that a typed `+` or `-` applies to."""
        return (self._usual() if self._shown is None else self._shown) or 0

    def _is_a_change(self, text: str) -> bool:
        """Return whether typed text adds to or subtracts from the field's number, rather than replacing it.

        If the field's number is zero or less, a minus sign starts a new negative number.
        """
        return plain(text).startswith("+") or (plain(text).startswith("-") and self._base_number() > 0)

    def _parsed(self, text: str) -> Number:
        number = super()._parsed(plain(text).removeprefix("="))
        return self._base_number() + number if self._is_a_change(text) else number

    def _add(self, change: Number) -> None:
        self._show(self._base_number() + change, None if self._change is None else self._change + change)

    def _replace(self, value: Number | None) -> None:
        self._show(value, 0 if value == self._original else None)

    def _apply_typed(self) -> None:
        """Replace typed text such as `+6` with the resulting number, to which the next sign will apply."""
        with suppress(InputError):
            text, value = self.text(), self.value()
            if text != self._given[0] and value is not None and self._is_a_change(text):
                self._add(value - self._base_number())
            elif value != self._shown:
                self._replace(value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # The GM may switch to another window or a menu while a number is only half typed.
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._apply_typed()
            note_edit(self)

    def typed(self) -> object:
        """Return the field's content as JSON data, to store as unsaved input.

        A change such as `+6` is stored as a change, so that it applies to whatever number the sheet has on reopening.
        """
        return {"change": str(self._change)} if self._change and self.text() == self._given[0] else super().typed()

    def retype(self, typed: object) -> None:
        if not isinstance(typed, dict):
            super().retype(typed)
            self._apply_typed()
        elif "change" in typed:
            self._add(self._from_kept(typed["change"]))
        else:
            self._replace(self._from_kept(typed.get("number")))
