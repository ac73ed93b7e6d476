"""What holds of the tactics in any generated fight. KYUSHO_SKIRMISHES sets how many fights each test plays."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

import pytest

from core.base.values import replace
from core.dice.random_dice import seeded_roll
from core.dice.steps import complete
from core.games.api.player import Memory
from core.games.fanatic_blood.actions import AttackAction
from core.model import board
from core.model.actions import Move
from core.model.events import Moved
from core.model.scene import Fate
from core.session.commands.turns import Act
from core.session.history import History
from core.simulation.fight import dice_of_fight
from core.simulation.scenarios import Scenario, ScenarioPlayer
from tests.core.simulation.playing import ending_with, played_out
from tests.core.simulation.skirmishes import skirmish
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS

SEEDS = range(int(os.environ.get("KYUSHO_SKIRMISHES", "12")))


@cache
def played(system, seed, with_areas=False):
    """Return a skirmish's first state and its entries. The session's commands raise at an action that they refuse."""
    table = skirmish(system, seed, with_areas=with_areas)
    return table.state, played_out(table.history, seeded_roll(seed))


def attacks_in(entries):
    """Yield each Fanatic Blood attack, with the scene before it or before its mob's attacks."""
    for entry in entries:
        for event in entry.events:
            if isinstance(action := getattr(event, "action", None), AttackAction):
                yield entry.before, action


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_rules_allow_every_action_and_the_forecast_ends_as_the_session_does(system, seed):
    start, entries = played(system, seed)
    events = [event for entry in entries for event in entry.events]
    assert not any(route.breaks_a_rule for each in events if isinstance(each, Moved) for route in each.routes)
    assert not any(action.overrule_cost or action.overrule_range for _state, action in attacks_in(entries))
    scenes = [each.after.scene for each in entries]
    down = {who for scene in scenes for who in scene.fight.combatants if scene.fate(who) is Fate.DOWN}
    sides, ending = list(scenes[-1].sides_fighting()), ending_with(start, seeded_roll(seed))
    assert (ending.winner, ending.down) == (sides[0] if len(sides) == 1 else None, down)
    assert ending.winner is None or ending.rounds == scenes[-1].fight.round


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_rules_allow_every_intent(system, seed):
    _start, entries = played(system, seed)
    roll = seeded_roll(seed)
    for state in [each.after for each in entries if each.after.fight.acting][:40:5]:
        scene, by = state.scene, state.fight.acting
        if scene.able(by) and (intent := state.game.tactics.player(scene).intent(scene, by, Memory(), roll)):
            history = History(state)
            if intent.move_to:
                (route,) = history.do(Act(Move(to={by: intent.move_to}))).events[0].routes
                assert not route.breaks_a_rule
            if intent.is_in_reach:
                history.do(Act(intent.action), roll=roll)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("with_areas", [False, True])
def test_nobody_attacks_through_a_wall(seed, with_areas):
    for state, action in attacks_in(played(FANATIC_BLOOD, seed, with_areas)[1]):
        assert not any(board.wall_between(state.scene, action.by, who) for who in action.targets)


def allies_struck(scene, action):
    return [who for who in action.involved if who != action.by and scene[who].side == scene[action.by].side]


@pytest.mark.parametrize("seed", range(3 * len(SEEDS)))
def test_no_attack_could_drop_an_ally_whatever_the_dice(seed):
    for state, action in attacks_in(played(FANATIC_BLOOD, seed, True)[1]):
        scene = state.scene
        # The attacker's 0 to 9 reach every location, and the defender's 98 neither evades nor resists.
        for face in range(10) if (allies := allies_struck(scene, action)) else ():
            steps = state.game.rules.prepare(scene, action)(scene)
            after = complete(steps, lambda die, face=face, by=action.by: face if die.owner == by else 98).scene
            assert all(after.fighting(who) for who in allies if scene.fighting(who)), action


def test_the_skirmishes_do_have_attacks_that_strike_allies():
    attacks = [each for seed in range(36) for each in attacks_in(played(FANATIC_BLOOD, seed, True)[1])]
    friendly = [state for state, action in attacks if action.volley and allies_struck(state.scene, action)]
    on_a_map = sum(bool(state.fight.places) for state in friendly)
    assert min(on_a_map, len(friendly) - on_a_map) >= 3


def near_copies(system, seed):
    """Return a skirmish and copies of it that differ in one thing each, and so could wrongly share cached odds."""
    state = skirmish(system, seed).state
    if system == FANATIC_BLOOD:
        rules, changes = {"minimum_damage": 9}, [{"evade": 70}, {"armour": {"torso": 15, "arm": 15}}, {"hp_now": 7}]
    else:
        rules, changes = {"dodge_factor": 2}, [{"reflexes": 12}, {"gear": ()}, {"wounds": {}}]
    states = [state, replace(state, rules=replace(state.rules, **rules))]
    for change in changes:
        party = {each.id: replace(each, sheet=replace(each.sheet, **change)) for each in state.party}
        states.append(state.with_scene(state.scene.with_fight(combatants=state.fight.combatants | party)))
    return [Scenario.of(each) for each in states]


def endings_in_order(fights):
    player_of = cache(ScenarioPlayer)
    return [player_of(scenario).ending(dice_of_fight(0, number)) for scenario, number in fights]


@pytest.mark.parametrize("system", [FANATIC_BLOOD, COMBATTIMENTI])
def test_an_ending_does_not_depend_on_the_fights_that_were_played_before_it(system):
    scenarios = [each for seed in SEEDS[::3] for each in near_copies(system, seed)]
    fights = [(each, number) for each in scenarios for number in range(6)]
    # Only a new process is sure to have nothing cached.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        backwards = pool.submit(endings_in_order, fights[::-1])
        assert endings_in_order(fights) == backwards.result()[::-1]
