"""This module lays labelled fields out as a form, and shows each error beside the field that caused it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, cast, runtime_checkable

from msgspec import Struct
from msgspec.structs import asdict
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from core.base.codec import convert
from core.base.errors import InputError, within
from gui.forms.editors import Editor
from gui.forms.unsaved_input import FormContent, Retypable
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import scroll_to
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label, tooltip

Values = dict[str, Any]


def as_mapping(source: Struct | Mapping[str, Any]) -> Mapping[str, Any]:
    return asdict(source) if isinstance(source, Struct) else source


@runtime_checkable
class _HasRows(Protocol):
    def show_error_in(self, index: int, error: InputError) -> None: ...


class Field(NamedTuple):
    """A `Field` ties an editor and its label to one key of a form's values.

    If `entry` is set, the value under `key` is a mapping, and the field edits that one item of the mapping. A field
    with an empty `key` has no value, and only helps to fill in other fields.
    """

    key: str
    label: str
    editor: Editor
    # This is the field's width in columns of the form.
    span: int = 1
    entry: str | None = None
    tip: str = ""
    # In an `InlineForm`, a field with this menu label is hidden until it has a value or the GM adds it.
    optional: str = ""
    # A `Form` shows this small print under the field, such as the values that are typical.
    hint: str = ""
    # This stands in for a hint that does not fit, as with a wide system font.
    hint_in_brief: str = ""

    @property
    def path(self) -> str:
        return self.key if self.entry is None else f"{self.key}.{self.entry}"

    @property
    def widget(self) -> QWidget:
        return cast(QWidget, self.editor)

    def value_in(self, source: Struct | Mapping[str, Any]) -> Any:
        value = as_mapping(source).get(self.key)
        return value if self.entry is None else as_mapping(value or {}).get(self.entry)


class Section(NamedTuple):
    """A `Section` starts a new line of a form, under a title if the section has one."""

    title: str = ""


Item = Field | Section


def _mark_faulty(widget: QWidget, *, faulty: bool) -> None:
    widget.setProperty("faulty", faulty)
    widget.style().polish(widget)


class BaseForm(QWidget):
    """A `BaseForm` reads and sets the values of a form's fields, and shows their errors. A subclass lays them out."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[Field] = []
        self._error_label = Label("", "harm", sizes.SMALL + 1, wrap=True)
        self._error_label.setParent(self)
        self._error_label.hide()

    def values(self) -> Values:
        """Return the values of the form's enabled fields, by key. Raise `InputError` if a field is invalid."""
        self.clear_error()
        values: Values = {}
        for field in self.fields:
            if field.key and field.widget.isEnabledTo(self):
                with within(field.path):
                    value = field.editor.value()
                if field.entry is None:
                    values[field.key] = value
                else:
                    values[field.key] = values.get(field.key, {}) | ({} if value is None else {field.entry: value})
        return values

    def set_values(self, source: Struct | Mapping[str, Any]) -> None:
        values = as_mapping(source)
        for field in self.fields:
            if field.key in values:
                field.editor.set_value(field.value_in(values))

    def typed(self) -> FormContent:
        return {field.path: cast(Retypable, field.editor).typed() for field in self.fields if field.key}

    def retype(self, typed: object) -> None:
        """Refill the form's fields with the unsaved input that `typed` returned. Fields that it omits are unchanged."""
        by_path = convert(typed, FormContent)
        self.clear_error()
        for field in self.fields:
            if field.key and field.path in by_path:
                cast(Retypable, field.editor).retype(by_path[field.path])

    def clear_error(self) -> None:
        self._error_label.hide()
        for field in self.fields:
            if field.widget.property("faulty"):
                _mark_faulty(field.widget, faulty=False)

    def field_for_error(self, error: InputError) -> Field | None:
        """Return the field that an error is about, or None if the form has no such field."""
        exact = (
            each for each in self.fields if each.key and re.match(rf"{re.escape(each.path)}($|[.\[])", error.field)
        )
        return next(exact, None) or next((each for each in self.fields if each.key and each.key == error.field), None)

    def _place_error(self, field: Field | None) -> None:
        raise NotImplementedError

    def show_error(self, error: InputError) -> None:
        field = self.field_for_error(error)
        within_field = error.field.removeprefix(field.path) if field else ""
        entry = re.fullmatch(r"\[(\d+)]\.?(.*)", within_field)
        if field and entry and isinstance(field.editor, _HasRows):
            field.editor.show_error_in(int(entry[1]), InputError(error.message, entry[2]))
        elif field and isinstance(field.editor, BaseForm) and field.widget.isEnabledTo(self):
            field.editor.show_error(InputError(error.message, within_field.removeprefix(".")))
        else:
            self._error_label.say(error.message)
            self._place_error(field)
            self._error_label.show()
            announce(self, error.message)
            if field:
                _mark_faulty(field.widget, faulty=True)
                field.widget.setFocus()
                if isinstance(field.widget, QLineEdit):
                    field.widget.textEdited.connect(self.clear_error, Qt.ConnectionType.SingleShotConnection)
            scroll_to(field.widget if field else self._error_label)


class Form(BaseForm):
    """A `Form` lays its fields out in a grid, each under its label."""

    def __init__(self, items: Iterable[Item], columns: int = 1) -> None:
        super().__init__()
        self._grid, self._columns = QGridLayout(self), columns
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(px(3))
        self._grid.setHorizontalSpacing(px(6))
        self._error_rows: list[int] = []
        # Each line of fields has four rows of the grid: labels, editors, hints, and room for an error.
        self._grid_row = self._next_column = 0
        for item in items:
            self._add(item)
        for place in range(columns):
            self._grid.setColumnStretch(place, 1)

    def _add(self, item: Item) -> None:
        span = self._columns if isinstance(item, Section) else min(item.span, self._columns)
        if self._next_column and self._next_column + span > self._columns:
            self._grid_row, self._next_column = self._grid_row + 4, 0
        if isinstance(item, Section):
            if item.title:
                title = Label(item.title, "text", bold=True)
                title.setFixedHeight(px(28))
                title.setAlignment(Qt.AlignmentFlag.AlignLeft)
                self._grid.addWidget(title, self._grid_row, 0, 1, span)
                self._grid_row += 1
            return
        if item.label:
            label = Label(item.label, "quiet", sizes.SMALL, wrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            self._grid.addWidget(label, self._grid_row, self._next_column, 1, span)
            item.widget.setAccessibleName(item.label)
        item.widget.setToolTip(tooltip(item.tip))
        self._grid.addWidget(item.widget, self._grid_row + 1, self._next_column, 1, span)
        if item.hint:
            hint = Label("", "quiet", sizes.SMALL - 1)
            hint.say(item.hint, in_brief=item.hint_in_brief)
            hint.setContentsMargins(px(6), 0, 0, px(8))
            self._grid.addWidget(hint, self._grid_row + 2, self._next_column, 1, span)
            item.widget.setAccessibleDescription(item.hint)
        self._grid.setRowMinimumHeight(self._grid_row + 3, 2)
        self.fields.append(item)
        self._error_rows.append(self._grid_row + 3)
        self._next_column += span

    def _place_error(self, field: Field | None) -> None:
        line = self._error_rows[self.fields.index(field)] if field else self._grid_row + 3
        self._grid.removeWidget(self._error_label)
        self._grid.addWidget(self._error_label, line, 0, 1, self._columns)
