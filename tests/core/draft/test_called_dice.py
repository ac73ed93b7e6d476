"""The party's dice are called, and Kyusho rolls the others."""

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.dice.replies import dice_in_reply
from core.draft import correcting, entering, targeting, transitions
from core.draft.players_call import players_call
from core.games.combattimenti.actions import Check
from core.games.combattimenti.choices import Choices
from core.games.fanatic_blood.status import Status
from core.model.sheets import ENEMIES, PARTY
from core.narration.players_history import PlayersHistory
from core.session.commands.combatants import SetAlias, SetHidden
from core.session.commands.setup import CallDice, CallSidesDice
from core.session.commands.turns import GiveStatus, GiveTurn
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example


def seated(system, *names):
    table = Table(system)
    for name in names:
        name, _, count = name.partition(" x")
        table.add(example(system, name), int(count or 1))
    table.do(CallSidesDice(PARTY, called=True))
    return table.start()


@pytest.fixture
def table():
    table = seated(FANATIC_BLOOD, "Knight", "Mage", "Bandit", "Cave spider", "Goblin x4")
    table.roll(9, 1)
    return table


def rolls(*faces):
    """Kyusho may roll exactly these, in order."""
    left = list(faces)
    return lambda _faces: left.pop(0)


def aim(table, by, target):
    table.do(GiveTurn(table[by].id))
    table.session.change_draft(transitions.pick, table[target].id)


def faces(table):
    return [each.face for each in table.session.view.dice_list.slots]


def call(table):
    return players_call(table.session.view, PlayersHistory(table.history))


def paste(table, text, roll=None):
    return table.session.paste_reply(dice_in_reply(text), roll)


def test_enter_rolls_the_monsters_die_and_no_number_of_presses_rolls_the_players(table):
    aim(table, "Bandit", "Mage")
    assert call(table) is None
    table.session.confirm(rolls(45))
    for _ in range(3):
        with pytest.raises(InputError, match="This die is Mage’s to roll"):
            table.session.confirm(None)
    assert (faces(table), table["Mage"].sheet.hp_left) == ([45, None], 32)
    assert call(table).as_post == "Bandit attacks Mage (Spear).\n\nMage, roll to evade: 30 or under"


def test_two_called_strikes_skip_the_monsters_evade(table):
    aim(table, "Knight", "Bandit")
    daggers = table["Knight"].sheet.weapon("Twin daggers").id
    table.session.change_draft(transitions.choose, replace(table.session.view.setup.choices, weapon=daggers))
    table.type("31, 05", rolls(90, 80))
    assert faces(table) == [31, 90, 5, 80]


def test_digits_before_enter_go_to_the_player_and_are_refused_if_the_monster_missed(table):
    aim(table, "Bandit", "Mage")
    with pytest.raises(InputError, match="No more dice are needed"):
        table.type("26", rolls(95))
    assert faces(table) == [95]
    table.session.change_draft(transitions.abandon)
    aim(table, "Bandit", "Mage")
    table.type("26", rolls(45))
    assert faces(table) == [45, 26]


def test_backspace_and_typing_over_never_make_kyusho_roll_again(table):
    aim(table, "Knight", "Bandit")
    table.type("45", rolls(90))
    for _ in range(3):
        table.session.change_draft(entering.erase_last_die)
    table.type("46")
    assert faces(table) == [46, 90]
    table.session.change_draft(entering.pick_die, table.session.view.dice_list.slots[1].ask)
    table.type("07")
    assert faces(table) == [46, 7]
    table.session.change_draft(entering.erase_last_die)
    table.session.confirm(None)
    assert list(table.history.done[-1].answers.values()) == [46, 90]


def test_asking_rolls_only_that_die_and_what_then_falls_to_kyusho(table):
    aim(table, "Cave spider", "Mage")
    table.session.confirm(rolls(45))
    table.session.change_draft(entering.roll_called_die, rolls(90))
    assert (faces(table), call(table).calls[0].partition(":")[0]) == ([45, 90, None], "Mage, roll to resist")


def test_a_face_rolled_for_a_monster_does_not_pass_to_a_player_who_becomes_the_target(table):
    aim(table, "Knight", "Bandit")
    table.type("45", rolls(90))
    table.session.change_draft(transitions.pick, table["Mage"].id)
    table.session.change_draft(transitions.choose, replace(table.session.view.setup.choices, weapon=1))
    assert faces(table) == [45, None]


def test_one_combatant_can_differ_from_their_side_until_the_side_is_set_again(table):
    table.do(CallDice(table.ids("Mage"), called=False))
    table.do(CallDice(table.ids("Bandit"), called=True))

    def called():
        return [each.name for each in table.scene.combatants if table.state.called_dice.of_combatant(each)]

    assert called() == ["Knight", "Bandit"]
    table.do(CallSidesDice(PARTY, called=True))
    table.do(CallSidesDice(ENEMIES, called=False))
    assert called() == ["Knight", "Mage"]


def test_a_mobs_targets_answer_in_any_order_by_a_click_on_their_card(table):
    table.do(GiveTurn(table["Goblin 1"].id))
    table.session.change_draft(targeting.spread)
    table.session.confirm(lambda _faces: 45)
    assert call(table).calls == [
        "Knight (2 dice), roll to evade: 30 or under, 55 to parry",
        "Mage (2 dice), roll to evade: 30 or under",
    ]
    table.session.change_draft(targeting.assign, table["Mage"].id, 1)
    table.type("01 02 03 04")
    assert faces(table) == [45, 3, 45, 4, 45, 1, 45, 2]


def test_a_die_that_a_correction_newly_needs_waits_for_its_player(table):
    table.edit("Mage", hp=20)
    first = table.attack("Cave spider", "Fangs", "Mage", 45, 90, 1)
    table.attack("Cave spider", "Fangs", "Mage", 45, 90)
    table.session.change_draft(correcting.begin_striking_or_restoring, first.number)
    with pytest.raises(InputError, match="This die is Mage’s to roll"):
        table.session.confirm(None)
    assert call(table).as_post == "Mage, roll a D100"
    table.type("80")
    table.session.confirm(None)
    assert list(table.statuses("Mage")) == ["Poison"]


def test_enter_rolls_a_corrections_new_dice_only_up_to_a_players(table):
    webbed = table.do(GiveStatus(table.ids("Bandit", "Mage"), Status(name="Web", rounds=2, cannot=("evade",))))
    table.attack("Knight", "Longsword", "Bandit", 45)
    table.attack("Cave spider", "Fangs", "Knight", 99)
    table.attack("Goblin 1", "Knife", "Mage", 45)
    table.session.change_draft(correcting.begin_striking_or_restoring, webbed.number)
    table.session.confirm(rolls(90))
    assert (faces(table), table.session.view.called_die.owner) == ([90, None], table["Mage"].id)


def test_typing_over_an_amended_attack_passes_over_the_monsters_die(table):
    table.session.change_draft(correcting.begin_amending, table.attack("Bandit", "Spear", "Mage", 45, 90).number)
    table.type("09")
    assert faces(table) == [45, 9]


def test_the_players_are_told_nothing_of_a_hidden_attacker_and_no_weapon_of_a_disguised_one(table):
    table.do(SetAlias(table.ids("Bandit"), "Old beggar"))
    aim(table, "Bandit", "Mage")
    table.session.confirm(rolls(45))
    assert call(table).as_post == "Old beggar attacks Mage.\n\nMage, roll to evade: 30 or under"
    table.do(SetHidden(table.ids("Bandit"), hidden=True))
    assert call(table).as_post == "Mage, roll a D100"


@pytest.mark.parametrize(
    ("system", "character", "enemy", "asked"),
    [
        (FANATIC_BLOOD, "Knight", "Bandit", "Party, roll a D10 for initiative"),
        (COMBATTIMENTI, "Tizio", "Thug", "Tizio, roll a d20: Initiative"),
    ],
)
def test_initiative_is_called_for_only_once_the_players_see_an_enemy(system, character, enemy, asked):
    table = seated(system, character, enemy)
    assert call(table).calls == [asked]
    table.do(SetHidden(table.ids(enemy), hidden=True))
    assert call(table) is None


def test_combattimentis_initiative_waits_for_each_player_wherever_they_are_listed():
    table = seated(COMBATTIMENTI, "Thug", "Tizio", "Bouncer", "Caia")
    assert call(table).calls == ["Tizio, roll a d20: Initiative", "Caia, roll a d20: Initiative"]
    table.type("1 2 ", rolls(10, 11))
    assert faces(table) == [10, 1, 11, 2]


def test_an_opponents_total_is_not_told_to_the_player_who_must_beat_it():
    table = seated(COMBATTIMENTI, "Tizio", "Thug")
    check = Check(who=table.ids("Tizio"), ability="reflexes", opponent=table["Thug"].id)
    table.session.change_draft(transitions.begin_check_or_skill, table["Tizio"].id, Choices(check=check))
    table.session.confirm(rolls(16))
    assert call(table).calls == ["Tizio, roll a d20: Reflexes +2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tizio: d20 -> 11+4(skill)=15 * 0,06 * 36 = 32,4", [(20, 11)]),
        ("1D20→7, e poi D20 => 12", [(20, 7), (20, 12)]),
        ("(1D100<=70) ＞ 37 ＞ 成功", [(100, 37)]),
        ("回避（１Ｄ１００＜＝７０） → ３７ → 成功", [(100, 37)]),
        ("(1D20+4>=15) ＞ 11[11]+4 ＞ 15 ＞ 成功", [(20, 11)]),
        ("(2D20) ＞ 15[4,11] ＞ 15\r\n(2B100<=50) ＞ 12,88 ＞ 成功数1", [(20, 4), (20, 11), (100, 12), (100, 88)]),
        ("> Thug: d20 -> 3\nd20 -> 9", [(20, 9)]),
        ("[quote=GM]d20 -> 3[/quote] first (d20 -> **9**), then d20 -> 5", [(20, 9), (20, 5)]),
        ("I roll 1D100<=70 and hope for 37", []),
        ("d20 -> 9" + " " * 20_000, []),
    ],
    ids=range(10),
)
def test_the_dice_of_a_reply_are_read_as_they_fell(text, expected):
    assert [(each.sides, each.face) for each in dice_in_reply(text)] == expected


@pytest.fixture
def mob_has_hit(table):
    table.do(GiveTurn(table["Goblin 1"].id))
    table.session.change_draft(targeting.spread)
    table.session.confirm(lambda _faces: 45)
    return table


def test_a_reply_goes_to_whoever_wrote_it_and_a_bots_100_is_00(mob_has_hit):
    paste(
        mob_has_hit, "[main] mage - today\nKnight, cover me!!\nMage: (1D100) ＞ 100\n(1D100) ＞ 7\nKnight: d100 -> 50"
    )
    assert faces(mob_has_hit) == [45, 50, 45, None, 45, 0, 45, 7]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(5B100) ＞ 1,2,3,4,5", "5 is one too many"),
        ("Mage: (3B100) ＞ 1,2,3", "a 3 for Mage, who has no more dice"),
        ("d100 -> 12\nd20 -> 3", "has a D20, but a D100 is awaited"),
        ("d100 -> 12\nd100 -> 101", "A D100 shows 0 to 99, not 101"),
        ("(1D100+5) ＞ 42", "cannot tell the dice"),
        ("d100 -> 31, 05", "cannot tell the dice"),
        ("(1D100+1D100) ＞ 12[12]+40[40] ＞ 52", "cannot tell the dice"),
        ("Goblin 1: d100 -> 45\nKnight: d100 -> 20", "a 45 for Goblin 1"),
    ],
)
def test_a_reply_that_does_not_fit_changes_nothing(mob_has_hit, text, message):
    before = mob_has_hit.session.draft
    with pytest.raises(InputError, match=message):
        paste(mob_has_hit, text)
    assert mob_has_hit.session.draft == before


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("Mage, roll to evade: 30 or under\nalice (Knight) — Today\n(1D100<=30) ＞ 37", "Knight"),
        ("Mage\nKnight, cover me!\nd100 -> 12", "Mage"),
        ("10:32 Mage\n(1D100) > 12", "Mage"),
        ("d100 -> 12 (Mage)", "Mage"),
        ("Goblin 1 attacks Mage (Knife).\nd100 -> 12", "Knight"),
    ],
)
def test_only_a_heading_a_colon_or_brackets_name_the_writer(mob_has_hit, text, owner):
    assert [each.owner for each in paste(mob_has_hit, text)] == [mob_has_hit[owner].id]


def test_a_refused_reply_does_not_make_kyusho_roll_again(table):
    aim(table, "Bandit", "Mage")
    for roll in (rolls(95), None):
        with pytest.raises(InputError, match="No more dice are needed"):
            paste(table, "d100 -> 12", roll)


def test_a_members_dice_stay_as_a_second_member_joins_the_attack_and_leaves_it(table):
    change = table.session.change_draft
    table.do(GiveTurn(table["Goblin 1"].id))
    change(targeting.assign, table["Knight"].id, 1)
    table.type("01", rolls(45))
    change(targeting.assign, table["Mage"].id, 1)
    assert faces(table) == [45, 1, None, None]
    change(targeting.assign, table["Mage"].id, -1)
    assert faces(table) == [45, 1]


def test_a_players_face_does_not_pass_to_another_player_and_comes_back_with_the_target(table):
    aim(table, "Bandit", "Mage")
    table.type("90", rolls(45))
    for target, expected in (("Knight", [45, None]), ("Mage", [45, 90])):
        table.session.change_draft(transitions.pick, table[target].id)
        assert faces(table) == expected


def test_backspace_passes_over_a_rolled_die_after_a_change_of_target_and_in_an_amendment(table):
    aim(table, "Knight", "Bandit")
    table.type("45", rolls(90))
    table.session.change_draft(transitions.pick, table["Cave spider"].id)
    table.session.change_draft(entering.erase_last_die)
    assert faces(table) == [None, 90]
    table.type("46")
    table.session.confirm(None)
    table.session.change_draft(correcting.begin_amending, table.history.done[-1].number)
    table.session.change_draft(entering.erase_last_die)
    assert faces(table) == [None, 90]


def test_digits_wait_for_enter_while_nobody_knows_whom_a_mob_hits(table):
    table.do(GiveTurn(table["Goblin 1"].id))
    table.session.change_draft(targeting.spread)
    with pytest.raises(InputError, match="Press Enter first"):
        table.type("26")
    assert not table.session.view.dice.touched


def test_two_evades_called_together_are_both_evades_though_the_first_brings_a_resist_roll():
    table = seated(FANATIC_BLOOD, "Knight", "Cave spider x3")
    table.roll(1, 9)
    table.session.change_draft(targeting.set_attackers, table["Knight"].id, 2)
    table.session.confirm(lambda _faces: 45)
    table.type("90,12")
    assert faces(table) == [45, 90, None, 45, 12]
    table.session.change_draft(targeting.assign, table["Knight"].id, 1)
    assert len(table.session.view.mob_attacks) == 2


def test_a_click_on_a_card_picks_that_players_initiative():
    table = seated(COMBATTIMENTI, "Tizio", "Caia")
    table.session.change_draft(targeting.select, table["Caia"].id)
    table.type("17")
    assert faces(table) == [None, 17]


@pytest.mark.parametrize(("keys", "face"), [("10", 10), ("0", 10), ("1 ", 1), ("7", 7)])
def test_a_called_d10_can_be_typed_as_it_is_called(keys, face):
    table = seated(FANATIC_BLOOD, "Knight", "Bandit")
    table.type(keys, rolls(5))
    assert faces(table)[:2] == [face, 5]


@pytest.mark.parametrize(
    ("system", "by", "target", "digits", "then"),
    [
        (FANATIC_BLOOD, "Knight", "Bandit", "4", "Knight, roll a D100"),
        (COMBATTIMENTI, "Tizio", "Thug", "1", "Tizio, roll a D20"),
    ],
)
def test_an_aim_at_someone_hidden_calls_for_nothing_until_a_die_is_begun(system, by, target, digits, then):
    table = seated(system, by, target)
    table.do(SetHidden(table.ids(target), hidden=True))
    aim(table, by, target)
    assert call(table) is None
    table.type(digits)
    assert call(table).as_post == then


def test_a_character_who_changes_sides_in_play_keeps_their_dice(table):
    table.edit("Mage", side=ENEMIES)
    assert table.state.called_dice.of_combatant(table["Mage"])


def test_a_typed_face_stays_as_its_owners_dice_are_switched_and_a_rolled_one_is_asked_of_the_new_caller(table):
    table.do(CallDice(table.ids("Knight"), called=False))
    table.do(CallDice(table.ids("Bandit"), called=True))
    aim(table, "Knight", "Bandit")
    table.type("90", rolls(45))
    for name, called, expected in (("Bandit", False, [45, 90]), ("Knight", True, [None, 90])):
        table.do(CallDice(table.ids(name), called=called))
        assert faces(table) == expected


def test_a_face_typed_before_the_partys_dice_were_called_stays(table):
    table.do(CallSidesDice(PARTY, called=False))
    aim(table, "Knight", "Bandit")
    table.type("45")
    table.do(CallSidesDice(PARTY, called=True))
    assert faces(table) == [45, None]
