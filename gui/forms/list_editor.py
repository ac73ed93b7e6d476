"""This module has `ListEditor`, the field for a list of things that the GM adds and removes, and its simple kinds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.values import require_distinct
from gui.forms.editors import Editor, TextEditor
from gui.forms.form import Field, Form, Item, Values, as_mapping
from gui.forms.number_editors import ScoreEditor
from gui.forms.record_editor import RecordEditor
from gui.forms.unsaved_input import FormContent, Retypable, from_plain, note_edit
from gui.widgets.boxes import Box, column, on_screen, row, tab_stops
from gui.widgets.button import Button, Chip, Look
from gui.widgets.chips import open_menu


class _Row(Retypable, Protocol):
    def value(self) -> Any: ...

    def show_error(self, error: InputError) -> None: ...


RowT = TypeVar("RowT", bound=_Row)
T = TypeVar("T", bound=Struct)


class ListEditor(QWidget, Generic[RowT]):
    """A `ListEditor` edits a list of values, each in a row that has a button to remove it.

    A subclass builds the rows, places `_column` in its layout, and gives the GM a way to add a row.
    """

    changed = Signal()

    def __init__(self, spacing: int, *, tab_from: QWidget | None = None, tab_to: QWidget | None = None) -> None:
        """Start with no rows. If `tab_to` is given, Tab goes from `tab_from` through the rows and on to `tab_to`."""
        super().__init__()
        self._column, self._tab_from, self._tab_to = column(spacing=spacing), tab_from, tab_to
        # Each row maps to the widget that holds the row and its remove button.
        self._frames: dict[RowT, QWidget] = {}

    @property
    def rows(self) -> list[RowT]:
        return list(self._frames)

    def _add(self, value: Any) -> RowT:
        """Build a row for the value, with a `_remove_button`, and `_append` the row to the list."""
        raise NotImplementedError

    def _starting_value(self, typed: object) -> Any:
        """Return the value from which to rebuild a row, given the unsaved input that the row's `typed` returned."""
        raise NotImplementedError

    def _append(self, new: RowT, frame: QWidget) -> None:
        self._frames[new] = frame
        self._column.addWidget(frame)

    def _remove_button(self, owner: RowT, height: int = 24) -> Button:
        return Button(Chip("×", partial(self._remove, owner), Look.OFFERED, _("Remove")), height)

    def _remove(self, old: RowT) -> None:
        frame = self._frames.pop(old)
        frame.hide()
        frame.deleteLater()
        self._note_change()

    def _note_change(self) -> None:
        self.changed.emit()
        note_edit(self)

    def _replace_rows(self, values: Iterable[Any]) -> None:
        for old in self.rows:
            self._remove(old)
        for value in values:
            self._add(value)
        self._order_tabs()

    def value(self) -> Any:
        values = []
        for index, each in enumerate(self.rows):
            with within(f"[{index}]"):
                values.append(each.value())
        return values

    def set_value(self, value: Any) -> None:
        self._replace_rows(value)

    def typed(self) -> list[object]:
        return [each.typed() for each in self.rows]

    def retype(self, typed: object) -> None:
        contents = convert(typed, list[Any])
        # The form around the list restores its other fields itself, so they must not react to the rows coming back.
        with QSignalBlocker(self):
            self._replace_rows([self._starting_value(each) for each in contents])
            for each, content in zip(self.rows, contents, strict=True):
                each.retype(content)

    def show_error_in(self, index: int, error: InputError) -> None:
        self.rows[index].show_error(error)

    def _order_tabs(self) -> None:
        """Put the rows' fields in their place in the Tab order. Qt puts a new field after the rest of the window."""
        if self._tab_to:
            inside = (each for frame in self._frames.values() for each in tab_stops(frame))
            stops = [each for each in inside if each.window() is self.window()]
            for earlier, later in pairwise(filter(None, [self._tab_from, *stops, self._tab_to])):
                self.setTabOrder(earlier, later)


class _FormRow(Box):
    def __init__(self, form: Form, values: Mapping[str, Any], remove_button: Callable[["_FormRow"], Button]) -> None:
        super().__init__("card")
        self.form = form
        # A value's id may have no field, and must survive an edit to the value's name.
        self._id: Values = {"id": values["id"]} if "id" in values else {}
        self.setLayout(row(form, column(remove_button(self), None), margin=10, grows=form))
        form.set_values(values)

    def value(self) -> Values:
        return self._id | self.form.values()

    def typed(self) -> list[FormContent]:
        return [self._id, self.form.typed()]

    def retype(self, typed: object) -> None:
        self._id, fields = convert(typed, tuple[FormContent, FormContent])
        self.form.retype(fields)

    def show_error(self, error: InputError) -> None:
        self.form.show_error(error)


class FormList(ListEditor[_FormRow]):
    """A `FormList` is a list whose rows all have the same fields, such as the locations of a body plan."""

    def __init__(self, add_label: str, fields: Callable[[], Sequence[Item]], columns: int) -> None:
        add_button = Button(Chip(add_label, self._add_blank, Look.OFFERED))
        super().__init__(8, tab_from=add_button, tab_to=add_button)
        self._fields, self._columns = fields, columns
        self.setLayout(column(self._column, row(add_button, None)))

    def _add(self, value: Struct | Values) -> _FormRow:
        new = _FormRow(Form(self._fields(), self._columns), as_mapping(value), partial(self._remove_button, height=26))
        self._append(new, new)
        return new

    def _starting_value(self, typed: object) -> Values:
        return {}

    def _add_blank(self) -> None:
        self._add({}).form.fields[0].widget.setFocus()
        self._order_tabs()
        self._note_change()


class ScoresEditor(FormList):
    """A `ScoresEditor` edits numbers under names that the GM chooses, such as abilities. Its value is a dictionary."""

    def __init__(self, add_label: str, name: Callable[[], Editor] = TextEditor, *, decimals: bool = False) -> None:
        def fields() -> list[Item]:
            return [Field("name", _("Name"), name(), 3), Field("value", _("Value"), ScoreEditor(decimals=decimals))]

        super().__init__(add_label, fields, 4)

    def value(self) -> Any:
        scores = super().value()
        names = [each["name"] or "" for each in scores]
        require_distinct(names, "")
        return {name: each["value"] for name, each in zip(names, scores, strict=True)}

    def set_value(self, value: Any) -> None:
        super().set_value([{"name": name, "value": score} for name, score in value.items()])


class RecordList(ListEditor[RecordEditor[Any]], Generic[T]):
    """A `RecordList` edits a list of structs of several types, such as a skill's effects, each with its own fields."""

    def __init__(
        self, kinds: object, editor_for: Callable[[T], RecordEditor[Any]], blanks: Callable[[], Mapping[str, T]]
    ) -> None:
        """Edit values of the union type `kinds`. `blanks` returns the values that the GM can add, by menu label."""
        super().__init__(6)
        self._kinds, self._editor_for, self._blanks = kinds, editor_for, blanks
        self._layout = column(self._column, spacing=6)
        self.setLayout(self._layout)

    def add_menu_chips(self) -> list[Chip]:
        """Return a menu item for each kind of value that the GM can add to the list."""
        return [Chip(name, partial(self._add_blank, blank)) for name, blank in self._blanks().items()]

    def add_button(self, text: str) -> Button:
        """Return a button that opens a menu of values to add to the list. The caller places the button."""
        button: Button = Button(
            Chip(text, lambda: open_menu(self, self.add_menu_chips(), on_screen(button)), Look.OFFERED), 26
        )
        return button

    def end_with_add_button(self, text: str) -> None:
        self._tab_from = self._tab_to = button = self.add_button(text)
        self._layout.addLayout(row(button, None))
        self.setFocusProxy(button)

    def _add(self, value: T) -> RecordEditor[Any]:
        editor, frame = self._editor_for(value), QWidget()
        editor.set_value(value)
        editor.changed.connect(self.changed)
        frame.setLayout(row(editor, column(self._remove_button(editor), None), grows=editor))
        self._append(editor, frame)
        return editor

    def _starting_value(self, typed: object) -> Any:
        return from_plain(convert(typed, FormContent).get("given"), self._kinds)

    def _add_blank(self, blank: T) -> None:
        for field in self._add(blank).fields[:1]:
            field.widget.setFocus(Qt.FocusReason.TabFocusReason)
        self._order_tabs()
        self._note_change()
