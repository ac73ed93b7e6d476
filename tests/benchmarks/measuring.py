"""What every row of the benchmark shares."""

import os
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    """Its target is a greatest `ratio` to the baseline, a greatest `value`, or none."""

    what: str
    measured: float
    baseline: float | None = None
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


def peak_megabytes():
    """On Linux. getrusage would report the parent's peak, which a child inherits."""
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return int(peak.split()[1]) * 1024 / 1e6
