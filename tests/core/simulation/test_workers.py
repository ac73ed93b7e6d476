"""Worker processes give the same answer as this process alone, and are gone when they should be."""

import multiprocessing
import subprocess
import sys
from collections import deque
from concurrent import futures
from contextlib import closing
from multiprocessing.connection import wait
from pathlib import Path

import pytest

from core.games.registry import GAMES
from core.simulation import workers as workers_module
from core.simulation.forecast import tallying
from core.simulation.samples import sample_session
from core.simulation.scenarios import Scenario
from core.simulation.tally import Tally
from core.simulation.workers import Workers
from tests.core.simulation.playing import endings
from tests.table import SYSTEMS, TODAY

ROOT = Path(__file__).parents[3]
FIGHTS = 150


def sample(system=SYSTEMS[1]):
    return sample_session(GAMES[system], TODAY)


def tallied(state, workers, fights=FIGHTS):
    (last,) = deque(tallying({None: Scenario.of(state)}, workers, fights, seed=5), 1)
    return vars(last[None])


def alone(state):
    return vars(Tally().plus(endings(state, FIGHTS, seed=5)))


def started(count, state, **options):
    """Return workers that have played some fights, however long they took to start."""
    workers = Workers(count, **options)
    while not workers.fights_played_by_workers:
        tallied(state, workers)
    return workers


@pytest.mark.parametrize(("system", "count"), [(SYSTEMS[0], 1), (SYSTEMS[1], 3)])
def test_a_seed_gives_the_same_answer_on_any_number_of_cores_and_closing_ends_the_workers(system, count):
    state = sample(system)
    with closing(started(count, state, has_a_window=count > 1)) as workers:
        before = workers.fights_played_by_workers
        assert tallied(state, workers) == alone(state)
        assert workers.fights_played_by_workers > before
        processes = multiprocessing.active_children()
    assert len(processes) >= count
    assert all(wait([each.sentinel], timeout=30) for each in processes)


def test_no_worker_is_started_for_a_single_batch(monkeypatch):
    monkeypatch.setattr(futures, "ProcessPoolExecutor", lambda *_given: pytest.fail("a pool was made"))
    assert tallied(sample(), Workers(4), fights=3)["fights"] == 3


@pytest.mark.parametrize("error", [OSError, NotImplementedError])
def test_the_answer_is_the_same_if_workers_cannot_start(monkeypatch, error):
    attempts = []

    def refuse(*given):
        attempts.append(given)
        raise error

    monkeypatch.setattr(futures, "ProcessPoolExecutor", refuse)
    monkeypatch.setattr(workers_module, "_SECONDS_BEFORE_STARTING", 0)
    assert tallied(sample(), Workers(2)) == alone(sample())
    assert len(attempts) == 1


def test_the_answer_is_the_same_if_a_worker_dies_on_the_way():
    state = sample()
    with closing(started(1, state)) as workers:
        results = tallying({None: Scenario.of(state)}, workers, FIGHTS, seed=5)
        next(results)
        for each in multiprocessing.active_children():
            each.kill()
        assert vars(deque(results, 1)[0][None]) == alone(state)


def start_workers_and_wait():
    with closing(started(2, sample())):
        print(*(each.pid for each in multiprocessing.active_children()), flush=True)
        sys.stdin.read()


def test_workers_end_when_kyusho_is_killed():
    script = f"from {__name__} import start_workers_and_wait as run; run()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as parent:
        ids = [int(each) for each in parent.stdout.readline().split()]
        assert len(ids) == 2
        if sys.platform == "win32":
            import _winapi

            handles = [_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, each) for each in ids]
            parent.kill()
            assert all(wait([each], timeout=60) for each in handles)
        else:
            parent.kill()
            # Every worker holds the output pipe open, so it reaches its end only once all of them have gone.
            assert parent.communicate(timeout=60)[0] == b""
