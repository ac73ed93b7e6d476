"""Phases, initiative, skills and statuses."""

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.games.fanatic_blood.actions import BeginLongAction, ChangeHitPoints, SetBonuses, UseSkill, skill_modifier
from core.model.scene import Fate
from core.session.commands.combatants import SetFate
from core.session.commands.resting import RestParty
from tests.table import FANATIC_BLOOD, Table, example


def table_of(*names):
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in names))


def turns_of(table):
    """Ends each turn up to the next dice, and gives whose they were."""
    names = []
    while table.acting:
        names.append(table.acting)
        table.end_turns()
    return names


@pytest.mark.parametrize(
    ("dice", "choice", "first"),
    [((7, 3), 0, "Knight"), ((7, 3), 1, "Goblin"), ((3, 7), 0, "Goblin"), ((5, 5, 2, 10), 0, "Goblin")],
)
def test_the_winner_of_initiative_chooses_and_a_tie_is_rolled_again(dice, choice, first):
    assert table_of("Knight", "Goblin").start(*dice, choice=choice).acting == first


def test_a_sides_bonus_adds_to_its_die():
    table = table_of("Knight", "Goblin")
    table.act(SetBonuses(bonuses={"party": 5}))
    assert table.start(3, 7).acting == "Knight"


def test_with_three_sides_the_highest_goes_first_and_has_no_choice():
    table = table_of("Knight", "Goblin")
    table.add(example(FANATIC_BLOOD, "Bandit", side="outlaws"))
    assert turns_of(table.start(4, 2, 9, choice=1)) == ["Bandit", "Knight", "Goblin"]


def test_a_side_goes_by_quickness_then_intuition_then_the_roster():
    scores = {"D": (1, 9), "B": (5, 1), "C": (5, 1), "A": (5, 2)}
    sheets = [{"name": name, "hp": 1, "quickness": q, "intuition": i} for name, (q, i) in scores.items()]
    table = Table(FANATIC_BLOOD, *sheets, {"name": "E", "hp": 1, "side": "enemies", "quickness": 99})
    assert turns_of(table.start(9, 1)) == ["A", "B", "C", "D", "E"]


def test_first_actions_come_before_initiative_and_the_partys_before_the_enemies():
    table = table_of("Dragon", "Knight")
    table.add({"name": "Scout", "hp": 9, "skills": [{"name": "Dash", "timing": "first"}]})
    assert turns_of(table.start()) == ["Scout", "Dragon"]
    table.roll(9, 1)
    assert table.acting == "Knight"


def test_a_long_action_replaces_the_turn_until_it_is_done():
    table = table_of("Knight", "Mage", "Goblin").start(9, 1)
    table.act(BeginLongAction(by=table["Knight"].id, name="Picking the lock", rounds=2))
    assert turns_of(table) == ["Knight", "Mage", "Goblin", "Knight"]
    table.roll(9, 1)
    assert turns_of(table) == ["Mage", "Goblin"]
    table.roll(9, 1)
    assert turns_of(table) == ["Knight", "Mage", "Goblin"]


def test_a_sub_action_counts_before_the_division_and_a_reaction_after_it():
    table = table_of("Knight", "Dragon")
    knight = table["Knight"]
    sure_blow, brace = knight.sheet.skill("Sure blow"), knight.sheet.skill("Brace")
    daggers = replace(
        table.action("Knight", "Twin daggers", "Dragon"), modifiers=(skill_modifier(knight.id, sure_blow),)
    )
    claws = replace(table.action("Dragon", "Claws", "Knight"), modifiers=(skill_modifier(knight.id, brace, 2),))

    attacked, defended = (table.act(each, 90, 90).events[0] for each in (daggers, claws))

    assert [strike.terms.hit_target for strike in attacked.strikes] == [60, 60]
    assert [strike.terms.evade_target for strike in defended.strikes] == [15, 35]
    assert [skill.left for skill in table["Knight"].sheet.skills] == [4, 2, 1, 2]


def test_a_skills_element_replaces_the_weapons():
    table = table_of("Mage", "Slime")
    table.inflict("Mage", status="Stone skin", element="earth")
    table.attack("Mage", "Fire bolt", "Slime", 45, 90)
    assert table["Slime"].sheet.hp_left == 35 - 27


def test_a_skill_with_no_use_left_is_refused_until_the_party_rests():
    table = table_of("Priest")
    priest = table["Priest"]
    mend = UseSkill(by=priest.id, skill=priest.sheet.skill("Mend").id, on=(priest.id,))
    for _ in range(3):
        table.act(mend)
    with pytest.raises(InputError, match="no use of Mend left"):
        table.act(mend)
    table.do(RestParty())
    assert table["Priest"].sheet.skill("Mend").left == 3


def test_healing_starts_from_below_0_and_stops_at_the_maximum():
    table = table_of("Goblin")
    seen = []
    for typed in ("-20", "+5", "＋５", "+99", "=0"):
        table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), typed))
        seen.append((table["Goblin"].sheet.hp_left, table.fighting("Goblin")))
    assert seen == [(-8, False), (-3, False), (2, True), (12, True), (0, False)]


def test_the_gms_overruling_of_down_stands_through_healing_and_ends_with_further_damage():
    table = table_of("Goblin")
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), "-20"))
    table.do(SetFate(table.ids("Goblin"), Fate.FIGHTING))
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), "+1"))
    assert table.fighting("Goblin")
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin"), "-1"))
    assert not table.fighting("Goblin")


@pytest.mark.parametrize(("roll", "poisoned"), [(10, False), (11, True)])
def test_a_bad_status_is_resisted_at_resist_over_strength(roll, poisoned):
    table = table_of("Knight")
    table.inflict("Knight", roll, status="Poison", strength=3)
    assert ("Poison" in table.statuses("Knight")) is poisoned


@pytest.mark.parametrize(
    ("awakened", "eases", "targets"), [(True, True, [15, 20]), (False, True, [10, 10]), (True, False, [10, 10])]
)
def test_each_retry_is_5_easier_for_the_awakened(awakened, eases, targets):
    table = table_of("Goblin")
    table.add(example(FANATIC_BLOOD, "Knight", awakened=awakened))
    table.start()
    table.inflict("Knight", 90, status="Poison", strength=3, damage=4, eases=eases)
    retries = []
    for face in (90, 10):
        table.roll(9, 1)
        table.end_turns(2)
        retries += table.roll(face).events[0].rolls
    assert [retry.target for retry in retries] == targets
    assert (table["Knight"].sheet.hp_left, table.statuses("Knight")) == (52, {})


def test_a_status_modifies_only_its_bearers_part_of_an_attack():
    table = table_of("Knight", "Goblin")
    table.inflict("Knight", status="Dazed", modifiers={"accuracy": -20, "evade": -10})
    out = table.attack("Knight", "Longsword", "Goblin", 90).events[0].strikes[0].terms
    back = table.attack("Goblin", "Knife", "Knight", 90).events[0].strikes[0].terms
    assert (out.hit_target, out.evade_target, back.hit_target, back.evade_target) == (55, 25, 50, 20)


@pytest.mark.parametrize(("fate", "hp"), [(Fate.DOWN, 27), (Fate.FLED, 30)])
def test_poison_works_on_the_fallen_but_not_on_the_fled(fate, hp):
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Ogre", "Bandit"))).start(9, 1)
    table.inflict("Bandit", status="Poison", damage=3)
    table.do(SetFate(table.ids("Bandit"), fate))
    table.end_turns(2)
    assert (table.state.fight.round, table["Bandit"].sheet.hp_left) == (2, hp)
