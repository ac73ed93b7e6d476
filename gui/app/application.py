"""This module starts the Qt application and opens the main window."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.base.i18n import _
from core.dice.random_dice import seeded_roll
from gui.app.crash import install_crash_hook
from gui.app.keyboard import reach_fcitx, set_up_keyboard
from gui.window.main_window import MainWindow
from gui.window.single_instance import ask_to_come_forward

# After this delay, the new session's page has been painted and the closed session's page has been deleted.
_FREEING_AFTER_MILLISECONDS = 200


class Application(QApplication):
    # macOS passes the path of a double-clicked document in an event, and not on the command line.
    file_wanted = Signal(object)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_wanted.emit(Path(event.file()))
            return True
        return super().event(event)


def saving_sentence() -> str:
    for window in QApplication.topLevelWidgets():
        if isinstance(window, MainWindow) and (controller := window.sessions.controller):
            if controller.file.failure:
                return _("The session is not saved: use Save as.")
            return _("The session is saved, in “{path}”.").format(path=controller.file.path)
    return ""


def open_window(application: Application, path: Path | None) -> MainWindow | None:
    """Create, show and return the main window.

    Return None instead if another running Kyusho has the session open and has brought its own window to the front.
    """
    window = MainWindow(application, seeded_roll(), path, at_start=True)
    if window.open_elsewhere and ask_to_come_forward(window.open_elsewhere):
        return None
    # A document that macOS passes during the first paint waits until the window is whole.
    documents: list[Path] = []
    application.file_wanted.connect(documents.append)
    window.show_in_stages()
    application.file_wanted.disconnect(documents.append)
    application.file_wanted.connect(window.open_document)
    for document in documents:
        window.open_document(document)
    # Full collections are rare, so a closed session would otherwise stay in memory for a long time.
    window.sessions.switched.connect(lambda: QTimer.singleShot(_FREEING_AFTER_MILLISECONDS, window, gc.collect))
    return window


def run_window(path: Path | None) -> int:
    install_crash_hook(saving_sentence)
    # Ctrl+C can quit at once, since every action is already saved. Python's handler would wait for the next Qt event.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    reach_fcitx(os.environ)
    # macOS sends each word of the command line as a document to open, and Qt drops only those that it was given.
    application = Application(sys.argv)
    set_up_keyboard(application)
    application.setApplicationName("Kyusho")
    application.setDesktopFileName("kyusho")
    window = open_window(application, path)
    return application.exec() if window else 0
