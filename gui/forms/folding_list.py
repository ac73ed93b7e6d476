"""This module edits a sheet's skills or weapons as a list of folding rows, with a search that adds presets."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.i18n import _
from core.base.ids import Identified, with_ids
from core.base.values import replace
from core.session.names import numbered
from gui.forms.folding_row import FoldingRow, RowKind
from gui.forms.list_editor import ListEditor
from gui.forms.preset_picker import PresetPicker
from gui.forms.unsaved_input import FormContent, from_plain
from gui.widgets.boxes import column, row, scroll_to
from gui.widgets.button import Button, Chip, Look

T = TypeVar("T", bound=Identified)


class FoldingList(ListEditor[FoldingRow[T]], Generic[T]):
    """A `FoldingList` shows each skill or weapon as one line until the GM opens it. Picking a preset adds a row."""

    def __init__(self, kind: RowKind[T], picker: PresetPicker[T]) -> None:
        super().__init__(4, tab_from=picker.search, tab_to=picker.search)
        self._kind, self.picker = kind, picker
        holder = QWidget()
        holder.setLayout(self._column)
        self._bring_back = Button(Chip(""), 26)
        self.setLayout(column(holder, row(self._bring_back, None), picker, spacing=6))
        self._bring_back.hide()
        self.setFocusProxy(picker)
        picker.picked.connect(self._add_picked)

    def _add(self, value: T) -> FoldingRow[T]:
        new = FoldingRow(value, self._kind, self._remove_button)
        new.finished.connect(self._back_to_search)
        self._append(new, new)
        new.show()
        return new

    def _remove(self, old: FoldingRow[T]) -> None:
        """Remove a row, and offer to bring it back: one stray click would otherwise lose a whole skill or weapon."""
        text = _("Bring back {name}").format(name=old.latest().name)
        self._bring_back.present(Chip(text, partial(self._add_again, old.typed()), Look.OFFERED))
        self._bring_back.show()
        super()._remove(old)

    def _add_again(self, typed: FormContent) -> None:
        self._bring_back.hide()
        self._add(self._starting_value(typed)).retype(typed)
        self._note_change()

    def _replace_rows(self, values: Iterable[Any]) -> None:
        super()._replace_rows(values)
        self._bring_back.hide()

    def _starting_value(self, typed: object) -> Any:
        return from_plain(convert(typed, FormContent).get("value"), self.picker.kind)

    def _back_to_search(self) -> None:
        self.picker.setFocus()
        scroll_to(self.picker)

    def _add_picked(self, value: T, is_new: bool) -> None:
        for each in self.rows:
            each.fold()
        present = self.latest()
        names = [each.name for each in present]
        name = numbered(value.name, 1, names)[0] if value.name in names else value.name
        # The value gets its id at once, so that a skill can refer to a weapon that is not yet saved.
        new = self._add(with_ids([*present, replace(value, name=name, id=0)])[-1])
        self.picker.search.clear()
        (new.open if is_new else new.ask_numbers)()
        self._note_change()

    def add_if_missing(self, value: T) -> None:
        present = self.latest()
        if all(each.name != value.name for each in present):
            self._add(with_ids([*present, value])[-1])
            self._note_change()

    def latest(self) -> list[T]:
        """Return every row's value without raising. A row whose fields are invalid gives its value before the edit."""
        return [each.latest() for each in self.rows]

    def showEvent(self, event: QShowEvent) -> None:
        """Refresh each row's one-line description, which may name something that was edited on another tab."""
        for each in self.rows:
            each.refresh()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Renew the Tab order before moving the focus, because a row gains fields when it is opened."""
        self._order_tabs()
        return super().focusNextPrevChild(forward)
