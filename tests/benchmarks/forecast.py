"""The forecast against the same fights played through the session's commands."""

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from core.forecast import USUAL_FIGHTS
from core.games.registry import GAMES
from core.random_dice import seeded_roll
from core.session import autoplay
from core.session.history import History
from gui.prep.forecast import ForecastDialog
from gui.selftest.playing import start
from tests.benchmarks.measuring import Row, timed
from tests.table import SYSTEMS


def _through_commands(state):
    roll = seeded_roll(0)
    for _ in range(USUAL_FIGHTS):
        history = History(state)
        for command in autoplay.play_out(history, roll):
            history.do(command, roll=roll)


def _in_the_window(system):
    """The times from Ctrl+F to the first figures and to the last."""
    driver = start()
    driver.window.sessions.begin_sample(GAMES[system])

    def until(holds):
        """Sleeps between events as the program does. A busy loop would take half the time from the other thread."""
        dialog = driver.opened(ForecastDialog)
        while not holds(dialog):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    first = timed(lambda: (driver.press("Ctrl+F"), until(lambda dialog: dialog.wins.text())))
    rest = timed(lambda: until(lambda dialog: not dialog.running))
    state = driver.state
    driver.window.close()
    return state, first, first + rest


def forecasting():
    for system in SYSTEMS:
        state, first, last = _in_the_window(system)
        baseline = timed(lambda state=state: _through_commands(state))
        yield Row(f"Forecast of 1,000 fights, {system}", last, baseline, value=2000)
        yield Row(f"Its first figures, {system}", first, baseline, value=300)
