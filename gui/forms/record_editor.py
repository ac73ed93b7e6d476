"""Editors of a typed value, and of a list of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import asdict
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError, within
from core.base.i18n import _
from gui.forms.form import Field, Item, Values
from gui.forms.inline_form import InlineForm
from gui.forms.unsaved_input import FormContent, as_plain, from_plain, note_edit
from gui.widgets.boxes import column, on_screen, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.chips import open_menu

T = TypeVar("T", bound=Struct)


class RecordEditor(InlineForm, Generic[T]):
    """Edits one value of a type. What no field shows, such as an id, is kept."""

    def __init__(
        self,
        kind: type[T],
        items: Iterable[Item],
        tools: Sequence[QWidget] = (),
        *,
        more: str = "",
        below: Field | None = None,
    ) -> None:
        super().__init__(items, tools, more=more, below=below)
        self.kind = kind
        self._unshown: Values = {}
        self._given: T | None = None

    def typed(self) -> FormContent:
        return super().typed() | {"given": as_plain(self._given)}

    def retype(self, typed: object) -> None:
        self.set_value(from_plain(convert(typed, FormContent).get("given"), self.kind | None))
        super().retype(typed)

    def to_fields(self, value: T) -> Values:
        return asdict(value)

    def from_fields(self, values: Values) -> Values:
        return values

    def set_value(self, value: T | None) -> None:
        if value is not None:
            self._given = value
            values, shown = self.to_fields(value), {field.key for field in self.fields}
            self._unshown = {key: each for key, each in values.items() if key not in shown and each is not UNSET}
            self.set_values(values)

    def value(self) -> T:
        values = self.from_fields(self._unshown | self.values())
        # An empty field means the type's default, or is an error where it has none.
        return convert({key: each for key, each in values.items() if each is not None and each != {}}, self.kind)


class RowsEditor(QWidget, Generic[T]):
    """Values of the several types in the union `kinds`, each on a line of its own."""

    changed = Signal()

    def __init__(
        self, kinds: object, editor_for: Callable[[T], RecordEditor[Any]], blanks: Callable[[], Mapping[str, T]]
    ) -> None:
        """`blanks` returns one value of each kind that may be added, by name."""
        super().__init__()
        self._kinds, self._editor_for, self._blanks = kinds, editor_for, blanks
        self.editors: list[RecordEditor[Any]] = []
        self._rows = column(spacing=6)
        self.setLayout(self._rows)

    def adders(self) -> list[Chip]:
        return [Chip(name, partial(self._add_and_focus, blank)) for name, blank in self._blanks().items()]

    def add_button(self, text: str) -> Button:
        """For the owner to place."""
        button: Button = Button(Chip(text, lambda: open_menu(self, self.adders(), on_screen(button)), Look.OFFERED), 26)
        return button

    def _add(self, value: T) -> RecordEditor[Any]:
        editor, line = self._editor_for(value), QWidget()
        editor.set_value(value)
        editor.changed.connect(self.changed)
        remove = Button(Chip("×", partial(self._remove, editor), Look.OFFERED, _("Remove")), 24)
        line.setLayout(row(editor, column(remove, None), grows=editor))
        self._rows.addWidget(line)
        self.editors.append(editor)
        return editor

    def _add_and_focus(self, blank: T) -> None:
        for field in self._add(blank).fields[:1]:
            field.widget.setFocus(Qt.FocusReason.TabFocusReason)
        self.changed.emit()
        note_edit(self)

    def _remove(self, editor: RecordEditor[Any]) -> None:
        self.editors.remove(editor)
        if line := editor.parentWidget():
            line.hide()
            line.deleteLater()
        self.changed.emit()
        note_edit(self)

    def typed(self) -> list[FormContent]:
        return [editor.typed() for editor in self.editors]

    def retype(self, typed: object) -> None:
        rows = convert(typed, list[FormContent])
        # The owner's own fields are put back by themselves, and must not follow the rows as they come.
        with QSignalBlocker(self):
            self.set_value(from_plain(each.get("given"), self._kinds) for each in rows)
            for editor, each in zip(self.editors, rows, strict=True):
                editor.retype(each)

    def value(self) -> list[T]:
        values = []
        for index, editor in enumerate(self.editors):
            with within(f"[{index}]"):
                values.append(editor.value())
        return values

    def set_value(self, values: Iterable[T]) -> None:
        for editor in self.editors[:]:
            self._remove(editor)
        for value in values:
            self._add(value)

    def show_error_in(self, index: int, error: InputError) -> None:
        self.editors[index].show_error(error)
