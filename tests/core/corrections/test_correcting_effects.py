"""Correcting an attack that gave a status, drained or spent something."""

import pytest

from core.corrections.conflict_texts import conflicts_in_words
from core.corrections.correction import Correction
from core.corrections.rerun import Rerun
from core.draft import correcting
from core.games.fanatic_blood.actions import UseSkill
from core.games.fanatic_blood.modifiers import SkillOf
from core.session.commands.combatants import ChangeCounter
from core.session.commands.resting import RestParty
from core.session.commands.turns import Act
from core.session.history import CorrectionKind
from tests.table import FANATIC_BLOOD, Table, example, finished

POISONED, RESISTED, MISSED = (45, 90, 80), (45, 90, 10), (90,)


@pytest.fixture
def table():
    names = ("Archer", "Mage", "Priest", "Marsh snake", "Slime")
    return Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in names)).start(9, 1)


def bite(table, *faces):
    return table.attack("Marsh snake", "Fangs", "Mage", *faces)


def amend(table, entry, *faces, action=None):
    return table.amend(entry, *faces, command=action and Act(action))


def test_an_amendment_opens_with_the_resist_die(table):
    table.session.change_draft(correcting.begin_amending, bite(table, *POISONED).number)
    assert [face for _ask, face in table.session.view.progress.answered] == list(POISONED)


@pytest.mark.parametrize("faces", [RESISTED, MISSED])
def test_the_status_goes_and_comes_back_as_later_retries_left_it(table, faces):
    entry = bite(table, *POISONED)
    table.inflict("Mage", status="Ward", rounds=5)
    table.end_turns(5)
    table.roll(90)
    before = table.state

    amend(table, entry, *faces)
    assert list(table.statuses("Mage")) == ["Ward"]
    amend(table, entry, *POISONED)
    assert table.state == before
    assert table.statuses("Mage")["Poison"].eased_by == 5


def test_an_earlier_dose_is_back_once_the_later_is_amended_away(table):
    table.inflict("Mage", 90, status="Poison", strength=1, damage=9)
    entry = bite(table, *POISONED)
    amend(table, entry, *MISSED)
    assert table.statuses("Mage")["Poison"].damage == 9


@pytest.mark.parametrize("later", ["cure", "rest"])
def test_a_status_that_an_amendment_gives_is_lifted_by_what_came_later(table, later):
    entry, priest = bite(table, *MISSED), table["Priest"]
    if later == "rest":
        table.do(RestParty())
    else:
        table.act(UseSkill(by=priest.id, skill=priest.sheet.skill("Purify").id, on=table.ids("Mage")))
    amend(table, entry, *POISONED)
    assert table.statuses("Mage") == {}


def test_a_timed_status_that_an_amendment_gives_has_aged(table):
    sting = {"name": "Sting", "accuracy": 70, "effects": [{"do": "status", "status": {"name": "Itch", "rounds": 3}}]}
    table.add({"name": "Wasp", "side": "enemies", "hp": 1, "attacks": [sting]})
    entry = table.attack("Wasp", "Sting", "Mage", 90)
    table.end_turns(6)
    amend(table, entry, 45, 90)
    assert table.statuses("Mage")["Itch"].rounds == 2


def test_what_was_drained_and_spent_follows_the_amendment(table):
    shot = table.attack("Archer", "Bow", "Slime", 45, 90, distance=2)
    table.attack("Archer", "Bow", "Slime", 90, distance=2)
    drain = table.attack("Slime", "Engulf", "Mage", 45, 90)
    assert (table["Slime"].sheet.hp_left, table["Archer"].sheet.counters) == (35 - 16 + 8, {"Arrows": 18})

    amend(table, drain, 90)
    amend(table, shot, 45, 90, action=table.action("Archer", "Knife", "Slime"))
    assert (table["Slime"].sheet.hp_left, table["Archer"].sheet.counters) == (35 - 6, {"Arrows": 19})


def test_two_doses_that_are_both_amended_away_leave_none(table):
    table.edit("Mage", hp=99)
    for entry in (bite(table, *POISONED), bite(table, 11, 80)):
        amend(table, entry, *MISSED)
    assert table.statuses("Mage") == {}


def test_a_status_that_an_amendment_renews_outlives_its_recorded_end(table):
    sting = {"name": "Sting", "accuracy": 70, "effects": [{"do": "status", "status": {"name": "Itch", "rounds": 3}}]}
    table.add({"name": "Wasp", "side": "enemies", "hp": 1, "attacks": [sting]})
    table.inflict("Mage", status="Itch", rounds=1)
    entry = table.attack("Wasp", "Sting", "Mage", 90)
    table.end_turns(6)
    amend(table, entry, 45, 90)
    assert table.statuses("Mage")["Itch"].rounds == 2


def test_the_damage_of_a_poison_that_was_cured_since_goes_with_the_bite(table):
    entry, priest = bite(table, *POISONED), table["Priest"]
    table.end_turns(5)
    table.act(UseSkill(by=priest.id, skill=priest.sheet.skill("Purify").id, on=table.ids("Mage")))
    amend(table, entry, *MISSED)
    assert table["Mage"].sheet.hp_left == 32


def test_a_later_hit_no_longer_counts_a_status_that_was_never_given(table):
    sundered = {"name": "Sundered", "rounds": 3, "modifiers": {"armour": -6}}
    axe = {"name": "Axe", "accuracy": 70, "power": 10, "effects": [{"do": "status", "status": sundered}]}
    table.add({"name": "Smith", "hp": 9, "attacks": [axe]})
    table.add({"name": "Ogre", "side": "enemies", "hp": 70, "armour": {"torso": 4}})
    first, _second = (table.attack("Smith", "Axe", "Ogre", 45, 90) for _ in range(2))
    assert (table["Ogre"].sheet.hp_left, "Sundered" in table.last_entry().partition("Damage")[2].splitlines()[0]) == (
        52,
        True,
    )
    amend(table, first, *MISSED)
    assert (table["Ogre"].sheet.hp_left, "Sundered" in table.last_entry().partition("Damage")[2].splitlines()[0]) == (
        64,
        False,
    )


def test_a_roll_against_a_poison_that_is_newly_needed_is_asked_for_and_is_kept_when_it_no_longer_is(table):
    table.edit("Mage", hp=20)
    first, _dropping = bite(table, *RESISTED), bite(table, 45, 90)
    table.session.change_draft(correcting.begin_amending, first.number)
    table.type("90")
    assert table.session.view.dice_list.wanted.ask.status == "Poison"
    table.type("80")
    table.session.confirm(None)
    assert (table.fighting("Mage"), list(table.statuses("Mage"))) == (True, ["Poison"])
    amend(table, first, *RESISTED)
    assert (table.fighting("Mage"), table.statuses("Mage")) == (False, {})
    assert (amend(table, first, *MISSED).new_dice, list(table.statuses("Mage"))) == ([], ["Poison"])


def test_the_retries_against_a_poison_that_now_holds_are_rolled_by_one_enter(table):
    entry = bite(table, *RESISTED)
    for _round in range(2):
        while table.acting:
            table.end_turns()
        table.roll(9, 1)
    hit_points, acting = table["Mage"].sheet.hp_left, table.acting
    table.session.change_draft(correcting.begin_amending, entry.number)
    table.type("459080")
    table.session.confirm(lambda _faces: 98)
    assert (table["Mage"].sheet.hp_left, table.statuses("Mage")["Poison"].eased_by) == (hit_points - 2 * 3, 10)
    assert (table.state.fight.round, table.acting, table.session.view.correcting) == (3, acting, False)


def test_the_last_arrow_is_shot_once_and_an_override_takes_none_that_is_not_there(table):
    table.do(ChangeCounter(table["Archer"].id, "Arrows", "=1"))
    stab, shot = (
        table.attack("Archer", "Knife", "Slime", 90),
        table.attack("Archer", "Bow", "Slime", 45, 90, distance=2),
    )
    (conflict,) = amend(table, stab, 90, action=table.history.done[-1].events[0].action).conflicts
    assert conflict.reason == "Archer has too little of “Arrows”: 0, and this takes 1."
    assert (table["Archer"].sheet.counters, table["Slime"].sheet.hp_left) == ({"Arrows": 0}, 35)
    table.restore(shot)
    assert (table["Archer"].sheet.counters, table["Slime"].sheet.hp_left) == ({"Arrows": 0}, 35 - 16)


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_reaction_whose_last_use_has_gone_to_an_earlier_attack_is_a_conflict_and_the_attack_stands(table, is_kept):
    brace = {"name": "Brace", "timing": "reaction", "uses": 2, "modifiers": {"evade": 10}}
    table.add({"name": "Guard", "hp": 99, "skills": [brace]})
    braced = table.action("Slime", "Engulf", "Guard", reactions=[{"strike": 1, "by": "Guard", "skill": "Brace"}])
    first, *_later = table.attack("Slime", "Engulf", "Guard", 90), table.act(braced, 90), table.act(braced, 90)
    correction = Correction(CorrectionKind.AMEND, first.number, None, Act(braced), first.answers)
    (conflict,) = conflicts_in_words(finished(Rerun(table.history, correction)))
    assert conflict.text.startswith("A reaction to Slime’s attack on Guard can no longer be made.")
    table.correct(correction._replace(alternatives=(conflict.key,) * is_kept))
    last, guard = table.history.entries[-1], table["Guard"]
    assert (
        table["Guard"].sheet.skill("Brace").spent,
        last.struck,
        bool(last.events[0].action.skills_used[SkillOf(guard.id, guard.sheet.skill("Brace").id)]),
    ) == (
        2,
        None,
        is_kept,
    )


@pytest.mark.parametrize(("typed", "arrows"), [("+2", 22), ("=5", 5)])
def test_a_counter_that_was_changed_since_is_changed_again(table, typed, arrows):
    shot = table.attack("Archer", "Bow", "Slime", 90, distance=2)
    table.do(ChangeCounter(table["Archer"].id, "Arrows", typed))
    amend(table, shot, 90, action=table.action("Archer", "Knife", "Slime"))
    assert table["Archer"].sheet.counters == {"Arrows": arrows}
