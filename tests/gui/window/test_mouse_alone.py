"""All but a name can be done with no keyboard."""

from gui.body.plans import BodyPlansDialog
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.keypad import Keypad
from gui.prep.house_rules import HouseRulesDialog
from gui.widgets.boxes import on_screen
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI


def test_real_dice_go_in_by_the_keypad_and_the_next_click_elsewhere_counts(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.click_die(0)
    gm.click_keypad("7←4591")
    assert gm.dice == ["45", "91"]
    assert not on_screen(gm.opened(Keypad)).intersects(on_screen(gm.table.attack.dice))
    gm.click(gm.table.attack.button)
    assert gm.window.findChildren(Keypad) == []
    assert gm.hp("Bandit") == 30 - (30 - 6)


def test_one_click_on_a_typed_die_takes_it_back_and_opens_the_keypad(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.type("4591")
    gm.click_die(0)
    gm.click_keypad("47")
    assert gm.dice == ["47", "91"]


def test_the_keypads_tick_finishes_a_die_of_one_digit(at_table):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.click_card("Thug")
    gm.click_die(0)
    gm.click_keypad("1✓")
    assert gm.dice == ["1", "Reflex"]


def test_a_real_key_closes_the_keypad_and_is_not_lost_but_for_esc(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.click_die(0)
    gm.type("45")
    assert (gm.dice[0], gm.window.findChildren(Keypad)) == ("45", [])
    gm.click_die(1)
    gm.press("Esc")
    assert (gm.dice[0], gm.window.findChildren(Keypad)) == ("45", [])


def test_a_sheets_number_is_typed_over_with_the_keypad(at_table):
    gm = at_table("Knight", initiative=None)
    gm.click(gm.table.cards.viewport(), gm.card_parts("Knight").pencil.center())
    editor = gm.opened(SheetDialog)
    evade = gm.field(editor.forms[0], "evade")
    gm.click(evade, evade.opener.center())
    gm.click_keypad("42✓")
    gm.click_button("Save", editor)
    assert gm.combatant("Knight").sheet.evade == 42


def test_a_list_of_numbers_is_entered_with_the_keypad(at_table):
    gm = at_table("Tizio", system=COMBATTIMENTI, initiative=None)
    gm.menu("Fight", "House rules")
    editor = gm.opened(HouseRulesDialog)
    gm.click(tiers := gm.field(editor.form, "wound_tiers"), tiers.opener.center())
    gm.click_keypad("20/40/60/90✓")
    gm.click_button("Save", editor)
    assert gm.state.rules.wound_tiers == (20, 40, 60, 90)


def test_the_keypad_puts_a_dash_between_a_locations_digits(at_table):
    gm = at_table("Knight", initiative=None)
    gm.menu("Fight", "Body plans")
    digits = gm.field(gm.opened(BodyPlansDialog).form.fields[-1].editor.rows[0].form, "digits")
    gm.click(digits, digits.opener.center())
    gm.click_keypad("1-3,7✓")
    assert digits.value() == (1, 2, 3, 7)


def test_an_ally_who_was_picked_is_not_attacked_without_a_warning(at_table):
    gm = at_table("Knight", "Mage", "Bandit", initiative=(9, 1))
    gm.give_turn("Knight")
    gm.click_card("Mage")
    assert "This can hurt the attacker’s own side: Mage." in gm.message
    gm.click_card("Bandit")
    assert "own side" not in gm.message


def test_healing_is_entered_with_the_keypad_in_its_popover(at_table):
    gm = at_table("Knight", "Bandit", prepare=lambda table: table.edit("Knight", hp_now=20))
    gm.click(gm.table.cards.viewport(), gm.card_parts("Knight").health.center())
    change = gm.field(gm.table.popover.form, "change")
    gm.click(change, change.opener.center())
    gm.click_keypad("12+")
    gm.click_button("OK")
    assert gm.hp("Knight") == 32


def test_a_double_click_on_attack_does_not_also_end_the_turn(at_table):
    gm = at_table("Knight", "Ogre")
    gm.click_card("Ogre")
    gm.click(gm.table.attack.button, twice=True)
    assert (gm.acting, gm.button, gm.log[-1]) == ("Knight", "End turn", "Knight attacks Ogre")


def test_after_the_deciding_blow_the_main_button_ends_the_fight(at_table):
    gm = at_table("Knight", "Goblin")
    gm.attack("Goblin", "4591")
    assert gm.button == "End fight"
    gm.click(gm.table.attack.button)
    assert gm.verdict.text == "The fight is over in a single round. The party wins."


def test_ending_the_turn_gives_up_an_amendment_so_that_the_next_attack_is_a_new_one(at_table):
    gm = at_table("Knight", "Ogre")
    gm.attack("Ogre", "99")
    gm.click_button("Amend")
    gm.click(gm.table.turns.button)
    gm.click_card("Knight")
    assert (gm.heading, gm.button) == ("Ogre attacks Knight", "Attack")


def test_a_fields_error_goes_as_it_is_corrected(at_table):
    gm = at_table(initiative=None)
    gm.click_button("Add", gm.table.panels.widget(0))
    editor = gm.opened(SheetDialog)
    gm.type("Ann", on=editor)
    gm.click_button("Save", editor)
    assert "This is required." in shown_text(editor)
    gm.click(hp := gm.field(editor.forms[0], "hp"), hp.opener.center())
    gm.click_keypad("9✓")
    assert "This is required." not in shown_text(editor)
