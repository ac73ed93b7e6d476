"""Correcting an entry, and what corrections add to a file."""

import shutil
from contextlib import closing, suppress
from itertools import pairwise
from random import Random
from statistics import quantiles
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from core.base.errors import InputError
from core.corrections.correction import Correction
from core.corrections.rerun import Rerun
from core.dice.random_dice import seeded_roll
from core.dice.steps import advance, rolling
from core.session.history import CorrectionKind
from core.storage.formats import file_bytes
from core.storage.records import LOG_TABLE
from core.storage.session_file import SessionFile, read_session
from gui.selftest.driver import Driver, wait_until
from gui.window.main_window import MainWindow
from tests.benchmarks.measuring import Row, medians, timed
from tests.table import finished_with_dice_rolled

CORRECTIONS = 50


def _copy(path, name):
    return shutil.copy(path, path.with_stem(name))


def _with_an_attack_open(path, later_entries):
    """Return the window with the last attack open in the log that so many entries follow."""
    driver = Driver(MainWindow(QApplication.instance(), seeded_roll(1), path))
    log, last = driver.table.log.list, len(driver.table.controller.history.done) - 1 - later_entries
    lines = (each for each in reversed(log.rows) if each.source.index <= last)
    log.activate_row(next(each for each in lines if any(driver.state.game.narrator.facts(each.event).blows)))
    return driver


def previewing(evening):
    driver = _with_an_attack_open(_copy(evening, "previewed"), 100)
    driver.press("A")
    times = []
    for face in range(40):
        driver.press("Esc", "A")
        # Each is a miss, or else a critical, so that no further die is wanted.
        first, second = "98" if face % 2 else "11"
        driver.type(first)
        times.append(timed(lambda second=second: driver.type(second)))
        assert driver.table.controller.view.rerun.revision
    driver.window.close()
    yield Row(
        "A correction with 100 later entries, key to painted, 95th percentile", quantiles(times, n=20)[-1], value=100
    )


def far_back(long_session):
    driver, ticks = _with_an_attack_open(_copy(long_session, "far back"), 4900), [perf_counter()]
    timer = QTimer(interval=1, timeout=lambda: ticks.append(perf_counter()))
    timer.start()
    steps = len(driver.table.controller.history.undo_steps)
    driver.press("Del")
    while len(driver.table.controller.history.undo_steps) == steps:
        wait_until(lambda: driver.table.attack.button.chip.run, "the correction to be worked out")
        worked_out, pauses = (
            ticks[-1],
            [(later - earlier) * 1000 for earlier, later in pairwise(ticks)],
        )
        commit = timed(lambda: driver.press("Return"))
    timer.stop()
    driver.window.close()
    yield Row("A correction with 4,900 later entries, worked out", (worked_out - ticks[0]) * 1000)
    yield Row("The longest pause meanwhile", max(pauses), value=100)
    yield Row("Committing it, painted and saved", commit)


def _correct_at_random(file, random, roll):
    """Roll an entry's dice anew, or strike it out. It is any of the whole evening, which is the worst for the file."""
    entry = random.choice([each for each in file.history.done if each.answers])
    kind = CorrectionKind.STRIKE_OUT if random.random() < 0.2 else CorrectionKind.AMEND
    dice = advance(entry.decision.command.run(entry.before), rolling(roll)).answers
    if step := finished_with_dice_rolled(Rerun(file.history, Correction(kind, entry.number, dice=dice)), roll).revision:
        file._correct(step, ())


def _size_without_decisions(file):
    """Return the size that the file would have had in version 6, which stored no command."""
    tables = file._storage.tables
    log = {
        key: {name: each for name, each in record.items() if name != "decision"}
        for key, record in tables[LOG_TABLE].items()
    }
    return len(file_bytes(tables | {LOG_TABLE: log}))


def in_the_file(evening):
    random, roll = Random(1), seeded_roll(1)
    with closing(SessionFile.open(_copy(evening, "corrected"))) as file:
        before, steps = _size_without_decisions(file), len(file.history.undo_steps)
        while len(file.history.undo_steps) < steps + CORRECTIONS:
            with suppress(InputError):
                _correct_at_random(file, random, roll)
    yield Row("An evening with 50 corrections", file.path.stat().st_size / 1e6, before / 1e6, ratio=3, unit="MB")
    opening = (lambda path=path: timed(lambda: read_session(path)) for path in (file.path, evening))
    yield Row("Reading that file", *medians(*opening, times=5))
