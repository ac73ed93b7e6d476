"""Time and memory to open and summarise, for ten times the actions."""

import subprocess
import sys
from itertools import pairwise
from statistics import median

from core.base import limits
from tests.benchmarks.evenings import write_evening
from tests.benchmarks.measuring import Row

SIZES = (limits.RECORDS // 100, limits.RECORDS // 10, limits.RECORDS)


def _measured(first, path):
    printed = subprocess.check_output([sys.executable, "-m", "tests.benchmarks.summary_process", first, path])
    return tuple(map(float, printed.split()))


def summarising(folder):
    first, *paths = (write_evening(folder / f"growth {actions}.kyusho", actions) for actions in (5, *SIZES))
    rounds = [[_measured(first, path) for path in paths] for _round in range(5)]
    for index, (what, unit) in enumerate((("Time", "ms"), ("Memory", "MB"))):
        figures = [median(each[index] for each in of_a_size) for of_a_size in zip(*rounds, strict=True)]
        for size, (less, more) in zip(SIZES[1:], pairwise(figures), strict=True):
            yield Row(f"{what} to open and summarise {size:,} actions", more, less, ratio=12, unit=unit)
