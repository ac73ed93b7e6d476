"""A right click opens a combatant's menu, and leaves the attack that is being entered as it was."""

import pytest
from PySide6.QtCore import Qt

from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

RIGHT = Qt.MouseButton.RightButton


def right_click(gm, name):
    gm.click(gm.table.cards.viewport(), gm.card_point(name), button=RIGHT)


@pytest.fixture
def gm(at_table):
    def prepare(table):
        table.add(example(FANATIC_BLOOD, "Goblin"), 3)
        table.lay_out(8, 6, {"Knight": (1, 1), "Bandit": (2, 1), "Mage": (1, 3)})

    return at_table("Knight", "Mage", "Bandit", prepare=prepare)


@pytest.mark.parametrize("dice", ["", "45"])
@pytest.mark.parametrize("on_map", [False, True])
def test_an_ally_is_healed_from_their_menu_in_the_middle_of_an_attack(gm, dice, on_map):
    gm.click_card("Bandit")
    gm.type(dice)
    before = gm.view.mode, gm.view.draft.selected
    if on_map:
        gm.click(gm.table.attack.tabs.map.view.viewport(), gm.square_point((1, 3)), button=RIGHT)
    else:
        right_click(gm, "Mage")
    assert (gm.view.mode, gm.view.draft.selected) == before
    gm.pick_from_menu("Damage or heal")
    gm.type("=20")
    gm.press("Return")
    assert (gm.hp("Mage"), gm.hp("Bandit"), (gm.view.mode, gm.view.draft.selected)) == (20, 30, before)


@pytest.mark.parametrize("dice", ["", "45"])
def test_the_attack_comes_back_after_an_allys_check(gm, dice):
    gm.click_card("Bandit")
    gm.type(dice)
    before = gm.view.mode
    right_click(gm, "Mage")
    gm.pick_from_menu("Check")
    gm.press("Return", "Return")
    assert gm.log[-1].endswith("check: Mage")
    gm.press("Return")
    assert gm.view.mode == before


def test_the_menu_of_a_mobs_card_is_for_all_its_members_and_that_of_a_selected_card_for_the_selection(gm):
    cards = gm.table.cards
    gm.select("Mage", "Bandit")
    gm.click(cards.viewport(), cards.row_box(len(cards.rows) - 1).center(), button=RIGHT)
    gm.pick_from_menu("Hidden")
    assert [each.name for each in gm.state.scene.combatants if each.hidden] == ["Goblin 1", "Goblin 2", "Goblin 3"]
    right_click(gm, "Mage")
    gm.pick_from_menu("Hidden")
    assert [each.name for each in gm.state.scene.combatants if not each.hidden] == ["Knight"]


def test_in_a_volley_a_right_click_on_someone_with_no_strike_opens_their_menu(gm):
    gm.give_turn("Mage")
    gm.click_button("Six missiles")
    gm.click_card("Bandit")
    before = gm.view.mode
    right_click(gm, "Knight")
    gm.pick_from_menu("Hidden")
    assert (gm.combatant("Knight").hidden, gm.view.mode) == (True, before)


def test_a_wound_from_the_menu_goes_on_the_body_that_was_clicked(at_table):
    gm = at_table("Tizio", "Caia", "Guard dog", system=COMBATTIMENTI, initiative=(20, 1, 1))
    gm.click_card("Guard dog")
    gm.click_location("back")
    before = gm.view.mode
    right_click(gm, "Caia")
    gm.pick_from_menu("Damage or heal")
    gm.press("Ctrl+A")
    gm.type("+20")
    gm.press("Return")
    wounds = [list(gm.combatant(name).sheet.wounds.values()) for name in ("Caia", "Guard dog")]
    assert (wounds, gm.view.mode) == ([[20], []], before)
