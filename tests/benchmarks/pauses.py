"""How long the window is held up, in an evening and by the summary of a long session."""

import json
import shutil
import subprocess
import sys
from statistics import median

from tests.benchmarks.measuring import Row

RUNS = 3


def _runs(play, session):
    """Each is a new process with a copy of the session."""
    command = [sys.executable, "-m", "tests.benchmarks.pauses_process", play]
    copies = (shutil.copy(session, session.with_stem(f"{play} {run}")) for run in range(RUNS))
    return [json.loads(subprocess.check_output([*command, copy])) for copy in copies]


def in_an_evening(evening):
    runs = _runs("evening", evening)
    longest = {step: median(run[step] for run in runs) for step in runs[0]}
    step = max(longest, key=longest.get)
    yield Row(f"The longest pause in an evening ({step})", longest[step], value=100)


def in_a_long_summary(long_session):
    first_page, pause, memory = map(median, zip(*_runs("summary", long_session), strict=True))
    yield Row("Ctrl+P at 5,000 actions, its first page", first_page, value=1000)
    yield Row("Its longest pause until the last page", pause, value=100)
    yield Row("Its peak memory", memory, value=300, unit="MB")
