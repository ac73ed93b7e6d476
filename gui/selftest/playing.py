"""This module holds the steps that the self-test's scenes share: opening a window or a sample, and playing a fight."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QWidget

from core.base.i18n import _
from core.dice.random_dice import seeded_roll
from core.games.registry import GAMES
from core.model.fight_cues import is_decided
from core.storage.settings import Settings, save_settings
from gui.selftest.driver import Driver, expect
from gui.window.main_window import MainWindow

# A `Shoot` function takes a screenshot of a widget, and saves it under the given name if screenshots were asked for.
Shoot = Callable[[QWidget, str], None]

_MOST_MOVES = 400


def start() -> Driver:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return Driver(MainWindow(application, seeded_roll(3)))


def open_sample(system: str, language: str = "en") -> Driver:
    save_settings(Settings(language=language))
    driver = start()
    driver.click_button(_("Try the sample"), index=list(GAMES).index(system))
    return driver


def open_the_lair() -> Driver:
    """Start the Fanatic Blood sample's fight on a map, and roll its initiative so that the enemies go first."""
    driver = open_sample("fanatic-blood")
    driver.open_the_last_fight()
    driver.press("Return", "Return")
    driver.type("19")
    driver.press("Return")
    return driver


def play(driver: Driver, until_round: int | None = None) -> None:
    """Play the open fight with simulated clicks and keys, until it is decided or reaches the round `until_round`.

    Each combatant attacks the last-listed opponent who is still fighting, and each cue is taken when it is due.
    """
    for _move in range(_MOST_MOVES):
        scene, fight = driver.state.scene, driver.state.fight
        if is_decided(scene) or fight.round == until_round:
            return
        if driver.table.cues.due:
            driver.press("Y")
            continue
        if fight.acting is None:
            driver.press("Return")
            continue
        side = fight.combatants[fight.acting].side
        driver.click_card([each for each in scene.combatants if scene.fighting(each.id) and each.side != side][-1].name)
        driver.press("Return")
        expect(driver.state.fight != fight, "Enter to attack")
        if driver.state.scene.is_contested:
            driver.press("N")
    expect(False, "the fight to end")
