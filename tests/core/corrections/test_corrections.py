"""Correcting one entry, and what becomes of the later ones."""

from fractions import Fraction

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.corrections.conflict_texts import conflicts_in_words
from core.corrections.consequences import changes_in_words, state_changes
from core.corrections.correction import Correction
from core.corrections.rerun import Rerun
from core.draft import correcting, transitions
from core.games.combattimenti.actions import ChangeWounds
from core.games.combattimenti.sheet import Defence
from core.games.fanatic_blood.actions import BeginLongAction, ChangeHitPoints, skill_modifier
from core.model.scene import Fate
from core.narration.log import undo_title
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.told_history import ToldHistory
from core.report.build import build_report
from core.report.chronicle import Chronicle
from core.report.plain import as_plain_text
from core.session.commands.combatants import RemoveCombatants, SetFate, SetHidden
from core.session.commands.fights import DuplicateFight, EndFight, OpenFight, PrepareFight, StartFight
from core.session.commands.mob_attack import MobAttack
from core.session.commands.mobs import Group, Separate
from core.session.commands.notes import WriteNote
from core.session.commands.resting import RestParty
from core.session.commands.turns import Act, GiveTurn, LiftStatus
from core.session.history import CorrectionKind
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, Table, example, finished


@pytest.fixture
def table():
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Bandit", "Goblin"))).start(9, 1)


def words(table, rerun):
    """Return what the GM was shown of the correction that has just been made."""
    table.session.undo()
    before = table.state
    table.session.redo()
    return [*changes_in_words(rerun.revision, before, table.state), *(each.text for each in conflicts_in_words(rerun))]


def test_it_is_one_undo_step_and_later_entries_follow_from_it(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.act(ChangeHitPoints.as_typed(table.ids("Bandit"), "-1"))
    table.amend(blow, 45, 30)
    assert table["Bandit"].sheet.hp_left == 30 - 19 - 1
    table.history.undo()
    assert table["Bandit"].sheet.hp_left == 30 - 24 - 1


def test_it_is_judged_against_the_fight_as_it_then_stood(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 90)
    table.inflict("Bandit", status="Warded", modifiers={"armour": 50})
    table.amend(blow, 45, 90)
    assert table["Bandit"].sheet.hp_left == 6


def test_amending_twice_counts_only_the_last(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.amend(blow, 45, 90, overruled_damage={1: 40})
    assert not table.fighting("Bandit")
    table.amend(blow, 90, overruled_damage={})
    assert (table["Bandit"].sheet.hp_left, table.fighting("Bandit")) == (30, True)


def test_damage_that_was_healed_since_is_not_given_back_twice(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.act(ChangeHitPoints.as_typed(table.ids("Bandit"), "+99"))
    table.amend(blow, 90)
    assert table["Bandit"].sheet.hp_left == 30


def test_an_attack_on_someone_who_has_left_can_still_be_amended(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.do(RemoveCombatants(table.ids("Goblin")))
    assert undo_title(table.amend(blow, 45, 90).revision) == "Amended: Knight attacks Goblin"


def test_an_attack_of_a_fight_that_is_over_is_amended_from_the_next(table):
    blow = table.attack("Goblin", "Knife", "Knight", 40, 90)
    table.do(EndFight())
    table.do(PrepareFight())
    assert words(table, table.amend(blow, 90)) == ["Goblin attacks Knight: 16, Vital spot → miss.", "Knight: 44 → 60."]


def test_a_wound_and_its_recoil_are_both_taken_back():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Bouncer"))
    blow = table.attack("Tizio", "Punch", "Bouncer", 20, 1)
    assert [list(each.sheet.wounds) for each in table.scene.combatants] == [["right_arm"], ["chest"]]
    table.amend(blow, 20, 20, defence=Defence.DODGE)
    assert [each.sheet.wounds for each in table.scene.combatants] == [{}, {}]


def change_hp(table, name, typed):
    table.act(ChangeHitPoints.as_typed(table.ids(name), typed))


@pytest.mark.parametrize(
    ("since", "as_a_miss", "as_a_hit"),
    [
        (lambda table: change_hp(table, "Bandit", "+24"), 30, 30),
        (lambda table: change_hp(table, "Bandit", "+10"), 30, 16),
        (lambda table: change_hp(table, "Bandit", "=9"), 9, 9),
        (lambda table: table.edit("Bandit", hp_now=20), 20, 20),
        (lambda table: table.edit("Bandit", hp=10), 10, 6),
        (lambda table: table.edit("Bandit", evade=50), 30, 6),
    ],
    ids=["healed to full", "healed", "set", "edited", "a lower maximum", "another field edited"],
)
def test_it_leaves_what_all_that_was_recorded_since_would_have_left(table, since, as_a_miss, as_a_hit):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    since(table)
    seen = []
    for faces in ((90,), (45, 90)):
        table.amend(blow, *faces)
        seen.append(table["Bandit"].sheet.hp_left)
    assert seen == [as_a_miss, as_a_hit]


def test_healing_that_the_maximum_cut_short_counts_in_full_against_a_harder_blow(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 90)
    change_hp(table, "Bandit", "+15")
    table.amend(blow, 45, 90)
    assert table["Bandit"].sheet.hp_left == 30 - 24 + 15


def test_an_earlier_attacks_amendment_stands_when_a_later_one_is_amended(table):
    first, second = (table.attack("Goblin", "Knife", "Knight", 40, 90) for _ in range(2))
    table.amend(first, 90)
    table.amend(second, 90)
    assert table["Knight"].sheet.hp_left == 60


def test_a_rest_since_has_mended_it_and_restored_the_skill(table):
    knight = table["Knight"]
    brace = (skill_modifier(knight.id, knight.sheet.skill("Brace"), 1),)
    blow = table.attack("Bandit", "Spear", "Knight", 90)
    table.do(RestParty())
    table.amend(blow, 45, 90, modifiers=brace)
    assert table["Knight"] == knight


def test_harm_taken_in_another_fight_meanwhile_stays(table):
    first, blow = table.state.current, table.attack("Goblin", "Knife", "Knight", 40, 90)
    table.do(PrepareFight())
    change_hp(table, "Knight", "-5")
    table.do(OpenFight(first))
    table.amend(blow, 90)
    assert table["Knight"].sheet.hp_left == 55


def test_a_skill_gets_its_use_back_though_it_and_the_weapon_have_been_renamed(table):
    knight = table["Knight"]
    sword, daggers = knight.sheet.attacks
    used = skill_modifier(knight.id, knight.sheet.skill("Sure blow"))
    blow = table.act(replace(table.action("Knight", "Longsword", "Bandit"), modifiers=(used,)), 90)
    lunge = replace(table["Knight"].sheet.skill("Sure blow"), name="Lunge")
    table.edit("Knight", attacks=(replace(sword, name="Claymore"), daggers), skills=(lunge,))
    table.amend(blow, 90, modifiers=())
    assert table["Knight"].sheet.skill("Lunge").left == 3


def test_the_gms_overruling_outlasts_amending_and_amending_back(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.do(SetFate(table.ids("Goblin"), Fate.FIGHTING))
    before = table.state
    table.amend(blow, 90)
    table.amend(blow, 45, 90)
    assert table.state == before


def test_every_wound_that_was_healed_includes_one_that_is_amended_in():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug", wounds={"face": 5}))
    blow = table.attack("Tizio", "Punch", "Thug", 20, 20)
    table.act(ChangeWounds.as_typed(table.ids("Thug"), None, "=0"))
    table.amend(blow, 20, 1)
    assert table["Thug"].sheet.wounds == {}


def test_the_next_attack_follows_the_amended_one_until_that_is_undone(table):
    knight = table["Knight"]
    sword, daggers = (knight.sheet.weapon(name).id for name in ("Longsword", "Twin daggers"))
    table.amend(table.attack("Knight", "Longsword", "Bandit", 90), 90, 90, weapon=daggers)
    assert [each.weapon for each in table.history.actions_of(knight.id)] == [daggers]
    table.history.undo()
    assert [each.weapon for each in table.history.actions_of(knight.id)] == [sword]


def test_a_correction_that_changes_nothing_leaves_no_mark(table):
    blow, steps = table.attack("Knight", "Longsword", "Bandit", 45, 90), len(table.history.undo_steps) + 1
    assert table.amend(blow, 45, 90).revision is None
    assert (table.history.done[-1].corrected, len(table.history.undo_steps)) == (False, steps - 1)


def test_a_mistyped_heal_is_put_right_in_the_totals(table):
    change_hp(table, "Knight", "-55")
    heal = table.act(ChangeHitPoints.as_typed(table.ids("Knight"), "+51"))
    table.attack("Knight", "Longsword", "Bandit", 90)
    table.end_turns()
    table.amend(heal, amount=15)
    tally = Chronicle(ToldHistory(table.history)).tallies[table["Knight"].id]
    assert (table["Knight"].sheet.hp_left, tally.healing_received, tally.taken) == (20, 15, 55)


def test_a_note_that_was_shared_by_mistake_leaves_all_that_the_players_get(table):
    note = table.do(WriteNote("The mayor did it", private=False))
    assert "mayor" in player_screen(PlayersHistory(table.history)).verdict.text
    rerun = table.amend(note, command=WriteNote("The mayor did it"))
    assert words(table, rerun) == ["The players no longer see this note."]
    report = build_report(table.history, "en", players=True, with_log=True)
    assert "mayor" not in as_plain_text(report) + repr(player_screen(PlayersHistory(table.history)))


def a_round_in_which_the_goblin_strikes(table, *knights_dice):
    """Return the knight's attack on the goblin. It is the knight's turn again afterwards."""
    blow = table.attack("Knight", "Longsword", "Goblin", *knights_dice)
    table.end_turns()
    while table.acting:
        if table.acting == "Goblin":
            table.attack("Goblin", "Knife", "Knight", 40, 90)
        table.end_turns()
    table.roll(9, 1)
    return blow


def test_the_attack_of_someone_who_would_have_been_down_is_struck_out_and_comes_back_with_them(table):
    blow = a_round_in_which_the_goblin_strikes(table, 90)
    before = table.state
    assert words(table, table.amend(blow, 45, 90))[1:] == [
        "Goblin goes down.",
        "Knight: 44 → 60.",
        "Goblin: 12 → −15.",
        "Goblin’s attack on Knight can no longer happen. Goblin is out of the fight: down.",
    ]
    assert (table.state.fight.round, table.acting) == (2, "Knight")
    assert "“Goblin attacks Knight” happens after all." in words(table, table.amend(blow, 90))
    assert table.state == before


def test_the_gm_may_keep_it_as_an_override_which_no_later_correction_asks_about_again(table):
    heal = table.act(ChangeHitPoints.as_typed(table.ids("Bandit"), "-1"))
    blow = a_round_in_which_the_goblin_strikes(table, 90)
    hit = Correction(CorrectionKind.AMEND, blow.number, dice={"attack 1": 45, "evade 1": 90})
    (conflict,) = conflicts_in_words(finished(Rerun(table.history, hit)))
    assert conflict.options == ("Strike it out", "Keep it")
    table.correct(hit._replace(alternatives=(conflict.key,)))
    assert (table["Knight"].sheet.hp_left, table.fighting("Goblin")) == (44, False)
    assert "Goblin attacks Knight: 16" in build_report(table.history, "en").blocks[-1].rows[-1][-1]
    assert (table.amend(heal, amount=2).conflicts, table["Knight"].sheet.hp_left) == ([], 44)


def test_amending_away_a_kill_says_whose_turn_was_missed_and_leaves_the_present_turn(table):
    blow = a_round_in_which_the_goblin_strikes(table, 45, 90)
    rerun = table.amend(blow, 90)
    assert words(table, rerun)[-1] == "Goblin would have had a turn in round 1."
    assert (table.state.fight.round, table.acting) == (2, "Knight")
    assert table.amend(blow, 91).missed_turns == {}


def test_amending_away_the_winning_blow_reopens_the_fight_unless_the_gm_keeps_its_end(table):
    table.do(SetFate(table.ids("Bandit"), Fate.FLED))
    blow = table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.do(EndFight())
    rerun = table.amend(blow, 90)
    assert words(table, rerun)[-1] == "The fight would not have been over. More than one side is still fighting."
    assert (table.state.fight.stage, table.acting) == ("running", "Knight")
    table.session.undo()
    table.correct(rerun.correction._replace(alternatives=(rerun.conflicts[0].key,)))
    assert (table.state.fight.stage, table.fighting("Goblin")) == ("ended", True)


def test_an_attack_on_someone_who_is_now_down_stands_unless_the_gm_strikes_it_out(table):
    first, _second = (table.attack("Knight", "Longsword", "Goblin", *dice) for dice in ((90,), (45, 90)))
    (conflict,) = conflicts_in_words(table.amend(first, 45, 90))
    assert (conflict.options, table["Goblin"].sheet.hp_left) == (("Keep it", "Strike it out"), 12 - 2 * 27)


def test_new_initiative_gives_the_turn_anew_while_nobody_has_acted(table):
    table.amend(table.history.done[-1], 1, 9)
    assert table.scene[table.state.fight.acting].side == "enemies"


def test_new_initiative_keeps_the_turns_that_were_played_and_costs_nobody_theirs(table):
    initiative = table.history.done[-1]
    table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.end_turns()
    rerun = table.amend(initiative, 1, 9)
    assert (words(table, rerun)[-1], rerun.missed_turns) == ("The turns that have been played keep their order.", {})
    table.end_turns(2)
    assert (table.state.fight.round, table.acting, table["Bandit"].sheet.hp_left) == (2, None, 6)


def test_a_newcomer_keeps_their_id_when_an_earlier_one_is_struck_out_and_all_comes_back_on_restoring(table):
    first, _second = (table.add(example(FANATIC_BLOOD, name)) for name in ("Ogre", "Dire wolf"))
    for name in ("Ogre", "Dire wolf"):
        table.attack("Knight", "Longsword", name, 45, 90)
    wolf, before = table["Dire wolf"], table.state
    (conflict,) = conflicts_in_words(table.strike_out(first))
    assert (conflict.options, table["Dire wolf"], "Ogre" in table.names) == ((), wolf, False)
    table.restore(first)
    assert table.state == before


def test_the_copies_in_a_duplicated_fight_keep_their_ids_when_an_original_is_struck_out(table):
    ogre, _wolf = (table.add(example(FANATIC_BLOOD, name)) for name in ("Ogre", "Dire wolf"))
    table.do(DuplicateFight(table.state.current))
    table.attack("Knight", "Longsword", "Dire wolf", 45, 90)
    wolf = table["Dire wolf"]
    assert (table.strike_out(ogre).conflicts, table["Dire wolf"]) == ([], wolf)


def test_a_struck_entry_is_in_nothing_but_the_gms_own_log(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.strike_out(blow)
    assert table.history.entries[-1].events == blow.events
    reports = (build_report(table.history, "en", players=each, with_log=True) for each in (False, True))
    assert all("Knight attacks" not in as_plain_text(each) and len(each.csv_rows) == 1 for each in reports)


@pytest.fixture
def mob():
    """Three goblins have struck at a mage, and only the second has hit."""
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Mage", hp=20, hp_now=20), example(FANATIC_BLOOD, "Knight"))
    table.add(example(FANATIC_BLOOD, "Goblin"), 3)
    table.start(1, 9)
    while table.scene[table.state.fight.acting].side == "party":
        table.end_turns()
    attacks = tuple(table.action(f"Goblin {number}", "Knife", "Mage") for number in (1, 2, 3))
    table.entry = table.do(MobAttack(attacks), 90, 44, 90)
    return table


def test_when_a_mobs_first_blow_now_drops_the_target_the_others_keep_their_turn(mob):
    mob.amend(mob.entry, 44, member=mob["Goblin 1"].id, overruled_damage={1: 30})
    assert mob.session.view.waiting == list(mob.ids("Goblin 2", "Goblin 3"))
    assert mob["Mage"].sheet.hp_left == -10


def test_and_if_their_turn_has_ended_the_gm_is_told_that_they_missed_it(mob):
    mob.end_turns()
    rerun = mob.amend(mob.entry, 44, member=mob["Goblin 1"].id, overruled_damage={1: 30})
    assert [who for _fight, who in rerun.missed_turns] == list(mob.ids("Goblin 2", "Goblin 3"))


def test_one_attack_of_a_mob_is_struck_out_and_restored_with_its_dice(mob):
    before, second = mob.state, mob["Goblin 2"].id
    mob.strike_out(mob.entry, second)
    assert (mob["Mage"].sheet.hp_left, mob.history.done[-1].events[0].who) == (20, mob.ids("Goblin 1", "Goblin 3"))
    mob.restore(mob.entry, second)
    assert mob.state == before


def test_an_attack_follows_a_corrected_move_and_can_be_kept_out_of_range(table):
    table.lay_out(9, 3, {"Knight": (0, 0), "Bandit": (4, 0)})
    move = table.move("Knight", (3, 0))
    table.attack("Knight", "Longsword", "Bandit", 45, 90)
    rerun = table.amend(move, to={table["Knight"].id: (1, 0)})
    assert (rerun.conflicts[0].reason, table["Bandit"].sheet.hp_left) == (
        "Bandit is out of range: the distance is 3, and the range 1–1.",
        30,
    )
    table.restore(table.history.entries[-1])
    assert (table.history.done[-1].events[0].action.aims[0].distance, table["Bandit"].sheet.hp_left) == (3, 6)


def test_all_who_stand_elsewhere_after_a_correction_are_named_in_one_sentence(table):
    table.lay_out(9, 3, {"Knight": (0, 0), "Bandit": (4, 0)})
    before = table.state
    table.move("Knight", (1, 0))
    table.move("Bandit", (5, 0))
    assert list(state_changes(before, table.state)) == ["Elsewhere on the map: Knight, Bandit."]


@pytest.fixture
def brawl():
    return Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug")).start(20, 1)


def test_a_later_wound_is_told_as_it_adds_up_after_the_correction(brawl):
    first, _second = (
        brawl.act(
            replace(brawl.action("Tizio", "Punch", "Thug", location="left_arm"), overruled_damage=Fraction(each)), 20, 1
        )
        for each in (51, 55)
    )
    assert "fracture" in brawl.last_entry()
    brawl.amend(first, overruled_damage=Fraction(21))
    assert (brawl.history.done[-1].events[0].wound, "fracture" in brawl.last_entry()) == (76, False)


def test_a_counter_lapses_with_the_right_to_it(brawl):
    blow = brawl.attack("Tizio", "Punch", "Thug", 13, 20)
    brawl.act(replace(brawl.action("Thug", brawl["Thug"].sheet.attacks[0].name, "Tizio"), counter=True), 20, 1)
    assert brawl["Tizio"].sheet.wounds
    assert words(brawl, brawl.amend(blow, 13, 1))[-1] == (
        "Thug’s attack on Tizio can no longer happen. Thug has no right to counter."
    )
    assert brawl["Tizio"].sheet.wounds == {}


def test_the_end_of_a_turn_takes_no_correction_and_says_why(table):
    table.end_turns()
    with pytest.raises(InputError, match="only follows from the passing of a turn"):
        table.strike_out(table.history.done[-1])


def test_what_the_gm_had_allowed_is_no_conflict_when_a_correction_brings_it_back(table):
    kill = table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.attack("Goblin", "Knife", "Knight", 40, 90)
    before = table.state
    table.strike_out(kill)
    assert (table.restore(kill).conflicts, table.state) == ([], before)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("as_a_mob", [False, True])
def test_turns_that_were_played_singly_or_as_a_mob_stand_when_the_mob_is_changed(system, as_a_mob):
    hero, foe, face = ("Knight", "Goblin", 98) if system == FANATIC_BLOOD else ("Tizio", "Thug", 1)
    table = Table(system, example(system, hero))
    table.add(example(system, foe), 3)
    foes, entry = table.names[1:], table.do(Separate(table.ids(*table.names[1:])))
    entry = table.do(Group(table.ids(*foes), "Pack")) if as_a_mob else entry
    table.do(StartFight())
    table.do(GiveTurn(table[foes[0]].id))
    attacks = [table.action(each, table[each].sheet.attacks[0].name, hero) for each in foes]
    for command in [MobAttack(tuple(attacks))] if as_a_mob else map(Act, attacks):
        table.do(GiveTurn(getattr(command, "action", attacks[0]).by))
        table.session.do(command, roll=lambda _faces: face)
        table.end_turns()
    rerun = table.strike_out(entry)
    assert (rerun.conflicts, rerun.missed_turns, table.acting) == ([], {}, hero)


def test_restoring_a_fights_start_keeps_the_turns_of_those_who_are_a_mob_only_without_it():
    table = Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Goblin"))
    start = table.do(StartFight())
    table.roll(9, 1)
    table.add(example(FANATIC_BLOOD, "Goblin"), 2)
    first, second = table.names[1:3]
    blow = table.act(ChangeHitPoints.as_typed(table.ids(first), "-99"))
    table.end_turns()
    table.attack(second, table[second].sheet.attacks[0].name, "Knight", 98)
    table.strike_out(blow)
    table.strike_out(start)
    table.restore(start)
    attack = next(each for each in table.history.done if each.events[0].is_action and each.answers)
    assert attack.before.fight.acting == table[second].id


def test_an_attack_by_someone_whose_long_action_now_lasts_longer_is_a_conflict(table):
    ritual = table.act(BeginLongAction(by=table["Knight"].id, name="Ritual", rounds=1))
    table.end_turns(3)
    table.roll(9, 1)
    table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.end_turns()
    rerun = table.amend(ritual, rounds=3)
    assert ([each.reason for each in rerun.conflicts], rerun.missed_turns) == (
        ["Knight is busy with a long action this round."],
        {},
    )


def test_what_the_gm_did_in_the_last_turn_of_a_round_stays_in_that_round_when_the_turn_is_gone(table):
    table.inflict("Knight", status="Burn", rounds=1, damage=5)
    blow = table.attack("Knight", "Longsword", "Bandit", 90)
    while table.acting != "Bandit":
        table.end_turns()
    table.do(LiftStatus(table["Knight"].id, "Burn"))
    table.end_turns()
    assert table.amend(blow, 45, 90, overruled_damage={1: 99}).conflicts == []
    assert (table["Knight"].sheet.hp_left, table.state.fight.round) == (60, 2)


def test_a_command_for_several_stands_for_those_who_are_still_there(table):
    ogre, _wolf = (table.add(example(FANATIC_BLOOD, name)) for name in ("Ogre", "Dire wolf"))
    table.do(SetHidden(table.ids("Ogre", "Dire wolf"), hidden=True))
    assert (table.strike_out(ogre).conflicts, table["Dire wolf"].hidden) == ([], True)
    table.restore(ogre)
    assert table["Ogre"].hidden


def test_the_enemies_of_a_fight_that_is_struck_out_do_not_turn_up_in_another(table):
    first, prepared = table.state.current, table.do(PrepareFight())
    table.add(example(FANATIC_BLOOD, "Dragon"))
    change_hp(table, "Knight", "-5")
    table.do(OpenFight(first))
    assert table.strike_out(prepared).conflicts[0].reason == "Fight 2 is not the open fight."
    assert ("Dragon" in table.names, table["Knight"].sheet.hp_left) == (False, 55)


def test_a_second_attack_lapses_with_the_second_turn_that_it_was_given(table):
    table.end_turns()
    given = table.do(GiveTurn(table["Knight"].id))
    table.attack("Knight", "Longsword", "Bandit", 45, 90)
    assert (table.strike_out(given).conflicts[0].reason, table["Bandit"].sheet.hp_left) == (
        "Knight has already acted this turn.",
        30,
    )


def test_a_move_onto_someone_who_no_longer_fell_is_struck_out_and_one_too_long_is_only_reported(table):
    table.lay_out(12, 3, {"Knight": (0, 0), "Goblin": (1, 0), "Bandit": (3, 0)})
    first, kill = table.move("Knight", (0, 1)), table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), "-99"))
    table.move("Bandit", (1, 0))
    table.move("Knight", (3, 2))
    assert table.strike_out(kill).conflicts[0].reason == "The square is taken by Goblin."
    (too_long,) = table.amend(first, to={table["Knight"].id: (6, 2)}).conflicts
    assert (table.at("Bandit"), too_long.is_kept, table.at("Knight")) == ((3, 0), True, (3, 2))


def test_an_override_is_no_longer_listed_once_its_cause_is_gone(table):
    blow = a_round_in_which_the_goblin_strikes(table, 90)
    table.amend(blow, 45, 90)
    table.restore(next(each for each in table.history.entries if each.struck and each.events[0].is_action))
    assert any(each.decision.is_override for each in table.history.done)
    table.amend(blow, 90)
    assert not any(each.decision.is_override for each in table.history.done)


def test_a_missed_turn_that_was_given_waits_through_other_things_and_goes_with_its_correction(table):
    session, kill = table.session, a_round_in_which_the_goblin_strikes(table, 45, 90)
    session.change_draft(correcting.begin_striking_or_restoring, kill.number)
    session.change_draft(correcting.decide, conflicts_in_words(session.view.rerun)[0].key, alternative=True)
    session.confirm(None)
    table.do(WriteNote("Meanwhile"))
    session.undo()
    session.change_draft(correcting.begin_amending, 0)
    session.change_draft(transitions.abandon)
    assert session.view.actor == table["Goblin"].id
    session.undo()
    assert session.view.actor == table["Knight"].id
    table.do(WriteNote("This rules a redo out"))
    assert (session.view.actor, session.draft.interrupted) == (table["Knight"].id, ())


def test_another_defence_is_no_change_to_the_defenders_sheet():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug")).start(15, 3)
    before = table.state
    table.attack("Tizio", "Punch", "Thug", 20, 20, 1, defence="parry")
    assert table["Thug"].sheet.defence is Defence.PARRY
    assert not any("sheet changes" in each for each in state_changes(before, table.state))
