"""A window beside the main one, which goes on taking clicks while it is open."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from PySide6.QtCore import QDir, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from core.errors import KyushoError
from core.i18n import _
from gui import sizes
from gui.sizes import px
from gui.widgets.announcing import announce
from gui.widgets.boxes import Item, column, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.text import Label, draw_advice, tooltip

_MOST_OF_THE_SCREEN = 0.95


class Dialog(QDialog):
    follows_theme = True

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._wanted = QSize(px(width), px(height))
        self.resize(self.size_on(self.screen().availableSize()))
        self.fault = Label("", "harm", wrap=True)
        self._main: Button | None = None

    def size_on(self, screen: QSize) -> QSize:
        return self._wanted.boundedTo(screen * _MOST_OF_THE_SCREEN)

    def lay_out(
        self, *items: Item, grows: Item, tools: Sequence[Item] = (), main: Button | None = None, draft: bool = False
    ) -> None:
        """Enter presses `main`. A `draft` takes effect by `main` alone, so closing it is called cancelling."""
        self._main = main
        close = Button(Chip(_("Cancel") if draft else _("Close"), self.close, Look.OFFERED, key="Esc"))
        buttons = row(*tools, None, close, *([main] if main else []))
        self.setLayout(column(*items, self.fault, buttons, margin=16, spacing=10, grows=grows))
        self.fault.hide()

    def throw_away(self) -> None:
        """Closes it, with whatever has been typed into it."""
        self.close()

    def button(self, text: str, run: Callable[[], object], look: Look = Look.PLAIN) -> Button:
        return Button(Chip(text, lambda: self.attempt(run), look))

    def attempt(self, run: Callable[[], object]) -> None:
        self.fault.hide()
        try:
            run()
        except KyushoError as error:
            self.show_error(error)

    def show_error(self, error: KyushoError) -> None:
        self.fault.say(str(error))
        self.fault.show()
        announce(self, str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._main and not event.isAutoRepeat():
            self._main.click()


class Listing(QTreeWidget):
    """Rows of plain text under a header."""

    def __init__(self, name: str, header: Sequence[str], when_empty: str = "") -> None:
        super().__init__()
        self._when_empty = when_empty
        self.setFont(sizes.font())
        self.setAccessibleName(name)
        self.setHeaderLabels(list(header))
        self.setRootIsDecorated(False)
        # The height of all rows is taken from the first, which must have the style sheet's padding by then.
        self.ensurePolished()
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setHorizontalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)

    def present(self, rows: Iterable[Sequence[str]], current: int | None = None) -> None:
        self.clear()
        for cells in rows:
            item = QTreeWidgetItem(self, list(cells))
            for index, cell in enumerate(cells):
                item.setToolTip(index, tooltip(cell))
        if current is not None and (chosen := self.topLevelItem(min(current, self.topLevelItemCount() - 1))):
            self.setCurrentItem(chosen)
        self._fit_last_column()

    def _fit_last_column(self) -> None:
        """Qt would stretch it to less than its text needs, where we scroll sideways."""
        last = self.columnCount() - 1
        room = self.viewport().width() - self.header().sectionPosition(last)
        self.header().setStretchLastSection(self.sizeHintForColumn(last) <= room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_last_column()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            draw_advice(self.viewport(), self._when_empty)

    @property
    def current(self) -> int:
        """-1 where no row is."""
        return self.currentIndex().row()


def _chosen(dialog: QFileDialog) -> Path | None:
    # Qt's own catalogues lack these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Kind of file:"))
    # Where the system lends no dialog, the details of Qt's own are cut short, and name the kinds of file in English.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def file_to_open(parent: QWidget, title: str, kinds: str, folder: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or QDir.homePath()), f"{kinds};;{_('All files')} (*)")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def file_to_save(parent: QWidget, title: str, kind: str, name: str) -> Path | None:
    """The dialog adds the ending itself, so that its warning about overwriting is about the right file."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, QDir.homePath(), f"{kind} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    return _chosen(dialog)
