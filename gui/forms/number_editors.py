"""The fields of a form that hold one number."""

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
