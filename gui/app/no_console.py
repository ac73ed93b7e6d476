"""This module shows a command's output in a message box, for the windowed program on Windows, which has no console."""

import io
import sys
from collections.abc import Callable

_MOST_CHARACTERS_SHOWN = 20_000


def _show(printed: str) -> None:
    from PySide6.QtWidgets import QMessageBox

    from core.base.i18n import _
    from gui.widgets.headless import require_application

    require_application()
    advice = _("This program has no console to print to. For commands, use kyusho.exe in the same folder.")
    message = QMessageBox(QMessageBox.Icon.Information, "Kyusho", advice)
    message.setDetailedText(printed[:_MOST_CHARACTERS_SHOWN])
    message.exec()


def run_without_console(run: Callable[[], int]) -> int:
    printed = io.BytesIO()
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stdout = output = io.TextIOWrapper(printed, write_through=True)
    sys.stderr = sys.stderr or output
    try:
        return run()
    finally:
        if text := printed.getvalue().decode():
            _show(text)
