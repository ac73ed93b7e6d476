"""This module lets a second Kyusho, started on a session that is open, bring the first Kyusho's window to the front.

The request is a file in the data folder, so no network port is opened.
"""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher
from PySide6.QtWidgets import QWidget

from core.storage.home import data_folder, data_name_for
from gui.widgets.bring_to_front import bring_to_front

PATIENCE_SECONDS = 3.0
_SECONDS_BETWEEN_LOOKS = 0.02
_ANY_PROCESS = -1


def _folder() -> Path:
    folder = data_folder() / "wanted"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def ask_to_come_forward(session: Path) -> bool:
    """Ask the other running Kyusho that has `session` open to come to the front, and return whether it answered.

    The wait lasts at most `PATIENCE_SECONDS`. A Kyusho on another machine, or an older Kyusho, does not answer.
    """
    if sys.platform == "win32":
        import ctypes

        # Windows lets only the program that the user has just started hand the foreground to another program.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    with suppress(OSError):
        request, end = _folder() / data_name_for(session.resolve()), time.monotonic() + PATIENCE_SECONDS
        request.touch()
        while time.monotonic() < end:
            if not request.exists():
                return True
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        request.unlink()
    return False


class RequestWatcher(QFileSystemWatcher):
    def __init__(self, window: QWidget, open_session: Callable[[], Path | None]) -> None:
        super().__init__(window)
        self._window, self._open_session = window, open_session
        self.directoryChanged.connect(self.look)

    def look(self) -> None:
        """Bring the window to the front if another Kyusho has left a request for the open session.

        Also start watching the folder of requests, or start again if the folder was removed.
        """
        with suppress(OSError):
            folder = _folder()
            if not self.directories():
                self.addPath(str(folder))
            if session := self._open_session():
                (folder / data_name_for(session)).unlink()
                bring_to_front(self._window)
