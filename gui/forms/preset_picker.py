"""This module lets the GM search the presets and pick one, or start a new, blank status, skill or weapon."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEvent, QKeyCombination, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from core.base import limits
from core.base.codec import convert
from core.base.i18n import _
from core.base.ids import Identified
from core.model.statuses import Status
from core.roster.search import NameIndex
from gui.forms.editors import TextEditor
from gui.forms.presets import Presets
from gui.forms.unsaved_input import note_edit
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.boxes import column
from gui.widgets.keys import ENTER_KEYS
from gui.widgets.rows import RowList
from gui.widgets.screen_reader import announce
from gui.widgets.text import RIGHT, draw_fitted, draw_text

T = TypeVar("T", bound=Identified | Status)

_ROW_HEIGHT = 24
_CROSS_WIDTH = 24
_REMOVAL = QKeyCombination(Qt.KeyboardModifier.AltModifier, Qt.Key.Key_Delete)


class PresetRow(NamedTuple, Generic[T]):
    value: T
    name: str
    sentence: str
    # This says where the preset comes from: “yours”, “in use” or “example”.
    tag: str = ""
    removable: bool = False
    is_new: bool = False
    current: bool = False


class _PresetList(RowList[PresetRow[T]]):
    # This signal carries the row's index, and whether the press was on the × that removes the preset.
    pressed_row = Signal(int, bool)

    pressing_keys = (Qt.Key.Key_Space, *ENTER_KEYS)

    def describe(self, row: PresetRow[T]) -> str:
        return f"{row.name}\n{row.sentence}".strip()

    def advise(self, row: PresetRow[T]) -> str:
        return _("× or Alt+Del removes it from the library.") if row.removable else ""

    def activate_row(self, row: PresetRow[T]) -> None:
        self.pressed_row.emit(self.rows.index(row), False)

    def paint_row(self, painter: QPainter, box: QRect, row: PresetRow[T]) -> None:
        colours = theme.colours()
        if row.current:
            painter.setBrush(QColor(colours.button))
            painter.drawRoundedRect(QRectF(box), 5, 5)
        box = box.adjusted(px(8), 0, -px(8), 0)
        tag = f"{row.tag}   ×" if row.removable else row.tag
        tagged = draw_text(painter, box, tag, colours.quiet, sizes.font(11), RIGHT)
        width = box.width() if row.is_new else min(box.width() // 3, px(162))
        ink = colours.quiet if row.is_new else colours.text
        draw_fitted(
            painter, QRect(box.left(), box.top(), width - 6, box.height()), row.name, ink, sizes.font(13, bold=True)
        )
        draw_text(painter, box.adjusted(width, 0, -tagged - 8, 0), row.sentence, colours.quiet, sizes.font(12))

    def press_row(self, row: PresetRow[T], box: QRect, event: QMouseEvent) -> None:
        if event.type() == QEvent.Type.MouseButtonPress:
            on_cross = row.removable and event.position().x() > box.right() - px(_CROSS_WIDTH)
            self.pressed_row.emit(self.rows.index(row), on_cross)


class PresetPicker(QWidget, Generic[T]):
    """A `PresetPicker` is a search box above a list of the matching presets, with a row for making a new one."""

    # A click or Enter emits `picked`, and highlighting a row emits `moved`. Both signals carry the row's value, and
    # whether that value is a new, blank one.
    picked = Signal(object, bool)
    moved = Signal(object, bool)

    def __init__(
        self,
        presets: Presets[T],
        sentence: Callable[[T], str],
        placeholder: str,
        new_name: str,
        *,
        rows: int = 7,
        takes_enter: bool = True,
    ) -> None:
        """Build the picker. `new_name` is the name of a new status, skill or weapon made while the search box is empty.

        If `new_name` is empty, the GM must type a name to make a new one.
        """
        super().__init__()
        self._presets, self._sentence, self._new_name = presets, sentence, new_name
        self._takes_enter = takes_enter
        self.search = TextEditor(placeholder)
        self.search.setAccessibleName(placeholder)
        self.search.setMaxLength(limits.NAME_LENGTH)
        self.list: _PresetList[T] = _PresetList(placeholder, _ROW_HEIGHT)
        self.list.setFixedHeight(px((rows + 0.5) * _ROW_HEIGHT))
        # The focus stays in the search box, from where the arrow keys move through the list.
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.search, self.list, spacing=4))
        self.setFocusProxy(self.search)
        self._index: int | None = None
        self._found: Sequence[PresetRow[T]] = ()
        self.search.textChanged.connect(self.refresh)
        self.list.pressed_row.connect(self._press)
        presets.changed.connect(self.refresh)
        self.refresh()

    @property
    def kind(self) -> type[T]:
        return self._presets.type

    def typed(self) -> list[object]:
        """Return the search text and the highlighted row's name, if any, as a list to store as unsaved input."""
        return [self.search.text(), self.current and self.current.name]

    def retype(self, typed: object) -> None:
        search, name = convert(typed, tuple[str, str | None])
        self.search.setText(search)
        self.search.selectAll()
        if name is not None or not search:
            self._move_to(next((at for at, row in enumerate(self._found) if row.name == name), 0 if search else None))

    @property
    def current(self) -> PresetRow[T] | None:
        return None if self._index is None else self._found[self._index]

    def refresh(self) -> None:
        typed = self.search.text().strip()
        rows = [
            PresetRow(each.value, each.value.name, self._sentence(each.value), each.tag, each.kept)
            for each in self._presets.offered()
        ]
        if typed:
            by_name = NameIndex(rows, lambda each: each.name).matching(typed)
            rows = [
                *by_name,
                *(each for each in NameIndex(rows, lambda each: each.sentence).matching(typed) if each not in by_name),
            ]
        label = _("New: {name}").format(name=typed) if typed else _("+ Make one from nothing")
        new = PresetRow(self._presets.blank(typed or self._new_name), label, "", is_new=True)
        self._found = [*rows, new] if typed else [new, *rows] if self._new_name else rows
        self._move_to(0 if typed else None)

    def _move_to(self, index: int | None) -> None:
        self._index = index
        self.list.present([row._replace(current=at == index) for at, row in enumerate(self._found)])
        self.list.select([] if index is None else [index])
        self.list.reveal(index or 0)
        note_edit(self)
        if row := self.current:
            announce(self.list, self.list.describe(row))
            self.moved.emit(row.value, row.is_new)

    def _press(self, index: int, on_cross: bool) -> None:
        row = self._found[index]
        if on_cross:
            self._presets.remove(row.value)
        else:
            self._move_to(index)
            self.picked.emit(row.value, row.is_new)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
        if step := steps.get(event.key()):
            self._move_to(((min(0, -step) if self._index is None else self._index) + step) % len(self._found))
        elif event.key() in ENTER_KEYS and self._index is not None and self._takes_enter:
            self._press(self._index, False)
        elif event.keyCombination() == _REMOVAL and self._index is not None and self._found[self._index].removable:
            self._press(self._index, True)
        else:
            super().keyPressEvent(event)
