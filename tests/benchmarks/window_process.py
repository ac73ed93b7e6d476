"""A window in a process of its own: `bare`, `libraries`, `plot`, or Kyusho on a session file.

It prints a line once the window is painted. Kyusho prints one for its cards and turns, and a second for the whole
window. With `--stay` it then picks a target, sits idle, and prints its peak
memory in MiB and the processor time that it used while idle. With `--place` it leaves the window to come back at the
size of the others.
"""

import sys
import time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

IDLE_MILLISECONDS = 5000
ARGUMENTS = sys.argv[1:]


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def stay(window):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from tests.benchmarks.measuring import peak_megabytes

    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Down)
    wait(2000)
    began = time.process_time()
    wait(IDLE_MILLISECONDS)
    idle = (time.process_time() - began) * 1000
    print(peak_megabytes() * 1e6 / 2**20, idle)


def report(application, staying):
    window = next(each for each in application.topLevelWidgets() if isinstance(each, QMainWindow))
    while not window.windowHandle().isExposed():
        application.processEvents()
    application.processEvents()
    print("painted", flush=True)
    if staying:
        stay(window)
    elif "--place" in ARGUMENTS:
        window.showNormal()
        window.resize(1366, 768)
        wait(500)
        window.close()


def with_only_the_libraries(window):
    """What any start of Kyusho needs before the first line of its own: these imports, and a line of text."""
    from importlib import import_module

    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QLabel

    for name in ("msgspec", "tinydb", "filelock", "platformdirs", "fractions", "gettext", "PySide6.QtSvg"):
        import_module(name)
    window.setCentralWidget(QLabel("Kyusho", alignment=Qt.AlignmentFlag.AlignCenter))


def main(subject, staying):
    if subject in ("bare", "libraries", "plot"):
        application, window = QApplication([]), QMainWindow()
        if subject == "libraries":
            with_only_the_libraries(window)
        elif subject == "plot":
            import pyqtgraph

            window.setCentralWidget(pyqtgraph.PlotWidget())
            window.centralWidget().plot([1, 3, 2])
        window.resize(1366, 768)
        window.show()
        report(application, staying)
    else:
        from gui.app.main import main as kyusho

        def first_paint(loop, *flags, run=QEventLoop.exec):
            run(loop, *flags)
            QEventLoop.exec = run
            print("cards", flush=True)

        sys.argv = ["kyusho", subject]
        QEventLoop.exec = first_paint
        QApplication.exec = lambda application: report(application, staying)
        kyusho()


if __name__ == "__main__":
    main(ARGUMENTS[0], "--stay" in ARGUMENTS)
