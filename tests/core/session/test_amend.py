import pytest
from msgspec.structs import replace

from core.errors import InputError
from core.games.combattimenti.sheet import Defence
from core.games.fanatic_blood.rules.adjustments import change_hp_as_typed
from core.session import fights, roster
from core.session.amend import amend
from core.session.log import step_entry
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example


@pytest.fixture
def table():
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Bandit", "Goblin"))).start(9, 1)


def amended(table, step, *faces, **changes):
    return table.commit(amend(table.history, step, replace(step.events[0].action, **changes)), *faces)


def test_the_difference_is_applied_now_as_one_undo_step_and_later_actions_stand(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.commit(change_hp_as_typed(table.scene, table.ids("Bandit"), "-1"))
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
    assert not table["Bandit"].fighting
    amended(table, second, 90, overruled_damage={})
    assert (table["Bandit"].sheet.hp_left, table["Bandit"].fighting) == (30, True)


def test_damage_that_was_healed_since_is_not_given_back_twice(table):
    blow = table.attack("Knight", "Longsword", "Bandit", 45, 90)
    table.commit(change_hp_as_typed(table.scene, table.ids("Bandit"), "+99"))
    amended(table, blow, 90)
    assert table["Bandit"].sheet.hp_left == 30


def test_the_log_says_so_if_someone_who_has_since_acted_would_have_been_down(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.attack("Goblin", "Knife", "Knight", 40, 90)
    step = amended(table, blow, 45, 90)
    assert step_entry(step, 1).title == "Goblin has acted since, but would have been down"
    assert table["Knight"].sheet.hp_left == 44


def test_an_attack_on_someone_who_has_left_can_still_be_amended(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.do(roster.remove, table.ids("Goblin"))
    assert step_entry(amended(table, blow, 45, 90)).title == "Amended: Knight attacks Goblin"


def test_an_earlier_fight_cannot_be_amended(table):
    blow = table.attack("Knight", "Longsword", "Goblin", 90)
    table.do(fights.prepare)
    with pytest.raises(InputError, match="current fight"):
        amended(table, blow, 45, 90)


def test_a_wound_and_its_recoil_are_both_taken_back():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Bouncer"))
    blow = table.attack("Tizio", "Punch", "Bouncer", 20, 1)
    assert [list(each.sheet.wounds) for each in table.scene.combatants] == [["right_arm"], ["chest"]]
    amended(table, blow, 20, 20, defence=Defence.DODGE)
    assert [each.sheet.wounds for each in table.scene.combatants] == [{}, {}]
