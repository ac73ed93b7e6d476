"""Cues in the window: writing one, answering it, and what becomes of it when things change."""

import pytest
from PySide6.QtWidgets import QComboBox

from core.model.scene import Fate
from core.session.commands.cues import KeepWaiting
from core.storage.kept_forms import FormKind, KeptForm, Subject
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from gui.players.view import PlayerView
from gui.selftest.driver import settle
from tests.core.session.test_cues import BOSS, HERO, IMP, imps, set_cue, who
from tests.gui.gm import shown_text


def with_rage(table):
    table.add(IMP, 3)
    boss = who(table, "Boss")
    steps = {"do": "skill", "skill": "Fury", **boss}, {"do": "bring_in", **imps(table)}
    set_cue(table, {"on": "health", **boss}, *steps)


def halve_the_boss(gm):
    gm.click_card("Boss")
    gm.type("-20")
    gm.press("Return")


def chips(gm):
    return [each.text for each in gm.table.cues.ahead.chips]


def test_a_fight_without_cues_shows_nothing_of_them(at_table):
    assert not at_table(HERO, BOSS).table.cues.isVisible()


def test_a_boss_with_rage_and_reinforcements_is_entered_in_seven_inputs(at_table):
    gm = at_table(HERO, BOSS, initiative=None, prepare=lambda table: table.add(IMP, 3))
    gm.click_card("Boss")
    gm.press("Ctrl+U")
    for step in ("Boss uses Fury", "Imp × 3 come in"):
        gm.click_button("+ What happens")
        gm.pick_from_menu(step)
    gm.press("Return")
    assert gm.log[-2:] == [
        "Cue set: When Boss is at half health or less: Boss uses Fury, Imp × 3 come in",
        "Waiting to come in: Imp × 3",
    ]


def test_one_key_takes_a_due_cue_and_only_then_do_the_players_see_the_newcomers(at_table):
    gm = at_table(HERO, BOSS, prepare=with_rage)
    gm.press("F9", "Y")
    screen = gm.opened(PlayerView)
    halve_the_boss(gm)
    assert gm.table.cues.sentence.text().startswith("When Boss is at half health")
    assert [each.name for each in screen.content.cards] == ["Hero", "Boss"]
    gm.press("Y")
    assert (gm.statuses("Boss"), gm.fate("Imp 1"), gm.table.cues.isVisible()) == (["Fury"], Fate.FIGHTING, False)
    assert len(screen.content.cards) == 3
    gm.press("Ctrl+Z")
    assert (gm.statuses("Boss"), gm.fate("Imp 1"), bool(gm.table.cues.due)) == ([], Fate.WAITING, True)


@pytest.mark.parametrize(("key", "left"), [("Shift+Y", 1), ("Ctrl+Shift+Y", 0)])
def test_a_cue_that_is_put_off_or_dismissed_does_nothing(at_table, key, left):
    gm = at_table(HERO, BOSS, prepare=with_rage)
    halve_the_boss(gm)
    gm.press(key)
    assert (gm.statuses("Boss"), gm.table.cues.due) == ([], None)
    assert [each.startswith("Next round") for each in chips(gm)] == [True] * left


def test_taking_a_cue_keeps_the_dice_of_the_attack_in_hand(at_table):
    gm = at_table(HERO, BOSS, prepare=with_rage)
    halve_the_boss(gm)
    gm.click_card("Boss")
    gm.type("45")
    gm.press("Y")
    assert (gm.statuses("Boss"), gm.dice[0]) == (["Fury"], "45")


def test_a_cue_whose_subject_is_gone_is_flagged_and_opens_with_nobody_in_their_place(at_table):
    gm = at_table(HERO, BOSS, prepare=with_rage)
    gm.click_card("Boss")
    gm.press("Del")
    assert chips(gm)[0].startswith("⚠ When someone who is no longer here")
    gm.click_button("⚠")
    gm.press("Return")
    assert chips(gm)[0].startswith("⚠")
    gm.click_button("⚠")
    gm.click_button("Remove", gm.opened(Popover))
    assert not gm.state.fight.cues


def test_a_cue_with_nothing_to_do_says_so_and_stays_open(at_table):
    gm = at_table(HERO, BOSS)
    gm.press("Ctrl+U", "Return")
    assert "Say what happens then" in shown_text(gm.opened(Popover))
    assert not gm.state.fight.cues


def test_a_cue_is_entered_on_a_sheet(at_table):
    gm = at_table(HERO, BOSS)
    gm.click_card("Boss")
    gm.press("E")
    editor = gm.opened(SheetDialog)
    gm.open_tab(editor, "Cues")
    gm.click_button("+ Cue", editor)
    gm.click_button("+ What happens", editor)
    gm.pick_from_menu("It uses Fury")
    gm.click_button("Save", editor)
    halve_the_boss(gm)
    gm.press("Y")
    assert gm.statuses("Boss") == ["Fury"]


def test_a_reminder_can_be_set_before_anyone_is_in_the_fight(at_table):
    gm = at_table(initiative=None)
    gm.press("Ctrl+U")
    gm.answer(text="Rain")
    assert chips(gm) == ["Round 1: Rain"]


def test_a_cue_can_be_entered_on_the_first_sheet_of_a_fight(at_table):
    gm = at_table(initiative=None)
    gm.press("Ctrl+Shift+A")
    editor = gm.opened(SheetDialog)
    gm.fill(editor.forms[0], name="Orc", hp="9")
    gm.open_tab(editor, "Cues")
    gm.click_button("+ Cue", editor)
    gm.click_button("+ What happens", editor)
    gm.pick_from_menu("Flee")
    gm.click_button("Save", editor)
    assert len(gm.combatant("Orc").sheet.cues) == 1


@pytest.mark.parametrize("picked_in_the_form", [False, True])
def test_an_unfinished_cue_does_not_pass_to_someone_else(at_table, picked_in_the_form):
    gm = at_table(HERO, IMP, BOSS)
    gm.click_card("Imp" if picked_in_the_form else "Boss")
    gm.press("Ctrl+U")
    form = gm.opened(Popover).form
    if picked_in_the_form:
        gm.enter(gm.field(gm.field(form, "when"), "who"), "Boss")
    gm.fill(form, text="It roars")
    gm.press("Esc")
    gm.click_card("Boss")
    gm.press("Del")
    gm.click_button("Unfinished")
    gm.pick_from_menu("Go on")
    gm.press("Return")
    assert gm.log[-1] == "Cue set: When someone who is no longer here is at half health or less: “It roars”"


def test_a_stored_unfinished_reminder_opens_as_a_cue(at_table):
    gm = at_table(HERO, BOSS)
    subject, controller = Subject(FormKind.CUE), gm.table.controller
    controller.forms_for(subject).put(KeptForm(subject=subject, title="Reminder", edits={"text": "Rain", "round": "7"}))
    controller.notify_forms_changed()
    settle()
    gm.click_button("Unfinished")
    gm.pick_from_menu("Go on")
    gm.press("Return")
    assert chips(gm) == ["Round 7: Rain"]


def test_a_status_of_the_gms_own_starts_blank_and_a_fallen_bosss_side_is_who_flees(at_table):
    gm = at_table(HERO, BOSS, IMP)
    gm.click_card("Boss")
    gm.press("Ctrl+U")
    gm.enter(gm.field(gm.field(gm.opened(Popover).form, "when"), "on"), "someone goes down")
    for step in ("Flee", "Give a status"):
        gm.click_button("+ What happens")
        gm.pick_from_menu(step)
    (name,) = (each for each in gm.opened(Popover).findChildren(QComboBox) if each.currentText() == "Poison")
    gm.enter(name, "Rage")
    gm.press("Return")
    assert gm.log[-1] == "Cue set: When Boss goes down: Enemies flee, Boss gets Rage"
    assert gm.state.fight.cues[0].then[1].status == gm.state.game.status_type(name="Rage")


def test_saving_an_untouched_sheet_leaves_its_cues_status_as_it_was(at_table):
    rage = {"do": "status", "status": {"name": "Rage", "modifiers": {"power": 2}}}
    gm = at_table(HERO, BOSS | {"cues": [{"when": {"on": "health"}, "then": [rage]}]})
    before = gm.state
    gm.click_card("Boss")
    gm.press("E")
    gm.click_button("Save", gm.opened(SheetDialog))
    assert gm.state is before


def test_the_odds_against_someone_who_waits_count_dropping_them(at_table):
    gm = at_table(HERO, BOSS, IMP, prepare=lambda table: table.do(KeepWaiting(table.ids("Imp"))))
    gm.click_card("Imp")
    (odds,) = gm.view.odds.values()
    assert odds.downs == odds.hurts > 0
