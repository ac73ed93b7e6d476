"""Combattimenti, by clicks and keys."""

import pytest

from core.base import limits
from core.model.scene import Fate
from gui.games.combattimenti.wound_question import WoundSlider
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
    assert "5 m/s at 1 m, against 6 m/s: hit" in gm.breakdown
    assert "(11 + 4) × 0.06 × 6² = 32.4, against 170: under 20%, no damage" in gm.breakdown

    gm.press("C")
    gm.click_location("face")
    gm.press("V")
    gm.answer(speed="8")
    gm.type("164")
    gm.press("Return")
    assert "7.5 m/s at 1 m, against 8 m/s: hit" in gm.breakdown
    assert "(16 + 4) × 0.06 × 8² = 76.8, against 114: 67%, a medium wound" in gm.breakdown
    assert gm.table.log.list.rows[-1].entry.follows

    gm.click_card("Caio")
    gm.click_button("Running")
    gm.type("8116")
    gm.press("Return")
    assert "8 + 4 − 5 running = 7" in gm.breakdown
    assert "reflex 8 beats precision 7: dodged" in gm.breakdown

    gm.click_card("Caio")
    assert gm.view.action.running == 0


def test_an_impossible_die_gets_a_message_and_tab_finishes_a_half_typed_one(gm):
    gm.click_card("Caio")
    gm.type("27")
    assert (gm.message, gm.dice) == ("A D20 shows 1 to 20, not 27.", ["Force"])
    gm.type("2")
    gm.press("Tab")
    assert gm.dice[0] == "2"


def test_p_switches_to_a_parry_even_once_the_dice_are_in_and_the_choice_stands(gm):
    gm.click_card("Caio")
    gm.type("1019")
    gm.press("P")
    gm.type("10")
    gm.press("Return")
    assert "170 becomes 255" in gm.breakdown
    assert gm.combatant("Caio").sheet.defence == "parry"


def test_p_is_offered_only_until_the_attack_is_committed(gm):
    gm.click_card("Caio")
    gm.type("1019")
    assert gm.table.attack.dice.tiles[-1].caption.verdict == "dodged, or P to parry"
    gm.press("Return")
    assert gm.table.attack.dice.tiles[-1].caption.verdict == "dodged"


def test_a_flight_refuses_a_modifier_that_it_would_not_count(gm):
    gm.click_card("Caio")
    gm.press("F", "M")
    gm.answer(amount="2")
    assert "only modifiers that last" in shown_text(gm.table.popover)


def test_enter_lets_the_counter_go_and_then_ends_the_turn(gm):
    gm.attack("Caio", "1019")
    assert [chip.text for chip in gm.table.attack.choices.chips] == ["Caio counters", "Caio flees"]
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
    assert (gm.log[-1], gm.weapon) == ("Caio flees from Tizio", weapon)
    gm.type("9" + dice)
    gm.press("Return")
    assert reflex in gm.breakdown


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
    assert [(place.id, place.harm) for place in gm.table.attack.body.displays if place.harm] == [
        ("left_leg", "Serious wound, 85%")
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
    assert "6 m/s at 1 m, against 6 m/s: dodged" in gm.breakdown


def test_the_chart_takes_the_largest_figures_that_a_sheet_may_have(at_table):
    ram = {"name": "Ram", "attacks": [{"name": "Horns", "speed": limits.NUMBER, "coefficient": limits.NUMBER}]}
    glass = {"name": "Glass", "side": "enemies", "resistance": {"chest": "0.0001"}}
    gm = at_table(ram, glass, system=COMBATTIMENTI, initiative=(15, 3))
    gm.click_card("Glass")
    odds = gm.table.attack.odds
    wait_until(lambda: odds.chart.points, "the chart")
    assert odds.chart.points[-1].speed >= limits.NUMBER


def test_the_pages_second_example_is_told_in_italian_as_the_page_tells_it(gm):
    gm.attack("Caio", "1102")
    gm.menu("View", "Language", "Italiano")
    gm.press("C")
    gm.click_location("face")
    gm.press("V")
    gm.answer(speed="8")
    gm.type("164")
    gm.press("Return")
    assert gm.verdict.headline == "Ferita media al volto: 67%"
    assert gm.verdict.text.startswith("Caio contrattacca ")
    assert gm.verdict.text.endswith(
        "subisce il 67% di danno al volto (ferita media). Basterebbe un altro colpo così per una frattura."
    )


def steps(gm):
    return [(step.title, step.done) for step in gm.table.attack.steps.steps]


def test_a_grab_a_break_out_a_stone_and_a_chase_need_no_key_but_the_dice(gm):
    def roll(dice):
        gm.type(dice)
        gm.click(gm.table.attack.button)

    gm.click_button("Grab")
    roll("1803")
    assert gm.verdict.headline == "Tizio holds Caio"
    gm.click_button("End turn")

    gm.click_button("Flee")
    assert steps(gm) == [(title, False) for title in ("Breaking free", "The dash", "The pursuer", "The end")]
    gm.type("1803" + "1505")
    assert [done for _title, done in steps(gm)] == [True, True, False, False]
    assert gm.chips("choices") == ["Throw the Stone", "Chase", "Let them go"]
    gm.click_button("Throw the Stone")
    assert (gm.verdict.headline, gm.weapon, gm.chips("conditions")[0]) == ("Caio is 8 m away", "Stone", "8 m away")
    roll("151003")
    assert gm.verdict.sentences[0] == "Tizio attacks (Stone) from 8 m away."

    gm.give_turn("Tizio")
    gm.click_button("Chase")
    roll("0315")
    assert (gm.verdict.headline, gm.weapon) == ("Tizio catches Caio", "Punch")


@pytest.mark.parametrize(("typed", "distance"), [({"distance": "1"}, 1), ({"distance": "3"}, 3), ({"speed": "9"}, 8)])
def test_a_distance_that_the_gm_types_replaces_the_gap(gm, typed, distance):
    gm.give_turn("Caio")
    gm.click_button("Flee")
    gm.type("1505")
    gm.click_button("Throw the Stone")
    gm.press("D")
    gm.answer(**typed)
    assert gm.table.controller.view.action.distance == distance
    assert (f"{distance} m" in gm.chips("options")) == ("distance" in typed)


def test_undoing_a_throw_at_a_fugitive_offers_it_again(gm):
    gm.give_turn("Caio")
    gm.click_button("Flee")
    gm.type("1505")
    gm.click_button("Throw the Stone")
    offered = gm.table.controller.view.action
    gm.type("151003")
    gm.click(gm.table.attack.button)
    gm.press("Ctrl+Z")
    assert (gm.table.controller.view.action, gm.weapon) == (offered, "Stone")
    gm.press("Ctrl+Z")
    assert gm.table.controller.view.action is None


def test_all_of_a_blows_dice_show_from_the_start_and_a_parry_is_a_button(gm):
    gm.click_card("Caio")
    gm.click_button("would parry")
    assert [row.caption.purpose for row in gm.table.attack.dice.tiles] == ["Force", "Reflex", "Toughness"]


def test_the_gm_may_name_who_starts(at_table):
    gm = at_table("Tizio", "Thug", system=COMBATTIMENTI, initiative=None)
    gm.click_button("Start fight", gm.table.attack)
    assert gm.chips("choices") == ["Who starts?", "Tizio", "Thug"]
    gm.click_button("Thug")
    assert gm.acting == "Thug"


def test_a_wound_is_set_with_the_slider_and_healed_with_a_button(gm):
    gm.click_card("Caio")
    gm.click_location("face", twice=True)
    slider = gm.opened(WoundSlider).slider
    slider.setFocus()
    gm.press(*["PgUp"] * 6, "Return")
    assert gm.verdict.text == "Caio takes 60% damage to the face (a medium wound)."
    gm.click_location("face", twice=True)
    gm.click_button("Heal it fully")
    assert gm.combatant("Caio").sheet.wounds == {}


def test_the_other_arm_is_offered_for_a_fractured_one(gm):
    gm.click_card("Tizio")
    gm.click_location("right_arm", twice=True)
    gm.answer(change="=100")
    gm.click_card("Caio")
    assert "fractured limb" in gm.message
    gm.click_button("Use the other: Left arm")
    assert (gm.view.action.limb, "fractured" in gm.message) == ("left_arm", False)


def test_someone_unhurt_is_wounded_by_a_typed_number_and_the_slider_follows_it(gm):
    gm.click_card("Caio")
    gm.type("-60")
    assert gm.opened(WoundSlider).tier.text() == "Medium wound, 60%"
    gm.press("Return")
    assert gm.combatant("Caio").sheet.wounds == {"chest": 60}


def test_a_contest_says_whose_success_it_is_and_leaves_the_other_actions_in_view(gm):
    gm.click_button("Grab")
    gm.type("1803")
    assert gm.table.attack.dice.tiles[1].caption.verdict == "Tizio takes hold"
    gm.press("Return")
    assert gm.chips("weapons")[-1] == "Flee"


def test_a_party_alone_shows_where_to_add_enemies(at_table):
    gm = at_table("Tizio", system=COMBATTIMENTI, initiative=None)
    assert gm.table.cards.rows[-1].side == "enemies"


def test_a_typed_sign_replaces_the_one_that_the_wound_opens_with(gm):
    gm.click_card("Caio")
    for typed in ("60", "-20"):
        gm.click_location("face", twice=True)
        gm.type(typed)
        gm.press("Return")
    assert gm.combatant("Caio").sheet.wounds == {"face": 40}


def test_against_someone_who_is_away_the_missile_comes_first(gm):
    gm.click_button("Flee")
    gm.type("1505")
    gm.click_button("Throw the Stone")
    gm.press("Esc")
    gm.click_button("End turn")
    gm.click_card("Tizio")
    assert gm.weapon == "Stone"


def test_a_later_die_can_be_typed_first_and_is_not_judged_until_the_earlier_one_is(gm):
    gm.click_card("Caio")
    gm.click_die(1)
    gm.click_keypad("3")
    assert (gm.dice, gm.table.attack.dice.tiles[1].caption.verdict) == (["Force", "3"], "")
    gm.type("9")
    assert (gm.dice, bool(gm.table.attack.dice.tiles[1].caption.verdict)) == (["9", "3"], True)


def test_the_first_weapon_offered_is_one_that_the_attacker_has_skill_in(at_table):
    slinger = fighter("Tizio", "party", 5) | {"skills": {"slings": 3}}
    slinger["attacks"][1]["skill"] = "slings"
    gm = at_table(slinger, fighter("Caio", "enemies", 4), system=COMBATTIMENTI, initiative=(15, 3))
    gm.click_card("Caio")
    assert gm.weapon == "Stone"


def test_a_grab_at_an_ally_is_pointed_out(at_table):
    sheets = fighter("Tizio", "party", 5), fighter("Livia", "party", 4), fighter("Caio", "enemies", 4)
    gm = at_table(*sheets, system=COMBATTIMENTI, initiative=(15, 9, 3))
    gm.click_card("Livia")
    gm.click_button("Grab")
    assert "Livia is on the same side." in shown_text(gm.table.attack)


def test_the_aimed_location_shows_no_chance_that_differs_from_the_chance_to_hit(gm):
    gm.click_card("Caio")
    assert any(each.chances for each in gm.table.attack.body.displays)
    gm.click_button("would parry")
    assert ("parried" in gm.odds, any(each.chances for each in gm.table.attack.body.displays)) == (True, False)
