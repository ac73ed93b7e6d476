"""This module gives the tests short ways to simulate a fight, and to ask the tactics for a choice."""

from core.dice.random_dice import seeded_roll
from core.games.api.player import Memory
from core.simulation import autoplay
from core.simulation.scenarios import Batch, Scenario, ScenarioPlayer, play_batch
from core.simulation.tally import Tally


def endings(state, fights, seed=0, **options):
    return play_batch(Batch(Scenario.of(state, **options), seed, range(fights)))


def tally(state, fights, seed=0, **options):
    return Tally().plus(endings(state, fights, seed, **options))


def ending_with(state, roll):
    """Return the ending of one simulated fight in which every die comes from `roll`."""
    return ScenarioPlayer(Scenario.of(state)).ending(lambda who: roll)


def played_out(history, roll):
    """Play a running fight to its end through the session's commands, and return the entries that this adds."""
    return [history.do(command, roll=roll) for command in autoplay.play_out(history, roll)]


def intent_of(table, name, seed=0):
    """Return what a combatant would do next, knowing all that has happened at the table."""
    memory = Memory(event for entry in table.history.done for event in entry.events)
    return table.state.game.tactics.player(table.scene).intent(table.scene, table[name].id, memory, seeded_roll(seed))
