"""A window beside the main one, which goes on taking clicks while it is open."""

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
    follows_theme = True
    # A window that holds a form sets this before `lay_out`.
    keeper: FormKeeper | None = None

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
        close = Button(
            Chip(_("Cancel") if draft and not self.keeper else _("Close"), self.close, Look.OFFERED, key="Esc")
        )
        buttons = row(*tools, None, close, *([main] if main else []))
        if self.keeper:
            buttons.insertWidget(len(tools), self.keeper)
            items = (*items, self.keeper.remark)
        self.setLayout(column(*items, self.fault, buttons, margin=16, spacing=10, grows=grows))
        self.fault.hide()

    def finish_writing(self) -> bool:
        """Ends any export that is under way. False if that fails, which the GM has yet to read."""
        return True

    def done(self, result: int) -> None:
        if self.keeper:
            (self.keeper.saved if result == QDialog.DialogCode.Accepted else self.keeper.leave)()
        super().done(result)

    def button(self, text: str, run: Callable[[], object], look: Look = Look.PLAIN) -> Button:
        return Button(Chip(text, lambda: self.attempt(run), look))

    def attempt(self, run: Callable[[], object]) -> None:
        self.fault.hide()
        self.show_refusal_of(run)

    def show_refusal_of(self, run: Callable[[], object]) -> None:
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


def finish_writing(window: QWidget) -> bool:
    return all(each.finish_writing() for each in window.findChildren(Dialog))
