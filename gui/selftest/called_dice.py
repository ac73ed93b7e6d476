"""This module holds the self-test's scene in which the players roll their own dice."""

from core.model.sheets import PARTY
from gui.players.view import PlayerView
from gui.selftest.driver import expect
from gui.selftest.playing import Shoot, open_sample


def called_dice(shoot: Shoot) -> None:
    """Check in the Fanatic Blood sample that a wolf's bite waits for its target's die, on both screens."""
    driver = open_sample("fanatic-blood")
    driver.click_sides_die(PARTY)
    driver.give_turn("Dire wolf")
    driver.click_card("Mage")
    driver.click_die(0)
    driver.type("45")
    before = driver.state
    expect(driver.table.attack.button.chip.text == "Roll for Mage", "the button to offer the mage’s die")
    shoot(driver.window, "called-die")
    driver.press("Return", "Return", "F9")
    expect(driver.state is before, "Enter to leave the mage’s die alone")
    view = driver.opened(PlayerView)
    view.resize(driver.window.size())
    expect("Mage, roll to evade: 30 or under" in view.accessibleDescription(), "the players to be asked for the die")
    shoot(view, "players-waiting")
    driver.type("26")
    driver.press("Return")
    expect("roll to evade" not in view.accessibleDescription() and driver.state is not before, "the bite to be evaded")


SCENES = (called_dice,)
