"""Beginning, opening, moving and closing the session that the window shows."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from core import samples
from core.built_in_bodies import bodies_for
from core.dice import Roll
from core.errors import FileError
from core.game import Game
from core.i18n import _
from core.report.dates import date_text
from core.session.commands import fights
from core.session.state import SessionState, new_session
from core.storage.home import data_folder, file_stem
from core.storage.library import Library
from core.storage.session_file import SUFFIX, SessionFile
from core.values import replace
from gui.controller import Controller
from gui.widgets.dialog import file_to_open, file_to_save
from gui.window.new_session import NewSessionDialog


class Sessions(QObject):
    # Another session is open, or none is.
    switched = Signal()
    moved = Signal()

    def __init__(self, window: QWidget, roll: Roll) -> None:
        super().__init__(window)
        self._window, self._roll = window, roll
        self._library = Library()
        self.controller: Controller | None = None

    def _switch_to(self, file: SessionFile | None) -> None:
        if self.controller:
            self.controller.close()
        self.controller = Controller(file, self._library, self._roll) if file else None
        self.switched.emit()

    def _name_and_begin(self, start: Callable[[], SessionState]) -> None:
        def begin(title: str) -> None:
            if self.may_leave():
                self._switch_to(SessionFile.begin(replace(start(), title=title)))

        NewSessionDialog(self._window, date_text(date.today()), begin).show()

    def begin_empty(self, game: Game) -> None:
        self._name_and_begin(lambda: new_session(game, bodies_for(game), date.today()))

    def begin_sample(self, game: Game) -> None:
        if self.may_leave():
            file = SessionFile.begin(samples.sample_session(game, date.today()))
            for command in samples.OPENING:
                file.do(command, roll=self._roll)
            self._switch_to(file)

    def begin_next_week(self, *, rested: bool) -> None:
        if controller := self.controller:
            self._name_and_begin(lambda: fights.next_session(controller.state, date.today(), rested=rested))

    def open(self, path: Path) -> None:
        already_open = self.controller and self.controller.file.path == path.resolve()
        if not already_open and self.may_leave():
            self._switch_to(SessionFile.open(path))

    def choose_and_open(self) -> None:
        folder = self.controller.file.path.parent if self.controller else data_folder() / "sessions"
        if path := file_to_open(self._window, _("Open a session"), f"{_('Kyusho sessions')} (*{SUFFIX})", folder):
            self.open(path)

    def recover(self, backup: Path) -> None:
        if self.may_leave():
            self._switch_to(SessionFile.recover(backup))

    def save_as(self) -> None:
        if self.controller:
            name = file_stem(self.controller.state.title) + SUFFIX
            if path := file_to_save(self._window, _("Save the session as"), _("Kyusho sessions"), name):
                self.controller.save_as(path)
                self.moved.emit()

    def close(self) -> None:
        if self.may_leave():
            self._switch_to(None)

    def unsaved(self, *, quitting: bool = False) -> FileError | None:
        """The library stays in memory from one session to the next, so only quitting loses its changes."""
        failure = self.controller and self.controller.file.failure
        return failure or (self._library.failure if quitting and self._library.has_unsaved else None)

    def may_leave(self, *, quitting: bool = False) -> bool:
        """The one question that undo cannot replace."""
        if self.controller:
            path = self.controller.file.path
            self.controller.retry()
            # The file turned out to be replaced, which the GM has yet to read.
            if self.controller.file.path != path:
                return False
        if not (failure := self.unsaved(quitting=quitting)):
            return True
        buttons = QMessageBox.StandardButton
        text = _("The latest changes are not saved, and will be lost.") + f"\n\n{failure}"
        warning = QMessageBox(
            QMessageBox.Icon.Warning, _("Not saved"), text, buttons.Discard | buttons.Cancel, self._window
        )
        warning.setTextFormat(Qt.TextFormat.PlainText)
        warning.setDefaultButton(buttons.Cancel)
        save_as = warning.addButton(_("Save as…"), QMessageBox.ButtonRole.AcceptRole) if self.unsaved() else None
        discard = warning.exec() == buttons.Discard
        if save_as and warning.clickedButton() is save_as:
            self.save_as()
        return discard or not self.unsaved(quitting=quitting)
