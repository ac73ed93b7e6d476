"""The players roll their own dice, and the GM types only those."""

import pytest
from PySide6.QtGui import QGuiApplication

from core.model.sheets import PARTY
from core.session.commands.setup import CallSidesDice
from gui.attack import action_box, dice
from gui.players.view import PlayerView
from gui.prep.importing import ImportDialog
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, example

SURE_GOBLIN = {
    "name": "Goblin",
    "side": "enemies",
    "hp": 12,
    "attacks": [{"name": "Knife", "accuracy": 98, "power": 9}],
}


def party_calls(table):
    table.do(CallSidesDice(PARTY, called=True))


@pytest.fixture
def gm(at_table):
    return at_table("Knight", "Mage", "Bandit", prepare=party_calls)


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.press("Ctrl+V")


def declare_a_hit_on_the_mage(gm):
    gm.give_turn("Bandit")
    gm.click_card("Mage")
    gm.click_die(0)
    gm.type("45")


def called(gm):
    return [each.name for each in gm.state.scene.combatants if gm.state.called_dice.of_combatant(each)]


def test_a_new_session_has_the_partys_dice_called_unless_the_gm_unticks_it_and_the_next_evening_remembers(launch):
    gm = launch()
    gm.click_button("New session")
    gm.name_the_session()
    assert gm.state.called_dice.sides == {PARTY: True}
    for unticks in (True, False):
        gm.menu("File", "New session with this party", "")
        gm.name_the_session(switching_the_dice=unticks)
        assert gm.state.called_dice.sides == {PARTY: False}


def test_one_click_switches_a_side_or_one_combatant_and_picks_nobody(gm):
    gm.click(gm.table.cards.viewport(), gm.card_parts("Mage").die.center())
    assert (called(gm), gm.view.draft.selected, gm.log[-1]) == (["Knight"], (), "Dice rolled by Kyusho: Mage")
    gm.click_sides_die("enemies")
    assert called(gm) == ["Knight", "Bandit"]
    gm.click_card("Bandit")
    gm.menu("Combatant", "Rolls their own dice")
    gm.menu("Fight", "The party rolls its own dice")
    assert called(gm) == []


def test_a_called_plain_attack_takes_a_click_its_digits_and_enter(gm):
    gm.click_card("Bandit")
    assert gm.button == "Roll for Knight"
    gm.type("45")
    gm.press("Return")
    assert ([blow.faces[0] for blow in gm.view.blows], gm.dice[0]) == ([45], "45")


def test_no_enter_or_double_click_meant_for_the_step_before_rolls_a_called_die(at_table):
    gm = at_table("Mage", SURE_GOBLIN, initiative=(1, 9), prepare=party_calls)
    gm.click_card("Mage")
    gm.click(gm.table.attack.button, twice=True)
    gm.press("Return", "Return")
    gm.click(gm.table.cards.viewport(), gm.card_point("Mage"), twice=True)
    assert (gm.button, gm.dice[1:], gm.view.result) == ("Roll for Mage", ["Evade ≤ 30"], None)
    assert gm.message.startswith("This die is Mage’s to roll.")


@pytest.mark.parametrize("by_key", [True, False])
def test_the_button_or_shift_enter_rolls_only_the_awaited_die_and_commits_nothing(gm, by_key):
    gm.click_button("Twin daggers")
    gm.click_card("Bandit")
    gm.press("Shift+Return") if by_key else gm.click_button("Roll for Knight")
    assert ([each.face is None for each in gm.view.dice_list.slots if each.is_called], gm.view.result) == (
        [False, True],
        None,
    )


def test_a_mob_of_twelve_on_four_players_takes_three_inputs_besides_their_digits(at_table):
    def prepare(table):
        table.add(SURE_GOBLIN, 12)
        party_calls(table)

    gm, inputs = (
        at_table("Knight", "Archer", "Mage", "Priest", initiative=(1, 9), prepare=prepare),
        ["W", "Return", "Return"],
    )
    gm.press(*inputs[:2])
    assert len({each.owner for each in gm.view.awaited}) == 4
    strip = gm.table.attack.dice
    assert all(
        strip.viewport().rect().contains(strip.tile_box(at)) for at, each in enumerate(strip.tiles) if each.is_called
    )
    gm.type(", ".join(["91"] * len(gm.view.awaited)))
    gm.press(*inputs[2:])
    assert (len(gm.view.blows), {blow.faces[1] for blow in gm.view.blows if len(blow.faces) > 1}) == (12, {91})


def test_players_answer_in_any_order_by_their_card_their_die_or_the_arrows(at_table):
    def prepare(table):
        table.add(SURE_GOBLIN, 6)
        party_calls(table)

    gm = at_table("Knight", "Archer", "Mage", initiative=(1, 9), prepare=prepare)
    gm.press("W", "Return")

    def next_roller():
        return gm.state.scene[gm.view.next_die.owner].name

    gm.click_card("Mage")
    assert (next_roller(), gm.button) == ("Mage", "Roll for Mage")
    gm.press("Up")
    assert next_roller() == "Archer"
    gm.click_die(0)
    assert (next_roller(), len(gm.view.mob_attacks)) == ("Knight", 6)


def test_a_space_or_a_comma_ends_a_die_and_adds_no_attacker(at_table):
    def prepare(table):
        table.add(example(COMBATTIMENTI, "Thug"), 5)

    gm = at_table("Tizio", system=COMBATTIMENTI, initiative=(1, 20), prepare=prepare)
    gm.click_card("Tizio")
    gm.type("1 2, ")
    assert (gm.dice, len(gm.view.actions)) == (["1", "2"], 1)


def test_keys_held_with_ctrl_are_no_dice_and_open_no_question(gm):
    gm.click_card("Bandit")
    gm.press("Ctrl+1", "Ctrl+=", "Ctrl+-", "Meta+4")
    assert (gm.view.dice.touched, gm.table.popover) == (False, None)


def test_the_players_screen_asks_for_the_die_and_shows_no_result_until_it_is_committed(gm):
    gm.attack("Bandit", "98")
    gm.press("F9")
    screen = gm.opened(PlayerView)
    declare_a_hit_on_the_mage(gm)
    assert screen.accessibleDescription().splitlines()[:4] == [
        "Bandit attacks Mage (Spear).",
        "",
        "Mage, roll to evade: 30 or under",
        "Knight, 60 / 60",
    ]
    gm.type("90")
    assert "Mage, 32 / 32" in screen.accessibleDescription()
    assert screen.accessibleDescription().splitlines()[:2] == ["Bandit attacks Mage (Spear).", "Knight, 60 / 60"]
    gm.press("Return")
    assert "Mage, 32 / 32" not in screen.accessibleDescription()


def test_an_attack_is_posted_left_over_a_restart_and_finished_from_a_pasted_reply(gm, launch):
    gm.give_turn("Bandit")
    gm.click_card("Mage")
    gm.press("Return")
    rolled = gm.dice
    gm.press("Ctrl+K")
    gm.pick_from_menu("The declared attack")
    assert QGuiApplication.clipboard().text() == "Bandit attacks Mage (Spear).\n\nMage, roll to evade: 30 or under"
    gm.window.close()
    gm = launch()
    assert (gm.dice, gm.button) == (rolled, "Roll for Mage")
    paste(gm, "Mage: I duck!\n(1D100<=30) ＞ 26 ＞ 成功")
    assert (gm.dice, gm.message, gm.view.result) == (
        [rolled[0], "26"],
        "Filled in from the reply, for you to check: Mage 26.",
        None,
    )
    gm.press("Return")
    assert ([blow.faces for blow in gm.view.blows], gm.hp("Mage")) == ([(int(rolled[0]), 26)], 32)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("I duck, and hope for the best\nSee you, all", "The pasted text has no die"),
        ("", "The pasted text has no die"),
        ("d100 -> 12, d100 -> 13", "The pasted text has more dice"),
    ],
)
def test_a_reply_with_no_die_or_too_many_says_so_and_changes_nothing(gm, text, message):
    declare_a_hit_on_the_mage(gm)
    draft = gm.view.draft
    paste(gm, text)
    assert (gm.message.startswith(message), gm.view.draft, gm.window.findChildren(ImportDialog)) == (True, draft, [])


def test_a_roster_can_be_pasted_while_a_die_is_awaited(gm):
    declare_a_hit_on_the_mage(gm)
    paste(gm, "name\thp\nRat\t3")
    assert gm.opened(ImportDialog)


@pytest.mark.parametrize("system", [FANATIC_BLOOD, COMBATTIMENTI])
def test_this_entry_after_a_surrender_is_the_surrender(at_table, system):
    by, target = ("Knight", "Ogre") if system == FANATIC_BLOOD else ("Tizio", "Thug")
    gm = at_table(by, target, system=system)
    gm.click_card(target)
    gm.press("Return")
    gm.menu("Combatant", "Fate", "Surrendered")
    gm.press("Ctrl+K")
    gm.pick_from_menu("This entry, for the players")
    assert QGuiApplication.clipboard().text() == f"{target} surrenders."


def test_the_turn_does_not_end_on_dice_that_are_not_applied(gm):
    gm.click_card("Bandit")
    gm.type("45")
    gm.press("N")
    assert (gm.acting, gm.dice[0], gm.message.startswith("These dice have not been applied.")) == ("Knight", "45", True)
    gm.press("Esc", "N")
    assert gm.acting == "Mage"


def test_a_second_click_on_the_button_rolls_for_a_player_only_after_a_moment_and_can_be_taken_back(
    at_table, monkeypatch
):
    gm, seconds = at_table("Mage", SURE_GOBLIN, initiative=(1, 9), prepare=party_calls), iter([100, 100.6, 102])
    monkeypatch.setattr(action_box, "monotonic", seconds.__next__)
    gm.click_card("Mage")
    for button in ("Roll for Mage", "Roll for Mage", "Attack"):
        gm.click(gm.table.attack.button)
        assert gm.button == button
    assert gm.message == f"Rolled by Kyusho: Mage {gm.dice[1]}. Backspace takes it back."
    gm.press("Backspace")
    gm.type("26")
    assert gm.dice[1] == "26"


def test_a_digit_too_many_does_not_answer_the_choice_after_the_die(at_table, monkeypatch):
    gm, seconds = at_table("Knight", "Bandit", initiative=None, prepare=party_calls), iter([100, 100.1, 103])
    monkeypatch.setattr(dice, "monotonic", seconds.__next__)
    gm.press("Return")
    gm.type("92")
    assert (gm.button, gm.message.startswith("That was one digit more")) == ("Go first", True)
    gm.type("2")
    assert gm.table.attack.dice.tiles[-1].caption.verdict == "Go second"


@pytest.mark.parametrize(
    ("keys", "seconds", "faces"),
    [
        ("100", [1, 1.1, 1.2], [None, None]),
        ("1005", [1, 1.1, 1.2, 1.3], [None, None]),
        ("10000", [1, 1.1, 1.2, 5, 5.1], [0]),
        ("1005", [1, 1.1, 5, 5.1], [10, 5]),
        ("10 05", [1, 1.1, 1.2, 1.3], [10, 5]),
        ("1045", [1, 1.1, 1.2, 1.3], [10, 45]),
    ],
)
def test_a_called_hundred_is_never_read_as_a_ten(gm, monkeypatch, keys, seconds, faces):
    monkeypatch.setattr(dice, "monotonic", iter(seconds).__next__)
    gm.click_card("Mage")
    gm.type(keys)
    view = gm.table.controller.view
    assert ([each.face for each in view.dice_list.slots], view.half_typed) == (faces, "")
    assert faces[0] is not None or gm.message.startswith("“100” was not taken.")


def test_undo_in_the_middle_of_the_dice_says_that_they_are_kept(gm):
    declare_a_hit_on_the_mage(gm)
    gm.press("Ctrl+Z")
    assert gm.message.startswith("The dice that you had entered are kept")
    gm.press("Ctrl+Y")
    assert gm.dice == ["45", "Evade ≤ 30"]
