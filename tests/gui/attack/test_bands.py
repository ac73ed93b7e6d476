"""What the middle panel's bands do with more than they have room for."""

import pytest

from core.base.values import replace
from gui.forms.popover import Popover
from gui.widgets.boxes import on_screen
from gui.widgets.button import Button
from tests.gui.inspection import cut_text
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

WARNING = (
    "Marsh snake cannot reach the Knight from there: the Fangs reach 1 square, and the Knight is 12 squares away, "
    "behind a wall. Overrule it."
)


@pytest.mark.parametrize("size", [(1366, 768), (1024, 640)])
def test_a_message_of_140_characters_shows_whole_in_the_same_line(at_table, size):
    gm = at_table("Knight", "Bandit")
    gm.resize(*size)
    box = on_screen(gm.table.attack.message)
    gm.table.controller.tell(WARNING, "harm")
    assert (gm.message, on_screen(gm.table.attack.message), cut_text(gm.window)) == (WARNING, box, [])


def test_a_verdict_too_long_for_its_band_rises_over_the_map_and_a_click_lowers_it(at_table):
    squares = {"Knight": (2, 3), "Dire wolf": (3, 3)}
    gm = at_table(*squares, prepare=lambda table: table.lay_out(14, 9, squares))
    gm.resize(1024, 640)
    gm.attack("Dire wolf", "4791")
    panel = gm.table.attack
    picture = panel.tabs.geometry()
    panel.verdict.present(gm.verdict._replace(sentences=[WARNING] * 3, footnotes=["Hidden from the players: Spy"]))
    assert (panel.verdict.geometry().intersects(picture), panel.tabs.geometry()) == (True, picture)
    assert not [each for each in cut_text(gm.window) if "Verdict" in each]
    assert panel.verdict.accessibleDescription().endswith("Hidden from the players: Spy")
    gm.click(panel.verdict)
    assert panel.verdict.geometry() == panel.outcome.box


def test_skills_that_find_no_room_are_in_a_menu(at_table):
    sure = next(each for each in example(FANATIC_BLOOD, "Knight")["skills"] if each.name == "Sure blow")
    skills = [replace(sure, id=ord(letter), name=f"Trick {letter}") for letter in "ABCDEFGHIJKLMNOP"]
    gm = at_table(example(FANATIC_BLOOD, "Knight", skills=skills), "Bandit")
    gm.click_card("Bandit")
    gm.click_button("…", gm.table.attack.options)
    gm.pick_from_menu("Trick P")
    assert [chip.text for chip in gm.table.attack.options.chips if chip.checked] == ["Trick P 3/3"]


def test_offers_take_the_room_of_the_actors_counters(at_table):
    counters = dict.fromkeys(("Provisions", "Reputation", "Silver coins", "Torches and oil", "Stones"), 3)
    gm = at_table(example(COMBATTIMENTI, "Tizio", counters=counters), "Thug", system=COMBATTIMENTI, initiative=(20, 1))
    gm.resize(1024, 640)
    gm.attack("Thug", "0220")
    shown = [each.chip.text for each in gm.table.attack.options.findChildren(Button) if each.isVisible()]
    assert {"Thug counters", "Thug flees", "…"} <= set(shown)


def test_a_notice_shows_in_place_of_the_odds(at_table):
    gm = at_table("Knight", "Bandit")
    gm.click_card("Bandit")
    gm.view.shown_odds.notice = "There are too many totals."
    gm.table.controller.clear_remark()
    assert (gm.odds, gm.table.attack.odds.chart.isVisible()) == ("There are too many totals.", False)


def test_the_histogram_gives_way_to_a_map_until_there_is_room_for_both(at_table):
    squares = {"Knight": (2, 3), "Bandit": (3, 3)}
    gm = at_table(*squares, prepare=lambda table: table.lay_out(14, 9, squares))
    gm.click_card("Bandit")
    charted = []
    for size in ((1366, 768), (1920, 1080)):
        gm.resize(*size)
        charted.append(gm.table.attack.odds.chart.isVisible())
    assert charted == [False, True]


@pytest.mark.parametrize("size", [(1366, 768), (1024, 640)])
def test_the_question_that_amends_a_status_leaves_the_consequences_in_view(at_table, size):
    gm = at_table("Knight", "Bandit")
    gm.resize(*size)
    gm.click_card("Bandit")
    gm.give_status("Stunned")
    gm.press("A")
    assert not on_screen(gm.opened(Popover)).intersects(on_screen(gm.table.attack.consequences))
