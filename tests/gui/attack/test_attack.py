"""A Fanatic Blood attack, by clicks and keys."""

import re

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from gui.forms.popover import Popover
from gui.games.registry import GAME_UIS
from tests.gui.gm import shown_text
from tests.table import FANATIC_BLOOD, example

OPENING = "Initiative: Party, going first"
TWIN_BLADES = {"name": "Blades", "accuracy": 120, "power": 30, "strikes": 2}
BREATH_ALONE = [each for each in example(FANATIC_BLOOD, "Dragon")["skills"] if each.name == "Fire breath"]


@pytest.fixture
def gm(at_table):
    """It is the knight's turn."""
    return at_table("Knight", "Archer", "Mage", "Dire wolf", "Bandit")


def test_a_plain_attack_is_a_click_and_enter(gm):
    assert gm.message == "Pick a target with a click or the arrow keys."
    gm.click_card("Dire wolf")
    gm.press("Return")
    assert (gm.log[-1], gm.button, gm.acting) == ("Knight attacks Dire wolf", "End turn", "Knight")
    gm.press("Return")
    assert gm.acting == "Archer"


def test_a_double_click_does_both(gm):
    gm.click(gm.table.cards.viewport(), gm.card_point("Bandit"), twice=True)
    assert gm.log[-2:] == [OPENING, "Knight attacks Bandit"]


def test_only_the_dice_that_are_due_are_asked_for_and_only_enter_commits(gm):
    gm.press("Down")
    gm.type("47")
    assert gm.dice[0] == "47"
    assert len(gm.dice) == 2
    gm.press("Backspace")
    gm.type("４４")
    assert (gm.dice, gm.hp("Dire wolf")) == (["44"], 45)
    gm.press("Return")
    assert gm.hp("Dire wolf") == 25
    assert "30 − 10 armour = 20" in gm.breakdown


def test_digits_from_an_ime_are_dice(gm):
    gm.click_card("Dire wolf")
    event = QInputMethodEvent()
    event.setCommitString("９０")
    QApplication.sendEvent(QApplication.focusWidget(), event)
    assert gm.dice == ["90"]


def test_escape_abandons_with_nothing_changed(gm):
    before = gm.state
    gm.click_card("Dire wolf")
    gm.type("4790")
    gm.press("Esc", "Return")
    assert (gm.state, gm.dice) == (before, [])


def test_a_held_key_does_not_repeat(gm):
    gm.click_card("Dire wolf")
    for key in (Qt.Key.Key_Return, Qt.Key.Key_N):
        held = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, autorep=True)
        QApplication.sendEvent(gm.window.windowHandle(), held)
    assert (gm.log[-1], gm.acting) == (OPENING, "Knight")


def test_undo_is_named_and_works_from_a_half_typed_die(gm):
    gm.attack("Dire wolf", "44")
    assert gm.table.top_bar.undo.chip.text == "Undo: Knight attacks Dire wolf"
    gm.click_card("Bandit")
    gm.type("4")
    gm.press("Ctrl+Z")
    assert gm.hp("Dire wolf") == 45
    gm.press("Ctrl+Shift+Z")
    assert gm.hp("Dire wolf") == 25


def test_a_reaction_on_one_strike_keeps_the_dice_already_typed(at_table):
    gm = at_table("Knight", {"name": "Twins", "side": "enemies", "hp": 9, "attacks": [TWIN_BLADES]}, initiative=(1, 9))
    gm.click_card("Knight")
    gm.type("9045")
    gm.press("R", "Return")
    gm.type("30")
    assert (gm.dice, gm.combatant("Knight").sheet.skill("Brace").left) == (["90", "45", "30"], 2)
    gm.press("Return")
    assert (gm.hp("Knight"), gm.combatant("Knight").sheet.skill("Brace").left) == (60, 1)
    assert "30 ≤ 35" in gm.breakdown


def test_the_weapon_and_the_distance_are_remembered(gm):
    gm.give_turn("Archer")
    gm.click_card("Bandit")
    assert gm.view.action.aims[0].distance == 2
    gm.press("D")
    gm.answer(distance="7")
    gm.press("Return")
    gm.give_turn("Knight")
    gm.press("Alt+2")
    gm.attack("Bandit", "9090")
    gm.give_turn("Archer")
    gm.attack("Bandit", "90")
    assert "75 − 7 distance" in gm.breakdown
    gm.give_turn("Knight")
    gm.click_card("Dire wolf")
    assert gm.weapon == "Twin daggers"


def test_out_of_range_is_a_warning_that_the_gm_may_overrule(gm):
    gm.click_card("Bandit")
    gm.press("D")
    gm.answer(distance="3")
    gm.press("Return")
    assert ("out of range" in gm.message, gm.log[-1]) == (True, OPENING)
    gm.click_button("Overrule range")
    gm.press("Return")
    assert gm.log[-1] == "Knight attacks Bandit"


@pytest.mark.parametrize(("lasts", "next_attack"), [("this attack", "90 > 75"), ("this round", "90 > 85")])
def test_a_modifier_has_a_name_and_says_how_long_it_lasts(gm, lasts, next_attack):
    gm.click_card("Bandit")
    gm.press("M")
    gm.answer(amount="+10", name="High ground", lasts=lasts)
    gm.type("90")
    gm.press("Return")
    assert "75 + 10 High ground" in gm.breakdown
    gm.attack("Bandit", "90")
    assert next_attack in gm.breakdown


def test_a_bad_number_gets_a_message_beside_its_field_and_stays(gm):
    gm.click_card("Bandit")
    gm.press("D")
    gm.answer(distance="near")
    popover = gm.opened(Popover)
    assert "“near” is not a number." in shown_text(popover)
    assert (popover.form.fields[0].widget.text(), gm.acting) == ("near", "Knight")


def test_signs_damage_heal_and_set_everyone_selected_as_one_step(gm):
    gm.select("Dire wolf", "Bandit")
    seen = []
    for typed in ("-５", "+2", "=7"):
        gm.type(typed)
        gm.press("Return")
        seen.append((gm.hp("Dire wolf"), gm.hp("Bandit")))
    gm.press("Ctrl+Z")
    assert (seen, gm.hp("Bandit")) == ([(40, 25), (42, 27), (7, 7)], 27)


def test_after_an_action_out_of_turn_the_turn_returns(gm):
    gm.click_card("Bandit")
    gm.press("O")
    gm.attack("Archer", "44")
    assert (gm.log[-1], gm.acting, gm.button) == ("Bandit attacks Archer", "Knight", "Attack")


def test_a_volley_is_placed_by_clicks_and_is_one_undo_step(gm):
    gm.give_turn("Mage")
    gm.click_button("Six missiles")
    for name in ("Bandit", "Bandit", "Bandit", "Dire wolf"):
        gm.click_card(name)
    gm.click(gm.table.cards.viewport(), gm.card_point("Bandit"), button=Qt.MouseButton.RightButton)
    assert "Six missiles: 3 of 6 placed" in GAME_UIS["fanatic-blood"].composer.weapon_details(gm.view)
    assert len(gm.view.odds) == 2
    gm.type("000000")
    gm.click_button("Fire fewer")
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.hp("Dire wolf")) == (2, 31)
    gm.press("Ctrl+Z")
    assert (gm.hp("Bandit"), gm.hp("Dire wolf"), gm.combatant("Mage").sheet.skill("Six missiles").left) == (30, 45, 1)


def test_the_winner_of_typed_initiative_may_go_second(at_table):
    gm = at_table("Knight", "Bandit", initiative=None)
    gm.press("Return")
    gm.type("03")
    assert gm.button == "Go first"
    gm.click_button("Go second")
    assert (gm.acting, gm.table.turns.initiative.text()) == ("Bandit", "Party 10 · Enemies 3")


def test_the_odds_follow_the_weapon(gm):
    gm.click_card("Dire wolf")
    odds = gm.table.attack.odds
    assert odds.accessibleDescription().startswith("48% hits, 7% parried, 55% hurts, 0% drops it")
    gm.press("Alt+2")
    hits, parried = map(int, re.match(r"(\d+)% hits, (\d+)% parried", odds.accessibleDescription()).groups())
    assert hits + parried == 73


def test_an_attacks_odds_stay_until_the_target_is_picked_again(gm):
    gm.attack("Dire wolf", "4791")
    assert "0% drops it" in gm.table.attack.odds.accessibleDescription().split(", ")
    gm.click_card("Dire wolf")
    assert "55% drops it" in gm.table.attack.odds.accessibleDescription().split(", ")


def test_a_location_opens_its_armour_and_can_be_called_for_one_attack(gm):
    gm.click_card("Dire wolf")
    gm.click_location("head")
    gm.fill(gm.opened(Popover).form, armour="1")
    gm.click_button("Hit here")
    gm.type("44")
    gm.press("Return")
    assert [place.id for place in gm.table.attack.body.displays if place.struck] == ["head"]
    gm.attack("Dire wolf", "44")
    assert gm.combatant("Dire wolf").sheet.harm == {"head": 29, "back": 20}


@pytest.mark.parametrize("name", ["Bandit", "Dire wolf", "Marsh snake", "Slime"])
def test_a_click_is_tested_against_the_true_outline(at_table, name):
    gm = at_table("Knight", name)
    gm.click_card(name)
    body = gm.table.attack.body
    ids = [place.id for place in body.displays]
    assert [body.location_at(body.point_on(location)) for location in ids] == ids
    across = [body.location_at(QPoint(x, body.height() // 8)) for x in range(body.width() // 3, body.width() * 2 // 3)]
    assert None in across


def test_a_note_on_a_fumble_is_about_the_fumbler_and_shortcuts_are_silent_in_it(gm):
    gm.attack("Bandit", "99")
    gm.press("T")
    gm.answer(text="ne 12 - sword stuck")
    assert (gm.log[-1], gm.acting) == ("Note on Knight: ne 12 - sword stuck", "Knight")


def test_an_entry_or_its_round_is_copied_as_plain_text(gm):
    gm.attack("Bandit", "90")
    gm.press("Ctrl+C")
    entry = QGuiApplication.clipboard().text()
    assert entry.startswith("Knight attacks Bandit: miss\n")
    gm.press("Ctrl+Shift+C")
    assert QGuiApplication.clipboard().text().startswith("Round 1\nInitiative")
    assert QGuiApplication.clipboard().text().endswith(entry)


def test_a_reminder_and_an_initiative_bonus_come_into_the_next_round(at_table):
    gm = at_table("Knight", "Bandit")
    gm.menu("Fight", "Cue or reminder")
    gm.answer(text="The bridge gives way")
    gm.menu("Attack", "Initiative bonuses")
    gm.answer(bonus__enemies="3")
    gm.press("N", "N")
    gm.type("54")
    gm.press("Return")
    assert (gm.acting, gm.log[-2]) == ("Bandit", "Reminder: The bridge gives way")


def test_a_long_action_is_begun_and_broken_off(gm):
    gm.press("L")
    gm.answer(name="Ritual", rounds="3")
    assert "busy: Ritual" in gm.table.cards.describe(gm.table.cards.rows[1])
    gm.press("L")
    gm.click_button("Break off")
    assert gm.state.fight.round_state.long_actions == {}


def test_amend_overrules_the_damage(gm):
    gm.attack("Bandit", "44")
    gm.press("A")
    gm.click_button("Overrule damage")
    gm.answer(damage__1="3")
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.log[-1]) == (27, "Knight attacks Bandit")


def test_a_counter_is_one_less_by_default(gm):
    gm.give_turn("Archer")
    gm.click_button("Arrows 20")
    gm.press("Return")
    assert gm.combatant("Archer").sheet.counters == {"Arrows": 19}


def test_digits_typed_over_an_amendments_dice_start_them_anew(gm):
    gm.attack("Bandit", "44")
    gm.press("A")
    gm.type("98")
    assert gm.dice == ["98"]
    gm.press("Return")
    assert gm.hp("Bandit") == gm.combatant("Bandit").sheet.hp


@pytest.fixture
def breathing(at_table):
    """The dragon's breath is in hand, and catches the archer and the knight."""
    gm = at_table("Archer", "Knight", example(FANATIC_BLOOD, "Dragon", skills=BREATH_ALONE), initiative=(1, 9))
    gm.click_button("Fire breath 1/1")
    gm.click_card("Archer")
    gm.click_card("Knight")
    return gm


def test_the_distance_is_asked_for_each_whom_an_area_catches(breathing):
    gm = breathing
    gm.press("D")
    gm.type("3")
    gm.press("Tab", "2", "Return")
    assert [each.distance for each in gm.view.action.aims] == [3, 2]
    assert "2–3 squares" in gm.chips()


def test_a_result_shows_the_body_of_one_who_was_hurt_before_one_who_was_missed(breathing):
    gm = breathing
    gm.type("0099")
    gm.press("Return")
    assert gm.view.shown == gm.combatant("Archer").id
