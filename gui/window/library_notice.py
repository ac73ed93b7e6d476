"""This module holds the notice that says what the library has lost, by the GM's own change or by damage to its file."""

from collections.abc import Callable
from functools import partial

from core.base.i18n import _
from core.storage.library import Outcome
from gui.widgets.button import Chip, Look
from gui.window.notice import Notice
from gui.window.sessions import SessionManager


class LibraryNotice(Notice):
    def __init__(self, sessions: SessionManager, attempt: Callable[[Callable[[], object]], None]) -> None:
        super().__init__()
        self._sessions, self._library, self._attempt = sessions, sessions.library, attempt
        self._shows_trouble = False
        # A damaged file is reported once, so that the GM can put it off. The library's dialog goes on reporting it.
        self._damage_told = False
        if sessions.controller:
            sessions.controller.library_changed.connect(self._tell_of_change)

    def refresh(self) -> None:
        library = self._library
        backups = Chip(_("Backups…"), partial(self._attempt, self._open_backups), Look.CHOSEN)
        if library.loss:
            self.tell(library.loss, backups, Chip(_("Leave it so"), self._accept_loss), lasting=True)
        elif library.is_damaged and not self._damage_told:
            self.tell(str(library.failure), backups)
        elif self._shows_trouble and not library.is_damaged:
            self.hide()
        self._shows_trouble, self._damage_told = bool(library.loss or library.is_damaged), library.is_damaged

    def _open_backups(self) -> None:
        from gui.backups import library_backups

        library_backups(self.window(), self._library, self._show_outcome).show()

    def _accept_loss(self) -> None:
        self._library.accept_loss()
        self.refresh()

    def _show_outcome(self, outcome: Outcome) -> None:
        self.refresh()
        if controller := self._sessions.controller:
            controller.notify_library_changed(outcome)
        else:
            self.tell(outcome.text)

    def _tell_of_change(self, outcome: Outcome) -> None:
        """Tell the GM of a change to the library, and offer Undo if the change replaced or removed an entry.

        Say nothing while the library's dialog is open or the library's file has a problem. The offer lasts only until
        the next change, because Undo would then take back that later change instead.
        """
        from gui.prep.library import LibraryDialog

        controller = self._sessions.controller
        if self._shows_trouble or not controller:
            return
        self.hide()
        if any(each.isVisible() for each in self.window().findChildren(LibraryDialog)):
            return
        if outcome.loses_something:
            undo = partial(self._undo, self._library.undo_outcome)
            self.tell(outcome.text, Chip(_("Undo"), partial(self._attempt, undo), Look.CHOSEN))
        else:
            controller.tell(outcome.text, "good")

    def _undo(self, offered: Outcome | None) -> None:
        self._show_outcome(self._library.undo(offered))
        self.hide()
        if controller := self._sessions.controller:
            controller.tell(_("The library is as it was before."), "good")
