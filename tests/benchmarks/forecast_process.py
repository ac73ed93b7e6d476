"""The forecast, the tuner or suggestions in a new process. Given `PLAY FILE SEED`, it prints a list of times in ms."""

import json
import sys
from collections import deque
from contextlib import closing
from pathlib import Path
from time import perf_counter

from core.dice.random_dice import seeded_roll
from core.session.commands.fights import StartFight
from core.session.commands.turns import EndTurn, RollForRound
from core.session.history import History
from core.storage.session_file import SessionFile, read_session
from gui.app.main import collect_garbage_rarely
from tests.benchmarks.measuring import timed


def thousand(path, seed):
    from core.simulation import USUAL_FIGHTS, autoplay
    from core.simulation.forecast import tallying
    from core.simulation.scenarios import Scenario
    from core.simulation.workers import Workers

    history = read_session(path)
    with closing(Workers()) as workers:
        cold, warm = (
            timed(lambda dice=dice: deque(tallying({None: Scenario.of(history.state)}, workers, USUAL_FIGHTS, dice), 0))
            for dice in (seed, -1)
        )
    state, roll = history.do(StartFight()).after, seeded_roll(seed)
    player = state.game.tactics.player(state.scene)

    def through_commands():
        for _fight in range(USUAL_FIGHTS):
            played = History(state)
            for command in autoplay.play_out(played, roll, player):
                played.do(command, roll=roll)

    return cold, warm, timed(through_commands)


def _opened_forecast(path):
    """Return the driver, a watch on the window's pauses, the dialog, and a function that times a wait from Ctrl+F."""
    from PySide6.QtCore import QEventLoop, QTimer

    from gui.app.application import Application, open_window
    from gui.forms.dialog import Dialog
    from gui.selftest.driver import Driver
    from tests.benchmarks.pauses_process import Watch
    from tests.benchmarks.playing import rest

    driver, watch = Driver(open_window(Application([]), path)), Watch()
    rest(2000)
    watch.step("the forecast")
    began = perf_counter()
    driver.press("Ctrl+F")

    def until(holds):
        loop = QEventLoop()
        while not holds():
            QTimer.singleShot(10, loop.quit)
            loop.exec()
        return (perf_counter() - began) * 1000

    return driver, watch, driver.opened(Dialog), until


def window(path, seed):
    driver, watch, dialog, until = _opened_forecast(path)
    figures = until(lambda: dialog.forecast and all(each.fights for each in dialog.forecast.extremes))
    # The GM reads the forecast before asking for anything. Each run asks for a different chance.
    asked = until(lambda: dialog.details.chart.chart and dialog.forecast.own.fights >= 200)
    dialog.tuner.typed_goal.setText(("70", "60", "50")[seed])
    driver.click_button("Tune", dialog)
    first = until(lambda: dialog.tuner.proposals)
    third = until(lambda: len(dialog.tuner.proposals) == 3 or dialog.tuner.proposals[0].win_range)
    watch.step(None)
    driver.window.close()
    return figures, first - asked, third - asked, max(watch.longest.values())


def crowd(path, _seed):
    driver, _watch, dialog, until = _opened_forecast(path)
    figures = until(lambda: dialog.forecast)
    driver.window.close()
    return [figures]


def suggestions(path, seed):
    session, roll, times = SessionFile.open(path), seeded_roll(seed), []
    while (fight := session.history.state.fight).round == 1:
        if fight.acting is not None and not fight.combatants[fight.acting].in_party:
            times.append(timed(session.suggest))
        session.do(RollForRound() if fight.acting is None else EndTurn(), roll=roll)
    session.close()
    return times[0], max(times[1:])


if __name__ == "__main__":
    collect_garbage_rarely()
    print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]), int(sys.argv[3]))))
