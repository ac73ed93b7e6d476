"""What a GM does between the things that are measured."""

from itertools import count
from time import perf_counter

from core.model.fight_cues import is_decided
from gui.selftest.driver import wait_until

_TRIES_IN_A_TURN = 20


def rest(milliseconds=60):
    """A GM is slower than this."""
    end = perf_counter() + milliseconds / 1000
    wait_until(lambda: perf_counter() > end, "time to pass")


def take_aim(driver):
    """Moves the fight on, by the keyboard, until Enter would attack."""
    for tries in count(1):
        if (view := driver.table.controller.view).takes_dice and view.action:
            return
        if not tries % _TRIES_IN_A_TURN:
            # The combatant may have nothing left to attack with, or nobody in range.
            driver.press("Esc", "N")
        if is_decided(driver.state.scene):
            driver.press(*["Ctrl+Z"] * 40)
        if driver.table.controller.view.placed is not None:
            # The turn has started on the volley that was used last.
            driver.press("Alt+1")
        driver.press("Down" if driver.state.fight.acting else "Return")
