"""Putting a mistake right in the window, some turns after it was made."""

import pytest

from core.base.values import replace
from core.dice.formula import Formula
from core.games.combattimenti.actions import ChangeWounds
from core.games.fanatic_blood.actions import ChangeHitPoints
from core.model.cues import CueOf, RoundOpens
from core.session.commands.combatants import ChangeCounter
from core.session.commands.cues import SetCue
from core.session.commands.fights import EndFight, PrepareFight
from core.session.commands.notes import WriteNote
from core.session.commands.turns import Act, GiveStatus, RollDice
from core.simulation.samples import example_presets
from gui.combatants.sheet_dialog import SheetDialog
from gui.forms.popover import Popover
from gui.players.view import PlayerView
from gui.selftest.driver import wait_until
from gui.widgets.button import Button
from tests.core.storage.test_kept_files import KEPT
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, example


@pytest.fixture
def gm(at_table):
    """It is the knight's turn."""
    return at_table("Knight", "Priest", "Bandit", "Goblin")


def consequences(gm):
    panel = gm.table.attack.consequences
    return panel.accessibleDescription() if panel.isVisible() else None


def struck(gm):
    return [line.entry.title for line in gm.table.log.list.rows if line.is_struck]


def play_the_round_out(gm):
    """The goblin, if it is up, hits the knight for 16. It is then the knight's turn again."""
    gm.press("N")
    while gm.state.fight.acting:
        if gm.acting == "Goblin":
            gm.attack("Knight", "4090")
        gm.press("N")
    gm.type("911")
    gm.press("Return")
    assert (gm.state.fight.round, gm.acting) == (2, "Knight")


def test_a_wrong_target_shows_what_follows_and_is_one_enter_and_one_undo(gm):
    gm.attack("Bandit", "4590")
    play_the_round_out(gm)
    before = gm.state
    gm.open_entry("Knight attacks Bandit")
    gm.press("A")
    assert consequences(gm) == "Nothing is changed yet."
    gm.click_card("Goblin")
    assert consequences(gm) == (
        "It becomes: Knight attacks Goblin, 27, Goblin down. Goblin goes down. Knight: 44 → 60. Bandit: 6 → 30. "
        "Goblin: 12 → −15. Goblin’s attack on Knight can no longer happen. Goblin is out of the fight: down."
    )
    assert gm.state is before
    gm.press("Return")
    assert ([gm.hp(each) for each in ("Knight", "Bandit", "Goblin")], gm.acting) == ([60, 30, -15], "Knight")
    assert struck(gm) == ["Goblin attacks Knight"]
    gm.press("Ctrl+Z")
    assert (gm.state, struck(gm), gm.log.count("Knight attacks Bandit")) == (before, [], 1)


@pytest.mark.parametrize("by_key", [False, True], ids=["a click", "the keyboard"])
def test_the_gm_may_keep_what_has_become_impossible(gm, by_key):
    gm.attack("Goblin", "90")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("4590")
    if by_key:
        gm.press("K")
        gm.pick_from_menu("Goblin’s attack")
    else:
        gm.click_button("Keep it")
    gm.press("Return")
    assert (gm.hp("Knight"), gm.hp("Goblin"), struck(gm)) == (44, -15, [])


def test_a_turn_that_was_missed_can_be_given_now_and_the_present_one_comes_back(gm):
    gm.attack("Goblin", "4590")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("90")
    assert consequences(gm).endswith("Goblin would have had a turn in round 1.")
    gm.click_button("Give it now")
    gm.press("Return")
    assert gm.heading == "Goblin acts out of turn"
    gm.attack("Knight", "4090")
    assert (gm.hp("Knight"), gm.acting, gm.state.fight.acted) == (44, "Knight", ())


@pytest.mark.parametrize("is_redone", [True, False])
def test_a_turn_that_was_given_goes_with_an_undo_and_comes_back_only_with_the_redo(gm, is_redone):
    gm.attack("Goblin", "4590")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("90")
    gm.click_button("Give it now")
    gm.press("Return", "Ctrl+Z")
    assert gm.heading != "Goblin acts out of turn"
    gm.press("Ctrl+Shift+Z" if is_redone else "N")
    assert (gm.heading == "Goblin acts out of turn") == is_redone


def test_a_conflict_that_rolled_dice_lead_to_is_shown_before_it_is_committed(gm):
    gm.attack("Goblin", "90")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("45")
    gm.table.controller._roll = lambda _faces: 90
    gm.press("Return")
    assert (gm.hp("Goblin"), gm.dice, "can no longer happen" in consequences(gm)) == (12, ["45", "90"], True)
    gm.press("Return")
    assert gm.hp("Goblin") == -15


def test_typing_over_one_die_keeps_the_later_ones(gm):
    gm.attack("Bandit", "4590")
    gm.press("A")
    gm.type("41")
    assert (gm.dice, [row.face for row in gm.table.attack.dice.tiles if row.is_focused]) == (["41", "90"], ["90"])
    gm.type("91")
    assert gm.dice == ["41", "91"]
    gm.click_die(0)
    gm.type("42")
    gm.press("Backspace")
    gm.type("43")
    assert gm.dice == ["43", "91"]


def test_a_forgotten_modifier_turns_a_miss_into_a_hit_and_asks_for_the_defence(gm):
    gm.attack("Bandit", "85")
    gm.press("N", "N", "A", "M")
    gm.answer(amount="20")
    assert (gm.dice[0], gm.button) == ("85", "Roll and amend")
    gm.type("90")
    gm.press("Return")
    assert gm.hp("Bandit") == 6


def test_a_mistyped_heal_opens_its_own_question_and_shows_the_result_as_it_is_typed(gm):
    gm.click_card("Knight")
    for typed in ("-55", "+51"):
        gm.type(typed)
        gm.press("Return")
        gm.click_card("Knight")
    play_the_round_out(gm)
    gm.open_entry("Healing for Knight")
    gm.press("A")
    assert gm.opened(Popover).form.values() == {"change": "+51"}
    gm.type("+15")
    assert consequences(gm) == "Healing for Knight: +51 → +15. Knight: 40 → 4."
    assert (
        not gm.opened(Popover)
        .geometry()
        .intersects(
            gm.table.attack.consequences.geometry().translated(
                gm.table.attack.consequences.parentWidget().mapTo(gm.table, gm.table.rect().topLeft())
            )
        )
    )
    gm.press("Return")
    assert (gm.hp("Knight"), gm.view.correcting) == (4, False)


def test_damage_to_the_wrong_one_goes_to_another_with_a_click_and_keeps_what_was_typed(gm):
    gm.click_card("Bandit")
    gm.type("-5")
    gm.press("Return", "A")
    gm.type("-7")
    gm.click_card("Goblin")
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.hp("Goblin")) == (30, 5)


def test_a_note_that_was_shared_by_mistake_leaves_the_players_screen(gm):
    gm.press("T")
    gm.answer(text="The mayor did it", shared="")
    gm.press("F9")
    screen = gm.table.tools.player_view()
    assert isinstance(screen, PlayerView) and "mayor" in screen.content.verdict.text
    gm.press("N", "N")
    gm.open_entry("Note: The mayor did it")
    gm.press("A")
    gm.answer(shared="")
    assert ("mayor" in repr(screen.content), gm.history.done[-3].events[0].private) == (False, True)


def test_a_status_that_was_just_given_is_the_open_entry_and_gets_another_duration(gm):
    gm.click_card("Bandit")
    gm.give_status("Dazed by sun", rounds="1")
    gm.press("N", "A")
    gm.fill(gm.opened(Popover).form.fields[0].editor.editor, rounds="4")
    assert "this round → 4 rounds" in consequences(gm)
    gm.press("Return")
    assert [(each.name, each.rounds) for each in gm.combatant("Bandit").statuses] == [("Dazed by sun", 4)]


def test_a_check_gets_another_modifier_and_keeps_its_die(gm):
    gm.click_card("Knight")
    gm.press("X", "Return")
    gm.type("60")
    gm.press("Return", "N", "A")
    gm.answer(modifier="50")
    (roll,) = next(each.events[0] for each in gm.history.done if each.corrected).rolls
    assert (roll.face, roll.success) == (60, True)


def test_a_skill_goes_to_another_target_or_becomes_another_skill(gm):
    gm.press("N")
    gm.click_card("Knight")
    gm.click_button("Ward")
    gm.press("N", "A")
    gm.click_card("Priest")
    gm.press("Return")
    assert (gm.statuses("Knight"), gm.statuses("Priest")) == ([], ["Ward"])
    gm.press("A")
    gm.click_button("Mend")
    gm.press("Return")
    assert (gm.statuses("Priest"), [each.spent for each in gm.combatant("Priest").sheet.skills]) == ([], [1, 0, 0])


def test_initiative_is_typed_over(gm):
    gm.open_entry("Initiative: Party, going first")
    gm.press("A")
    gm.type("19")
    gm.press("Return")
    assert (gm.combatant(gm.acting).side, gm.log[-1]) == ("enemies", "Initiative: Enemies, going first")


def test_a_move_is_amended_on_the_map_as_it_was(at_table):
    places = {"Knight": (0, 0), "Bandit": (5, 0)}
    gm = at_table("Knight", "Bandit", prepare=lambda table: table.lay_out(9, 5, places))
    with gm.dragging((0, 0), (2, 0)):
        pass
    gm.press("N")
    gm.open_entry("Knight moves")
    gm.press("A")
    gm.click_square((1, 3))
    assert gm.at("Knight") == (2, 0)
    gm.press("Return")
    assert (gm.at("Knight"), gm.state.fight.moved) == ((1, 3), {gm.combatant("Knight").id: 4})


def test_a_number_that_was_mistyped_on_a_sheet_is_put_right_for_the_attacks_since(gm):
    gm.click_card("Bandit")
    gm.press("E")
    gm.fill((dialog := gm.opened(SheetDialog)).forms[0], evade="95")
    gm.press("Return", on=dialog)
    gm.attack("Bandit", "4590")
    gm.open_entry("Sheet changed: Bandit")
    gm.press("A")
    gm.fill((dialog := gm.opened(SheetDialog)).forms[0], evade="35")
    gm.press("Return", on=dialog)
    assert "Bandit: 30 → 6." in consequences(gm)
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.combatant("Bandit").sheet.evade) == (6, 35)


def test_the_aim_is_kept_for_another_target_whose_own_defence_counts(at_table):
    gm = at_table(
        "Tizio",
        "Thug",
        example(COMBATTIMENTI, "Thug", name="Caio", defence="parry"),
        system=COMBATTIMENTI,
        initiative=(20, 1, 1),
    )
    gm.click_card("Thug")
    gm.click_location("face")
    gm.type("1903")
    gm.press("Return", "A")
    gm.click_card("Caio")
    assert (gm.view.action.location, gm.view.action.defence) == ("face", "parry")


def test_delete_strikes_an_entry_out_and_restores_it_and_a_struck_one_makes_no_post(gm):
    gm.attack("Bandit", "4590")
    gm.open_entry("Knight attacks Bandit")
    gm.press("Del")
    assert (gm.heading, consequences(gm)) == ("Strike out  Knight attacks Bandit", "Bandit: 6 → 30.")
    gm.press("Return", "Ctrl+K")
    gm.pick_from_menu("This entry, for the players")
    assert (gm.hp("Bandit"), struck(gm), "struck out" in gm.message) == (30, ["Knight attacks Bandit"], True)
    gm.click_button("Restore")
    gm.press("Return")
    assert (gm.hp("Bandit"), struck(gm)) == (6, [])


def test_one_attack_of_a_mob_is_struck_out_and_stays_in_its_list(at_table):
    gm = at_table("Knight", initiative=(1, 9), prepare=lambda table: table.add(example(FANATIC_BLOOD, "Goblin"), 3))
    gm.press("W", "Tab")
    gm.type("4090" * 3)
    gm.press("Return")
    gm.open_entry("Goblin × 3 attack")
    gm.open_entry("Goblin 2 attacks Knight")
    gm.press("Del", "Return")
    assert (gm.hp("Knight"), struck(gm), "Goblin × 2 attack" in gm.log) == (28, ["Goblin 2 attacks Knight"], True)
    gm.open_entry("Goblin 2 attacks Knight")
    gm.press("Del", "Return")
    assert (gm.hp("Knight"), struck(gm)) == (12, [])


def test_a_fight_that_is_over_is_corrected_from_the_next_with_its_own_cards(at_table):
    def an_earlier_fight(table):
        table.start(9, 1).attack("Goblin", "Knife", "Knight", 40, 90)
        for command in (EndFight(), PrepareFight()):
            table.do(command)
        table.add(example(FANATIC_BLOOD, "Ogre"))

    gm = at_table("Knight", "Priest", "Goblin", prepare=an_earlier_fight)
    gm.open_entry("Goblin attacks Knight")
    gm.press("A")
    assert [gm.view.now[who].name for who in gm.table.cards.stops()] == ["Knight", "Priest", "Goblin"]
    gm.click_card("Priest")
    gm.press("Return")
    assert (gm.hp("Knight"), gm.hp("Priest"), gm.names, gm.acting) == (60, 29, ["Knight", "Priest", "Ogre"], "Knight")


def test_one_that_changes_nothing_says_so_and_leaves_no_mark(gm):
    gm.attack("Bandit", "4590")
    steps = len(gm.history.undo_steps)
    gm.press("A")
    gm.click_card("Goblin")
    gm.click_card("Bandit")
    gm.press("Return")
    assert (gm.message, len(gm.history.undo_steps), gm.history.done[-1].corrected) == (
        "Nothing was changed.",
        steps,
        False,
    )


def test_what_is_in_hand_outlives_a_restart_with_its_conflicts_as_decided(gm, launch):
    gm.attack("Goblin", "90")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("4590")
    gm.click_button("Keep it")
    shown = consequences(gm)
    gm.window.close()
    gm = launch()
    assert consequences(gm) == shown
    gm.press("Return")
    assert (gm.hp("Knight"), gm.hp("Goblin")) == (44, -15)


def test_a_long_one_is_worked_out_between_events_and_can_be_cancelled(at_table):
    gm = at_table(
        "Knight",
        "Goblin",
        initiative=None,
        prepare=lambda table: table.act(ChangeHitPoints.as_typed(table.ids("Knight"), "-9")),
    )
    for _note in range(400):
        gm.table.controller.file.do(WriteNote("Later"))
    gm.open_entry("Damage to Knight")
    controller = gm.table.controller
    # No event is handled between these calls, so the work cannot have gone on.
    gm.table.log.strike_out()
    assert ("entries are left" in consequences(gm), gm.table.attack.button.chip.run) == (True, None)
    controller.attempt(controller.confirm)
    assert ("still working" in gm.message, gm.hp("Knight")) == (True, 51)
    gm.press("Esc")
    assert (consequences(gm), gm.hp("Knight")) == (None, 51)
    gm.click_button("Strike out")
    wait_until(lambda: consequences(gm) == "Knight: 51 → 60.", "the correction to be worked out")
    gm.press("Return")
    assert gm.hp("Knight") == 60


@pytest.mark.parametrize("key", ["A", "Del"])
def test_an_entry_of_an_earlier_release_says_why_it_cannot_be_corrected(launch, tmp_path, key):
    (path := tmp_path / "old.kyusho").write_bytes((KEPT / "fanatic-blood-6a.kyusho").read_bytes())
    gm = launch(path)
    gm.open_entry("Goblin attacks Knight")
    gm.press(key)
    assert ("1.7.0 and earlier did not store that" in gm.message, gm.view.correcting) == (True, False)


@pytest.mark.parametrize("key", ["Ctrl+Z", "N"])
def test_undo_and_the_end_of_the_turn_wait_for_a_correction_that_is_begun(gm, key):
    gm.attack("Bandit", "4590")
    before = gm.state
    gm.press("A")
    gm.type("41")
    gm.press(key)
    assert (gm.state is before, gm.dice, gm.message) == (
        True,
        ["41", "90"],
        "Finish the correction first, or leave it with Esc.",
    )
    gm.press("Esc", "A", key)
    assert (gm.state is before, gm.view.correcting) == (False, False)


def test_digits_keep_the_sign_and_a_number_that_is_no_longer_in_the_box_is_never_committed(gm):
    gm.click_card("Bandit")
    gm.type("-5")
    gm.press("Return", "A")
    gm.type("13")
    assert "Bandit: 25 → 17." in consequences(gm)
    gm.press("Ctrl+A")
    gm.type("15")
    gm.click(gm.table.attack.button)
    gm.press("Return")
    assert (gm.hp("Bandit"), gm.view.correcting, gm.message) == (
        25,
        True,
        "Type -5 to damage, +12 to heal or =30 to set.",
    )


def test_the_heading_and_the_log_say_what_is_being_amended_after_a_restart_too(gm, launch):
    gm.attack("Bandit", "4590")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Bandit")
    gm.press("A")
    gm.window.close()
    gm = launch()
    assert gm.table.attack.heading.accessibleName() == "✎ Amending round 1: Knight attacks Bandit"
    assert gm.table.log.list.opened.entry.title == "Knight attacks Bandit"


@pytest.mark.parametrize(
    ("system", "names", "dice", "shown"),
    [
        (FANATIC_BLOOD, ("Knight", "Bandit"), "4590", "hit: 11, Torso"),
        (COMBATTIMENTI, ("Tizio", "Thug"), "1903", ": 11%"),
    ],
)
def test_overruled_damage_is_what_stands_beside_the_die(at_table, system, names, dice, shown):
    gm = at_table(*names, system=system)
    gm.attack(names[1], dice)
    gm.press("A")
    gm.click_button("Overrule damage")
    gm.type("11")
    gm.press("Return")
    assert gm.table.attack.dice.tiles[-1].caption.verdict.endswith(shown)


@pytest.mark.parametrize("system", SYSTEMS)
def test_opening_any_question_and_pressing_enter_changes_nothing(at_table, system):
    gm = at_table(*(("Archer", "Bandit") if system == FANATIC_BLOOD else ("Tizio", "Thug")), system=system)
    controller, (hero, foe) = gm.table.controller, gm.state.fight.combatants
    for status in example_presets(gm.state.game, "status"):
        controller.file.do(GiveStatus((foe,), replace(status, secret=True)), roll=lambda faces: faces[-1])
    for command in (
        GiveStatus(
            (hero,),
            gm.state.game.status_type(
                name="Odd", until_turn_of=foe, modifiers={next(iter(gm.state.game.labels.modifier_labels())): 2}
            ),
        ),
        WriteNote("Rain", (hero,), private=False),
        SetCue(CueOf(when=RoundOpens(round=3), text="Bells")),
        ChangeCounter(hero, "Arrows", "-2"),
        RollDice(Formula.as_typed("2d6+1")),
        Act(
            ChangeHitPoints.as_typed((foe,), "=-3")
            if system == FANATIC_BLOOD
            else ChangeWounds.as_typed((foe,), "face", "+12.5")
        ),
    ):
        controller.file.do(command, roll=lambda faces: faces[-1])
    gm.click_card(gm.names[0])
    gm.press("X")
    gm.answer(modifier="2", **({} if system == FANATIC_BLOOD else {"against": "12"}))
    gm.press("Return")
    steps, lines = len(gm.history.undo_steps), gm.table.log.list.rows[5:]
    for line in lines:
        gm.table.log.list.activate_row(line)
        gm.press("A")
        gm.opened(Popover)
        gm.press("Return")
        assert (line.entry.title, gm.message) == (line.entry.title, "Nothing was changed.")
    assert (len(lines) > 8, len(gm.history.undo_steps)) == (True, steps)


def test_keeping_is_offered_before_striking_out_though_that_is_the_default(gm):
    gm.attack("Goblin", "90")
    play_the_round_out(gm)
    gm.open_entry("Knight attacks Goblin")
    gm.press("A")
    gm.type("4590")
    buttons = [each for each in gm.table.attack.consequences.findChildren(Button) if each.isVisible()]
    assert [each.chip.text for each in sorted(buttons, key=Button.x)] == ["Keep it", "Strike it out"]


def test_an_amended_earlier_attack_is_not_shown_above_the_offer_that_answers_a_later_one(at_table):
    gm = at_table("Tizio", "Thug", "Bouncer", system=COMBATTIMENTI, initiative=(20, 10, 1))
    gm.attack("Bouncer", "10 20 ")
    gm.press("N")
    gm.give_turn("Thug")
    gm.attack("Tizio", "10 20 ")
    gm.open_entry("Tizio attacks Bouncer")
    gm.press("A")
    gm.type("11 20 ")
    gm.press("Return")
    assert (gm.view.result, {each.by for each in gm.view.offers}) == (None, {gm.combatant("Tizio").id})
