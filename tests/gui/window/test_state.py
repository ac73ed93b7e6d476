"""The window stays in step with the fight: through amendments, interruptions, another theme and a restart."""

import pytest

from core.storage.draft_file import draft_path
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from gui.players.view import PlayerView
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example


@pytest.fixture
def gm(at_table):
    """It is the knight's turn."""
    return at_table("Knight", "Mage", "Priest", "Dire wolf", "Bandit")


@pytest.fixture
def brawl(at_table):
    """It is Tizio's turn."""
    return at_table("Tizio", "Caia", "Thug", system=COMBATTIMENTI, initiative=(15, 9, 3))


@pytest.mark.parametrize("ending", ["Return", "Esc"])
def test_counter_and_flee_are_still_offered_after_amending(brawl, ending):
    brawl.attack("Thug", "1019")
    brawl.press("A", ending)
    assert [chip.text for chip in brawl.table.attack.choices.chips] == ["Thug counters", "Thug flees"]


def test_the_heading_names_the_amended_attack_and_not_whoever_is_acting(gm):
    gm.attack("Bandit", "44")
    gm.press("N", "A")
    gm.type("33")
    gm.press("Return")
    assert (gm.heading, gm.acting, gm.table.attack.weapons.chips) == ("Knight attacks Bandit", "Mage", [])


def test_the_heading_names_an_escape(brawl):
    brawl.attack("Thug", "1019")
    brawl.press("F")
    brawl.type("93" + "2" + "93")
    brawl.press("Return")
    assert (brawl.heading, brawl.fate("Thug")) == ("Thug flees from Tizio", "fled")


def test_someone_who_is_only_selected_is_not_said_to_be_attacked(gm):
    gm.click_card("Bandit")
    gm.press("Esc")
    assert (gm.heading, gm.odds) == ("Bandit · Knight’s turn", "")


def test_a_fighter_knocked_out_by_a_counter_gets_a_warning(brawl):
    brawl.attack("Thug", "1019")
    brawl.press("C")
    brawl.click_location("face")
    brawl.press("V")
    brawl.answer(speed="13")
    brawl.type("2001")
    brawl.press("Return")
    before = brawl.state
    brawl.click(brawl.table.cards.viewport(), brawl.card_point("Thug"), twice=True)
    assert (brawl.message, brawl.state is before) == ("Tizio is out of the fight: down.", True)


def test_the_odds_after_a_killing_blow_a_later_wound_or_a_volley_are_those_that_it_had(gm):
    gm.click_card("Bandit")
    had = gm.odds
    gm.type("00")
    gm.press("Return")
    gm.type("-5")
    gm.press("Return")
    assert (gm.fate("Bandit"), gm.odds) == ("down", had)
    gm.press("N")
    gm.click_button("Six missiles")
    gm.click_card("Dire wolf")
    had = gm.odds
    gm.press("Return")
    assert gm.odds == had


def test_a_seventh_missile_is_refused_with_the_reason(gm):
    gm.give_turn("Mage")
    gm.click_button("Six missiles")
    gm.click_card("Bandit")
    gm.press(*["Space"] * 6)
    assert (gm.message, gm.view.action.strikes) == ("Six missiles has only 6 strikes.", 6)


def test_typed_dice_and_choices_outlast_closing(gm, launch):
    gm.click_card("Bandit")
    gm.press("Alt+2")
    gm.type("4590" + "3")
    gm.press("Ctrl+Q")
    gm = launch()
    gm.type("3")
    assert (gm.heading, gm.weapon, gm.dice) == ("Knight attacks Bandit", "Twin daggers", ["45", "90", "33"])


@pytest.mark.parametrize("setting", [("Theme", "Light"), ("Language", "Italiano")])
def test_the_dice_an_open_sheet_and_the_players_screen_outlast_another_theme_or_language(gm, setting):
    gm.click_card("Bandit")
    gm.type("4590")
    gm.press("F9", "E")
    gm.fill(gm.opened(SheetDialog).forms[0], evade="77")
    gm.menu("View", *setting)
    assert (gm.dice, gm.opened(PlayerView).isVisible()) == (["45", "90"], True)
    gm.press("Return", on=gm.opened(SheetDialog))
    assert gm.combatant("Bandit").sheet.evade == 77


def test_a_skill_out_of_turn_leaves_the_attack_with_its_dice_and_its_target(gm):
    gm.click_card("Bandit")
    gm.type("4590")
    gm.click_card("Priest")
    gm.press("O")
    gm.click_card("Mage")
    gm.click_button("Ward")
    assert (gm.log[-1], gm.heading, gm.dice) == ("Priest uses Ward on Mage", "Knight attacks Bandit", ["45", "90"])


def test_an_attack_out_of_turn_shows_its_result_and_then_gives_the_dice_back(gm):
    gm.click_card("Bandit")
    gm.type("45")
    gm.click_card("Dire wolf")
    gm.press("O")
    gm.attack("Mage", "90")
    assert (gm.heading, gm.button) == ("Dire wolf attacks Mage", "Go on")
    gm.press("Return")
    assert (gm.heading, gm.dice[0]) == ("Knight attacks Bandit", "45")


@pytest.mark.parametrize(("attacked", "button"), [(True, "End turn"), (False, "Attack")])
def test_healing_an_ally_from_their_menu_does_not_aim_the_next_enter_at_them(gm, attacked, button):
    if attacked:
        gm.attack("Bandit", "90")
    gm.click_card("Mage")
    gm.menu("Combatant", "Damage or heal")
    gm.type("=20")
    gm.press("Return")
    assert (gm.hp("Mage"), gm.view.action, gm.button) == (20, None, button)


def test_an_enemy_who_is_given_a_status_stays_the_target(gm):
    gm.click_card("Bandit")
    gm.give_status("Prone")
    assert gm.heading == "Knight attacks Bandit"


def test_a_lasting_modifier_on_a_new_target_keeps_the_dice_on_them(gm):
    gm.click_card("Bandit")
    gm.type("45")
    gm.click_card("Dire wolf")
    gm.press("M")
    gm.answer(amount="-10", score="evade", lasts="this round")
    assert (gm.heading, gm.dice[0]) == ("Knight attacks Dire wolf", "45")


def test_an_amendment_marks_the_one_line_that_it_has(brawl):
    brawl.attack("Thug", "1019")
    brawl.press("C", "Return")
    brawl.open_entry("Tizio attacks Thug")
    brawl.press("A")
    brawl.type("11")
    brawl.press("Return")
    log = brawl.table.log.list
    assert [row.entry.title for row in log.rows if "as amended" in log.describe(row)] == ["Tizio attacks Thug"]
    assert brawl.log[-2:] == ["Tizio attacks Thug", "Thug counters"]


def test_a_resist_die_goes_with_its_status(gm):
    gm.select("Knight", "Mage")
    gm.give_status("Poison")
    gm.type("9090")
    gm.press("Return", *["N"] * 5)
    gm.type("05")
    gm.click_card("Knight")
    gm.click_button("Poison")
    assert [(row.caption.owner, row.face) for row in gm.table.attack.dice.tiles] == [("Mage", "")]


def test_the_button_commits_a_d20_of_2_where_no_other_die_is_due(brawl):
    brawl.click_card("Thug")
    brawl.type("9" + "2")
    brawl.click(brawl.table.attack.button)
    assert brawl.log[-1] == "Tizio attacks Thug"


def test_a_lowered_maximum_takes_the_hit_points_with_it(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Bandit", hp_now=25), initiative=None)
    gm.press("E")
    gm.fill(gm.opened(SheetDialog).forms[0], hp="10")
    gm.press("Return", on=gm.opened(SheetDialog))
    assert "10 / 10" in gm.table.cards.describe(gm.table.cards.rows[1])


def add(gm, name, **fields):
    gm.fill(gm.opened(SheetDialog).forms[0], name=name, hp="9", **fields)
    gm.press("Return", on=gm.opened(SheetDialog))
    return gm.combatant(name).side


def test_a_new_sheet_has_the_side_last_used_or_the_one_whose_heading_was_clicked(at_table):
    gm, sides = at_table(initiative=None), []
    for name, fields in (("Ann", {}), ("Bob", {}), ("Orc", {"side": "Enemies"}), ("Rat", {})):
        gm.click_button("Add")
        sides.append(add(gm, name, **fields))
    gm.click(gm.table.cards.viewport(), gm.table.cards.row_box(0).center())
    assert [*sides, add(gm, "Cid")] == ["party", "party", "enemies", "enemies", "party"]


@pytest.mark.parametrize(("choice", "party"), [("Bring back", 3), ("Leave the party", 2)])
def test_an_absent_member_is_brought_back_or_leaves(gm, choice, party):
    gm.click_card("Mage")
    gm.press("Del")
    gm.click_button("Absent: Mage")
    gm.click_button(choice, gm.opened(Popover))
    assert (len(gm.state.fight.members("party")), gm.state.away) == (party, {})


def test_two_initiative_bonuses_are_one_undo_step(gm):
    gm.menu("Attack", "Initiative bonuses")
    gm.answer(bonus__party="1", bonus__enemies="3")
    assert gm.state.fight.round_state.bonuses == {"party": 1, "enemies": 3}
    gm.press("Ctrl+Z")
    assert gm.state.fight.round_state.bonuses == {}


def test_a_damaged_draft_is_dropped_with_a_notice_and_the_session_opens(gm, launch, tmp_path):
    gm.click_card("Bandit")
    gm.type("45")
    gm.press("Ctrl+Q")
    draft_path(tmp_path / "night.kyusho").write_text('{"format": "kyusho-dra')
    gm = launch()
    assert (gm.dice, gm.acting, "was dropped" in gm.window.notice.text.text()) == ([], "Knight", True)
