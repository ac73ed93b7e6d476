"""Seeded clicks and keys, anywhere. `KYUSHO_CLICK_SEEDS=50` makes a longer run of it."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QLineEdit

from core.storage.session_file import read_session
from gui.widgets.chips import Button
from gui.window.menus import commands_in
from tests.table import SYSTEMS

SEEDS = int(os.environ.get("KYUSHO_CLICK_SEEDS", "2"))
MOVES = 400
# These leave the session, or open a modal dialog or a slow one.
AVOIDED_KEYS = ("Ctrl+O", "Ctrl+I", "Ctrl+P", "Ctrl+Q", "Ctrl+W", "Ctrl+Shift+S", "Ctrl+F")
AVOIDED_BUTTONS = ("Import", "Summary", "Forecast")
TEXTS = ["", "0", "1", "3", "-5", "+40", "=0", "2,5", "999999", "1e9", "Goblin 1", "<b>{x}", "１２"]


class Fidget:
    def __init__(self, gm, seed):
        self.gm, self.random = gm, Random(seed)
        self.keys = [each.key for each in commands_in(gm.window.menu_bar.menus) if each.key not in ("", *AVOIDED_KEYS)]

    def click_a_button(self, within):
        buttons = [
            each for each in within.findChildren(Button) if each.isVisible() and each.window() is within.window()
        ]
        self.gm.click(self.random.choice([each for each in buttons if each.chip.text not in AVOIDED_BUTTONS]))

    def fill_in(self, form):
        fields = [each for each in form.findChildren(QLineEdit) + form.findChildren(QComboBox) if each.isVisible()]
        if not fields or self.random.random() < 0.4:
            self.gm.press(self.random.choice(["Return", "Return", "Tab", "Esc"]), on=form)
        elif self.random.random() < 0.25:
            self.click_a_button(form)
        elif isinstance(field := self.random.choice(fields), QLineEdit):
            self.gm.enter(field, self.random.choice(TEXTS))
        else:
            field.setFocus()
            self.gm.press("Down", on=form)

    def click_a_panel(self):
        table = self.gm.table
        lists = (table.roster, table.roster, table.turns.turns, table.log.list, table.attack.dice)
        widget = self.random.choice([table.attack.body, *(each.viewport() for each in lists)])
        point = QPoint(self.random.randint(0, widget.width()), self.random.randint(0, widget.height()))
        ways = [{}, {}, {"twice": True}, {"button": Qt.MouseButton.RightButton}]
        self.gm.click(widget, point, **self.random.choice([*ways, {"holding": Qt.KeyboardModifier.ControlModifier}]))

    def move(self):
        gm, random = self.gm, self.random
        dialogs = [each for each in gm.window.findChildren(QDialog) if each.isVisible()]
        if menu := QApplication.activePopupWidget():
            for key in [Qt.Key.Key_Down] * random.randint(1, 12) + [Qt.Key.Key_Return]:
                QTest.keyClick(menu, key)
            if QApplication.activePopupWidget() is menu:
                menu.close()
        elif dialogs and random.random() < 0.2:
            gm.press("Esc", on=dialogs[-1])
        elif (form := gm.table.popover or (dialogs and dialogs[-1])) and random.random() < 0.8:
            self.fill_in(form)
        else:
            moves = [
                self.click_a_panel,
                lambda: self.click_a_button(random.choice([gm.table, gm.table.attack])),
                lambda: gm.press(random.choice(self.keys)),
                lambda: gm.press("Return"),
                lambda: gm.type(str(random.randint(0, 99))),
            ]
            random.choices(moves, [3, 3, 4, 3, 1])[0]()


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_breaks_and_the_file_equals_the_window(launch, system, seed):
    gm = launch()
    gm.click_button("Try the sample", index=SYSTEMS.index(system))
    fidget = Fidget(gm, seed)
    for _ in range(MOVES):
        fidget.move()
    assert len(gm.history.done) > 5
    assert read_session(gm.table.desk.controller.file.path).state == gm.state
