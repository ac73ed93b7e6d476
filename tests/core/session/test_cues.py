"""Cues: when each falls due, what taking it does, and what becomes of it when the fight or its past changes."""

import pytest

from core.base.codec import convert, parametrised
from core.base.errors import InputError
from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.games.fanatic_blood.actions import UseSkill
from core.model.cues import Answer, CueOf, GoesDown
from core.model.fight_cues import CueState, due_cues, held_back, is_decided, standing_cues
from core.model.scene import Fate
from core.narration.log import log_entry
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.session.commands.combatants import RemoveCombatants, SetFate, SetHidden
from core.session.commands.cues import AnswerCue, KeepWaiting, RemoveCue, SetCue
from core.session.commands.fights import DuplicateFight, next_session
from core.session.commands.mobs import Group
from core.session.commands.sheets import EditSheet
from core.session.commands.turns import Act
from core.session.decisions import Objection
from core.simulation import autoplay
from core.wording.cue_sentences import cue_sentence
from tests.core.narration.test_secrets import all_that_is_told
from tests.core.simulation.playing import ending_with, endings
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table

HERO = {"name": "Hero", "hp": 30, "attacks": [{"name": "Sword", "accuracy": 90, "power": 10}]}
FURY = {"name": "Fury", "timing": "sub", "affects": "self", "rounds": 3, "modifiers": {"power": 20}}
BOSS = {"name": "Boss", "side": "enemies", "hp": 40, "attacks": [{"name": "Bite", "accuracy": 90}], "skills": [FURY]}
IMP = {"name": "Imp", "side": "enemies", "hp": 10}
COWARD = IMP | {"cues": [{"when": {"on": "losses", "count": 1}, "then": [{"do": "withdraw", "fate": "fled"}]}]}
NOTE = {"text": "It roars"}


def lair(**boss):
    table = Table(FANATIC_BLOOD, HERO, BOSS | boss)
    table.add(IMP, 3)
    return table


def who(table, *names):
    return {"who": {"ids": table.ids(*names)}}


def imps(table):
    return who(table, "Imp 1", "Imp 2", "Imp 3")


def set_cue(table, when, *then, **fields):
    cue = convert({"when": when, "then": then, **fields}, parametrised(CueOf, table.state.game.status_type))
    return table.do(SetCue(cue))


def due(table):
    return [cue_sentence(table.scene, each) for each in due_cues(table.scene)]


def states(table):
    return [state for _found, state in standing_cues(table.scene)]


def answer(table, reply=Answer.TAKEN):
    return table.do(AnswerCue.to(due_cues(table.scene)[0], reply))


def strike(table, target="Boss"):
    return table.attack("Hero", "Sword", target, 45, 90)


def next_round(table):
    number = table.state.fight.round
    while table.state.fight.round == number:
        table.end_turns() if table.acting else table.roll(9, 1)
    table.roll(9, 1)


def raging_lair():
    table = lair()
    boss = who(table, "Boss")
    set_cue(
        table, {"on": "health", **boss}, {"do": "skill", "skill": "Fury", **boss}, {"do": "bring_in", **imps(table)}
    )
    return table


def test_a_boss_rages_and_calls_its_mob_at_exactly_half_health_and_only_once():
    table = raging_lair().start(9, 1)
    strike(table)
    assert (due(table), table.fate("Imp 1")) == ([], Fate.WAITING)
    strike(table)
    assert due(table) == ["When Boss is at half health or less: Boss uses Fury, Imp × 3 come in"]
    acted = table.state.fight.acted
    answer(table)
    assert ("Fury" in table.statuses("Boss"), table.fate("Imp 3"), table["Imp 3"].hidden) == (
        True,
        Fate.FIGHTING,
        False,
    )
    assert table.state.fight.acted == acted
    strike(table)
    assert states(table) == []


@pytest.mark.parametrize(("wound", "is_due"), [(49, False), (50, True), (100, False)])
def test_health_in_combattimenti_is_what_the_worst_wound_leaves_and_a_limb_does_not_count(wound, is_due):
    wounds = {"face": wound, "left_arm": 90}
    table = Table(COMBATTIMENTI, {"name": "A", "wounds": wounds, "cues": [{"when": {"on": "health"}, **NOTE}]})
    assert bool(due(table)) == is_due


def test_a_blow_that_fells_the_boss_from_above_half_health_brings_no_rage():
    table = lair(hp=10)
    set_cue(table, {"on": "health", **who(table, "Boss")}, **NOTE)
    set_cue(table, {"on": "down", **who(table, "Boss")}, {"do": "withdraw", "fate": "surrendered", **imps(table)})
    table.start(9, 1)
    strike(table)
    assert due(table) == ["When Boss goes down: Imp × 3 surrender"]
    answer(table)
    assert [table.fate(f"Imp {number}") for number in (1, 2, 3)] == [Fate.SURRENDERED] * 3


def test_losses_count_only_the_fallen_and_only_the_standing_flee():
    table = lair()
    set_cue(table, {"on": "losses", "count": 2, **imps(table)}, {"do": "withdraw", "fate": "fled", **imps(table)})
    table.start(9, 1)
    strike(table, "Imp 1")
    table.do(SetFate(table.ids("Imp 2"), Fate.FLED))
    assert due(table) == []
    table.do(SetFate(table.ids("Imp 2"), Fate.DOWN))
    answer(table)
    assert [table.fate(f"Imp {number}") for number in (1, 2, 3)] == [Fate.DOWN, Fate.DOWN, Fate.FLED]


def test_a_cue_gives_one_status_and_lifts_another():
    table = lair()
    table.inflict("Boss", status="Ward")
    lift = {"do": "lift", "status": "Ward", **who(table, "Boss")}
    set_cue(
        table, {"on": "round", "round": 1}, lift, {"do": "status", "status": {"name": "Fear"}, "who": {"side": "party"}}
    )
    answer(table.start(9, 1))
    assert (list(table.statuses("Boss")), list(table.statuses("Hero"))) == ([], ["Fear"])


def test_a_cue_that_is_put_off_comes_back_next_round_and_a_dismissed_one_never_does():
    table = lair()
    set_cue(table, {"on": "round", "round": 1}, **NOTE)
    answer(table.start(9, 1), Answer.PUT_OFF)
    assert states(table) == [CueState.PUT_OFF]
    next_round(table)
    found, *_none = due_cues(table.scene)
    answer(table, Answer.DISMISSED)
    next_round(table)
    assert states(table) == []
    with pytest.raises(InputError, match="already been taken or dismissed"):
        table.do(AnswerCue.to(found))


def test_a_reminder_lapses_with_its_round_but_a_cue_that_does_something_waits():
    table = lair()
    set_cue(table, {"on": "round", "round": 1}, **NOTE)
    set_cue(table, {"on": "round", "round": 1}, {"do": "bring_in", **imps(table)})
    assert len(due(table.start(9, 1))) == 2
    next_round(table)
    assert due(table) == ["When round 1 opens: Imp × 3 come in"]


@pytest.mark.parametrize("reply", [Answer.TAKEN, Answer.DISMISSED])
def test_a_skill_is_held_back_until_its_cue_is_answered(reply):
    table = raging_lair().start(9, 1)
    boss = table["Boss"]
    strike(table)
    strike(table)
    assert held_back(table.scene, boss.id) == {boss.sheet.skills[0].id}
    answer(table, reply)
    assert held_back(table.scene, boss.id) == set()


def test_a_mob_answers_the_cue_on_its_sheets_once():
    table = Table(FANATIC_BLOOD, HERO)
    table.add(COWARD, 3)
    strike(table.start(9, 1), "Imp 2")
    assert due(table) == ["When 1 of Imp is down: Imp × 2 flee"]
    answer(table)
    assert (due(table), is_decided(table.scene)) == ([], True)


def test_a_fight_is_not_decided_while_a_due_cue_would_bring_someone_in():
    table = lair(hp=10)
    set_cue(table, {"on": "down", **who(table, "Boss")}, {"do": "bring_in", **imps(table)})
    strike(table.start(9, 1))
    assert not is_decided(table.scene)
    answer(table, Answer.DISMISSED)
    assert is_decided(table.scene)


def test_a_cue_whose_subject_was_removed_is_flagged_and_passes_to_no_namesake():
    table = raging_lair().start(9, 1)
    table.do(RemoveCombatants(table.ids("Boss")))
    table.add(BOSS | {"hp_now": 1})
    ((found, state),) = standing_cues(table.scene)
    assert state is CueState.BROKEN
    with pytest.raises(InputError, match="no longer here"):
        table.do(AnswerCue.to(found))
    table.do(RemoveCue(found.cue.id))
    assert states(table) == []


@pytest.mark.parametrize("on_the_sheet", [False, True])
def test_a_cue_follows_a_renamed_skill_and_is_flagged_when_the_skill_is_removed(on_the_sheet):
    own = [{"when": {"on": "health"}, "then": [{"do": "skill", "skill": "Fury"}]}]
    table = lair(cues=own) if on_the_sheet else raging_lair()
    (fury,) = table["Boss"].sheet.skills
    table.edit("Boss", skills=(convert(FURY | {"name": "Wrath", "id": fury.id}, type(fury)),))
    assert "Boss uses Wrath" in cue_sentence(table.scene, standing_cues(table.scene)[0][0])
    table.edit("Boss", skills=(convert(FURY | {"name": "Calm"}, type(fury)),))
    assert states(table) == [CueState.BROKEN]


@pytest.mark.parametrize(
    ("cue", "place"),
    [
        ({"when": {"on": "down"}}, "cues[0].text"),
        ({"when": {"on": "down", "who": {"side": "party"}}, **NOTE}, "cues[0].when.who"),
        ({"when": {"on": "down"}, "then": [{"do": "skill", "skill": "Song"}]}, "cues[0].then[0].skill"),
    ],
)
def test_a_faulty_cue_on_a_sheet_is_refused_with_its_place(cue, place):
    with pytest.raises(InputError) as raised:
        lair(cues=[cue])
    assert raised.value.field.endswith(place)


def test_a_member_of_the_party_cannot_be_made_to_wait():
    table = lair()
    with pytest.raises(InputError, match="Hero is in the party"):
        table.do(KeepWaiting(table.ids("Hero")))


def test_someone_who_waits_and_is_moved_to_the_party_stops_waiting_and_stays_hidden():
    table = raging_lair()
    table.edit("Imp 1", side="party")
    assert (table.fate("Imp 1"), table["Imp 1"].hidden) == (Fate.FIGHTING, True)


def test_a_copy_of_a_played_fight_has_its_cues_to_come_and_about_its_own_combatants():
    table = raging_lair().start(9, 1)
    strike(table)
    strike(table)
    answer(table)
    table.do(DuplicateFight(table.state.current))
    assert (states(table), table.fate("Imp 1")) == ([CueState.AHEAD], Fate.WAITING)
    assert table.state.fight.cues[0].when.who.ids == table.ids("Boss")


def test_correcting_away_the_blow_that_fired_a_cue_is_a_conflict():
    table = raging_lair().start(9, 1)
    strike(table)
    blow = strike(table)
    answer(table)
    (conflict,) = table.strike_out(blow).conflicts
    assert (conflict.objection, conflict.has_alternative) == (Objection.NOT_DUE, True)
    assert (table.statuses("Boss"), table.fate("Imp 1"), states(table)) == ({}, Fate.WAITING, [CueState.AHEAD])


def test_a_cue_that_was_taken_early_on_purpose_is_no_conflict_in_a_correction():
    table = raging_lair().start(9, 1)
    blow = strike(table)
    table.do(AnswerCue.to(standing_cues(table.scene)[0][0]))
    assert table.strike_out(blow).conflicts == []
    assert "Fury" in table.statuses("Boss")


def test_the_players_learn_only_what_follows_from_a_cue():
    table = lair()
    set_cue(table, {"on": "round", "round": 1}, {"do": "bring_in", **imps(table)}, **NOTE)
    table.start(9, 1)
    assert "Imp" not in all_that_is_told(table)
    answer(table)
    told = all_that_is_told(table)
    assert "Imp" in told
    assert not any(word in told for word in ("roars", "Cue", "cue", "When round"))


def winners(table, **options):
    return {each.winner for each in endings(table.state, 20, **options)}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_forecast_takes_a_cue(system):
    blank = {"hp": 10} if system == FANATIC_BLOOD else {}
    table = Table(system, {"name": "A", **blank}, {"name": "B", "side": "enemies", **blank})
    assert winners(table) == {None}
    set_cue(table, {"on": "round", "round": 3}, {"do": "withdraw", "fate": "fled", **who(table, "B")})
    assert {(each.winner, each.rounds) for each in endings(table.state, 5)} == {("party", 3)}


def test_in_the_forecast_those_who_wait_fight_only_once_a_cue_brings_them_in():
    table = Table(
        FANATIC_BLOOD, HERO, IMP, BOSS | {"hp": 900, "attacks": [{"name": "Bite", "accuracy": 90, "power": 99}]}
    )
    table.do(KeepWaiting(table.ids("Boss")))
    assert winners(table) == {"party"}
    set_cue(table, {"on": "down", **who(table, "Imp")}, {"do": "bring_in", **who(table, "Boss")})
    assert winners(table) == winners(table, plain=True) == {"enemies"}


def test_in_the_forecast_a_skill_waits_for_its_cue():
    def with_fury_at(round_number):
        table = Table(FANATIC_BLOOD, HERO, BOSS | {"skills": [FURY | {"modifiers": {"power": 99}}]})
        set_cue(table, {"on": "round", "round": round_number}, {"do": "skill", "skill": "Fury", **who(table, "Boss")})
        return table

    assert winners(with_fury_at(1)) == {"enemies"}
    assert winners(with_fury_at(90)) == winners(with_fury_at(1), plain=True) == {"party"}


def test_a_cue_about_a_mob_does_not_pass_to_the_mob_that_a_member_joins():
    table = lair()
    table.add(IMP | {"name": "Guard"}, 3)
    set_cue(table, {"on": "round", "round": 1}, {"do": "withdraw", "fate": "fled", **imps(table)})
    table.do(Group(table.ids("Imp 1"), "Guard"))
    answer(table.start(9, 1))
    assert [each.name for each in table.scene.combatants if not table.fighting(each.name)] == [
        "Imp 1",
        "Imp 2",
        "Imp 3",
    ]


@pytest.mark.parametrize("waits", [True, False])
def test_copies_added_to_a_mob_share_its_cues_and_wait_if_it_does(waits):
    table = lair()
    steps = [{"do": "bring_in", **imps(table)}] * waits + [{"do": "status", "status": {"name": "Zeal"}, **imps(table)}]
    set_cue(table, {"on": "round", "round": 1}, *steps)
    table.add(IMP)
    assert ("Imp" in all_that_is_told(table.start(9, 1))) != waits
    answer(table)
    assert (table.fate("Imp 4"), list(table.statuses("Imp 4"))) == (Fate.FIGHTING, ["Zeal"])


def test_only_those_who_are_newly_named_and_still_fighting_start_to_wait():
    table = lair().start(9, 1)
    strike(table, "Imp 1")
    set_cue(table, {"on": "round", "round": 5}, {"do": "bring_in", **who(table, "Imp 1", "Imp 2")})
    assert [table.fate(f"Imp {number}") for number in (1, 2, 3)] == [Fate.DOWN, Fate.WAITING, Fate.FIGHTING]
    table.do(SetHidden(table.ids("Imp 2"), hidden=False))
    table.do(SetCue(replace(table.state.fight.cues[0], text="Edited")))
    assert table.fighting("Imp 2")


def test_someone_who_stops_waiting_before_the_fight_does_not_wait_in_its_copy():
    table = lair()
    table.do(KeepWaiting(table.ids("Boss")))
    table.do(SetHidden(table.ids("Boss"), hidden=False))
    table.do(DuplicateFight(table.state.current))
    assert table.fighting("Boss")


def test_a_status_does_not_run_out_while_its_bearer_waits():
    table = lair()
    table.inflict("Boss", status="Haste", rounds=1)
    table.do(KeepWaiting(table.ids("Boss")))
    next_round(table.start(9, 1))
    next_round(table)
    assert table.statuses("Boss")["Haste"].rounds == 1


def test_a_fight_whose_reinforcements_were_put_off_comes_along_to_the_next_session():
    table = lair(hp=10)
    set_cue(table, {"on": "down", **who(table, "Boss")}, {"do": "bring_in", **imps(table)})
    strike(table.start(9, 1))
    answer(table, Answer.PUT_OFF)
    assert next_session(table.state, TODAY, rested=False).fight.cues == table.state.fight.cues


@pytest.mark.parametrize("first_wave", [[], [IMP]], ids=["an ambush", "a second wave"])
def test_the_forecast_and_the_table_wait_for_those_who_come_in_a_later_round(first_wave):
    giant = BOSS | {"hp": 900, "attacks": [{"name": "Bite", "accuracy": 90, "power": 99}]}
    table = Table(FANATIC_BLOOD, HERO, *first_wave, giant)
    set_cue(table, {"on": "round", "round": 6}, {"do": "bring_in", **who(table, "Boss")})
    assert winners(table) == {"enemies"}
    ending, roll = ending_with(table.state, seeded_roll(1)), seeded_roll(1)
    for command in autoplay.play_out(table.start().history, roll):
        assert not is_decided(table.scene)
        table.history.do(command, roll=roll)
    assert (table.fate("Hero"), table.state.fight.round) == (Fate.DOWN, ending.rounds)


def test_a_skill_that_a_cue_leaves_to_be_aimed_costs_no_turn_and_comes_back_with_redo():
    table = lair(skills=[{"name": "Burst", "weapon": {"kind": "magic", "accuracy": 90, "power": 5}}])
    set_cue(table, {"on": "round", "round": 1}, {"do": "skill", "skill": "Burst", **who(table, "Boss")})
    answer(table.start(1, 9))
    table.session.undo()
    table.session.redo()
    assert (table.session.draft.mode.by, table.session.draft.mode.out_of_turn) == (table["Boss"].id, True)
    table.attack("Boss", None, "Hero", 45, 90, skills=["Burst"])
    assert table["Boss"].id not in table.state.fight.acted
    table.attack("Boss", "Bite", "Hero", 45, 90)
    assert table["Boss"].id in table.state.fight.acted


def test_a_mobs_cue_stands_when_a_correction_fells_another_member():
    table = Table(FANATIC_BLOOD, HERO)
    table.add(COWARD, 3)
    blow = strike(table.start(9, 1), "Imp 1")
    answer(table)
    rerun = table.amend(blow, 45, 90, command=Act(table.action("Hero", "Sword", "Imp 2")))
    assert (rerun.conflicts, table.fate("Imp 1"), table.fate("Imp 2")) == ([], Fate.FLED, Fate.DOWN)


def test_changing_a_mobs_cue_leaves_a_members_own_cue():
    table = Table(FANATIC_BLOOD, HERO)
    table.add(COWARD, 3)
    opened = table["Imp 1"].sheet
    table.edit("Imp 2", cues=(*opened.cues, CueOf(when=GoesDown(), text="Drops the key")))
    edited = replace(opened, cues=(replace(opened.cues[0], text="They squeal"),))
    table.do(EditSheet(table["Imp 1"].id, opened, edited, table.ids("Imp 2", "Imp 3")))
    assert [each.text for each in table["Imp 2"].sheet.cues] == ["They squeal", "Drops the key"]


def test_a_sleeper_does_not_flee_with_the_others():
    table = lair()
    table.inflict("Imp 2", status="Sleep", cannot=["act"])
    set_cue(table, {"on": "round", "round": 1}, {"do": "withdraw", "fate": "fled", **imps(table)})
    answer(table.start(9, 1))
    assert [table.fate(f"Imp {number}") for number in (1, 2, 3)] == [Fate.FLED, Fate.FIGHTING, Fate.FLED]
    assert log_entry(table.history.done[-1], 1).title == "By the cue: Imp × 2"
    assert "By the cue: Imp × 2" in as_plain_text(build_report(table.history, "en", with_log=True))


def test_a_skill_on_someone_who_never_came_in_after_a_correction_is_a_conflict_too():
    table = raging_lair()
    table.add(
        {
            "name": "Witch",
            "hp": 9,
            "skills": [{"name": "Hex", "effects": [{"do": "status", "status": {"name": "Hex"}}]}],
        }
    )
    strike(table.start(9, 1))
    blow = strike(table)
    answer(table)
    witch = table["Witch"]
    table.act(UseSkill(by=witch.id, skill=witch.sheet.skills[0].id, on=table.ids("Imp 1")))
    conflicts = table.strike_out(blow).conflicts
    assert ([each.objection for each in conflicts], table.statuses("Imp 1")) == (
        [Objection.NOT_DUE, Objection.TARGET_GONE],
        {},
    )


def test_a_cue_only_releases_a_reaction_and_gives_no_free_attack():
    table = lair(skills=[{"name": "Dodge", "timing": "reaction", "modifiers": {"evade": 20}}])
    set_cue(table, {"on": "round", "round": 1}, {"do": "skill", "skill": "Dodge", **who(table, "Boss")})
    answer(table.start(1, 9))
    table.attack("Boss", "Bite", "Hero", 45, 90)
    assert (held_back(table.scene, table["Boss"].id), table.state.fight.acted) == (set(), table.ids("Boss"))
