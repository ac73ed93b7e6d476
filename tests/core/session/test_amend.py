import pytest

from core.errors import InputError
from core.games.combattimenti.actions import ChangeWounds
from core.games.combattimenti.sheet import Defence
from core.games.fanatic_blood.actions import ChangeHitPoints, skill_modifier
from core.scene import Fate
from core.session.commands.amend import Amend
from core.session.commands.combatants import RemoveCombatants, SetFate
from core.session.commands.fights import (
    OpenFight,
    PrepareFight,
    RestParty,
)
from core.session.commands.turns import act
from core.session.log import log_entry
from core.values import replace
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example


@pytest.fixture
def table():
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Bandit", "Goblin"))).start(9, 1)


def amended(table, step, *faces, position=0, **changes):
    return table.do(Amend(step.place(position), replace(step.events[position].action, **changes)), *faces)


def test_the_difference_is_applied_now_as_one_undo_step_and_later_actions_stand(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.act(ChangeHitPoints.as_typed(table.ids("Bandit"), "-1"))
    amended(table, blow, 45, 30)
    assert table["Bandit"].sheet.hp_left == 30 - 19 - 1
    table.history.undo()
    assert table["Bandit"].sheet.hp_left == 30 - 24 - 1


def test_it_is_judged_against_the_fight_as_it_then_stood(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 90)
    table.inflict("Bandit", status="Warded", modifiers={"armour": 50})
    amended(table, blow, 45, 90)
    assert table["Bandit"].sheet.hp_left == 6


def test_amending_twice_counts_only_the_last(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    second = amended(table, blow, 45, 90, overruled_damage={1: 40})
    assert not table.fighting("Bandit")
    amended(table, second, 90, overruled_damage={})
    assert (table["Bandit"].sheet.hp_left, table.fighting("Bandit")) == (30, True)


def test_damage_that_was_healed_since_is_not_given_back_twice(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.act(ChangeHitPoints.as_typed(table.ids("Bandit"), "+99"))
    amended(table, blow, 90)
    assert table["Bandit"].sheet.hp_left == 30


def test_the_log_says_so_if_someone_who_has_since_acted_would_have_been_down(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.attack("Goblin", "Knife", "Knight", 40, 90)
    step = amended(table, blow, 45, 90)
    assert log_entry(step, 1).title == "Goblin has acted since, but would have been down"
    assert table["Knight"].sheet.hp_left == 44


def test_an_attack_on_someone_who_has_left_can_still_be_amended(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.do(RemoveCombatants(table.ids("Goblin")))
    assert log_entry(amended(table, blow, 45, 90)).title == "Amended: Knight attacks Goblin"


def test_an_earlier_fight_cannot_be_amended(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.do(PrepareFight())
    with pytest.raises(InputError, match="current fight"):
        amended(table, blow, 45, 90)


def test_a_wound_and_its_recoil_are_both_taken_back():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Bouncer"))
    blow = table.attack("Tizio", "Punch", "Bouncer", 20, 1)
    assert [list(each.sheet.wounds) for each in table.scene.combatants] == [["right_arm"], ["chest"]]
    amended(table, blow, 20, 20, defence=Defence.DODGE)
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
        amended(table, blow, *faces)
        seen.append(table["Bandit"].sheet.hp_left)
    assert seen == [as_a_miss, as_a_hit]


def test_healing_that_the_maximum_cut_short_counts_in_full_against_a_harder_blow(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 90)
    change_hp(table, "Bandit", "+15")
    amended(table, blow, 45, 90)
    assert table["Bandit"].sheet.hp_left == 30 - 24 + 15


def test_an_earlier_attacks_amendment_stands_when_a_later_one_is_amended(table):
    first, second = (table.attack("Goblin", "Knife", "Knight", 40, 90) for _ in range(2))
    amended(table, first, 90)
    amended(table, second, 90)
    assert table["Knight"].sheet.hp_left == 60


def test_a_rest_since_has_mended_it_and_restored_the_skill(table):
    knight = table["Knight"]
    brace = (skill_modifier(knight.id, knight.sheet.skill("Brace"), 1),)
    blow = table.attack("Bandit", "Spear", "Knight", 90)
    table.do(RestParty())
    amended(table, blow, 45, 90, modifiers=brace)
    assert table["Knight"] == knight


def test_harm_taken_in_another_fight_meanwhile_stays(table):
    first, blow = table.state.current, table.attack("Goblin", "Knife", "Knight", 40, 90)
    table.do(PrepareFight())
    change_hp(table, "Knight", "-5")
    table.do(OpenFight(first))
    amended(table, blow, 90)
    assert table["Knight"].sheet.hp_left == 55


def test_a_skill_gets_its_use_back_though_it_and_the_weapon_have_been_renamed(table):
    knight = table["Knight"]
    sword, daggers = knight.sheet.attacks
    used = skill_modifier(knight.id, knight.sheet.skill("Sure blow"))
    blow = table.act(replace(table.action("Knight", "Longsword", "Bandit"), modifiers=(used,)), 90)
    lunge = replace(table["Knight"].sheet.skill("Sure blow"), name="Lunge")
    table.edit("Knight", attacks=(replace(sword, name="Claymore"), daggers), skills=(lunge,))
    amended(table, blow, 90, modifiers=())
    assert table["Knight"].sheet.skill("Lunge").left == 3


def test_the_gms_overruling_outlasts_amending_and_amending_back(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 45, 90)
    table.do(SetFate(table.ids("Goblin"), Fate.FIGHTING))
    before = table.state
    amended(table, blow, 90)
    amended(table, blow, 45, 90)
    assert table.state == before


def test_every_wound_that_was_healed_includes_one_that_is_amended_in():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug", wounds={"face": 5}))
    blow = table.attack("Tizio", "Punch", "Thug", 20, 20)
    table.act(ChangeWounds.as_typed(table.ids("Thug"), None, "=0"))
    amended(table, blow, 20, 1)
    assert table["Thug"].sheet.wounds == {}


def test_several_attacks_are_one_undo_step_and_each_can_be_amended(table):
    before = table.state
    attacks = (table.action(name, weapon, "Knight") for name, weapon in (("Goblin", "Knife"), ("Bandit", "Spear")))
    mob = table.do(act(*attacks), 40, 90, 45, 90)
    assert table["Knight"].sheet.hp_left == 60 - 16 - 10
    amended(table, mob, 90, position=1)
    assert table["Knight"].sheet.hp_left == 60 - 16
    table.history.undo()
    table.history.undo()
    assert table.state is before


def test_a_later_attack_of_one_command_is_amended_in_the_fight_that_the_earlier_left():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Thug"))
    punch = table.action("Tizio", "Punch", "Thug")
    both = table.do(act(punch, punch), 13, 1, 13, 1)
    assert amended(table, both, 13, 1, position=1).events[0].wound == 120


def test_the_next_attack_follows_the_amended_one_until_that_is_undone(table):
    knight = table["Knight"]
    sword, daggers = (knight.sheet.weapon(name).id for name in ("Longsword", "Twin daggers"))
    amended(table, table.attack("Knight", "Longsword", "Bandit", 90), 90, 90, weapon=daggers)
    assert [each.weapon for each in table.history.actions_of(knight.id)] == [daggers]
    table.history.undo()
    assert [each.weapon for each in table.history.actions_of(knight.id)] == [sword]
