"""Skills, reactions, statuses and checks at the table."""

import pytest
from PySide6.QtCore import Qt

from gui.forms.popover import Popover
from gui.widgets.button import Look
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

PARTY = ("Knight", "Archer", "Mage", "Priest")


@pytest.fixture
def gm(at_table):
    return at_table(*PARTY, "Marsh snake", "Bandit")


def shown_body(gm):
    return gm.state.scene[gm.view.shown].name


def test_a_poisoned_blade_takes_the_two_inputs_of_a_plain_one_and_one_undo(at_table):
    venom = {"do": "status", "status": {"name": "Poison", "strength": 9}}
    blade = {"name": "Blade", "accuracy": 98, "power": 10, "effects": [venom]}
    gm = at_table({"name": "Thief", "hp": 9, "attacks": [blade]}, {"name": "Guard", "side": "enemies", "hp": 30})
    gm.click_card("Guard")
    gm.press("Return")
    assert (gm.hp("Guard"), gm.statuses("Guard"), gm.button) == (20, ["Poison"], "End turn")
    gm.press("Ctrl+Z")
    assert (gm.hp("Guard"), gm.statuses("Guard")) == (30, [])


def test_the_resist_die_is_in_the_same_stream_and_can_be_amended(gm):
    gm.give_turn("Marsh snake")
    gm.click_card("Mage")
    assert gm.odds.endswith("39% Poison takes hold")
    gm.type("4590")
    assert gm.dice == ["45", "90", "Resist Poison ≤ 22"]
    gm.type("80")
    gm.press("Return")
    assert gm.statuses("Mage") == ["Poison"]

    gm.press("A", "Backspace")
    gm.type("05")
    gm.press("Return")
    assert (gm.hp("Mage"), gm.statuses("Mage")) == (16, [])


def test_cover_is_one_click_and_turns_the_body_and_the_dice_to_the_coverer(gm):
    gm.give_turn("Bandit")
    gm.click_card("Mage")
    gm.type("45")
    assert gm.chips("choices") == ["Knight: Cover 2/2"]
    gm.click_button("Knight: Cover")
    assert (gm.dice, shown_body(gm), gm.chips("choices")) == (
        ["45", "Covering: parry ≤ 55"],
        "Knight",
        ["Knight: Brace 2/2"],
    )
    gm.type("10")
    gm.press("Return")
    assert (gm.hp("Mage"), gm.hp("Knight"), gm.combatant("Knight").sheet.skill("Cover").left) == (32, 58, 1)


def test_a_reaction_is_offered_only_where_it_helps_its_owner(gm):
    gm.click_card("Bandit")
    assert gm.chips("choices") == []
    gm.press("R")
    assert gm.field(gm.opened(Popover).form, "skill").value() is None
    gm.press("Esc")

    gm.give_turn("Bandit")
    gm.click_card("Knight")
    assert gm.chips("choices") == ["Knight: Brace 2/2"]
    gm.type("90")
    assert gm.chips("choices") == []
    gm.press("Esc")
    gm.click_card("Knight")
    gm.give_status("Stunned")
    assert gm.chips("choices") == []


def test_in_a_volley_a_reaction_is_offered_at_its_own_strike_and_the_body_follows_the_die(at_table):
    gm = at_table("Mage", "Knight", example(FANATIC_BLOOD, "Mage", name="Witch", side="enemies"))
    gm.give_turn("Witch")
    gm.click_button("Six missiles")
    gm.click_card("Mage")
    gm.click_card("Knight")
    assert gm.chips("choices") == ["Knight: Brace 2/2, strike 2", "Knight: Cover 2/2, strike 1"]
    gm.type("45")
    assert (shown_body(gm), gm.table.attack.dice.tiles[0].caption.owner) == ("Mage", "Witch, strike 1 on Mage")


def test_a_charge_keeps_the_target_and_goes_with_the_next_attack(gm):
    gm.click_card("Bandit")
    gm.click_button("Step in")
    assert (gm.statuses("Knight"), gm.heading) == (["Step in"], "Knight attacks Bandit")
    gm.type("3590")
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.statuses("Knight")) == (30 - (40 - 6), [])


def test_a_sleeper_is_skipped_with_the_reason_and_a_bonus_against_sleepers_lights_up(gm):
    gm.give_turn("Archer")
    gm.click_card("Marsh snake")
    (greyed,) = (chip for chip in gm.table.attack.options.chips if chip.look is Look.UNMET)
    assert greyed.text == "Ambusher: +6 power, only if the target has Sleep"

    gm.give_turn("Mage")
    gm.click_button("Sleep")
    gm.click_card("Marsh snake")
    assert (gm.heading, gm.odds) == ("Mage uses Sleep on Marsh snake", "79% Sleep takes hold")
    gm.type("80")
    gm.press("Return")
    assert gm.combatant("Mage").sheet.counters == {"Mana": 6}
    assert [row.note for row in gm.table.turns.turns.rows if row.name == "Marsh snake"] == ["cannot act: Sleep"]

    gm.give_turn("Archer")
    gm.click_card("Marsh snake")
    assert "Ambusher: +6 power" in gm.chips()
    gm.press("N", "N", "N")
    assert gm.acting == "Bandit"


def test_a_heal_is_never_shown_as_an_attack(gm):
    gm.attack("Archer", "4590")
    gm.give_turn("Priest")
    gm.click_card("Archer")
    assert (gm.odds, gm.message) == (
        "",
        "They are on the same side. Pick a skill for them, or a weapon to attack them.",
    )
    gm.click_button("Mend")
    assert gm.hp("Archer") == 17 + 15

    gm.click_button("Mend")
    gm.click_card("Archer")
    assert (gm.heading, gm.odds, gm.button) == ("Priest uses Mend on Archer", "32 → 40 hit points", "Use")
    assert gm.message == "Priest has already acted this turn."
    gm.press("Esc")
    gm.click_card("Archer")
    gm.click_button("Mace")
    assert gm.heading == "Priest attacks Archer"


def test_a_timed_skill_takes_the_selected_allies_and_shows_on_the_body(gm):
    gm.give_turn("Priest")
    gm.select("Knight", "Bandit", "Mage")
    gm.click_button("Ward")
    assert gm.heading == "Priest uses Ward on Knight, Mage"
    gm.press("Return")
    assert [name for name in gm.names if gm.statuses(name)] == ["Knight", "Mage"]
    assert "armour 8 (base 4)" in next(place.details for place in gm.table.attack.body.displays if place.id == "torso")


def test_all_allies_or_all_enemies_take_one_click(at_table):
    boon = {"do": "modify", "modifiers": {"accuracy": 5}}
    skills = [
        {"name": "Hymn", "timing": "sub", "affects": "allies", "everyone": True, "effects": [boon]},
        {"name": "Blast", "area": {"shape": "burst", "size": 2}, "weapon": {"kind": "magic", "accuracy": 50}},
    ]
    gm = at_table({"name": "Bard", "hp": 9, "quickness": 99, "skills": skills}, "Knight", "Bandit", "Ogre")
    gm.click_button("Hymn")
    assert [name for name in gm.names if gm.statuses(name)] == ["Bard", "Knight"]
    gm.click_button("Blast")
    gm.click_button("All of: Enemies")
    assert gm.heading == "Bard attacks Bandit, Ogre"
    gm.click_card("Ogre")
    assert gm.heading == "Bard attacks Bandit"


def test_a_second_main_skill_is_refused_and_changes_nothing(at_table):
    skills = [{"name": name, "modifiers": {"power": 5}} for name in ("Smash", "Cleave")]
    gm = at_table(example(FANATIC_BLOOD, "Knight", skills=skills), "Ogre")
    gm.click_card("Ogre")
    gm.click_button("Smash")
    before = gm.view.action
    gm.click_button("Cleave")
    assert (gm.message, gm.view.action) == (
        "An attack takes one main skill, and both Smash and Cleave are main.",
        before,
    )


def test_a_skill_works_between_fights_and_survives_a_restart(gm, launch):
    gm.attack("Archer", "4590")
    gm.press("Ctrl+Shift+E")
    gm.click_card("Priest")
    gm.click_button("Mend")
    gm.click_card("Archer")
    gm.window.close()
    gm = launch()
    gm.press("Return")
    assert (gm.hp("Archer"), gm.combatant("Priest").sheet.skill("Mend").left) == (32, 2)
    assert "Mend 2/3" in gm.chips()


@pytest.mark.parametrize(("system", "names"), [(FANATIC_BLOOD, ("Knight", "Ogre")), (COMBATTIMENTI, ("Tizio", "Thug"))])
def test_a_status_of_the_gms_own_is_typed_once_and_picked_from_then_on(at_table, system, names):
    gm = at_table(*names, system=system)
    gm.click_card(names[0])
    gm.give_status("Soaked", rounds="4")
    gm.click_card(names[1])
    gm.give_status("soa")
    assert gm.combatant(names[0]).statuses == gm.combatant(names[1]).statuses
    assert gm.combatant(names[1]).statuses[0].rounds == 4


def test_a_resist_roll_shows_its_owners_body(gm):
    gm.select("Mage", "Marsh snake")
    gm.give_status("Poison")
    assert shown_body(gm) == "Mage"
    gm.type("90")
    assert shown_body(gm) == "Marsh snake"


def test_shift_click_selects_a_range_for_a_check_which_leaves_the_turn_alone(gm):
    gm.click_card("Priest")
    gm.click(gm.table.cards.viewport(), gm.card_point("Archer"), holding=Qt.KeyboardModifier.ShiftModifier)
    gm.press("X")
    gm.answer(ability="Might", times="3")
    assert (gm.heading, gm.odds) == (
        "Priest, Mage, Archer check on Might",
        "Priest: 37% to succeed\nMage: 22% to succeed\nArcher: 31% to succeed",
    )
    gm.type("362230")
    gm.press("Return")
    assert (gm.log[-1], gm.table.log.list.rows[-1].entry.result) == (
        "Might check: Priest, Mage, Archer",
        "2 of 3 succeed",
    )
    assert (gm.acting, gm.state.fight.acted) == ("Knight", ())


def test_a_combattimenti_check_needs_no_fight_and_something_to_beat(at_table):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=None)
    gm.click_card("Tizio")
    gm.click_button("Check")
    gm.answer(ability="Agility")
    assert gm.field(gm.opened(Popover).form, "against").property("faulty")
    gm.answer(opponent="Thug")
    gm.type("1010")
    gm.press("Return")
    assert "10 + 3 = 13, succeeds" in gm.breakdown


def test_plain_dice_are_rolled_or_typed_and_the_attack_in_hand_waits(gm):
    gm.click_card("Bandit")
    gm.type("45")
    gm.press("Ctrl+R")
    gm.type("2d6+3")
    gm.click_button("Type the faces")
    gm.type("26")
    gm.press("Return")
    assert (gm.heading, gm.log[-1]) == ("2d6+3 = 11", "Dice: 2d6+3")
    gm.press("Ctrl+R", "Return")
    assert gm.log[-2:] == ["Dice: 2d6+3"] * 2
    gm.press("Return")
    assert (gm.heading, gm.dice[0]) == ("Knight attacks Bandit", "45")


def test_a_new_status_keeps_its_numbers_while_its_name_is_finished(gm):
    gm.click_card("Bandit")
    gm.press("S")
    gm.type("Frost")
    picker = gm.opened(Popover).form.fields[0].editor
    gm.fill(picker.editor, damage="4")
    gm.click(picker.picker.search)
    gm.type("bite")
    gm.press("Return")
    assert [(each.name, each.damage) for each in gm.combatant("Bandit").statuses] == [("Frostbite", 4)]


def test_the_whole_party_is_one_pick_in_a_check(gm):
    gm.press("X")
    gm.answer(ability="Resist", who="All of: Party")
    assert gm.heading == "Knight, Archer, Mage, Priest check on Resist"


def test_a_skill_that_cannot_be_paid_for_says_so(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Mage", counters={"Mana": 3}), "Ogre")
    gm.click_button("Sleep · Mana −4")
    assert (gm.message, gm.view.any_time) == ("There is too little left to use it.", False)


def test_the_odds_of_the_body_that_is_shown_come_first_and_all_are_on_hover(gm):
    gm.give_turn("Mage")
    gm.click_button("Six missiles")
    gm.click_button("Everyone")
    gm.click_card("Archer")
    assert gm.table.attack.odds.toolTip().count("hurts") == 5
    assert gm.table.attack.odds.toolTip().split(">")[1].startswith("Archer: ")
