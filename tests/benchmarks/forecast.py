"""The forecast against the same fights played through the session's commands, the tuner, and a suggestion."""

import json
import subprocess
import sys
from collections import deque
from contextlib import closing
from statistics import median

from core.base import limits
from core.games.registry import GAMES
from core.session.commands.fights import StartFight
from core.session.history import History
from core.simulation.forecast import tallying
from core.simulation.levers import Staying
from core.simulation.samples import sample_session
from core.simulation.scenarios import Scenario
from core.simulation.trials import changed
from core.simulation.tuner import tuning
from core.simulation.workers import Workers
from core.storage.session_file import SessionFile
from tests.benchmarks.evenings import SIXTEEN
from tests.benchmarks.measuring import Row
from tests.generated_fights import generated_fight
from tests.table import COMBATTIMENTI, FANATIC_BLOOD, SYSTEMS, TODAY, Table, example

RUNS = 3
GENERATED_FIGHTS, FIGHTS_TO_VERIFY = 40, 2000
SIXTEEN_IN_COMBATTIMENTI = {"Tizio": 4, "Caia": 4, "Guard": 2, "Thug": 3, "Bear": 1, "Wolf": 1, "Troll": 1}


def _in_new_processes(play, path, history, runs=RUNS):
    """Nothing is cached in a new process, and its workers have yet to start."""
    found = []
    for run in range(runs):
        SessionFile.create(copy := path.with_name(f"{path.name} {play} {run}.kyusho"), history).close()
        command = [sys.executable, "-m", "tests.benchmarks.forecast_process", play, copy, str(run)]
        found.append(json.loads(subprocess.check_output(command)))
    return [median(each) for each in zip(*found, strict=True)]


def _table_of(system, counts):
    table = Table(system)
    for name, count in counts.items():
        table.add(example(system, name), count)
    return table


def forecasting(folder):
    for system in SYSTEMS:
        sample, path = History(sample_session(GAMES[system], TODAY)), folder / system
        cold, warm, baseline = _in_new_processes("thousand", path, sample)
        ratio = 0.15 if system == FANATIC_BLOOD else None
        yield Row(f"1,000 fights, {system}", cold, baseline, ratio=ratio)
        yield Row(f"1,000 more, with the workers running, {system}", warm, baseline)
        figures, first, third, pause = _in_new_processes("window", path, sample)
        yield Row(f"The first figures with their range, {system}", figures, value=500)
        yield Row(f"The tuner's first checked proposal, {system}", first, value=5000)
        yield Row(f"All three, {system}", third, value=15_000)
        yield Row(f"The longest pause meanwhile, {system}", pause, value=100)


def suggesting(folder):
    for system, counts in {FANATIC_BLOOD: SIXTEEN, COMBATTIMENTI: SIXTEEN_IN_COMBATTIMENTI}.items():
        table = _table_of(system, counts)
        table.do(StartFight())
        first, slowest = _in_new_processes("suggestions", folder / system, table.history)
        yield Row(f"The first suggestion for an enemy among 16, {system}", first, value=50)
        yield Row(f"The slowest of the round's other suggestions, {system}", slowest, value=50)


def of_a_crowd(folder):
    table = _table_of(
        FANATIC_BLOOD, {"Knight": 20, "Archer": 20, "Mage": 10, "Priest": 10, "Goblin": 130, "Dire wolf": 10}
    )
    assert len(table.names) == limits.COMBATANTS
    (first,) = _in_new_processes("crowd", folder / "crowd", History(table.state))
    yield Row("A forecast of 200 combatants, its first figures", first, value=500)


def tuning_generated_fights():
    """The first proposal for each fight is played again on dice that the tuner never saw."""
    for system in SYSTEMS:
        errors = []
        with closing(Workers()) as workers:
            for seed in range(GENERATED_FIGHTS):
                state, goal = generated_fight(system, seed)
                (proposal,) = next(filter(None, tuning(state, goal, Staying(), workers, seed)))
                if proposal.meets_goal:
                    fresh = {None: Scenario.of(changed(state, proposal.changes))}
                    (tallies,) = deque(tallying(fresh, workers, FIGHTS_TO_VERIFY, f"verify {seed}"), 1)
                    errors.append(100 * abs(tallies[None].chance_to_win("party") - goal))
        yield Row(f"Generated fights called out of reach, {system}", GENERATED_FIGHTS - len(errors), unit="of 40")
        missed = 100 * sum(each > 5 for each in errors) / len(errors)
        yield Row(f"Goals missed by over 5 points, {system}", missed, value=5, unit="%")
        yield Row(f"The worst miss, {system}", max(errors), unit="points")
