"""The sessions that are measured."""

from itertools import chain, islice

from core.dice.random_dice import seeded_roll
from core.session.commands.fights import StartFight
from core.session.history import History
from core.simulation.samples import endless_play
from core.storage.session_file import SessionFile
from tests.table import FANATIC_BLOOD, Table, example

SIXTEEN = {"Knight": 2, "Archer": 2, "Mage": 2, "Priest": 2, "Goblin": 6, "Dire wolf": 1, "Dragon": 1}


def write_evening(path, actions):
    """Fight after fight between 16 combatants."""
    table, roll = Table(FANATIC_BLOOD), seeded_roll(1)
    for name, count in SIXTEEN.items():
        table.add(example(FANATIC_BLOOD, name), count)
    history = History(table.state)
    for command in islice(chain([StartFight()], endless_play(history, roll)), actions):
        history.do(command, roll=roll)
    SessionFile.create(path, history).close()
    return path
