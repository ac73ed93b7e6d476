"""Keys and clicks that must not cost the GM a die that they typed."""

import pytest
from PySide6.QtCore import QPoint

from gui.attack import dice
from tests.table import COMBATTIMENTI


@pytest.mark.parametrize(("seconds", "is_rolled"), [(0.2, False), (3, True)])
def test_enter_in_one_go_with_a_refused_face_rolls_nothing(at_table, monkeypatch, seconds, is_rolled):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.click_card("Thug")
    monkeypatch.setattr(dice, "monotonic", lambda: 100)
    gm.type("25")
    refusal = gm.message
    monkeypatch.setattr(dice, "monotonic", lambda: 100 + seconds)
    gm.press("Return")
    assert (bool(refusal), gm.message == refusal, gm.view.result is not None) == (True, not is_rolled, is_rolled)


def test_a_die_that_was_not_needed_does_not_hold_enter_up(at_table):
    gm = at_table("Knight", "Bandit")
    gm.attack("Bandit", "9045")
    assert gm.log[-1] == "Knight attacks Bandit"


def test_a_click_on_the_spare_room_beside_a_die_leaves_its_face(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.type("90")
    strip = gm.table.attack.dice
    gm.click(strip.viewport(), QPoint(strip.tile_box(0).right() - 4, strip.tile_box(0).center().y()))
    assert gm.dice == ["90"]


def test_dice_that_another_action_cannot_use_are_said_to_come_back_and_do(at_table):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.click_card("Thug")
    gm.type("12 14 ")
    typed = gm.dice
    gm.click_button("Grab")
    assert gm.message.startswith("This takes other dice.")
    gm.click_button("Punch")
    assert gm.dice == typed
