from itertools import cycle, islice, repeat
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
from core.simulation.forecast import Ending, Forecast, has_skills, simulate
from core.simulation.samples import example_presets, sample_session
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table, example, played_sample


def tally(state, fights):
    forecast = Forecast(state)
    for ending in islice(simulate(state, seeded_roll(0)), fights):
        forecast.add(ending)
    return forecast


def fallen(scene):
    return frozenset(who for who in scene.fight.combatants if scene.fate(who) is Fate.DOWN)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("actions", [0, 3, 5])
@pytest.mark.parametrize("seed", range(4))
def test_a_simulated_fight_ends_as_the_same_dice_end_it_through_the_sessions_commands(system, actions, seed):
    history, roll = played_sample(system, actions), seeded_roll(seed)
    state = history.state
    for command in autoplay.play_out(history, roll):
        history.do(command, roll=roll)
    scene, fight = history.state.scene, history.state.fight
    (winner,) = scene.sides_fighting()
    assert next(simulate(state, seeded_roll(seed))) == Ending(winner, fight.round, fallen(scene))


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
    history, roll = with_every_template(seed), seeded_roll(seed)
    state = history.state
    for command in autoplay.play_out(history, roll):
        history.do(command, roll=roll)

    scene = history.state.scene
    ending = next(simulate(state, seeded_roll(seed)))
    assert (ending.rounds, ending.down) == (scene.fight.round, fallen(scene))


@pytest.mark.parametrize("seed", range(6))
def test_so_does_the_lair_with_its_mob_and_its_map(seed):
    history, roll = History(sample_session(GAMES[FANATIC_BLOOD], TODAY)), seeded_roll(seed)
    history.do(OpenFight(max(history.state.fights)))
    history.do(StartFight())
    state = history.state
    for command in autoplay.play_out(history, roll):
        history.do(command, roll=roll)

    scene, events = history.state.scene, [entry.events[0] for entry in history.done]
    ending = next(simulate(state, seeded_roll(seed)))
    assert (ending.rounds, ending.down) == (scene.fight.round, fallen(scene))
    routes = [route for event in events if isinstance(event, Moved) for route in event.routes]
    assert routes
    assert not any(route.breaks_a_rule for route in routes)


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
        list(islice(simulate(table.state, seeded_roll(0), plain=plain), 50))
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
    ending = next(simulate(table.state, lambda faces: next(faces_by_sides[len(faces)])))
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
        simulate(Table(COMBATTIMENTI, {"name": "A"}).state, seeded_roll(0))


def test_recoil_can_drop_an_attacker():
    slime = {
        "name": "Slime",
        "body": "amorphous",
        "resistance": {"body": 10, "vital": 10},
        "attacks": [{"name": "Slap", "kind": "unarmed", "speed": 99}],
    }
    forecast = tally(Table(COMBATTIMENTI, slime, {"name": "Golem", "side": "enemies", "constitution": 10}).state, 5)
    assert (forecast.wins, forecast.rounds) == ({"enemies": 5}, {1: 5})


def test_a_spell_is_not_cast_where_its_skill_and_its_weapon_together_cost_too_much():
    weapon = {"kind": "magic", "accuracy": 90, "power": 50, "spend": {"Mana": 1}}
    spell = {"name": "Bolt", "spend": {"Mana": 2}, "weapon": weapon}
    mage = {"name": "A", "hp": 9, "counters": {"Mana": 2}, "skills": [spell]}
    assert tally(Table(FANATIC_BLOOD, mage, {"name": "B", "side": "enemies", "hp": 9}).state, 1).wins == {None: 1}
