"""Combattimenti, by clicks and keys."""

import pytest

from core import limits
from core.scene import Fate
from gui.prep.house_rules import HouseRulesDialog
from gui.selftest.driver import wait_until
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI


def fighter(name, side, speed, **resistance):
    attacks = [
        {"name": "Punch", "kind": "unarmed", "skill": "unarmed", "coefficient": "0.06", "speed": 6},
        {"name": "Stone", "kind": "ranged", "coefficient": "0.02", "speed": 15},
    ]
    figures = {"reflexes": 2, "speed": speed, "skills": {"unarmed": 4}, "resistance": resistance}
    return {"name": name, "side": side, "attacks": attacks, **figures}


@pytest.fixture
def gm(at_table):
    """The two fighters of the game's page. It is Tizio's turn."""
    sheets = fighter("Tizio", "party", 5, face=114), fighter("Caio", "enemies", 4, chest=170)
    return at_table(*sheets, system=COMBATTIMENTI, initiative=(15, 3))


def test_the_three_examples_of_the_games_page_typed_die_by_die(gm):
    gm.attack("Caio", "1102")
    assert "5 m/s at 1 m, against 6 m/s: hit" in gm.working
    assert "(11 + 4) × 0.06 × 6² = 32.4, against 170: under 20%, no damage" in gm.working

    gm.press("C")
    gm.click_location("face")
    gm.press("V")
    gm.answer(speed="8")
    gm.type("164")
    gm.press("Return")
    assert "7.5 m/s at 1 m, against 8 m/s: hit" in gm.working
    assert "(16 + 4) × 0.06 × 8² = 76.8, against 114: 67%, a medium wound" in gm.working
    assert gm.table.log.list.rows[0].entry.follows

    gm.click_card("Caio")
    gm.click_button("Running")
    gm.type("8116")
    gm.press("Return")
    assert "8 + 4 − 5 running = 7" in gm.working
    assert "reflex 8 beats precision 7: dodged" in gm.working

    gm.click_card("Caio")
    assert gm.view.action.running == 0


def test_an_impossible_die_gets_a_message_and_tab_finishes_a_half_typed_one(gm):
    gm.click_card("Caio")
    gm.type("27")
    assert gm.message == "A D20 shows 1 to 20, not 27."
    gm.press("Tab")
    assert gm.dice[0] == "2"


def test_p_switches_to_a_parry_even_once_the_dice_are_in_and_the_choice_stands(gm):
    gm.click_card("Caio")
    gm.type("1019")
    gm.press("P")
    gm.type("10")
    gm.press("Return")
    assert "170 becomes 255" in gm.working
    assert gm.combatant("Caio").sheet.defence == "parry"


def test_p_is_offered_only_until_the_attack_is_committed(gm):
    gm.click_card("Caio")
    gm.type("1019")
    assert gm.table.attack.dice.rows[-1].caption.verdict == "dodged, or P to parry"
    gm.press("Return")
    assert gm.table.attack.dice.rows[-1].caption.verdict == "dodged"


def test_a_flight_refuses_a_modifier_that_it_would_not_count(gm):
    gm.click_card("Caio")
    gm.press("F", "M")
    gm.answer(amount="2")
    assert "only modifiers that last" in shown_text(gm.table.popover)


def test_enter_lets_the_counter_go_and_then_ends_the_turn(gm):
    gm.attack("Caio", "1019")
    assert [chip.text for chip in gm.table.attack.choices.chips] == ["Caio counters (C)", "Caio flees (F)"]
    gm.press("Return")
    assert gm.acting == "Tizio"
    gm.press("Return")
    assert gm.acting == "Caio"


@pytest.mark.parametrize(
    ("choice", "weapon", "dice", "reflex"), [("1", "Stone", "3", "turned back"), ("2", "Punch", "", "kept")]
)
def test_a_flight_loads_the_attack_that_follows(gm, choice, weapon, dice, reflex):
    gm.attack("Caio", "1019")
    gm.press("F")
    gm.type("912" + choice)
    gm.press("Return")
    assert (gm.log[0], gm.weapon) == ("Caio flees from Tizio", weapon)
    gm.type("9" + dice)
    gm.press("Return")
    assert reflex in gm.working


def test_a_fugitive_who_breaks_free_and_wins_the_chase_is_gone(gm):
    gm.click_card("Caio")
    gm.press("F")
    gm.click_button("Held or cornered")
    gm.type("93" + "93" + "2" + "93")
    gm.press("Return")
    assert gm.fate("Tizio") is Fate.FLED
    assert gm.table.turns.end_fight.isVisible()


@pytest.mark.parametrize(
    ("speed", "warning"), [("3", "cannot hit"), ("4", "cannot do any damage"), ("9,5", "far above")]
)
def test_a_hopeless_or_unusual_attack_says_so_before_the_roll(gm, speed, warning):
    gm.click_card("Caio")
    gm.press("V")
    gm.answer(speed=speed)
    assert warning in gm.message


def test_the_keyboard_aims_and_the_gm_sets_a_wound(gm):
    gm.press("Down", "B", "Up", "Space")
    assert gm.view.action.location == "face"
    gm.click_location("left_leg", twice=True)
    gm.answer(change="=85")
    assert [(place.id, place.harm) for place in gm.table.attack.body.places if place.harm] == [
        ("left_leg", "85% serious")
    ]


def test_a_house_rule_is_checked_stored_and_applied(gm):
    gm.menu("Fight", "House rules")
    page = gm.opened(HouseRulesDialog)
    gm.fill(page.form, dodge_factor="1,5", parry_divisor="0")
    gm.press("Return", on=page)
    assert "This must be above 0." in shown_text(page)
    gm.fill(page.form, parry_divisor="20")
    gm.press("Return", on=page)
    gm.attack("Caio", "1102")
    assert "6 m/s at 1 m, against 6 m/s: dodged" in gm.working


def test_the_chart_takes_the_largest_figures_that_a_sheet_may_have(at_table):
    ram = {"name": "Ram", "attacks": [{"name": "Horns", "speed": limits.NUMBER, "coefficient": limits.NUMBER}]}
    glass = {"name": "Glass", "side": "enemies", "resistance": {"chest": "0.0001"}}
    gm = at_table(ram, glass, system=COMBATTIMENTI, initiative=(15, 3))
    gm.click_card("Glass")
    odds = gm.table.attack.odds
    wait_until(lambda: odds.chart and odds.chart.isVisible(), "the chart")
    assert odds.chart.viewRange()[0][1] > 10**24
