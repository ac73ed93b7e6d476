"""Starting the window."""

import gc
import signal
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from core.base.i18n import _
from core.dice.random_dice import seeded_roll
from gui.app.crash import install_crash_hook
from gui.jobs import Job
from gui.widgets.chart_library import importing_pyqtgraph
from gui.window.main_window import MainWindow
from gui.window.single_instance import ask_to_come_forward

_CHARTS_AFTER_MILLISECONDS = 400
# By then the new page is painted and the old one deleted.
_FREEING_AFTER_MILLISECONDS = 200


class Application(QApplication):
    # macOS names a document that was double-clicked in an event, and not on the command line.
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


def _free_closed_session() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def open_window(application: Application, path: Path | None) -> MainWindow | None:
    """None where another Kyusho has the session open, and has come forward."""
    window = MainWindow(application, seeded_roll(), path, fill_screen=True)
    if window.open_elsewhere and ask_to_come_forward(window.open_elsewhere):
        return None
    application.file_wanted.connect(window.open_document)
    window.show()
    # What the start has made lasts as long as its session, and no collection need go through it.
    gc.freeze()
    gc.enable()
    window.sessions.switched.connect(
        lambda: QTimer.singleShot(_FREEING_AFTER_MILLISECONDS, window, _free_closed_session)
    )
    # While the GM finds their place, since it would slow the first attack.
    QTimer.singleShot(_CHARTS_AFTER_MILLISECONDS, window, lambda: Job(window).start(importing_pyqtgraph()))
    return window


def run_window(path: Path | None) -> int:
    install_crash_hook(saving_sentence)
    # Every action is saved already, and Python's own handler would wait for the next event.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = Application(["kyusho"])
    application.setApplicationName("Kyusho")
    application.setDesktopFileName("kyusho")
    window = open_window(application, path)
    return application.exec() if window else 0
