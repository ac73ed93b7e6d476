"""This module has the base class of Kyusho's dialogs."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from core.base.errors import KyushoError
from core.base.i18n import _
from gui.forms.unsaved_input import FormKeeper
from gui.style.sizes import px
from gui.widgets.boxes import Item, column, row
from gui.widgets.button import Button, Chip, Look
from gui.widgets.keys import ENTER_KEYS
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label

_MOST_OF_THE_SCREEN = 0.95


class Dialog(QDialog):
    """A `Dialog` is a separate window with a row of buttons and a line for errors. The main window stays usable."""

    # A dialog that cannot follow a change of theme or language sets this to False, and is closed on such a change.
    follows_theme = True
    # A dialog that keeps unsaved input sets its keeper before it calls `lay_out`.
    keeper: FormKeeper | None = None

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._wanted_size = QSize(px(width), px(height))
        self.resize(self.size_on(self.screen().availableSize()))
        self.fault = Label("", "harm", wrap=True)
        self._main: Button | None = None

    def size_on(self, screen: QSize) -> QSize:
        """Return the size that the dialog takes on a screen of the given size."""
        return self._wanted_size.boundedTo(screen * _MOST_OF_THE_SCREEN)

    def lay_out(
        self,
        *items: Item,
        grows: Item,
        tools: Sequence[Item] = (),
        beside_close: Sequence[Item] = (),
        main: Button | None = None,
        draft: bool = False,
    ) -> None:
        """Stack the items above the dialog's row of buttons. Enter presses the `main` button.

        Set `draft` if edits take effect only through `main`. The closing button then reads “Cancel”, unless the dialog
        has a `keeper` that keeps the edits.
        """
        self._main = main
        close = Button(
            Chip(_("Cancel") if draft and not self.keeper else _("Close"), self.close, Look.OFFERED, key="Esc")
        )
        buttons = row(*tools, None, *beside_close, close, *([main] if main else []))
        if self.keeper:
            buttons.insertWidget(len(tools), self.keeper)
            items = (*items, self.keeper.remark)
        self.setLayout(column(*items, self.fault, buttons, margin=16, spacing=10, grows=grows))
        self.fault.hide()

    def finish_exports(self) -> bool:
        """Return True. A dialog that exports overrides this to finish its export, and return False on failure."""
        return True

    def done(self, result: int) -> None:
        if self.keeper:
            (self.keeper.saved if result == QDialog.DialogCode.Accepted else self.keeper.leave)()
        super().done(result)

    def button(self, text: str, run: Callable[[], object], look: Look = Look.PLAIN) -> Button:
        """Return a button that calls `run`, and shows in the dialog any `KyushoError` that `run` raises."""
        return Button(Chip(text, lambda: self.attempt(run), look))

    def attempt(self, run: Callable[[], object]) -> None:
        """Clear the dialog's error line, call `run`, and show any `KyushoError` that `run` raises."""
        self.fault.hide()
        self.run_showing_error(run)

    def run_showing_error(self, run: Callable[[], object]) -> None:
        """Call `run` and show any `KyushoError` that it raises. If `run` succeeds, an earlier error stays on show."""
        try:
            run()
        except KyushoError as error:
            self.show_error(error)

    def show_error(self, error: KyushoError) -> None:
        self.fault.say(str(error))
        self.fault.show()
        announce(self, str(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif self._main and not event.isAutoRepeat():
            self._main.click()


def finish_exports(window: QWidget) -> bool:
    """Finish the exports of all of a window's dialogs. Stop and return False if an export fails."""
    return all(each.finish_exports() for each in window.findChildren(Dialog))
