"""What the party does between fights, in the window: a duel, and days of healing."""

from gui.forms.editors import FlagEditor
from gui.forms.popover import Popover
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI


def test_a_duel_is_played_to_a_named_winner_and_three_days_heal_by_the_house_rule(at_table):
    gm = at_table("Knight", "Mage", "Priest", initiative=None)
    gm.menu("Fight", "Duel")
    gm.press("Return")
    assert gm.names == ["Knight", "Mage"]
    gm.click_button("Start fight")
    gm.give_turn("Knight")
    gm.attack("Mage", "4590")
    gm.give_turn("Knight")
    gm.attack("Mage", "4590")
    assert "Knight wins." in gm.table.attack.verdict.accessibleDescription()
    gm.click_button("End fight")
    gm.menu("Fight", "Days pass")
    gm.fill(gm.opened(Popover).form, days="3")
    assert "Mage: −20 / 32 hit points → −2 / 32" in shown_text(gm.opened(Popover))
    assert gm.hp("Mage") == -20
    gm.press("Return")
    assert gm.hp("Mage") == -20 + 3 * 6
    assert [each.name for each in gm.state.party] == ["Knight", "Mage", "Priest"]


def test_days_mend_only_the_fracture_that_is_ticked_as_treated(at_table):
    hurt = {"name": "Ada", "wounds": {"left_arm": 120, "right_arm": 120}}
    gm = at_table(hurt, system=COMBATTIMENTI, initiative=None)
    gm.menu("Fight", "Days pass")
    gm.enter(gm.opened(Popover).findChildren(FlagEditor)[0], "")
    gm.answer(days="3")
    assert gm.combatant("Ada").sheet.wounds == {"left_arm": 90, "right_arm": 120}


def test_no_days_is_refused_at_the_field(at_table):
    gm = at_table("Knight", initiative=None)
    before = gm.state
    gm.menu("Fight", "Days pass")
    gm.answer(days="0")
    assert (gm.state, gm.opened(Popover).isVisible()) == (before, True)
