"""Everything can be reached with no mouse, and it shows where the keyboard is."""

from itertools import groupby, pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from gui.combatants.sheet_dialog import SheetDialog
from gui.players.view import PlayerView
from gui.widgets.button import Button
from tests.table import COMBATTIMENTI, FANATIC_BLOOD


def circuit(gm, key):
    stops = []
    while (focused := QApplication.focusWidget()) not in stops:
        stops.append(focused)
        gm.press(key)
    assert focused is stops[0]
    return stops


@pytest.fixture(
    params=[(FANATIC_BLOOD, "Knight", "Ogre", 9), (COMBATTIMENTI, "Tizio", "Thug", 20)], ids=lambda each: each[0]
)
def gm(request, at_table):
    """With a target picked."""
    system, hero, enemy, initiative = request.param
    gm = at_table(hero, enemy, system=system, initiative=(initiative, 1))
    gm.press("Down")
    return gm


def test_tab_reaches_every_control_panel_by_panel_and_shift_tab_goes_back_the_same_way(gm):
    table, forward = gm.table, circuit(gm, "Tab")
    buttons = {each for each in table.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()}
    assert set(forward) >= buttons | {table.cards, table.turns.turns, table.log.list}
    panels = [table.attack, table.turns, table.log, table.top_bar, table.panels.widget(0)]
    visited = [next(index for index, panel in enumerate(panels) if panel.isAncestorOf(each)) for each in forward]
    assert [index for index, _stops in groupby(visited)] == [0, 1, 2, 3, 4, 0]
    for panel in (table.attack.action_box, table.turns, table.log):
        tops = [each.mapTo(panel, QPoint()).y() for each in forward if panel.isAncestorOf(each)]
        # The dice, where it began, come after the chips.
        assert sum(below < above for above, below in pairwise(tops)) == (panel is table.attack.action_box)
    assert circuit(gm, "Shift+Tab")[1:] == forward[:0:-1]


def test_every_stop_of_tab_looks_different_while_it_has_the_keyboard(gm):
    unmarked = []
    for stop in circuit(gm, "Tab"):
        focused = stop.grab().toImage()
        gm.press("Tab")
        unmarked += [stop.accessibleName()] if stop.grab().toImage() == focused else []
    assert unmarked == []


def test_enter_on_the_body_aims_and_esc_leaves_it_with_the_dice_kept(gm):
    gm.type("15")
    gm.press("B")
    assert "Enter aims here" in gm.message
    gm.press("Esc")
    assert (gm.dice[0], gm.table.attack.dice.hasFocus()) == ("15", True)
    before = gm.view.action.location
    gm.press("B", "Down", "Return")
    assert gm.view.action.location not in (None, before)
    assert gm.table.popover is None
    gm.press("B", "Shift+Return")
    assert gm.table.popover is not None


def test_the_menu_key_opens_the_targets_menu(gm):
    event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    QApplication.sendEvent(gm.window.windowHandle(), event)
    gm.pick_from_menu("Hidden")
    assert [each.hidden for each in gm.state.scene.combatants] == [False, True]


def test_the_players_screen_passes_keys_on_and_f9_closes_it(gm):
    gm.press("F9")
    view = gm.opened(PlayerView)
    gm.press("Return", on=view)
    assert "attacks" in gm.log[-1]
    gm.press("F11")
    assert view.isFullScreen()
    gm.press("F9", on=view)
    assert not [each for each in QApplication.topLevelWidgets() if isinstance(each, PlayerView)]


def test_enter_saves_a_sheet_from_its_side_too(gm):
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], side="Guards")
    gm.press("Return", on=editor)
    assert gm.state.fight.sides() == ["party", "Guards"]


@pytest.mark.parametrize(
    "listing", [lambda table: table.cards, lambda table: table.turns.turns], ids=["cards", "turns"]
)
def test_commands_act_on_the_row_that_the_arrows_have_reached(at_table, listing):
    gm = at_table("Knight", "Bandit", "Ogre")
    gm.click_card("Bandit")
    listing(gm.table).setFocus()
    gm.press("End", "Del")
    assert gm.names == ["Knight", "Bandit"]


def test_the_arrows_in_the_log_choose_what_is_amended_and_k_reaches_its_first_die(at_table):
    gm = at_table("Knight", "Ogre", "Bandit")
    gm.attack("Ogre", "4591")
    gm.attack("Bandit", "99")
    gm.table.log.list.setFocus()
    gm.press("End", "Up", "A", "K")
    gm.pick_from_menu("Type again: Knight")
    gm.type("47")
    assert (gm.heading, gm.dice) == ("Knight attacks Ogre", ["47", "91"])


def test_tab_skips_an_empty_list(at_table):
    gm = at_table(initiative=None)
    assert not {gm.table.cards, gm.table.turns.turns, gm.table.log.list} & set(circuit(gm, "Tab"))


def test_del_on_a_chip_removes_the_chip_and_never_a_combatant(at_table):
    gm = at_table("Knight", "Ogre")
    gm.click_card("Ogre")
    gm.press("M")
    gm.answer(amount="-10")
    for end, modifiers in (("+ Modifier", 1), ("×", 0)):
        buttons = gm.table.attack.options.findChildren(Button)
        next(each for each in buttons if each.isVisible() and each.chip.text.endswith(end)).setFocus()
        gm.press("Del")
        assert (gm.names, sum(each.endswith("×") for each in gm.chips())) == (["Knight", "Ogre"], modifiers)


def test_in_the_turns_the_ring_starts_on_the_target_enter_attacks_and_space_gives_the_turn(at_table):
    gm = at_table("Knight", "Bandit", "Ogre")
    gm.click_card("Ogre")
    turns = gm.table.turns.turns
    turns.setFocus()
    assert turns.rows[turns.currentIndex().row()].name == "Ogre"
    gm.press("Return")
    assert (gm.log[-1], gm.acting) == ("Knight attacks Ogre", "Knight")
    turns.setFocus()
    gm.press("End", "Space")
    assert gm.acting == "Ogre"


def test_an_amendment_takes_the_keyboard_from_the_log_and_says_when_enter_would_roll(at_table):
    gm = at_table("Knight", "Ogre")
    gm.attack("Ogre", "4591")
    gm.table.log.list.setFocus()
    gm.press("A", "Backspace")
    assert ("Enter rolls it" in gm.message, gm.button) == (True, "Roll and amend")
    gm.press("Esc")
    assert not gm.view.correcting


def test_shortcuts_work_from_the_players_screen_and_leave_it_in_front(at_table):
    gm = at_table("Knight", "Ogre")
    gm.press("F9")
    view = gm.opened(PlayerView)
    gm.press("N", on=view)
    assert (gm.acting, QApplication.activeWindow()) == ("Ogre", view)
    gm.press("Ctrl+Z", on=view)
    assert gm.acting == "Knight"
