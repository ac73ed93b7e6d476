from itertools import cycle, repeat
from random import Random

import pytest

from core.base.errors import InputError
from core.dice.random_dice import seeded_roll
from core.games.fanatic_blood.actions import BeginLongAction
from core.games.registry import GAMES
from core.model.events import MobAttacked, Moved
from core.model.scene import Fate
from core.session.commands.fights import OpenFight, StartFight
from core.session.commands.turns import GiveStatus
from core.session.history import History
from core.simulation import autoplay
from core.simulation.plain import has_skills
from core.simulation.samples import example_presets, sample_session
from core.simulation.scenarios import Scenario
from tests.core.simulation.playing import ending_with, endings, played_out, tally
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table, example, played_sample


def assert_ends_as_through_the_sessions_commands(history, seed):
    state = history.state
    scenes = [state.scene, *(entry.after.scene for entry in played_out(history, seeded_roll(seed)))]
    down = {who for scene in scenes for who in scene.fight.combatants if scene.fate(who) is Fate.DOWN}
    (winner,) = scenes[-1].sides_fighting()
    ending = ending_with(state, seeded_roll(seed))
    assert (ending.winner, ending.rounds, ending.down) == (winner, scenes[-1].fight.round, down)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("actions", [0, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_a_simulated_fight_ends_as_the_same_dice_end_it_through_the_sessions_commands(system, actions, seed):
    assert_ends_as_through_the_sessions_commands(played_sample(system, actions), seed)


def with_every_template(seed):
    """Two sides that share out the example skills, some of them starting with an example status."""
    game, random = GAMES[FANATIC_BLOOD], Random(seed)
    gun = {"counters": {"Shots": 0}, "counter_limits": {"Shots": 2}}
    skills, statuses = example_presets(game, "skill"), example_presets(game, "status")
    sheets = [
        example(FANATIC_BLOOD, "Bandit", name=f"{side} {number}", side=side, skills=random.sample(skills, 5), **gun)
        for side in ("party", "enemies")
        for number in range(3)
    ]
    table = Table(FANATIC_BLOOD, *sheets).start(9, 1)
    for who, status in zip(table.scene.fight.combatants, random.sample(statuses, 3), strict=False):
        table.history.do(GiveStatus((who,), status), roll=lambda faces: faces[-1])
    return table.history


@pytest.mark.parametrize("seed", range(12))
def test_so_does_one_with_skills_of_every_kind(seed):
    assert_ends_as_through_the_sessions_commands(with_every_template(seed), seed)


@pytest.mark.parametrize("seed", range(6))
def test_so_does_the_lair_with_its_mob_and_its_map(seed):
    history = History(sample_session(GAMES[FANATIC_BLOOD], TODAY))
    history.do(OpenFight(max(history.state.fights)))
    history.do(StartFight())
    assert_ends_as_through_the_sessions_commands(history, seed)
    events = [entry.events[0] for entry in history.done]
    routes = [route for event in events if isinstance(event, Moved) for route in event.routes]
    assert routes
    assert not any(route.breaks_a_rule for route in routes)


@pytest.mark.parametrize("bo", ["healed", "revealed"])
def test_so_does_one_in_which_someone_comes_back_to_a_square_that_is_taken(bo):
    priest = {"name": "Ada", "hp": 9, "move": 0, "skills": [{"name": "Heal", "heals": 9}]}
    table = Table(FANATIC_BLOOD, priest, {"name": "Orc", "side": "enemies", "hp": 9, "move": 0})
    sword = {"name": "Sword", "accuracy": 90, "power": 9}
    hp_now = 0 if bo == "healed" else 9
    table.add({"name": "Bo", "hp": 9, "hp_now": hp_now, "move": 0, "attacks": [sword]}, hidden=bo == "revealed")
    # Bo reaches the Orc only once he has been moved off the square that he shares.
    table.lay_out(3, 1, {"Ada": (0, 0), "Bo": (0, 0), "Orc": (2, 0)}).start()
    assert_ends_as_through_the_sessions_commands(table.history, 0)


def test_the_tactics_use_every_skill_of_the_sample():
    history = played_sample(FANATIC_BLOOD, 1500)
    events = [event for entry in history.done for event in entry.events]
    facts = [history.state.game.narrator.facts(event) for event in events]
    assert {Moved, MobAttacked} <= set(map(type, events))
    skills = (
        skill
        for fight in history.start.fights.values()
        for each in fight.combatants.values()
        for skill in each.sheet.skills
    )
    used = {use.skill for each in facts for use in each.skills_used}
    assert used == {each.name for each in skills if each.timing != "passive"}
    assert {gain.status for each in facts for gain in each.statuses_gained} - used == {"Poison", "Burning"}


def test_a_plain_forecast_is_that_of_sheets_with_no_skills():
    bandit = example(FANATIC_BLOOD, "Bandit")
    tables = [
        Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight", **changes), bandit) for changes in ({}, {"skills": ()})
    ]
    skilled, plain, unskilled = (
        endings(table.state, 50, plain=plain)
        for table, plain in ((tables[0], False), (tables[0], True), (tables[1], False))
    )
    assert skilled != plain == unskilled
    assert [has_skills(table.state) for table in tables] == [True, False]


@pytest.mark.parametrize(("uses", "kept"), [(None, ["Bolt"]), (3, [])])
@pytest.mark.parametrize("is_its_own", [True, False])
def test_a_plain_forecast_keeps_a_spell_with_unlimited_uses(is_its_own, uses, kept):
    spell, skill = {"kind": "magic", "accuracy": 70, "power": 20}, {"name": "Bolt", "uses": uses}
    own = {"skills": [skill | {"weapon": spell}]}
    named = {"attacks": [spell | {"name": "Bolt"}], "skills": [skill | {"attack": "Bolt"}]}
    table = Table(FANATIC_BLOOD, {"name": "Mage", "hp": 30} | (own if is_its_own else named))
    (mage,) = table.state.game.tactics.without_skills(table.scene).combatants
    assert [each.name for each in mage.sheet.attacks] == kept


def test_someone_busy_with_a_long_action_attacks_once_a_round():
    def fighter(name, side, hp, power):
        return {"name": name, "side": side, "hp": hp, "unarmed_accuracy": 90, "unarmed_power": power}

    table = Table(FANATIC_BLOOD, fighter("Thief", "party", 9, 10), fighter("Door", "enemies", 30, 0)).start(9, 1)
    table.act(BeginLongAction(by=table["Thief"].id, name="Picking the lock", rounds=9))
    table.end_turns(2)
    # Each 45 is a hit of 10, and the door takes three.
    faces_by_sides = {100: repeat(45), 10: cycle((9, 1)), 1: repeat(0)}
    ending = ending_with(table.state, lambda faces: next(faces_by_sides[len(faces)]))
    assert (table.state.fight.round, ending.rounds) == (2, 4)


def test_fighters_who_cannot_hurt_each_other_draw():
    table = Table(COMBATTIMENTI, {"name": "A"}, {"name": "B", "side": "enemies"})
    forecast = tally(table.state, 5)
    assert (forecast.wins, forecast.rounds) == ({None: 5}, {autoplay.DRAWN_AFTER_ROUNDS: 5})


def test_a_mirror_match_is_even_within_the_margin():
    sheets = (example(FANATIC_BLOOD, "Bandit", name=side, side=side) for side in ("party", "enemies"))
    forecast = tally(Table(FANATIC_BLOOD, *sheets).state, 1000)
    wins = forecast.wins["party"]
    assert abs(forecast.chance(wins) - 0.5) < forecast.margin(wins) < 0.035
    assert sorted(forecast.downs.values()) == sorted(forecast.wins.values())


def test_a_clean_sweep_still_has_a_margin():
    forecast = tally(Table(COMBATTIMENTI, {"name": "A"}, {"name": "B", "side": "enemies"}).state, 100)
    assert forecast.margin(100) == pytest.approx(0.037, abs=0.001)


def test_one_side_alone_has_no_forecast():
    with pytest.raises(InputError, match="two sides"):
        Scenario.of(Table(COMBATTIMENTI, {"name": "A"}).state)


@pytest.mark.parametrize(("constitution", "winner"), [(5, "party"), (10, None)])
def test_recoil_can_drop_an_attacker_who_has_no_other_blow(constitution, winner):
    slime = {
        "name": "Slime",
        "body": "amorphous",
        "resistance": {"body": 20, "vital": 20},
        "constitution": -10,
        "attacks": [{"name": "Slap", "kind": "unarmed", "speed": 99, "coefficient": 1}],
    }
    table = Table(COMBATTIMENTI, slime, {"name": "Golem", "side": "enemies", "constitution": constitution})
    forecast = tally(table.state, 5)
    assert forecast.wins == {winner: 5}
    assert (table["Slime"].id in forecast.downs) == (winner is None)


def test_a_spell_is_not_cast_where_its_skill_and_its_weapon_together_cost_too_much():
    weapon = {"kind": "magic", "accuracy": 90, "power": 50, "spend": {"Mana": 1}}
    spell = {"name": "Bolt", "spend": {"Mana": 2}, "weapon": weapon}
    mage = {"name": "A", "hp": 9, "counters": {"Mana": 2}, "skills": [spell]}
    assert tally(Table(FANATIC_BLOOD, mage, {"name": "B", "side": "enemies", "hp": 9}).state, 1).wins == {None: 1}
