"""Fights made up from the example creatures, on which the tuner is tried."""

from random import Random

from core.games.registry import GAMES
from core.model.sheets import PARTY
from core.simulation.samples import example_sheets
from tests.table import Table, example

GOALS = (0.4, 0.55, 0.7, 0.85, 0.95)


def generated_fight(system, seed):
    """Return the state of two to four characters against one to three kinds of creature, and a goal for the tuner."""
    random, sheets, table = Random(seed), example_sheets(GAMES[system]), Table(system)
    party = random.choices([each.name for each in sheets if each.side == PARTY], k=random.randint(2, 4))
    for number, name in enumerate(party):
        table.add(example(system, name, name=f"{name} {'ABCD'[number]}"))
    for name in random.sample([each.name for each in sheets if each.side != PARTY], random.randint(1, 3)):
        table.add(example(system, name), random.choice((1, 1, 2, 3)))
    return table.state, random.choice(GOALS)
