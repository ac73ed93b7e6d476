"""This module holds the self-test's scene in which a cue falls due and is taken."""

from core.model.scene import Fate
from gui.selftest.driver import expect
from gui.selftest.playing import Shoot, open_the_lair


def cue(shoot: Shoot) -> None:
    """Check in the Fanatic Blood sample that the dragon rages and calls its slingers at half health."""
    driver = open_the_lair()
    slinger = driver.combatant("Slinger 1").id
    expect(driver.table.cues.due is None and driver.state.scene.fate(slinger) is Fate.WAITING, "the slingers to wait")
    driver.give_turn("Archer")
    driver.click_card("Dragon")
    driver.press("-")
    driver.type("50")
    driver.press("Return")
    expect("Dragon uses Fury" in driver.table.cues.sentence.text(), "the cue to be due at half health")
    shoot(driver.window, "cue")
    driver.press("Y")
    expect([each.name for each in driver.combatant("Dragon").statuses] == ["Fury"], "one key to enrage the dragon")
    expect(driver.state.scene.fighting(slinger), "the slingers to come in")


SCENES = (cue,)
