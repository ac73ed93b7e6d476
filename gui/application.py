"""Starting the window."""

import signal
from pathlib import Path

from PySide6.QtWidgets import QApplication

from core.i18n import _
from core.random_dice import seeded_roll
from gui.crash import install_crash_hook
from gui.window.main_window import MainWindow


def saving_sentence() -> str:
    for window in QApplication.topLevelWidgets():
        if isinstance(window, MainWindow) and (controller := window.sessions.controller):
            if controller.file.failure:
                return _("The session is not saved: use Save as.")
            return _("The session is saved, in “{path}”.").format(path=controller.file.path)
    return ""


def run_window(path: Path | None) -> int:
    install_crash_hook(saving_sentence)
    # Every action is saved already, and Python's own handler would wait for the next event.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = QApplication(["kyusho"])
    application.setApplicationName("Kyusho")
    application.setDesktopFileName("kyusho")
    window = MainWindow(application, seeded_roll(), path, fill_screen=True)
    window.show()
    return application.exec()
