"""Mobs: how they form, share a turn, and attack."""

import pytest

from core.base.errors import InputError
from core.base.values import replace
from core.draft import targeting, transitions
from core.draft.view import NextStep
from core.games.fanatic_blood.actions import ChangeHitPoints
from core.narration.mob_results import mob_entry
from core.narration.players_history import PlayersHistory
from core.narration.players_screen import player_screen
from core.narration.timeline import logged_entry
from core.session.commands.combatants import DuplicateCombatants, SetHidden
from core.session.commands.mob_attack import MobAttack
from core.session.commands.mobs import Group, Separate, suggested_mob
from core.session.commands.sheets import EditSheet, edited_together
from core.session.commands.turns import GiveTurn
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, Table, example

GOBLIN = example(FANATIC_BLOOD, "Goblin")
GOBLINS = [f"Goblin {number}" for number in range(1, 5)]


@pytest.fixture
def table():
    table = Table(FANATIC_BLOOD, *(example(FANATIC_BLOOD, name) for name in ("Knight", "Mage")))
    table.add(GOBLIN, 4)
    return table.start(1, 9)


def mobs(table):
    return [each.mob for each in table.scene.combatants]


def attacks(table, *targets, **fields):
    pairs = zip(GOBLINS, targets, strict=False)
    return MobAttack(tuple(table.action(by, "Knife", target, **fields.get(by[-1], {})) for by, target in pairs))


def test_a_third_copy_makes_a_mob_and_later_ones_join_it():
    table = Table(FANATIC_BLOOD)
    table.add(GOBLIN, 2)
    assert mobs(table) == [None, None]
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin 1"), "-5"))
    table.do(DuplicateCombatants(table.ids("Goblin 2")))
    table.add(GOBLIN)
    table.add(GOBLIN | {"hp": 30}, 3)
    assert mobs(table) == ["Goblin"] * 4 + ["Goblin B"] * 3


def test_the_gm_groups_and_splits_any_of_one_side(table):
    table.do(Group(table.ids("Knight", "Mage"), "Pair"))
    table.do(Separate(table.ids("Goblin 4")))
    assert mobs(table) == ["Pair", "Pair", "Goblin", "Goblin", "Goblin", None]
    for names, message in ((["Knight", "Goblin 4"], "one side"), (["Goblin 4"], "two members")):
        with pytest.raises(InputError, match=message):
            table.do(Group(table.ids(*names), "Odd"))


def test_a_mob_has_one_turn(table):
    assert table.session.view.actors == list(table.ids(*GOBLINS))
    table.end_turns()
    assert table.acting == "Knight"
    table.do(GiveTurn(table["Goblin 3"].id))
    assert sorted(table.session.view.actors) == list(table.ids(*GOBLINS))


def test_evade_is_not_divided_across_attackers(table):
    evade = table["Mage"].sheet.evade
    entry = table.do(attacks(table, "Mage", "Mage"), 45, evade, 45, evade)
    assert [event.strikes[0].result for event in entry.events[1:]] == ["evaded", "evaded"]


def test_members_whose_target_has_fallen_keep_their_turn_and_one_undo_takes_all_back(table):
    table.act(ChangeHitPoints.as_typed(table.ids("Mage"), "=1"))
    before = table.state
    entry = table.do(attacks(table, "Mage", "Mage", "Mage", "Knight"), 44, 90)
    assert entry.events[0].kept_their_turn == table.ids("Goblin 2", "Goblin 3")
    assert table.session.view.actors == list(table.ids("Goblin 2", "Goblin 3"))
    table.session.undo()
    assert table.state is before


def test_a_cover_lapses_when_its_owner_has_fallen(table):
    table.act(ChangeHitPoints.as_typed(table.ids("Knight"), "=1"))
    cover = {"reactions": [{"strike": 1, "by": "Knight", "skill": "Cover"}]}
    entry = table.do(attacks(table, "Knight", "Mage", **{"2": cover}), 44, 44)
    assert entry.events[2].strikes[0].terms.target == table["Mage"].id
    assert table["Knight"].sheet.skill("Cover").left == 2


def test_one_of_its_attacks_is_amended_and_the_totals_follow(table):
    entry = table.do(attacks(table, "Mage", "Mage", "Knight"), 44, 90, 90)
    damage = 32 - table["Mage"].sheet.hp_left
    table.amend(entry, 44, member=entry.events[2].actor)
    assert table["Mage"].sheet.hp_left == 32 - 2 * damage
    assert mob_entry(logged_entry(table.history.entries[entry.number])).result == f"2 hits, {2 * damage} damage"


def counts(table):
    return {table.scene[who].name: count for who, count in table.session.view.strikes_on.items()}


def test_a_click_gives_one_member_a_count_that_many_and_spreading_evens_out_the_rest(table):
    table.add(GOBLIN, 9)
    change = table.session.change_draft
    change(targeting.assign, table["Mage"].id, 1)
    assert counts(table) == {"Mage": 1}
    with pytest.raises(InputError, match="Only 13 are free"):
        change(targeting.set_attackers, table["Mage"].id, 14)
    for count in (10, 3):
        change(targeting.set_attackers, table["Mage"].id, count)
        assert counts(table) == {"Mage": count}
    change(targeting.spread)
    assert counts(table) == {"Mage": 6, "Knight": 7}


def test_a_hidden_member_is_sent_only_when_no_other_is_left(table):
    change, hidden = table.session.change_draft, table["Goblin 1"].id
    table.do(SetHidden((hidden,), hidden=True))
    change(targeting.assign, table["Mage"].id, 1)
    change(targeting.spread)
    assert table.session.view.mob.idle == [hidden]
    change(targeting.spread)
    assert table.session.view.mob.idle == []


def test_digits_on_a_mobs_turn_are_dice_and_assign_nobody(table):
    table.session.change_draft(targeting.assign, table["Mage"].id, 1)
    table.type("14")
    assert (counts(table), table.session.view.dice_list.slots[0].face) == ({"Mage": 1}, 14)


def test_dice_typed_for_a_member_stay_theirs_when_another_is_put_before_them(table):
    change = table.session.change_draft
    for name in ("Knight", "Mage"):
        change(targeting.assign, table[name].id, 1)
    table.type("9080")
    change(targeting.assign, table["Knight"].id, 1)
    table.session.confirm(lambda _faces: 70)
    assert {table.scene[each.by].name: each.faces for each in table.session.view.blows} == {
        "Goblin 1": (90,),
        "Goblin 3": (70,),
        "Goblin 2": (80,),
    }
    assert table.session.view.next_step is NextStep.END_TURN


def test_on_a_map_each_takes_the_nearest_in_reach_and_the_others_none(table):
    places = {"Knight": (0, 0), "Mage": (5, 0), **dict(zip(GOBLINS, [(1, 0), (0, 1), (4, 0), (3, 3)], strict=True))}
    table.lay_out(6, 4, places).session.change_draft(targeting.spread)
    assert counts(table) == {"Knight": 2, "Mage": 1}
    assert table.session.view.mob.idle == [table["Goblin 4"].id]


def test_spreading_leaves_out_those_behind_a_wall_and_those_not_yet_on_the_map(table):
    table.add(example(FANATIC_BLOOD, "Bandit"), 3)
    table.lay_out(5, 3, {"Knight": (2, 1), "Bandit 1": (0, 1), "Bandit 2": (4, 1)}, [(1, 1)])
    table.do(GiveTurn(table["Bandit 1"].id))
    table.session.change_draft(targeting.spread)
    assert table.session.view.mob.targets == {table["Bandit 2"].id: table["Knight"].id}
    assert not table.session.view.mob.can_spread


def test_one_who_was_split_is_offered_their_mob_and_joins_it_in_any_letter_case(table):
    alone = table.ids("Goblin 2")
    table.do(Separate(alone))
    assert suggested_mob(table.scene, alone) == "Goblin"
    table.do(Group(alone, "goblin"))
    assert mobs(table)[2:] == ["Goblin"] * 4


def test_reinforcements_change_nobodys_turn_and_one_who_joins_a_mob_has_its_place():
    thug = example(COMBATTIMENTI, "Thug")
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Caia"))
    table.add(thug, 2)
    table.start(10, 1, 20).add(thug, 3)
    assert mobs(table) == [None] * 3 + ["Thug"] * 3
    table.end_turns(4)
    table.roll(15)
    table.add(thug)
    turns = []
    for _turn in range(5):
        turns.append(len(table.scene.mob_of(table.state.fight.acting)))
        table.end_turns()
    assert (turns, table.state.fight.round) == ([1, 4, 1, 1, 1], 3)


def test_the_players_are_told_what_a_mob_did_to_each_of_its_targets(table):
    table.do(attacks(table, "Mage", "Mage", "Knight"), 45, 90, 45, 90, 90)
    verdict = player_screen(PlayersHistory(table.history)).verdict
    lost = table["Mage"].sheet.hp - table["Mage"].sheet.hp_left
    assert verdict.headline == f"2 of 3 strikes land: {lost} damage"
    assert verdict.text == (
        "Goblin 1 attacks with a knife and hits Mage, who takes 12 damage to the torso. "
        "That leaves Mage with 20 hit points out of 32. "
        "Goblin 2 attacks with a knife and hits Mage, who takes 12 damage to the torso. "
        "That leaves Mage with 8 hit points out of 32, too few to withstand another such attack. "
        "Goblin 3 attacks Knight with a knife, but misses."
    )


def test_the_players_see_a_mob_as_one_figure_without_its_hidden_members(table):
    table.do(SetHidden(table.ids("Goblin 1"), hidden=True))
    table.act(ChangeHitPoints.as_typed(table.ids("Goblin 2"), "-1"))
    screen = player_screen(PlayersHistory(table.history))
    assert (screen.cards[-1].name, screen.cards[-1].look, screen.acting) == ("Goblin × 3", "1 hurt", "Goblin × 3")


def test_in_combattimenti_a_mob_rolls_one_initiative_and_each_of_its_attacks_can_be_countered():
    table = Table(COMBATTIMENTI, example(COMBATTIMENTI, "Tizio"), example(COMBATTIMENTI, "Caia"))
    table.add(example(COMBATTIMENTI, "Thug", attacks=[{"name": "Pat", "kind": "unarmed", "speed": 1}]), 4)
    session = table.start(1, 1, 20).session
    session.change_draft(targeting.spread)
    session.confirm(lambda faces: faces[-1])
    assert len(session.view.blows) == 4

    def countering():
        return [
            offer for offer in session.view.offers if offer.choices.counter and offer.by in table.ids("Tizio", "Caia")
        ]

    answered = []
    while countering():
        session.change_draft(transitions.take_offer, *countering()[0])
        answered.append(session.view.action.target)
        session.confirm(lambda faces: faces[0])
        if len(answered) > 4:
            break
    assert sorted(answered) == list(table.ids(*table.names[2:]))


def edit_together(table, whose, *selected, **changes):
    opened = table[whose].sheet.as_entered()
    others = edited_together(table.scene, table[whose].id, table.ids(*selected))
    table.do(EditSheet(table[whose].id, opened, replace(opened, **changes), others))


def imps():
    table = Table(FANATIC_BLOOD, {"name": "Hero", "hp": 10})
    table.add({"name": "Imp", "side": "enemies", "hp": 10}, 4)
    table.edit("Imp 2", hp_now=3, notes="Limps")
    table.edit("Imp 4", hp_now=0)
    return table


def test_an_edit_of_a_mob_applies_only_what_was_changed_and_leaves_the_fallen():
    table = imps()
    edit_together(table, "Imp 1", hp=20, evade=40)
    sheets = [each.sheet for each in table.scene.combatants][1:]
    assert [(each.hp_left, each.hp, each.evade, each.notes) for each in sheets] == [
        (20, 20, 40, ""),
        (3, 20, 40, "Limps"),
        (20, 20, 40, ""),
        (0, 10, 0, ""),
    ]


def test_an_edit_applies_to_the_selected_copies_and_to_nobody_else_who_is_selected():
    table = imps()
    edit_together(table, "Imp 1", "Hero", "Imp 3", evade=40)
    assert [each.name for each in table.scene.combatants if each.sheet.evade] == ["Imp 1", "Imp 3"]


def test_a_renamed_mob_keeps_its_numbers():
    table = imps()
    edit_together(table, "Imp 2", name="Demon 2")
    assert (table.names[1:4], table["Demon 1"].mob) == (["Demon 1", "Demon 2", "Demon 3"], "Demon")


def test_a_mobs_edit_keeps_its_leaders_name_and_lowers_counters_to_a_new_maximum():
    table = Table(FANATIC_BLOOD, {"name": "Chief", "side": "enemies", "hp": 30})
    table.add({"name": "Imp", "side": "enemies", "hp": 10, "counters": {"Darts": 6}, "counter_limits": {"Darts": 6}}, 3)
    table.do(Group(table.ids("Chief"), "Imp"))
    table.edit("Imp 1", counters={"Darts": 2})
    edit_together(table, "Imp 1", name="Demon 1", counter_limits={"Darts": 4}, counters={"Darts": 2})
    assert [(each.name, each.sheet.counters.get("Darts")) for each in table.scene.combatants] == [
        ("Chief", None),
        ("Demon 1", 2),
        ("Demon 2", 4),
        ("Demon 3", 4),
    ]
