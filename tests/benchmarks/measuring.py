"""What every row of the benchmark shares."""

import os
from itertools import chain, islice
from statistics import median
from time import perf_counter
from typing import NamedTuple

from core.random_dice import seeded_roll
from core.samples import endless_play
from core.session.commands.fights import StartFight
from core.session.history import History
from core.storage.session_file import SessionFile
from tests.table import FANATIC_BLOOD, Table, example

SIXTEEN = {"Knight": 2, "Archer": 2, "Mage": 2, "Priest": 2, "Goblin": 6, "Dire wolf": 1, "Dragon": 1}


class Row(NamedTuple):
    """Its target is a greatest `ratio` to the baseline, a greatest `value`, or none."""

    what: str
    measured: float
    baseline: float
    ratio: float | None = None
    value: float | None = None
    unit: str = "ms"


def timed(run):
    began = perf_counter()
    run()
    return (perf_counter() - began) * 1000


def medians(*measures, times):
    """Takes turns between the measures, so that a busy moment of the machine falls on all alike."""
    return [median(each) for each in zip(*([measure() for measure in measures] for _ in range(times)), strict=True)]


def safe_write(path, data):
    """The least that survives a power cut."""
    with path.with_suffix(".tmp").open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    path.with_suffix(".tmp").replace(path)
    if os.name != "nt":
        folder = os.open(path.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def write_evening(path, actions):
    """Fight after fight between 16 combatants."""
    table, roll = Table(FANATIC_BLOOD), seeded_roll(1)
    for name, count in SIXTEEN.items():
        table.add(example(FANATIC_BLOOD, name), count)
    history = History(table.state)
    for command in islice(chain([StartFight()], endless_play(history, roll)), actions):
        history.do(command, roll=roll)
    SessionFile.create_with(path, history).close()
    return path
