"""This module logs uncaught exceptions and shows them in a message box.

Qt would only print such an exception, and a windowed program has nowhere to print.
"""

import platform
import sys
import traceback
from collections.abc import Callable
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from core import __version__
from core.base.i18n import _
from core.storage.home import data_folder


def _write_log(details: str) -> str:
    """Append a traceback to errors.log, and return a sentence that tells the GM where it is or that writing failed."""
    path = data_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(f"{datetime.now():%Y-%m-%d %H:%M:%S} Kyusho {__version__} {platform.platform()}\n{details}", file=log)
    except OSError:
        return _("The details could not be written to “{path}”.").format(path=path)
    return _("The details are in “{path}”.").format(path=path)


def install_crash_hook(saving: Callable[[], str]) -> None:
    """Install a hook that logs every uncaught exception and shows it in a message box.

    `saving` returns the sentence that tells the GM whether the session is saved.
    """
    shown: list[QMessageBox] = []

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        where = _write_log(details)
        # Only one message box shows at a time, because an error in painting is raised again with every repaint.
        if shown or QApplication.instance() is None:
            return
        text = "\n\n".join(filter(None, [_("Kyusho ran into a fault of its own."), saving(), where]))
        message = QMessageBox(QMessageBox.Icon.Critical, "Kyusho", text)
        message.setTextFormat(Qt.TextFormat.PlainText)
        message.setDetailedText(details)
        shown.append(message)
        message.exec()
        shown.clear()

    sys.excepthook = report
