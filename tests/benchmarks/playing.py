"""What a GM does between the things that are measured."""

from time import perf_counter

from core.model.fight_cues import is_decided
from gui.selftest.driver import wait_until


def rest(milliseconds=60):
    """A GM is slower than this."""
    end = perf_counter() + milliseconds / 1000
    wait_until(lambda: perf_counter() > end, "time to pass")


def take_aim(driver):
    """Moves the fight on, by the keyboard, until Enter would attack."""
    while not ((view := driver.table.controller.view).takes_dice and view.action):
        if is_decided(driver.state.scene):
            driver.press(*["Ctrl+Z"] * 40)
        if driver.table.controller.view.placed is not None:
            # The turn has started on the volley that was used last.
            driver.press("Alt+1")
        driver.press("Down" if driver.state.fight.acting else "Return")
