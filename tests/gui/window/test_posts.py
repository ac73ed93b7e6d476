"""Copying a post from the log, with or without its arithmetic."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.selftest.driver import settle


def click_item(gm, text):
    """In the menu that is open. Returns whether the item was ticked."""
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == text)
    was_ticked = action.isChecked()
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
    settle()
    return was_ticked


def copied(gm):
    click_item(gm, "This entry, for the players")
    return QGuiApplication.clipboard().text().splitlines()[1:]


def test_one_tick_adds_the_arithmetic_to_posts_and_is_remembered(at_table, launch):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "4590")
    steps = ["Knight → Bandit", "1. Attack: 45 ≤ 75", "2. Evade: 90", "4. Location: Torso"]
    gm.press("Ctrl+K")
    assert not click_item(gm, "With the arithmetic")
    assert copied(gm) == steps
    gm.window.close()
    gm = launch()
    gm.open_entry("Knight attacks Bandit")
    gm.press("Ctrl+K")
    assert copied(gm) == steps
    gm.press("Ctrl+K")
    assert click_item(gm, "With the arithmetic")
    assert copied(gm) == ["(Knight: attack 45 ≤ 75 · Bandit: defence 90)"]
