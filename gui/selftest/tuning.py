"""This module holds the self-test's scene in which a fight is forecast and then tuned, with worker processes."""

import multiprocessing
import os

from core.model.sheets import PARTY
from gui.prep.forecast.dialog import ForecastDialog
from gui.selftest.driver import expect, wait_until
from gui.selftest.playing import Shoot, open_sample
from gui.style.sizes import USUAL_ROOM

# The tuner plays thousands of fights, which takes minutes on a slow or an emulated machine.
_PATIENCE_SECONDS = 300


def tuner(shoot: Shoot) -> None:
    """Check in the Fanatic Blood sample that three inputs make a fight hard, and that no worker stays behind."""
    driver = open_sample("fanatic-blood")
    before = driver.state
    driver.press("Ctrl+F")
    dialog = driver.opened(ForecastDialog)
    # Qt's offscreen platform has a screen of only 800 pixels across.
    dialog.resize(dialog.size_on(USUAL_ROOM))
    wait_until(lambda: dialog.details.chart.chart and not dialog.running, "the forecast", _PATIENCE_SECONDS)
    dialog.tabs.setCurrentIndex(dialog.tabs.count() - 1)
    shoot(dialog, "forecast")
    dialog.tabs.setCurrentIndex(0)
    driver.click_button("Hard", dialog)
    wait_until(lambda: not dialog.running, "the tuner to finish", _PATIENCE_SECONDS)
    expect(dialog.tuner.proposals and all(each.meets_goal for each in dialog.tuner.proposals), "proposals to meet it")
    has_one_core = (os.cpu_count() or 1) == 1
    expect(dialog.workers.fights_played_by_workers or has_one_core, "worker processes to have played fights")
    shoot(dialog, "tuner")
    driver.click_button("Apply", dialog)
    wait_until(lambda: dialog.forecast and dialog.forecast.own.fights >= 400, "a new forecast", _PATIENCE_SECONDS)
    expect(dialog.forecast and abs(dialog.forecast.own.chance_to_win(PARTY) - 0.7) < 0.1, "the fight to be hard")
    dialog.close()
    wait_until(lambda: not multiprocessing.active_children(), "the worker processes to end")
    driver.press("Ctrl+Z")
    expect(driver.state == before, "one Undo to take the tuning back")


SCENES = (tuner,)
