"""Guns, counters and gear in the window."""

from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from gui.games.fanatic_blood.composer import location_notes
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

GUNNER = example(FANATIC_BLOOD, "Gunner", side="party")
DUMMY = {"name": "Dummy", "side": "enemies", "hp": 900}


def shots(gm):
    return gm.combatant("Gunner").sheet.counters["Shots"]


def test_a_gun_is_emptied_refuses_a_third_shot_and_is_reloaded_with_one_click(at_table):
    gm = at_table(GUNNER, DUMMY)
    for _shot in range(3):
        gm.give_turn("Gunner")
        gm.attack("Dummy", "4590")
    assert (shots(gm), gm.hp("Dummy")) == (0, 900 - 2 * 45)
    assert "too little of “Shots”" in gm.message
    gm.press("Esc", "N", "N")
    gm.type("91")
    gm.press("Return")
    gm.click_button("Reload")
    assert shots(gm) == 2


def test_a_counter_past_its_maximum_is_refused_at_the_field_and_can_be_filled(at_table):
    gm = at_table(GUNNER | {"counters": {"Shots": 0}}, DUMMY)
    gm.click_card("Gunner")
    gm.click_button("Shots 0/2")
    gm.answer(change="3")
    assert (shots(gm), "holds 2 at most" in shown_text(gm.opened(Popover))) == (0, True)
    gm.click_button("Fill it")
    assert shots(gm) == 2


def test_picking_the_pistol_on_a_sheet_brings_its_counter_and_its_reload_along(at_table):
    gm = at_table({"name": "Gunner", "hp": 20}, DUMMY)
    gm.click_card("Gunner")
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.open_tab(editor, "Attacks")
    gm.type("pistol", on=editor)
    gm.press("Return", on=editor)
    gm.click_button("Save", editor)
    assert (shots(gm), gm.combatant("Gunner").sheet.counter_limits) == (2, {"Shots": 2})
    assert [each.name for each in gm.combatant("Gunner").sheet.skills] == ["Reload"]


def test_one_click_takes_a_helmet_off_and_the_odds_follow(at_table):
    gm = at_table("Tizio", "Guard", system=COMBATTIMENTI)
    gm.give_turn("Tizio")
    gm.click_card("Guard")
    gm.click_location("face")
    with_helmet = gm.odds
    gm.click_button("Helmet")
    assert (gm.log[-1], gm.acting) == ("Guard takes off: Helmet", "Tizio")
    assert gm.odds != with_helmet
    gm.click_button("Helmet")
    assert gm.odds == with_helmet


def test_an_empty_gun_shows_the_same_digits_on_a_large_body_as_a_loaded_one(at_table):
    gm = at_table(GUNNER | {"counters": {"Shots": 1}}, DUMMY | {"size": 3})
    gm.click_card("Dummy")
    loaded = location_notes(gm.view, gm.combatant("Dummy").id)
    gm.attack("Dummy", "9890")
    gm.give_turn("Gunner")
    gm.click_card("Dummy")
    assert (shots(gm), location_notes(gm.view, gm.combatant("Dummy").id)) == (0, loaded)
    assert "head" not in {location for location, digits in loaded.items() if "1" in digits}
