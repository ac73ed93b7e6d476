"""Starting, memory, idling, and Enter."""

import compileall
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import quantiles

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow

from core.dice.random_dice import seeded_roll
from gui.selftest.driver import Driver, settle
from gui.window.main_window import MainWindow
from tests.benchmarks.measuring import Row, medians, safe_write, timed
from tests.benchmarks.playing import rest, take_aim
from tests.program import PROGRAM

CHILD = [sys.executable, "-m", "tests.benchmarks.window_process"]
EXECUTABLE = Path("dist/kyusho/kyusho")
ATTACKS = 200


def _until_painted(subject, word=b"painted"):
    with subprocess.Popen([*CHILD, subject], stdout=subprocess.PIPE) as child:
        taken = timed(lambda: next(line for line in child.stdout if line.strip() == word))
        child.communicate()
    return taken


def _until_on_screen(program, evening):
    with subprocess.Popen([program, evening]) as child:
        search = ["xdotool", "search", "--onlyvisible", "--name", "Kyusho$"]

        def watch():
            while subprocess.run(search, capture_output=True).returncode:
                assert child.poll() is None, f"{program} ended before its window appeared"

        taken = timed(watch)
        child.terminate()
    return taken


def place(session):
    """Every later window opens at 1366 × 768, as the baselines do."""
    subprocess.run([*CHILD, session, "--place"], stdout=subprocess.DEVNULL, check=True)


def starting(evening):
    # Python keeps its bytecode after a first start, unless the environment forbids it.
    for package in ("core", "gui"):
        compileall.compile_dir(package, quiet=1)
    starts = (partial(_until_painted, subject) for subject in (evening, "libraries", "bare"))
    cards, whole, libraries, bare = medians(partial(_until_painted, evening, b"cards"), *starts, times=11)
    yield Row("Start, until an evening's cards and turns are painted", cards, bare, ratio=2.8)
    yield Row("Start, until the whole window is painted", whole, bare)
    yield Row("A window with only Kyusho's libraries", libraries, bare)
    if EXECUTABLE.exists() and shutil.which("xdotool"):
        both = medians(
            lambda: _until_on_screen(EXECUTABLE, evening), lambda: _until_on_screen(PROGRAM, evening), times=11
        )
        yield Row("The executable's start", *both, ratio=1.2)


def resting(long_session):
    if sys.platform == "linux":
        runs = (subprocess.check_output([*CHILD, each, "--stay"]) for each in (long_session, "plot"))
        ours, plot = (printed.split()[-2:] for printed in runs)
        yield Row("Memory, 5,000 actions open", float(ours[0]), float(plot[0]), ratio=2, unit="MiB")
        yield Row("Processor time in 5 idle seconds", float(ours[1]), float(plot[1]))


def attacking(evening):
    """Release 1.7.0 has this function too, and `enter_process` runs each on its own source, at the same pace."""
    application = QApplication([])
    bare = QMainWindow()
    bare.resize(1366, 768)
    bare.show()
    driver = Driver(MainWindow(application, seeded_roll(1), evening))
    ours, least = [], []
    # The program draws its figures just after the start.
    take_aim(driver)
    rest(2000)
    for _ in range(ATTACKS):
        take_aim(driver)
        steps = len(driver.table.controller.history.done)
        ours.append(timed(lambda: (QTest.keyClick(driver.window.windowHandle(), Qt.Key.Key_Return), settle())))
        assert len(driver.table.controller.history.done) == steps + 1
        data = evening.read_bytes()
        least.append(timed(lambda data=data: (bare.repaint(), settle(), safe_write(evening.with_name("plain"), data))))
        driver.press("N")
    driver.window.close()
    yield Row("Enter to painted and saved, 95th percentile", *(quantiles(each, n=20)[-1] for each in (ours, least)))
