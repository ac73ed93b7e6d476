"""The verdict, the log and posts, by clicks and keys."""

import pytest
from PySide6.QtCore import QAbstractAnimation
from PySide6.QtGui import QGuiApplication

from core.report.build import build_report
from core.report.plain import as_plain_text
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from gui.players.view import PlayerView
from gui.selftest.driver import settle
from gui.summary.dialog import SummaryDialog


@pytest.fixture
def gm(at_table):
    return at_table("Knight", "Dire wolf", "Bandit")


def test_the_verdict_takes_the_room_of_the_odds_until_the_next_target(gm):
    panel = gm.table.attack
    gm.click_card("Dire wolf")
    button = panel.button.mapToGlobal(panel.button.rect().bottomRight())
    assert (gm.verdict, panel.odds.isVisible()) == (None, True)
    assert "lands 16%" in [each.chances for each in panel.body.displays]

    gm.type("4791")
    gm.press("Return")
    assert (gm.verdict.headline, panel.odds.isVisible()) == ("Hit to the belly: 27 damage", False)
    assert panel.action_box.details.text() == "Before the roll: 48% to hit, 7% to be parried"
    assert [(each.id, each.badge, each.chances) for each in panel.body.displays if each.badge or each.chances] == [
        ("belly", "−27", "")
    ]
    assert panel.button.mapToGlobal(panel.button.rect().bottomRight()) == button

    gm.click_card("Bandit")
    assert (gm.verdict, panel.odds.isVisible()) == (None, True)


def test_the_badge_moves_unless_motion_is_turned_off(gm):
    states = []
    gm.table.attack.body.motion.stateChanged.connect(lambda state, _before: states.append(state))
    gm.attack("Dire wolf", "4791")
    assert QAbstractAnimation.State.Running in states
    gm.menu("View", "Motion")
    gm.click_card("Bandit")
    states.clear()
    gm.attack("Bandit", "44")
    assert (gm.verdict.headline.startswith("Critical"), states) == (True, [])


def test_a_click_on_a_rolled_die_amends_it_and_the_entry_stands_once(gm):
    gm.attack("Dire wolf", "4791")
    gm.click_die(1)
    assert (gm.button, gm.dice[0]) == ("Roll and amend", "47")
    gm.type("10")
    gm.press("Return")
    assert (gm.verdict.headline, gm.hp("Dire wolf")) == ("Evaded", 45)
    assert [
        (line.entry.result, line.corrected) for line in gm.table.log.list.rows if "attacks" in line.entry.title
    ] == [("evaded", True)]


def test_an_amendment_that_raises_someone_who_fell_later_says_so(gm):
    gm.attack("Dire wolf", "4791")
    gm.attack("Dire wolf", "4791")
    gm.open_entry("Knight attacks Dire wolf")
    gm.press("A")
    gm.click_die(1)
    gm.type("10")
    gm.press("Return")
    assert (gm.hp("Dire wolf"), "Dire wolf is back in the fight." in gm.message) == (18, True)


def test_a_click_on_the_die_of_a_check_rolls_it_again(gm):
    gm.click_card("Knight")
    gm.press("X")
    gm.press("Return")
    gm.type("98")
    gm.press("Return")
    assert gm.verdict.headline.endswith("failure")
    gm.click_die(0)
    gm.type("01")
    gm.press("Return")
    assert gm.verdict.headline.endswith("success")
    assert sum("check" in title for title in gm.log) == 1


def test_the_log_runs_oldest_first_and_keeps_its_room_as_entries_are_opened(gm):
    gm.attack("Dire wolf", "4791")
    room = gm.table.log.list.geometry()
    assert gm.log[-3:] == ["Round 1", "Initiative: Party, going first", "Knight attacks Dire wolf"]
    gm.open_entry("Round 1")
    assert gm.table.log.list.geometry() == room


@pytest.mark.parametrize(("choice", "has_numbers"), [("Its round, for the players", False), ("Its round, in", True)])
def test_a_post_is_copied_and_says_so(gm, choice, has_numbers):
    gm.attack("Dire wolf", "4791")
    gm.click_button("Copy as a post")
    gm.pick_from_menu(choice)
    copied = QGuiApplication.clipboard().text()
    assert (copied.startswith("Round 1"), "attack 47" in copied, "27 damage" in copied) == (True, True, has_numbers)
    assert gm.message.startswith(f"Copied as a post. {choice}")


def test_the_players_screen_has_the_verdict_less_the_enemys_numbers(gm):
    gm.press("F9")
    gm.attack("Dire wolf", "4791")
    told = gm.opened(PlayerView).content.verdict
    assert (told.headline, told.text) == (
        "Hit to the belly",
        "Knight attacks with a longsword. Dire wolf takes a hit to the belly and is badly hurt.",
    )


def test_someone_can_be_added_as_hidden(gm):
    gm.press("Ctrl+Shift+A")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], name="Spy", hp="10", side="Enemies")
    gm.enter(editor.hidden, "")
    gm.click_button("Save", editor)
    assert gm.combatant("Spy").hidden


def test_a_note_can_be_kept_from_the_players(gm):
    gm.press("T")
    gm.answer(text="The wolf is the mayor")
    assert gm.table.log.list.rows[-1].entry.result == "private"
    for players in (False, True):
        assert ("mayor" in as_plain_text(build_report(gm.history, "en", players=players))) is not players


def test_the_gm_is_told_that_a_verdict_names_someone_hidden(gm):
    gm.click_card("Dire wolf")
    gm.press("H")
    gm.attack("Dire wolf", "4791")
    assert gm.verdict.footnotes == ["Hidden from the players: Dire wolf"]


@pytest.mark.parametrize(("tick", "cautions"), [({}, []), ({"secret": ""}, ["Secret from the players: Possessed"])])
@pytest.mark.parametrize("lasting", [{"rounds": "1"}, {"rounds": "9", "damage": "2"}])
def test_the_gm_is_told_that_a_verdict_names_a_secret_status(gm, lasting, tick, cautions):
    gm.click_card("Bandit")
    gm.press("S")
    gm.type("Possessed")
    gm.fill(gm.opened(Popover).form.fields[0].editor.editor, **lasting)
    gm.answer(**tick)
    assert (gm.verdict.headline, gm.verdict.footnotes) == ("Possessed", cautions)
    while gm.history.state.fight.round == 1:
        gm.press("N")
    assert ("Possessed" in gm.verdict.text, gm.verdict.footnotes) == (True, cautions)


def test_the_mouse_leaves_an_amendment(gm):
    gm.attack("Dire wolf", "4791")
    gm.click_die(1)
    gm.click_button("Leave it")
    assert (gm.view.correcting, gm.hp("Dire wolf")) == (False, 18)


def test_the_newest_line_of_the_log_stays_whole_as_the_log_shrinks(gm):
    for _blow in range(12):
        gm.attack("Dire wolf", "90")
    gm.window.resize(gm.window.width(), gm.window.height() - 70)
    settle()
    log = gm.table.log.list
    assert log.verticalScrollBar().maximum() > 0
    assert log.viewport().rect().contains(log.row_box(len(log.rows) - 1))


def test_the_verdict_follows_a_change_of_language(gm):
    gm.attack("Dire wolf", "4710")
    gm.menu("View", "Language", "Italiano")
    assert gm.verdict.headline == "Colpo schivato"


def test_the_end_of_a_fight_reminds_the_gm_of_those_still_hidden(gm):
    gm.click_card("Bandit")
    gm.press("H")
    gm.menu("Fight", "End fight")
    assert gm.verdict.footnotes == ["Hidden from the players: Bandit"]


def test_the_summary_opens_on_the_version_last_looked_at(gm):
    gm.press("Ctrl+P")
    gm.enter(gm.opened(SummaryDialog).audience, "Players")
    gm.press("Escape", on=gm.opened(SummaryDialog))
    gm.press("Ctrl+P")
    assert gm.opened(SummaryDialog).audience.value() is True
