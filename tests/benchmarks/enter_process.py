"""Enter in a new process, with the source and the measuring code of the working folder, which may be a release's.

With `write FILE` it writes an evening unless there is one. With `batch FILE` it prints the 95th percentile of a batch
of attacks, and with `first FILE` the time of the very first attack, each with the size of the window.
"""

import json
import sys
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.storage.session_file import SessionFile
from tests.benchmarks import pauses_process, window
from tests.benchmarks.evenings import write_evening

ATTACKS_IN_A_BATCH = 100


def write(path):
    SessionFile.open(path if path.exists() else write_evening(path, 500)).close()


def _window_size():
    size = next(each for each in QApplication.topLevelWidgets() if isinstance(each, window.MainWindow)).size()
    return size.width(), size.height()


def batch(path):
    window.ATTACKS = ATTACKS_IN_A_BATCH
    rows = window.attacking(path)
    return next(rows).measured, _window_size()


def first(path):
    driver = window.Driver(pauses_process.open_window(pauses_process.Application([]), path))
    window.take_aim(driver)
    entries = len(driver.table.controller.history.done)
    taken = window.timed(lambda: (QTest.keyClick(driver.window.windowHandle(), Qt.Key.Key_Return), window.settle()))
    assert len(driver.table.controller.history.done) == entries + 1
    size = _window_size()
    QApplication.closeAllWindows()
    return taken, size


if __name__ == "__main__":
    assert Path(sys.modules["gui"].__file__).resolve().is_relative_to(Path.cwd())
    pauses_process.collect_garbage_rarely()
    print(json.dumps({"write": write, "batch": batch, "first": first}[sys.argv[1]](Path(sys.argv[2]))))
