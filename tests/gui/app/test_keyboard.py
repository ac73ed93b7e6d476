"""Shortcuts under a layout without Latin letters, the way to fcitx, and Tab."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from gui.app.keyboard import LatinShortcuts, reach_fcitx, set_up_keyboard
from gui.selftest.driver import settle

# Each Russian letter has the scan code of its key on a PC's keyboard, and the number that macOS gives that key.
KEYS = {"т": (49, 45), "я": (44, 6), "е": (20, 17)}


@pytest.fixture
def keyboard(qapp):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    set_up_keyboard(qapp)
    yield
    qapp.findChild(LatinShortcuts).deleteLater()
    settle()


def press(letter, modifiers=Qt.KeyboardModifier.NoModifier):
    code, on_a_mac = KEYS[letter]
    code += 0 if sys.platform == "win32" else 8
    event = QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), modifiers, code, on_a_mac, 0, letter)
    QApplication.sendEvent(QApplication.focusWindow(), event)
    settle()


def test_russian_keys_run_shortcuts_and_still_type_their_letters(keyboard, at_table):
    gm = at_table("Knight", "Bandit")
    press("т")
    assert gm.acting == "Bandit"
    press("я", Qt.KeyboardModifier.ControlModifier)
    assert gm.acting == "Knight"
    for letter in "етя":
        press(letter)
    gm.press("Return")
    assert gm.history.done[-1].events[0].text == "тя"


def test_tab_reaches_every_control_whatever_the_systems_setting(keyboard, qapp):
    assert qapp.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


@pytest.mark.parametrize(("asked", "is_fcitx"), [("fcitx", True), ("fcitx5", True), ("ibus", False), ("", False)])
def test_only_a_desktop_with_fcitx_is_sent_to_the_portal_of_ibus(asked, is_fcitx):
    reach_fcitx(environment := {"QT_IM_MODULE": asked})
    assert ("IBUS_USE_PORTAL" in environment, "ibus" in environment.get("QT_IM_MODULES", "")) == (is_fcitx, is_fcitx)
