"""This module shows the opponents' numbers, which the GM can type over or mark to stay as they are."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.model.dials import Adjustment, Dial
from core.session.commands.adjusting import Copies, opponents_by_creature, reading
from core.session.state import SessionState
from core.simulation.levers import Changes, Staying
from core.simulation.wording import creature_name, dial_label
from gui.forms.editors import FlagEditor
from gui.forms.number_editors import NumberEditor
from gui.jobs import Job, Work
from gui.style import sizes
from gui.style.sizes import px
from gui.widgets.boxes import column, scrolling
from gui.widgets.text import Label

# `Marks` holds what the GM has ticked to keep: dials, and creatures by the id of their first copy.
Marks = set[int | str]

_ROWS_AT_ONCE = 10
_COLUMNS = dict(zip(Dial, range(1, len(Dial) + 1), strict=True))
_CENTRE = Qt.AlignmentFlag.AlignCenter


class _DialEditor(NumberEditor):
    """A `_DialEditor` shows whether its number has just changed or was refused. Esc takes back what was typed."""

    _set_to: Number | None = None

    def mark(self, kind: Literal["", "changed", "faulty"]) -> None:
        for name in ("changed", "faulty"):
            self.setProperty(name, name == kind)
        self.style().polish(self)

    def present(self, value: Number) -> None:
        if not self.isModified():
            self.mark("" if self._set_to in (None, value) else "changed")
            self.set_value(value)
        self._set_to = value

    def take_back(self) -> None:
        self.set_value(self._set_to)
        self.mark("changed" if self.property("changed") else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.take_back()
        else:
            super().keyPressEvent(event)


class DialRow:
    """A `DialRow` holds the widgets of one creature, which stands for all its copies."""

    def __init__(self, state: SessionState, copies: Copies) -> None:
        self.copies, self.name = copies, Label()
        whole = {dial: dial is Dial.NUMBER or state.game.dials.is_whole(dial) for dial in Dial}
        self.editors = {dial: _DialEditor(None, decimals=not whole[dial]) for dial in Dial}
        self.keep = FlagEditor("")

    @property
    def widgets(self) -> list[QWidget]:
        return [self.name, *self.editors.values(), self.keep]

    def present(self, state: SessionState, copies: Copies) -> None:
        self.copies, name = copies, creature_name(state, copies)
        self.name.say(
            _("{name} (waiting)").format(name=name) if state.scene[copies[0]].is_waiting else name, in_brief=name
        )
        self.keep.setAccessibleName(_("Keep {name} as it is").format(name=name))
        for dial, editor in self.editors.items():
            editor.setAccessibleName(f"{name}, {dial_label(state, dial)}")
            editor.setEnabled((value := reading(state, copies, dial)) > 0)
            editor.present(value)


class Dials(QWidget):
    """`Dials` is the table of the opponents' numbers. It passes each number that the GM has typed to `change`."""

    marks_changed = Signal()

    def __init__(
        self,
        state: SessionState,
        marks: Marks,
        change: Callable[[Changes], None],
        attempt: Callable[[Callable[[], None]], None],
    ) -> None:
        super().__init__()
        self._state, self._marks, self._change, self._attempt = state, marks, change, attempt
        self.rows: list[DialRow] = []
        self._grid, self._filling = QGridLayout(), Job(self)
        self._grid.setSpacing(px(4))
        self._grid.setColumnStretch(0, 2)
        self.kept_dials = {dial: FlagEditor(dial_label(state, dial)) for dial in Dial}
        for dial, at in _COLUMNS.items():
            self._grid.addWidget(Label(dial_label(state, dial), "quiet", sizes.SMALL), 0, at)
            self._grid.setColumnStretch(at, 1)
            self._bind(self.kept_dials[dial], dial)
            self.kept_dials[dial].setAccessibleName(_("Keep everyone’s: {label}").format(label=dial_label(state, dial)))
        self._grid.addWidget(Label(_("Keep"), "quiet", sizes.SMALL), 0, len(Dial) + 1, _CENTRE)
        self.setLayout(column(scrolling(column(self._grid, None))))
        self.present(state)

    @property
    def staying(self) -> Staying:
        who = frozenset(each for each in self._marks if isinstance(each, int))
        return Staying(who, frozenset(each for each in Dial if each in self._marks))

    def _bind(self, box: FlagEditor, mark: int | Dial) -> None:
        def follow(is_kept: bool) -> None:
            (self._marks.add if is_kept else self._marks.discard)(mark)
            self.marks_changed.emit()

        box.setChecked(mark in self._marks)
        box.toggled.connect(follow)

    def _apply(self, row: DialRow, dial: Dial) -> None:
        """Apply a number that has been typed. One that is refused stays in its field, for the GM to put right."""
        editor, now = row.editors[dial], reading(self._state, row.copies, dial)
        if not (editor.isModified() and self.isVisible()):
            return
        try:
            value = editor.value()
            if value not in (None, now):
                editor.setModified(False)
                self._change((Adjustment(row.copies, dial, Fraction(value or 0)),))
        except InputError as error:
            editor.setModified(True)
            editor.mark("faulty")
            raise InputError(error.message, editor.accessibleName()) from error
        editor.take_back()

    def apply_typed(self) -> None:
        for row, dial in [(row, dial) for row in self.rows for dial in Dial]:
            if row in self.rows:
                self._apply(row, dial)

    def _add_row(self, copies: Copies) -> None:
        row = DialRow(self._state, copies)
        row.present(self._state, copies)
        self._bind(row.keep, copies[0])
        self.rows.append(row)
        for at, widget in enumerate(row.widgets):
            self._grid.addWidget(widget, len(self.rows), at, _CENTRE if widget is row.keep else Qt.AlignmentFlag(0))
        for dial, editor in row.editors.items():
            editor.editingFinished.connect(partial(self._finish_editing, row, dial))

    def _finish_editing(self, row: DialRow, dial: Dial) -> None:
        if row in self.rows and row.editors[dial].isModified():
            self._attempt(partial(self._apply, row, dial))

    def present(self, state: SessionState) -> None:
        self._state, creatures = state, opponents_by_creature(state.scene)
        if [each[0] for each in creatures] == [each.copies[0] for each in self.rows]:
            for row, copies in zip(self.rows, creatures, strict=True):
                row.present(state, copies)
            return
        old, self.rows = self.rows, []
        for widget in (widget for row in old for widget in row.widgets):
            self._grid.removeWidget(widget)
            widget.hide()
            widget.deleteLater()

        def filling(later: list[Copies]) -> Work[None]:
            for copies in later:
                self._add_row(copies)
                yield None

        list(filling(creatures[:_ROWS_AT_ONCE]))
        self._filling.start(filling(creatures[_ROWS_AT_ONCE:]))
