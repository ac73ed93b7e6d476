"""This module shows rows of plain text in columns under a header."""

from collections.abc import Callable, Sequence
from functools import cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPaintEvent, QResizeEvent, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTreeView

from gui.style import sizes
from gui.widgets.text import draw_empty_hint, tooltip

_Index = QModelIndex | QPersistentModelIndex
_TEXT_ROLES = (int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole))
_TOOLTIP_ROLE = int(Qt.ItemDataRole.ToolTipRole)
# With this precision, Qt measures the rows in view for the columns' widths. A count could stop short of them.
_ROWS_IN_VIEW = 0


class _Cells(QStandardItemModel):
    """A `_Cells` model stores no items, and asks a function for the text of a row when the view needs it.

    The model extends Qt's own so that the view's many questions about rows and columns are answered outside Python.
    """

    def __init__(self, listing: "Listing") -> None:
        super().__init__(listing)
        self.of_row: Callable[[int], Sequence[str]] = lambda _row: ()

    def data(self, index: _Index, role: int = _TEXT_ROLES[0]) -> str | None:
        if role not in _TEXT_ROLES and role != _TOOLTIP_ROLE:
            return None
        cells = self.of_row(index.row()) if index.isValid() else ()
        text = cells[index.column()] if 0 <= index.column() < len(cells) else ""
        return tooltip(text) if role == _TOOLTIP_ROLE else text


class Listing(QTreeView):
    """A `Listing` is a read-only table of text. It asks only for the rows in view, so thousands of rows are cheap."""

    current_changed = Signal()

    def __init__(self, name: str, header: Sequence[str], when_empty: str = "") -> None:
        super().__init__()
        self._when_empty, self._cells = when_empty, _Cells(self)
        self._cells.setHorizontalHeaderLabels(list(header))
        self.setModel(self._cells)
        self.setFont(sizes.font())
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        # Qt takes the height of all rows from the first row, which must have the style sheet's padding by then.
        self.ensurePolished()
        self.setUniformRowHeights(True)
        self.header().setResizeContentsPrecision(_ROWS_IN_VIEW)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setHorizontalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.selectionModel().currentRowChanged.connect(self.current_changed)
        self.verticalScrollBar().valueChanged.connect(self._widen_columns)
        self._widths = [0] * len(header)

    def present(self, rows: Sequence[Sequence[str]], current: int | None = None) -> None:
        self.present_lazily(len(rows), rows.__getitem__, current)

    def present_lazily(self, count: int, cells_of: Callable[[int], Sequence[str]], current: int | None = None) -> None:
        """Show `count` rows, and call `cells_of` for the text of a row only when the row is needed."""
        self.selectionModel().clear()
        self._cells.setRowCount(min(count, self.count))
        self._cells.of_row = cache(cells_of)
        self._cells.setRowCount(count)
        self._widths = [0] * len(self._widths)
        self.doItemsLayout()
        if current is not None and count:
            self.make_current(min(current, count - 1))
        self._widen_columns()
        self.viewport().update()

    @property
    def count(self) -> int:
        return self._cells.rowCount()

    def cells(self, row: int) -> Sequence[str]:
        return self._cells.of_row(row)

    @property
    def current(self) -> int:
        """Return the index of the current row, or -1 if no row is current."""
        return self.currentIndex().row()

    def make_current(self, row: int) -> None:
        self.setCurrentIndex(self._cells.index(row, 0))

    def _widen_columns(self) -> None:
        """Widen the columns to fit the rows in view.

        The last column takes any room that is left. If the columns do not fit, the table scrolls sideways.
        """
        header = self.header()
        header.setStretchLastSection(False)
        shown = [column for column in range(len(self._widths)) if not self.isColumnHidden(column)]
        for column in shown:
            needed = max(self.sizeHintForColumn(column), header.sectionSizeHint(column))
            self._widths[column] = max(self._widths[column], needed)
            header.resizeSection(column, self._widths[column])
        header.setStretchLastSection(sum(self._widths[column] for column in shown) <= self.viewport().width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.count:
            draw_empty_hint(self.viewport(), self._when_empty)
