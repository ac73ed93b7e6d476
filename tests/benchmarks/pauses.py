"""How long the window is held up, in an evening and by the summary of a long session."""

import json
import shutil
import subprocess
import sys
from statistics import median

from tests.benchmarks.measuring import Row

RUNS = 3


def _runs(process, play, session):
    """Each is a new process with a copy of the session."""
    command = [sys.executable, "-m", f"tests.benchmarks.{process}", play]
    copies = (shutil.copy(session, session.with_stem(f"{play} {run}")) for run in range(RUNS))
    return [json.loads(subprocess.check_output([*command, copy])) for copy in copies]


def longest_pause(where, process, play, session):
    runs = _runs(process, play, session)
    longest = {step: median(run[step] for run in runs) for step in runs[0]}
    step = max(longest, key=longest.get)
    return Row(f"The longest pause {where} ({step})", longest[step], value=100)


def in_an_evening(evening):
    yield longest_pause("in an evening", "pauses_process", "evening", evening)


def in_a_long_summary(long_session):
    first_page, pause, memory = map(median, zip(*_runs("pauses_process", "summary", long_session), strict=True))
    yield Row("Ctrl+P at 5,000 actions, its first page", first_page, value=1000)
    yield Row("Its longest pause until the last page", pause, value=100)
    yield Row("Its peak memory", memory, value=300, unit="MB")
