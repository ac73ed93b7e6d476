"""A list that paints its own rows, and only those in view."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.widgets.text import tooltip

RowT = TypeVar("RowT")
_Index = QModelIndex | QPersistentModelIndex


class _Model(QAbstractListModel):
    def __init__(self, view: "RowList[Any]") -> None:
        super().__init__(view)
        self._view = view
        self.count = 0

    def rowCount(self, parent: _Index | None = None) -> int:
        return self.count

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self._view.describe(self._view.rows[index.row()])
        return tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class RowList(QTableView, Generic[RowT]):
    """A table and not a list view, which would visit every row on each change."""

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self.rows: Sequence[RowT] = ()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setProperty("role", "bare")
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(row_height)

    def describe(self, row: RowT) -> str:
        """For a screen reader, and for the tooltip that has whatever was cut short."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, box: QRect, row: RowT) -> None:
        raise NotImplementedError

    def press_row(self, row: RowT, box: QRect, event: QMouseEvent) -> None:
        raise NotImplementedError

    def present(self, rows: Sequence[RowT]) -> None:
        """Only the rows that differ are painted again, so a row must hold all that its looks depend on."""
        before, self.rows = self.rows, rows
        if len(rows) != self._model.count:
            self._model.beginResetModel()
            self._model.count = len(rows)
            self._model.endResetModel()
            return
        for index, (old, new) in enumerate(zip(before, rows, strict=True)):
            if old != new:
                self.viewport().update(self.row_box(index))

    def row_box(self, index: int) -> QRect:
        return QRect(0, self.rowViewportPosition(index), self.viewport().width(), self.rowHeight(index))

    def reveal(self, index: int) -> None:
        self.executeDelayedItemsLayout()
        self.scrollTo(self._model.index(index))

    def paintEvent(self, event: QPaintEvent) -> None:
        """The table's own way, through its style and a delegate for each cell, takes twice as long."""
        first, last = self.rowAt(event.rect().top()), self.rowAt(event.rect().bottom())
        if first < 0:
            return
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(first, len(self.rows) if last < 0 else last + 1):
                painter.setPen(Qt.PenStyle.NoPen)
                self.paint_row(painter, self.row_box(index), self.rows[index])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self.rowAt(event.position().toPoint().y())) >= 0:
            self.press_row(self.rows[index], self.row_box(index), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
