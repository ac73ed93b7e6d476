"""This module holds the self-test's scenes that check how creatures and the window look."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImageReader

from gui.body.view import BodyView
from gui.combatants.sheet_dialog import SheetDialog
from gui.players.view import PlayerView
from gui.portraits.cropping import CropDialog
from gui.portraits.pictures import FORMATS, decode_portrait
from gui.prep.library import LibraryDialog
from gui.selftest.driver import Driver, expect, wait_until
from gui.selftest.figure_sheet import figure_sheet
from gui.selftest.playing import Shoot, open_sample, play, start
from gui.style.sizes import LEAST_ROOM


def portrait_and_alias(shoot: Shoot) -> None:
    driver = open_sample("fanatic-blood")
    formats = {bytes(each.data()) for each in QImageReader.supportedImageFormats()}
    expect(formats >= set(FORMATS), "a decoder for each kind of picture")
    driver.click_card("Dire wolf")
    driver.press("E")
    editor = driver.opened(SheetDialog)
    editor.resize(editor.size_on(driver.window.size()))
    expect(len(editor.forms) == editor.tabs.count(), "every tab of the sheet to be built")
    shoot(editor, "sheet")
    picture = QMimeData()
    picture.setImageData(editor.figure.view.grab().toImage())
    editor.figure.portrait.take(picture)
    driver.press("Return", on=driver.opened(CropDialog))
    driver.click(next(each.widget for each in editor.forms[0].fields if each.key == "alias"))
    driver.type("Shadow", on=editor)
    driver.click_button("Save", editor)
    portrait = driver.combatant("Dire wolf").sheet.portrait
    expect(portrait and decode_portrait(portrait), "a portrait that can be read back")
    driver.press("F9")
    names = [each.name for each in driver.opened(PlayerView).content.cards]
    expect("Shadow" in names and "Dire wolf" not in names, "the players to get the alias alone")


def figures(shoot: Shoot) -> None:
    window, sheet = start().window, figure_sheet()
    # The sheet gets a parent because Windows would shrink a top-level window to fit the screen.
    sheet.setParent(window)
    sheet.show()
    sheet.setFocus()
    shoot(sheet, "figures")
    expect(all(each.placement.figure for each in sheet.findChildren(BodyView)), "every figure to be drawn")


def _blow_to_the_dragon() -> Driver:
    driver = open_sample("fanatic-blood")
    play(driver, until_round=2)
    while driver.state.fight.acting is None:
        driver.press("Return")
    driver.press("Ctrl+L")
    library = driver.opened(LibraryDialog)
    driver.type("Dragon", on=library)
    driver.press("Return", "Esc", on=library)
    driver.give_turn("Knight")
    driver.click_card("Dragon")
    driver.click_location("wing", twice=True)
    # This click moves the pointer off the body, where hovering would lighten the wing.
    driver.click(driver.table.attack.heading)
    driver.type("2190")
    driver.press("Return")
    body = driver.table.attack.body
    expect([each.id for each in body.displays if each.struck] == ["wing"], "the wing to be struck")
    wait_until(lambda: body.motion.state() is body.motion.State.Stopped, "the badge to come to rest")
    return driver


def dragon_and_small_window(shoot: Shoot) -> None:
    driver = _blow_to_the_dragon()
    shoot(driver.window, "dragon")
    driver.resize(LEAST_ROOM.width(), LEAST_ROOM.height())
    expect(driver.window.size() == LEAST_ROOM, "the window to shrink to 1024 × 640")
    shoot(driver.window, "small-window")


SCENES = (portrait_and_alias, figures, dragon_and_small_window)
