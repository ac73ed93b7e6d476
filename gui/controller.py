"""The only door through which the window changes a session."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from core.dice import Answers, Roll
from core.fight import Outcome
from core.game import Game, GameScene
from core.session import play
from core.session.history import History
from core.session.state import Change, SessionState
from core.storage.library import Library
from core.storage.session_file import SessionFile

_RETRY_MILLISECONDS = 3000


class Controller(QObject):
    changed = Signal()
    # Comes before `changed` when undo or redo has moved through the history.
    travelled = Signal()
    saving_changed = Signal()

    def __init__(self, file: SessionFile, library: Library, roll: Roll) -> None:
        super().__init__()
        self.file, self.library, self.roll = file, library, roll
        # It runs only while something is unsaved, so that an idle window never wakes.
        self._retry = QTimer(self, interval=_RETRY_MILLISECONDS, singleShot=True)
        self._retry.timeout.connect(self.retry)
        self.watch_saving()

    @property
    def history(self) -> History:
        return self.file.history

    @property
    def state(self) -> SessionState:
        return self.history.state

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def scene(self) -> GameScene:
        return self.state.scene

    def apply(self, change: Change, answers: Answers | None = None) -> None:
        self.file.apply(change, answers)
        self._announce()

    def settle(self, outcome: Outcome) -> None:
        """For a change that only one game has."""
        self.apply(play.settle(self.state, outcome))

    def undo(self) -> None:
        self.file.undo()
        self.travelled.emit()
        self._announce()

    def redo(self) -> None:
        self.file.redo()
        self.travelled.emit()
        self._announce()

    def retry(self) -> None:
        if self.file.failure:
            self.file.save()
        if self.library.has_unsaved:
            self.library.sync()
        self.watch_saving()

    def save_as(self, path: Path) -> None:
        self.file.save_as(path)
        self.watch_saving()

    def close(self) -> None:
        self._retry.stop()
        self.file.close()

    def watch_saving(self) -> None:
        if self.file.failure or self.library.has_unsaved:
            self._retry.start()
        self.saving_changed.emit()

    def _announce(self) -> None:
        self.changed.emit()
        self.watch_saving()
