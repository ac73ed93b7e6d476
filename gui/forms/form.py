"""Labelled fields in a grid, which show an error beside the field that caused it."""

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
    """With `entry`, it holds one entry of the mapping under `key`. With no `key`, it only helps to fill others."""

    key: str
    label: str
    editor: Editor
    span: int = 1
    entry: str | None = None
    tip: str = ""
    # In a form that hides what is not in use: the name under which this can be added.
    optional: str = ""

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
    """Starts a new line, under a title if it has one."""

    title: str = ""


Item = Field | Section


def _mark(widget: QWidget, *, faulty: bool) -> None:
    widget.setProperty("faulty", faulty)
    widget.style().polish(widget)


class BaseForm(QWidget):
    """Its fields' values and errors, however they are laid out."""

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[Field] = []
        self._fault = Label("", "harm", sizes.SMALL + 1, wrap=True)
        self._fault.setParent(self)
        self._fault.hide()

    def values(self) -> Values:
        """Those of the fields that are switched on."""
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
        """Fields that `typed` lacks stay as they are."""
        by_path = convert(typed, FormContent)
        self.clear_error()
        for field in self.fields:
            if field.key and field.path in by_path:
                cast(Retypable, field.editor).retype(by_path[field.path])

    def clear_error(self) -> None:
        self._fault.hide()
        for field in self.fields:
            if field.widget.property("faulty"):
                _mark(field.widget, faulty=False)

    def field_at_fault(self, error: InputError) -> Field | None:
        exact = (
            each for each in self.fields if each.key and re.match(rf"{re.escape(each.path)}($|[.\[])", error.field)
        )
        return next(exact, None) or next((each for each in self.fields if each.key and each.key == error.field), None)

    def _place_fault(self, field: Field | None) -> None:
        raise NotImplementedError

    def show_error(self, error: InputError) -> None:
        field = self.field_at_fault(error)
        within_field = error.field.removeprefix(field.path) if field else ""
        entry = re.fullmatch(r"\[(\d+)]\.?(.*)", within_field)
        if field and entry and isinstance(field.editor, _HasRows):
            field.editor.show_error_in(int(entry[1]), InputError(error.message, entry[2]))
        elif field and isinstance(field.editor, BaseForm) and field.widget.isEnabledTo(self):
            field.editor.show_error(InputError(error.message, within_field.removeprefix(".")))
        else:
            self._fault.say(error.message)
            self._place_fault(field)
            self._fault.show()
            announce(self, error.message)
            if field:
                _mark(field.widget, faulty=True)
                field.widget.setFocus()
                if isinstance(field.widget, QLineEdit):
                    field.widget.textEdited.connect(self.clear_error, Qt.ConnectionType.SingleShotConnection)
            scroll_to(field.widget if field else self._fault)


class Form(BaseForm):
    def __init__(self, items: Iterable[Item], columns: int = 1) -> None:
        super().__init__()
        self._grid, self._columns = QGridLayout(self), columns
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(px(3))
        self._grid.setHorizontalSpacing(px(6))
        self._lines: list[int] = []
        # Each line of fields has three rows of the grid: labels, editors, and room for an error.
        self._line = self._place = 0
        for item in items:
            self._add(item)
        for place in range(columns):
            self._grid.setColumnStretch(place, 1)

    def _add(self, item: Item) -> None:
        span = self._columns if isinstance(item, Section) else min(item.span, self._columns)
        if self._place and self._place + span > self._columns:
            self._line, self._place = self._line + 3, 0
        if isinstance(item, Section):
            if item.title:
                title = Label(item.title, "text", bold=True)
                title.setFixedHeight(px(28))
                title.setAlignment(Qt.AlignmentFlag.AlignLeft)
                self._grid.addWidget(title, self._line, 0, 1, span)
                self._line += 1
            return
        if item.label:
            label = Label(item.label, "quiet", sizes.SMALL, wrap=True)
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            self._grid.addWidget(label, self._line, self._place, 1, span)
            item.widget.setAccessibleName(item.label)
        item.widget.setToolTip(tooltip(item.tip))
        self._grid.addWidget(item.widget, self._line + 1, self._place, 1, span)
        self._grid.setRowMinimumHeight(self._line + 2, 2)
        self.fields.append(item)
        self._lines.append(self._line + 2)
        self._place += span

    def _place_fault(self, field: Field | None) -> None:
        line = self._lines[self.fields.index(field)] if field else self._line + 2
        self._grid.removeWidget(self._fault)
        self._grid.addWidget(self._fault, line, 0, 1, self._columns)
