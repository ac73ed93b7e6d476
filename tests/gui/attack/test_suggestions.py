"""Asking for a suggestion at the table, and setting the temperament that it follows."""

import pytest

from core.model.temperaments import Temperament
from gui.combatants.sheet_dialog import SheetDialog
from gui.players.view import PlayerView
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD

FIGHTS = {FANATIC_BLOOD: ("Knight", "Mage", "Dire wolf"), COMBATTIMENTI: ("Tizio", "Thug")}


@pytest.fixture(params=FIGHTS)
def gm(request, at_table):
    """A fight in which the one enemy has the turn."""
    return at_table(*FIGHTS[request.param], system=request.param, initiative=(1, 10))


def test_z_fills_in_the_attack_with_its_reason_and_enter_makes_it(gm):
    enemy, done = gm.acting, len(gm.history.done)
    gm.press("Z")
    assert gm.message.startswith(f"{enemy} goes for {gm.state.scene[gm.view.action.targets[0]].name}")
    assert f"{gm.weapon} does most" in gm.message
    assert len(gm.history.done) == done
    action = gm.view.action
    gm.press("Return")
    assert gm.history.done[done].events[0].action == action
    assert "goes for" not in gm.message


def test_the_chip_is_there_on_an_enemys_turn_alone_and_the_key_on_any(gm):
    gm.click_button("Suggest")
    assert "goes for" in gm.message
    gm.press("N")
    assert "Suggest" not in gm.chips()
    gm.press("Z")
    assert gm.message.startswith(f"{gm.acting} ")
    assert gm.view.action


def test_typed_dice_are_kept(gm):
    gm.press("Down")
    gm.type("12")
    dice, action = gm.dice, gm.view.action
    gm.press("Z")
    assert (gm.dice, gm.view.action) == (dice, action)
    assert gm.message.startswith("These dice have not been applied")


def test_the_players_screen_does_not_change_and_the_reason_goes_with_the_action(gm):
    gm.press("F9")
    screen = gm.table.tools.player_view()
    assert isinstance(screen, PlayerView)
    before = screen.grab().toImage()
    gm.window.activateWindow()
    gm.press("Z", on=gm.window)
    assert "goes for" in gm.message
    assert screen.grab().toImage() == before
    gm.press("Down", on=gm.window)
    assert "goes for" not in gm.message


def test_i_makes_the_suggested_walk(at_table):
    places = {"Knight": (4, 0), "Mage": (9, 5), "Dire wolf": (0, 0)}
    gm = at_table(*places, initiative=(1, 9), prepare=lambda table: table.lay_out(10, 6, places))
    gm.press("Z")
    assert gm.message.startswith("First close in, with I. Dire wolf goes for Knight, the only one they can attack.")
    gm.press("I")
    assert gm.message.startswith("Dire wolf goes for Knight")
    assert "close in" not in gm.message
    gm.press("Return")
    assert gm.log[-1].startswith("Dire wolf attacks Knight")


def test_a_temperament_is_set_on_the_sheet_and_taken_back(gm):
    enemy = gm.acting
    for words, temperament in (("whoever is most", Temperament.BOLD), ("as usual: whoever is nearest", None)):
        gm.click_card(enemy)
        gm.press("E")
        editor = gm.opened(SheetDialog)
        assert "in the forecast and suggestions only" in shown_text(editor)
        gm.fill(editor.forms[0], temperament=words)
        gm.click_button("Save", editor)
        assert gm.combatant(enemy).sheet.temperament is temperament
