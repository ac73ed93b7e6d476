"""Editing sheets in the window, and rolling a check on them."""

import pytest

from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

IMPS = ("Imp 1", "Imp 2", "Imp 3")


@pytest.mark.parametrize(("button", "evades"), [("Save the changes for all 3", [40] * 3), ("Save for", [0, 0, 40])])
def test_an_edit_is_saved_for_a_whole_mob_or_for_one_member(at_table, button, evades):
    gm = at_table("Knight", prepare=lambda table: table.add({"name": "Imp", "side": "enemies", "hp": 9}, 3))
    gm.select(*IMPS)
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], evade="40")
    gm.click_button(button, editor)
    assert [gm.combatant(name).sheet.evade for name in IMPS] == evades


def test_a_blank_sheet_says_that_resist_is_a_percentage(at_table):
    gm = at_table("Knight", initiative=None)
    gm.press("Ctrl+Shift+A")
    editor = gm.opened(SheetDialog)
    gm.click(gm.field(editor.forms[0], "resist"))
    assert all(words in shown_text(editor) for words in ("Resist, %", "The chance to resist a spell"))


@pytest.mark.parametrize(
    ("ability", "difficulty", "target"), [("Quick", "", 45), ("Quick", "Hard", 30), ("Res", "", 40)]
)
def test_a_check_starts_on_the_everyday_difficulty_unless_its_score_is_a_percentage(
    at_table, ability, difficulty, target
):
    gm = at_table(example(FANATIC_BLOOD, "Knight", quickness=15, resist=40), initiative=None)
    gm.click_card("Knight")
    gm.press("X")
    ability_field, difficulty_field, *_others = gm.opened(Popover).form.fields
    gm.enter(ability_field.widget, ability)
    if difficulty:
        gm.enter(difficulty_field.widget, difficulty)
    gm.press("Return")
    gm.type("10")
    gm.press("Return")
    assert f"10 ≤ {target}" in gm.breakdown


@pytest.mark.parametrize(
    ("system", "field", "vital"), [(FANATIC_BLOOD, "armour", False), (COMBATTIMENTI, "resistance", True)]
)
def test_a_number_typed_for_everywhere_follows_a_change_of_body(at_table, system, field, vital):
    gm = at_table(system=system, initiative=None)
    gm.press("Ctrl+Shift+A")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], name="Bear", **({"hp": "50"} if system == FANATIC_BLOOD else {}))
    gm.enter(next(each.widget for each in editor.forms[0].fields if each.label == "Everywhere"), "220")
    gm.fill(editor.forms[0], body="Quadruped")
    gm.press("Return", on=editor)
    places = {"head", "back", "belly", "leg", *(["vital"] if vital else [])}
    assert {place for place, each in getattr(gm.combatant("Bear").sheet, field).items() if each == 220} == places
