"""An evening in a new process, with a timer that notes how long the event loop kept it waiting.

With `evening FILE` it prints each step's longest pause. With `summary FILE` it prints the time to Ctrl+P's first page,
the longest pause until the last, and its peak memory in MB.
"""

import json
import sys
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

from gui.app.application import Application, open_window
from gui.app.main import collect_garbage_rarely, load_qt_without_its_import_hook
from gui.forms.dialog import Dialog
from gui.selftest.driver import Driver, wait_until
from tests.benchmarks.measuring import peak_megabytes, timed
from tests.benchmarks.playing import rest, take_aim

# Every process that measures the window imports this module.
load_qt_without_its_import_hook()


class Watch:
    def __init__(self):
        self.longest, self._step, self._last = {}, None, perf_counter()
        self._timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self):
        now = perf_counter()
        if self._step:
            self.longest[self._step] = max(self.longest.get(self._step, 0), (now - self._last) * 1000)
        self._last = now

    def step(self, name):
        self._tick()
        self._step = name


def close_dialog(driver):
    driver.press("Esc", on=driver.opened(Dialog))
    rest()


def evening(driver, watch):
    watch.step("the first click")
    driver.click_card("Dragon")
    take_aim(driver)
    for _attack in range(60):
        watch.step("a target")
        take_aim(driver)
        if driver.table.controller.view.mob:
            driver.press("W")
        rest()
        watch.step("an attack")
        driver.press("Return", "N")
    for name, key in (("a status", "S"), ("damage", "-"), ("a note", "T")):
        watch.step(name)
        driver.press(key, "Esc")
    for name, key in (("the library", "Ctrl+L"), ("the fights", "Ctrl+E")):
        watch.step(name)
        driver.press(key)
        close_dialog(driver)
    watch.step("a sheet")
    driver.press("E")
    close_dialog(driver)
    take_aim(driver)
    watch.step("a forecast")
    driver.press("Ctrl+F")
    rest(5000)
    close_dialog(driver)
    watch.step("Ctrl+P")
    driver.press("Ctrl+P")
    wait_until(lambda: not driver.opened(Dialog).busy, "the summary")
    driver.press(*["PgDown"] * 12, on=driver.opened(Dialog))
    close_dialog(driver)
    watch.step(None)
    return watch.longest


def summary(driver, watch):
    def until_painted():
        driver.press("Ctrl+P")
        dialog = driver.opened(Dialog)
        wait_until(lambda: dialog.preview.page_count, "a first page")

    watch.step("Ctrl+P")
    first_page = timed(until_painted)
    dialog = driver.opened(Dialog)
    wait_until(lambda: not dialog.busy, "the last page")
    watch.step(None)
    return first_page, watch.longest["Ctrl+P"], peak_megabytes()


def main(play, path):
    collect_garbage_rarely()
    driver = Driver(open_window(Application([]), path))
    driver.window.showNormal()
    driver.resize(1366, 768)
    rest(2000)
    print(json.dumps(play(driver, Watch())))
    QApplication.closeAllWindows()


if __name__ == "__main__":
    main({"evening": evening, "summary": summary}[sys.argv[1]], Path(sys.argv[2]))
