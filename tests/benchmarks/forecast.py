"""The forecast against the same fights played through the session's commands."""

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from core.base import limits
from core.dice.random_dice import seeded_roll
from core.games.registry import GAMES
from core.session.history import History
from core.simulation import autoplay
from core.simulation.forecast import USUAL_FIGHTS
from core.storage.session_file import SessionFile
from gui.prep.forecast import ForecastDialog
from gui.selftest.playing import start
from tests.benchmarks.measuring import Row, timed
from tests.benchmarks.playing import rest
from tests.table import FANATIC_BLOOD, SYSTEMS, Table, example


def _through_commands(state):
    roll = seeded_roll(0)
    for _ in range(USUAL_FIGHTS):
        history = History(state)
        for command in autoplay.play_out(history, roll):
            history.do(command, roll=roll)


def _until(driver, holds):
    """Sleeps between events as the program does. A busy loop would take half the time from the other thread."""
    dialog = driver.opened(ForecastDialog)
    while not holds(dialog):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def _first_figures(driver):
    rest(1000)
    return timed(lambda: (driver.press("Ctrl+F"), _until(driver, lambda dialog: dialog.wins.text())))


def _in_the_window(system):
    """The times from Ctrl+F to the first figures and to the last."""
    driver = start()
    driver.window.sessions.begin_sample(GAMES[system])
    first = _first_figures(driver)
    later = timed(lambda: _until(driver, lambda dialog: not dialog.running))
    state = driver.state
    driver.window.close()
    return state, first, first + later


def forecasting():
    for system in SYSTEMS:
        state, first, last = _in_the_window(system)
        baseline = timed(lambda state=state: _through_commands(state))
        yield Row(f"Forecast of 1,000 fights, {system}", last, baseline, value=2000)
        yield Row(f"Its first figures, {system}", first, value=300)


def of_a_crowd(folder):
    table = Table(FANATIC_BLOOD)
    for name, count in {"Knight": 20, "Archer": 20, "Mage": 10, "Priest": 10, "Goblin": 130, "Dire wolf": 10}.items():
        table.add(example(FANATIC_BLOOD, name), count)
    assert len(table.names) == limits.COMBATANTS
    SessionFile.create(path := folder / "crowd.kyusho", History(table.state)).close()
    driver = start()
    driver.window.sessions.open(path)
    first = _first_figures(driver)
    driver.press("Esc", on=driver.opened(ForecastDialog))
    driver.window.close()
    yield Row("A forecast of 200 combatants, its first figures", first, value=500)
