"""This module has a compact form whose fields run on like the words of a sentence, each after its label."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import UNSET, Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from core.base.codec import convert
from core.base.i18n import _
from gui.forms.form import BaseForm, Field, Item, Section
from gui.forms.number_editors import NumberEditor
from gui.forms.unsaved_input import FormContent, note_edit
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import column, on_screen, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.chips import open_menu
from gui.widgets.text import Label, text_width, tooltip
from gui.widgets.wrapping import WrappingRow

# A field with this `span` gets a line to itself.
WHOLE_LINE = 0
_GAP = 6
_WIDEST_NUMBER = "0.000"
_FIELD_PADDING = 20
_TEXT_WIDTH = 80


def _is_empty(value: object) -> bool:
    return value is UNSET or not value


class InlineForm(BaseForm):
    """An `InlineForm` is a form whose fields wrap like words.

    An `optional` field is hidden until it has a value, or until the GM adds it from the menu at the form's end.
    """

    changed = Signal()

    def __init__(
        self, items: Iterable[Item], tools: Sequence[QWidget] = (), *, more: str = "", below: Field | None = None
    ) -> None:
        """Lay out `items`, then the `tools`, and the field `below` underneath.

        The button that offers the optional fields is labelled `more`, and follows the first tool.
        """
        super().__init__()
        self._extra_menu_items: Callable[[], Sequence[Chip]] = tuple
        self._column = column(spacing=_GAP)
        self.setLayout(self._column)
        self._lines: list[WrappingRow] = []
        self._cells: dict[str, QWidget] = {}
        # These are the paths of the optional fields that are in use, and of the fields that do not apply at present.
        self._added: set[str] = set()
        self._inapplicable: set[str] = set()
        line = None
        for item in items:
            if isinstance(item, Section):
                line = None
            elif item.span == WHOLE_LINE:
                line = None
                self._column.addWidget(self._cell(item))
            else:
                (line := line or self._new_line()).add(self._cell(item))
        self._more_button = Button(Chip(more or _("+ Detail"), self._offer_more, Look.OFFERED), 26)
        line = line or self._new_line()
        for tool in (*tools[:1], self._more_button, *tools[1:]):
            line.add(tool)
        if below:
            self._column.addWidget(self._cell(below))
        self._column.addWidget(self._error_label)
        self._arrange()

    def _new_line(self) -> WrappingRow:
        self._lines.append(WrappingRow())
        self._column.addWidget(self._lines[-1])
        return self._lines[-1]

    def _cell(self, field: Field) -> QWidget:
        self.fields.append(field)
        widget, cell = field.widget, QWidget()
        self._cells[field.path] = cell
        widget.setToolTip(tooltip(field.tip))
        widget.setAccessibleName(widget.accessibleName() or field.label or field.optional)
        if isinstance(widget, QLineEdit):
            number = text_width(_WIDEST_NUMBER, sizes.font()) + px(_FIELD_PADDING)
            widget.setFixedWidth(number if isinstance(widget, NumberEditor) else px(_TEXT_WIDTH * field.span))
            widget.textEdited.connect(self.changed)
        elif isinstance(widget, QComboBox):
            widget.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            widget.setMaximumWidth(px(5 * _TEXT_WIDTH))
            widget.currentTextChanged.connect(self.changed)
        elif isinstance(widget, QCheckBox):
            widget.toggled.connect(self.changed)
        elif isinstance(widget, QPlainTextEdit):
            widget.textChanged.connect(self.changed)
        elif signal := getattr(widget, "changed", None):
            signal.connect(self.changed)
        label = [Label(field.label, "quiet", sizes.SMALL + 1)] if field.label else []
        cell.setLayout(row(*label, widget, spacing=5, grows=widget))
        return cell

    def _left_to_add(self) -> list[Field]:
        return [each for each in self.fields if each.optional and each.path not in self._added | self._inapplicable]

    def _arrange(self) -> None:
        for field in self.fields:
            in_use = field.path not in self._inapplicable and (not field.optional or field.path in self._added)
            self._cells[field.path].setEnabled(in_use)
            self._cells[field.path].setHidden(not in_use)
        self._more_button.setHidden(not (self._left_to_add() or self._extra_menu_items()))
        for line in self._lines:
            line.arrange()

    def _offer_more(self) -> None:
        names = dict.fromkeys(field.optional for field in self._left_to_add())
        open_menu(
            self,
            [Chip(name, partial(self._add_optional, name)) for name in names] + [*self._extra_menu_items()],
            on_screen(self._more_button),
        )

    def _add_optional(self, name: str) -> None:
        """Show all the optional fields that share the given menu label, and focus the first."""
        fields = [each for each in self.fields if each.optional == name]
        self._added |= {each.path for each in fields}
        self._arrange()
        fields[0].widget.setFocus(Qt.FocusReason.TabFocusReason)
        if on_added := getattr(fields[0].widget, "on_added", None):
            on_added()
        self.changed.emit()
        note_edit(self)

    def typed(self) -> FormContent:
        return {"fields": super().typed(), "added": sorted(self._added)}

    def retype(self, typed: object) -> None:
        parts = convert(typed, FormContent)
        super().retype(parts.get("fields"))
        self._added = convert(parts.get("added"), set[str])
        self._arrange()

    def add_menu_items(self, chips: Callable[[], Sequence[Chip]]) -> None:
        """Add further items to the form's menu of optional fields."""
        self._extra_menu_items = chips
        self._arrange()

    def set_inapplicable(self, paths: Iterable[str]) -> None:
        """Hide and disable the fields with these paths, which do not apply given the form's other values."""
        self._inapplicable = set(paths)
        self._arrange()

    def set_values(self, source: Struct | Mapping[str, Any]) -> None:
        super().set_values(source)
        filled = {each.optional for each in self.fields if not _is_empty(each.value_in(source))}
        self._added = {each.path for each in self.fields if each.optional in filled}
        self._arrange()

    def _place_error(self, field: Field | None) -> None:
        if field:
            self._added.add(field.path)
            self._arrange()
