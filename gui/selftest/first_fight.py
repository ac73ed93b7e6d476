"""This module plays through the manual's tutorial "Your first fight", and takes the tutorial's screenshots."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QLabel, QWidget

from core.base.numbers import Number
from core.model.fight import Stage
from core.storage.settings import Settings, save_settings
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.preset_picker import PresetPicker
from gui.prep.library import LibraryDialog
from gui.selftest.driver import Driver, expect, settle, wait_until
from gui.selftest.playing import Shoot, start
from gui.summary.dialog import SummaryDialog
from gui.window.new_session import NewSessionDialog

_ATTACKS_TAB = 1
_TICK_BOX = QPoint(8, 14)
_DIMMING = QColor(0, 0, 0, 130)


def _shoot_over_window(driver: Driver, shoot: Shoot, dialog: QWidget, name: str) -> None:
    """Take a screenshot of a dialog in front of the dimmed main window, since Qt grabs only one window at a time."""
    settle()
    picture, place = driver.window.grab(), dialog.rect()
    place.moveCenter(driver.window.rect().center())
    with QPainter(picture) as painter:
        painter.fillRect(driver.window.rect(), _DIMMING)
        painter.drawPixmap(place, dialog.grab())
        painter.setPen(QColor("grey"))
        painter.drawRect(place)
    label = QLabel()
    label.setPixmap(picture)
    label.resize(driver.window.size())
    shoot(label, name)


def _hit_points(driver: Driver, name: str) -> Number:
    return driver.state.game.labels.health(driver.state.scene, driver.combatant(name).id).level


def _wait_for_verdict(driver: Driver, words: str) -> None:
    verdict, motion = driver.table.attack.verdict, driver.table.attack.body.motion
    expect(verdict.isVisible() and words in verdict.accessibleDescription(), f"a verdict with “{words}”")
    wait_until(lambda: motion.state() is motion.State.Stopped, "the damage figure to come to rest")


def _begin_session(shoot: Shoot) -> Driver:
    save_settings(Settings(language="en"))
    driver = start()
    driver.click_button("New session")
    naming = driver.opened(NewSessionDialog)
    driver.type("The old mill", on=naming)
    driver.click(naming.form.fields[-1].widget, _TICK_BOX)
    driver.click_button("Begin", naming)
    shoot(driver.window, "first-fight-empty")
    return driver


def _add_character(driver: Driver, shoot: Shoot) -> None:
    driver.click_button("Add a character")
    editor = driver.opened(SheetDialog)
    editor.resize(editor.size_on(driver.window.size()))
    settle()
    for label, text in (("Name", "Bram"), ("Hit points", "40"), ("Evade, %", "30"), ("Everywhere", "5")):
        driver.click(next(each.widget for each in editor.forms[0].fields if each.label == label))
        driver.type(text, on=editor)
    _shoot_over_window(driver, shoot, editor, "first-fight-sheet")
    tabs = editor.tabs.tabBar()
    driver.click(tabs, tabs.tabRect(_ATTACKS_TAB).center())
    weapons = driver.opened(PresetPicker).list
    sword = [each.name for each in weapons.rows].index("Sword")
    driver.click(weapons.viewport(), weapons.row_box(sword).center())
    driver.click_button("Save", editor)


def _add_enemies(driver: Driver, shoot: Shoot) -> None:
    driver.click_button("Library")
    library = driver.opened(LibraryDialog)
    library.resize(library.size_on(driver.window.size()))
    driver.type("goblin x2", on=library)
    driver.click_button("Add to the fight ×2", library)
    _shoot_over_window(driver, shoot, library, "first-fight-library")
    driver.click_button("Close", library)


def _play_first_round(driver: Driver, shoot: Shoot) -> None:
    driver.click_button("Start fight")
    driver.type("83")
    driver.press("Return")
    driver.click_card("Goblin 1")
    shoot(driver.window, "first-fight-odds")
    driver.type("4580")
    driver.press("Return")
    _wait_for_verdict(driver, "to the torso: 25")
    shoot(driver.window, "first-fight-verdict")
    driver.press("Return")
    driver.click_card("Bram")
    driver.type("3762")
    driver.press("Return")
    expect(_hit_points(driver, "Bram") == 29, "37 and 62 to do 16 − 5 to Bram’s leg")


def _correct_the_die(driver: Driver, shoot: Shoot) -> None:
    driver.click_button("Amend")
    driver.type("30")
    shoot(driver.window, "first-fight-correction")
    driver.press("Return")
    expect(_hit_points(driver, "Bram") == 24, "30 to do 16 to Bram’s vital spot instead")


def _win_and_print(driver: Driver, shoot: Shoot) -> None:
    driver.press("Return")
    driver.type("62")
    driver.press("Return")
    driver.click_card("Goblin 2")
    driver.type("22")
    driver.press("Return")
    _wait_for_verdict(driver, "to the arm: 26")
    driver.click_button("End fight")
    expect(driver.state.fight.stage is Stage.ENDED, "the fight to be ended")
    driver.click_button("Summary")
    summary = driver.opened(SummaryDialog)
    summary.resize(summary.size_on(driver.window.size()))
    wait_until(lambda: not summary.busy and summary.preview.page_count, "a preview of the summary")
    _shoot_over_window(driver, shoot, summary, "first-fight-summary")


def first_fight(shoot: Shoot) -> None:
    """Play the tutorial in docs/first-fight.md with simulated clicks and keys, check it and take its screenshots.

    The scene stops at the summary's preview. If the scene changes, the tutorial must change too.
    """
    driver = _begin_session(shoot)
    for section in (_add_character, _add_enemies, _play_first_round, _correct_the_die, _win_and_print):
        section(driver, shoot)


SCENES = (first_fight,)
