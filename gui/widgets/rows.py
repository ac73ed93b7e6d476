"""This module has the base class for lists that paint their own rows."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QRectF,
    Qt,
)
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gui.style import theme
from gui.style.sizes import px
from gui.widgets.text import draw_empty_hint, tooltip

RowT = TypeVar("RowT")
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_Selecting = QItemSelectionModel.SelectionFlag
_MOST_ROWS_UPDATED_SINGLY = 24
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End)


class RowModel(QAbstractListModel):
    """A `RowModel` holds the rows of a list that paints them itself, and words them for tooltips and screen readers."""

    def __init__(self, view: QObject, describe: Callable[[Any], str], advise: Callable[[Any], str]) -> None:
        super().__init__(view)
        self._describe, self._advise = describe, advise
        self.rows: Sequence[Any] = ()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.rows)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | None:
        if role == _Role.AccessibleTextRole:
            return self._describe(self.rows[index.row()])
        if role == _Role.AccessibleDescriptionRole:
            return self._advise(self.rows[index.row()])
        if role == _Role.ToolTipRole:
            row = self.rows[index.row()]
            return tooltip(f"{self._describe(row)}\n{self._advise(row)}".strip())
        return None

    def present(self, rows: Sequence[Any]) -> None:
        """Replace the model's rows. Qt is told only which rows changed, so the view keeps its scrolling and focus."""
        before = self.rows
        if len(rows) > len(before):
            self.beginInsertRows(QModelIndex(), len(before), len(rows) - 1)
            self.rows = rows
            self.endInsertRows()
        elif len(rows) < len(before):
            self.beginRemoveRows(QModelIndex(), len(rows), len(before) - 1)
            self.rows = rows
            self.endRemoveRows()
        self.rows = rows
        changed = [at for at, (old, new) in enumerate(zip(before, rows, strict=False)) if old is not new and old != new]
        singly = len(changed) <= _MOST_ROWS_UPDATED_SINGLY
        for first, last in zip(changed, changed, strict=True) if singly else [(changed[0], changed[-1])]:
            self.dataChanged.emit(self.index(first), self.index(last))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "RowList[Any]") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view, box = self._view, option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        view.paint_row(painter, box, view.rows[index.row()])
        if view.takes_arrows and view.hasFocus() and index == view.currentIndex():
            painter.setPen(QPen(QColor(theme.colours().text), 2, Qt.PenStyle.DotLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), px(6), px(6))
        painter.restore()


class RowList(QTableView, Generic[RowT]):
    """A `RowList` is a scrolling list whose subclass paints each row and says what a click on a row does.

    Tab reaches the list, the arrow keys move through it, and Space acts as a click. Enter is left to the window's large
    button. The base class is a table because Qt's list view would visit every row on each change.
    """

    takes_arrows = True
    pressing_keys: Sequence[Qt.Key] = (Qt.Key.Key_Space,)

    def __init__(self, name: str, row_height: int, when_empty: str = "") -> None:
        super().__init__()
        self._model, self._when_empty = RowModel(self, self.describe, self.advise), when_empty
        self._selected: list[int] = []
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(QTableView.SelectionMode.MultiSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(px(row_height))
        self.selectionModel().selectionChanged.connect(self._follow_screen_reader)

    @property
    def rows(self) -> Sequence[RowT]:
        return self._model.rows

    def describe(self, row: RowT) -> str:
        """Return a row's full text, for screen readers and for the tooltip that shows whatever was cut short."""
        raise NotImplementedError

    def advise(self, row: RowT) -> str:
        """Return a hint on how to use a row, for its tooltip and for screen readers. By default the hint is empty."""
        return ""

    def paint_row(self, painter: QPainter, box: QRect, row: RowT) -> None:
        raise NotImplementedError

    def activate_row(self, row: RowT) -> None:
        """Respond to a click on a row, or to Space while the row is current."""
        raise NotImplementedError

    def visit_row(self, row: RowT) -> None:
        """Do nothing. A subclass overrides this so that commands act on the row that the arrow keys reach."""

    def press_row(self, row: RowT, box: QRect, event: QMouseEvent) -> None:
        if event.type() == QEvent.Type.MouseButtonPress:
            self.activate_row(row)

    def present(self, rows: Sequence[RowT]) -> None:
        """Show the given rows. Only changed rows are repainted, so a row must hold all the data drawn for it."""
        self._model.present(rows)
        if self.takes_arrows:
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if rows else Qt.FocusPolicy.NoFocus)

    def select(self, indices: Sequence[int]) -> None:
        """Show the rows at these indices as selected.

        The keyboard's current row follows the selection, unless the GM is moving through the list with the arrow keys.
        """
        selection = self.selectionModel()
        if list(indices) == self._selected == sorted(each.row() for each in selection.selectedIndexes()):
            return
        self._selected, chosen = list(indices), QItemSelection()
        for index in map(self._model.index, indices):
            chosen.select(index, index)
        selection.select(chosen, _Selecting.ClearAndSelect)
        if indices and not (self.takes_arrows and self.hasFocus()):
            self.set_current_row(indices[-1])

    def set_current_row(self, index: int) -> None:
        """Make a row the keyboard's current row, which has the focus ring, without selecting the row."""
        self.selectionModel().setCurrentIndex(self._model.index(index), _Selecting.NoUpdate)

    def selectionCommand(self, index: _Index, event: QEvent | None = None) -> QItemSelectionModel.SelectionFlag:
        return _Selecting.NoUpdate

    def _follow_screen_reader(self, selected: QItemSelection) -> None:
        """Activate a row that a screen reader has selected, because selecting is how a screen reader presses a row."""
        for row in [each.row() for each in selected.indexes() if each.row() not in self._selected][:1]:
            self.activate_row(self.rows[row])
            self.select([each for each in self._selected if each < len(self.rows)])

    def row_box(self, index: int) -> QRect:
        return QRect(0, self.rowViewportPosition(index), self.viewport().width(), self.rowHeight(index))

    def reveal(self, index: int) -> None:
        self.executeDelayedItemsLayout()
        self.scrollTo(self._model.index(index))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._when_empty and not self.rows:
            draw_empty_hint(self.viewport(), self._when_empty)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.rowAt(event.position().toPoint().y())) >= 0:
            self.press_row(self.rows[index], self.row_box(index), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ours = self.takes_arrows and self.rows and not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if ours and event.key() in _MOVING_KEYS:
            here, last = self.currentIndex().row(), len(self.rows) - 1
            there = dict(zip(_MOVING_KEYS, (here - 1, here + 1, 0, last), strict=True))[Qt.Key(event.key())]
            self.setCurrentIndex(self._model.index(min(max(there, 0), last)))
            self.reveal(self.currentIndex().row())
            self.visit_row(self.rows[self.currentIndex().row()])
        elif ours and event.key() in self.pressing_keys and self.currentIndex().isValid():
            self.activate_row(self.rows[self.currentIndex().row()])
        else:
            event.ignore()
