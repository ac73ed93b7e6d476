"""Keys and clicks that a GM could mean in another way, and that must not cost them anything."""

import pytest
from PySide6.QtCore import QPoint

from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.report.build import build_report
from core.report.plain import as_plain_text
from gui.forms.popover import Popover
from gui.prep.fights import FightsDialog
from gui.selftest.driver import wait_until
from gui.window.new_session import NewSessionDialog
from tests.gui.forms.test_kept_forms import field_of, open_sheet
from tests.gui.gm import shown_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example


@pytest.mark.parametrize(
    ("field", "typed", "result"),
    [
        ("hp", "+6", 66),
        ("hp", "＋６", 66),
        ("hp", "-6", 54),
        ("hp", "6", 6),
        ("hp_now", "-6", 54),
        ("hp_now", "=-6", -6),
        ("evade", "+5", 35),
        ("move", "+2", 7),
    ],
)
@pytest.mark.parametrize("leaves_the_field", [False, True])
def test_a_sign_on_a_sheet_changes_the_number_as_it_does_in_the_damage_box(
    at_table, field, typed, result, leaves_the_field
):
    gm = at_table(example(FANATIC_BLOOD, "Knight", move=None), "Goblin")
    dialog = open_sheet(gm)
    gm.fill(dialog.forms[0], **{field: typed})
    if leaves_the_field:
        gm.press("Tab", on=dialog)
        assert field_of(dialog.forms[0], field).text().replace("−", "-") == str(result)
    gm.press("Return", on=dialog)
    assert getattr(gm.combatant("Knight").sheet, field) == result


def test_a_click_selects_a_number_and_a_second_click_places_the_cursor(at_table):
    gm = at_table(example(FANATIC_BLOOD, "Knight", hp=130, hp_now=130), "Goblin")
    dialog = open_sheet(gm)
    # The offscreen platform's screen is so narrow that the digits would fill the field.
    dialog.resize(dialog.size_on(gm.window.size()))
    wait_until(lambda: field_of(dialog.forms[0], "hp").width() > 70, "the field to widen")
    field = field_of(dialog.forms[0], "hp")
    past_the_digits = QPoint(field.opener.left() - 2, field.height() // 2)
    gm.click(field, past_the_digits)
    gm.type("120", on=dialog)
    gm.click(field, past_the_digits - QPoint(12, 0))
    gm.type("0", on=dialog)
    assert field.text() == "1200"


def test_delete_after_a_click_in_the_log_removes_nobody(at_table):
    gm = at_table("Knight", "Goblin")
    gm.attack("Goblin", "98")
    gm.open_entry("Knight attacks Goblin")
    gm.press("Del", "Del")
    assert (gm.names, gm.button) == (["Knight", "Goblin"], "Strike out")
    gm.press("Return", "Del")
    assert gm.names == ["Knight", "Goblin"]
    gm.click_card("Goblin")
    gm.press("Del")
    assert gm.names == ["Knight"]


def test_delete_while_a_die_is_being_typed_takes_back_the_digit(at_table):
    gm = at_table("Knight", "Goblin")
    gm.click_card("Goblin")
    gm.type("4")
    gm.press("Del", "Del")
    assert (gm.names, gm.view.half_typed) == (["Knight", "Goblin"], "")


def test_the_status_box_says_whether_the_players_will_see_it_and_can_keep_it_from_them(at_table):
    gm = at_table("Knight", "Goblin", example(FANATIC_BLOOD, "Ogre", alias="Abbot"))
    gm.click_card("Ogre")
    gm.press("S")
    assert "The players will not see this." in shown_text(gm.opened(Popover))
    gm.press("Esc")
    for name, tick in (("Burning", {}), ("Possessed", {"secret": ""})):
        gm.click_card("Goblin")
        gm.press("S")
        gm.type(name)
        gm.answer(**tick)
    assert (gm.statuses("Goblin"), player_screen(PlayersHistory(gm.history)).cards[1].statuses) == (
        ["Burning", "Possessed"],
        ["Burning"],
    )


def test_a_name_that_is_typed_before_new_fight_is_the_new_fights(at_table):
    gm = at_table("Knight", "Goblin")
    gm.press("Ctrl+E")
    gm.enter(gm.opened(FightsDialog).name, "The ford")
    gm.click_button("New fight", gm.opened(FightsDialog))
    assert ([each.name for each in gm.state.fights.values()], gm.table.controller.kept_forms()) == (
        ["Fight 1", "The ford"],
        [],
    )


def test_the_log_opens_an_unmasking_so_that_it_is_the_entry_to_copy(at_table):
    gm = at_table("Knight", example(FANATIC_BLOOD, "Ogre", alias="Abbot"))
    gm.click_card("Ogre")
    gm.menu("Combatant", "Unmask")
    assert gm.table.log.list.opened.entry.title == "Unmasked: Ogre"


def test_of_three_sides_the_heading_shows_the_first_rolls_and_not_those_that_broke_a_tie(at_table):
    gm = at_table("Knight", "Goblin", example(FANATIC_BLOOD, "Ogre", side="Cult"), initiative=(4, 3, 3, 6, 5))
    assert gm.table.turns.initiative.text() == "Party 4 · Enemies 3 · Cult 3"


def test_a_note_reaches_the_players_only_with_its_tick(at_table):
    gm = at_table("Knight", "Goblin")
    for fields in ({"text": "The mayor did it"}, {"text": "The bridge creaks", "shared": ""}):
        gm.press("T")
        gm.answer(**fields)
    told = as_plain_text(build_report(gm.history, "en", players=True))
    assert ("mayor" in told, "bridge" in told) == (False, True)


def test_a_new_session_says_that_it_takes_the_unfinished_fight_along(at_table):
    gm = at_table("Knight", "Ogre")
    gm.attack("Ogre", "4590")
    hit_points = gm.hp("Ogre")
    gm.menu("File", "New session with", "As they")
    assert "comes along: Fight 1" in shown_text(gm.opened(NewSessionDialog))
    gm.name_the_session()
    assert (gm.history.done, gm.hp("Ogre"), gm.acting) == ([], hit_points, "Knight")


def test_a_status_can_last_until_the_end_of_their_next_turn(at_table):
    gm = at_table("Bandit", "Knight", initiative=(1, 9))
    gm.click_card("Knight")
    gm.press("S")
    gm.type("Dazzled")
    gm.click_button("+ It also", gm.opened(Popover))
    gm.pick_from_menu("until the end")
    gm.press("Return")
    gm.press("N")
    assert (gm.acting, gm.statuses("Knight")) == ("Knight", ["Dazzled"])
    gm.press("N")
    assert gm.statuses("Knight") == []


def test_growing_into_a_wall_moves_the_token_and_says_so(at_table):
    walls = [(3, y) for y in range(4)]
    gm = at_table(
        "Knight", "Bandit", prepare=lambda table: table.lay_out(6, 4, {"Knight": (0, 0), "Bandit": (2, 3)}, walls)
    )
    dialog = open_sheet(gm, "Bandit")
    gm.fill(dialog.forms[0], size="2")
    gm.press("Return", on=dialog)
    assert (gm.at("Bandit"), gm.message) == ((1, 2), "Moved to the nearest place with room: Bandit")


def test_the_odds_against_a_defender_who_parries_tell_hits_from_parries(at_table):
    punch = {"name": "Punch", "coefficient": "0.06", "speed": 8}
    parrier = {"name": "Caio", "side": "enemies", "defence": "parry"}
    gm = at_table({"name": "Tizio", "attacks": [punch]}, parrier, system=COMBATTIMENTI, initiative=(15, 5))
    gm.click_card("Caio")
    # 8 m/s beats 1.25 times a reflex total of up to 6.
    assert gm.odds.startswith("30% hits, 70% parried, ")
