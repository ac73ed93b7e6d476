"""Seeded clicks and keys, anywhere. `KYUSHO_CLICK_SEEDS=50` makes a longer run of it."""

import os
import re
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog, QLineEdit

from core.base.numbers import show_chance
from gui.attack.location_displays import location_displays
from gui.widgets.button import Button
from gui.window.menus import commands_in
from tests import properties
from tests.table import SYSTEMS

SEEDS = int(os.environ.get("KYUSHO_CLICK_SEEDS", "2"))
MOVES = 400
MOVES_BETWEEN_RESTARTS = 50
# These leave the session, or open a modal dialog or a slow one.
AVOIDED_KEYS = ("Ctrl+O", "Ctrl+I", "Ctrl+P", "Ctrl+Q", "Ctrl+W", "Ctrl+Shift+S", "Ctrl+F")
AVOIDED_BUTTONS = ("Import", "Summary", "Forecast")
HELD_KEYS = (Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier)
TEXTS = ["po", "2d6", "", "0", "1", "3", "-5", "+40", "=0", "2,5", "999999", "1e9", "Goblin 1", "<b>{x}", "１２"]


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
        lists = (table.cards, table.cards, table.turns.turns, table.log.list, table.attack.dice)
        panels = [table.attack.body, *(each.viewport() for each in (*lists, *[table.attack.tabs.map.view] * 2))]
        widget = self.random.choice([each for each in panels if each.isVisible()])
        point = QPoint(self.random.randint(0, widget.width()), self.random.randint(0, widget.height()))
        ways = [{}, {}, {"twice": True}, {"button": Qt.MouseButton.RightButton}]
        self.gm.click(widget, point, **self.random.choice([*ways, *({"holding": key} for key in HELD_KEYS)]))

    def use_the_map(self):
        gm, random = self.gm, self.random
        if gm.table.attack.tabs.map.isVisible() and (places := list(gm.state.fight.places.values())):
            with gm.dragging(
                random.choice(places), *((random.randint(-1, 12), random.randint(0, 9)) for _ in range(2))
            ):
                gm.press(*random.choice([[], [], ["Esc"], ["Ctrl+Z"], ["V"]]))
            gm.point_at(random.choice(places))

    def correct_an_entry(self):
        self.gm.press(*["PgUp"] * self.random.randint(1, 5), self.random.choice(["A", "A", "Del"]))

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
                self.correct_an_entry,
                self.use_the_map,
                lambda: gm.type(str(random.randint(0, 99))),
            ]
            random.choices(moves, [3, 3, 4, 3, 1, 1, 1])[0]()


def in_view(gm):
    """What a restart or another theme must leave as it is."""
    panel = gm.table.attack
    chips = [chip.text for bar in (panel.weapons, panel.options, panel.choices) for chip in bar.chips]
    return properties.in_order(gm.state), gm.heading, gm.dice, gm.button, chips, gm.odds


def check_the_result_on_show(gm):
    """While the last attack's dice are in view, the odds and the heading are that attack's."""
    rows = gm.table.attack.dice.tiles
    entry = gm.view.result_entry
    assert entry in (None, *gm.history.done)
    if entry and not entry.corrected:
        assert entry is next(each for each in reversed(gm.history.done) if each.answers or each is entry)
    if rows and not rows[0].is_open and any(gm.state.game.narrator.facts(entry.events[0]).blows):
        odds = properties.odds_of_the_logged_attack(gm.history, entry).values()
        figures = re.findall(r"(\S+) (?:lands|hits, \S+ parried), \S+ hurts, (\S+) drops it", gm.odds)
        assert sorted(figures) == sorted((show_chance(each.hits), show_chance(each.downs)) for each in odds)
        assert gm.heading.startswith(gm.state.scene[entry.events[0].actor].name)


def check_that_every_body_can_be_shown(view):
    """They are drawn ahead whenever the GM is idle."""
    for each in view.now.combatants:
        shown = {place.id for place in location_displays(view, each.id)}
        assert shown >= {location.id for location in view.now.body(each.id).locations}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_window_keeps_in_step_with_the_fight_and_a_restart_changes_nothing(launch, monkeypatch, system, seed):
    monkeypatch.setattr(QFileDialog, "exec", lambda _dialog: 0)
    gm = launch()
    gm.click_button("Try the sample", index=SYSTEMS.index(system))
    if seed % 2:
        gm.open_the_last_fight()
    fidget = Fidget(gm, seed)
    for move in range(1, MOVES + 1):
        last = gm.history.done[-1:]
        fidget.move()
        if gm.history.done[-1:] != last and gm.history.done:
            properties.a_command_changes_only_what_it_names(gm.history.done[-1])
        properties.whoever_is_down_by_the_rules_and_not_overruled_is_down(gm.history)
        check_the_result_on_show(gm)
        check_that_every_body_can_be_shown(gm.table.controller.view)
        if move % MOVES_BETWEEN_RESTARTS == 0 and not QApplication.activePopupWidget():
            before = in_view(gm)
            gm.window.close()
            fidget.gm = gm = launch()
            assert in_view(gm) == before
    assert len(gm.history.done) > 5
