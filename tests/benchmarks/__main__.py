"""Measures each row beside its baseline, and prints a Markdown table. It exits with 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
from functools import cache
from itertools import chain
from pathlib import Path

from PySide6.QtWidgets import QApplication

from gui.app.main import collect_garbage_rarely
from tests.benchmarks import (
    campaign,
    corrections,
    crowds,
    enter,
    files,
    forecast,
    growth,
    library,
    odds,
    pauses,
    rosters,
    window,
)
from tests.benchmarks.evenings import write_evening


def line(row):
    def figure(value):
        return f"{value:,.{2 if value < 10 else 0}f} {row.unit}"

    ratio = row.baseline and row.measured / row.baseline
    target = f"{row.ratio} ×" if row.ratio else f"{row.value:,} {row.unit}" if row.value else "–"
    missed = ratio > row.ratio if row.ratio else row.value and row.measured > row.value
    cells = [
        row.what,
        figure(row.measured),
        *([figure(row.baseline), f"{ratio:.2f} ×"] if row.baseline else ["", ""]),
        target + (", missed" if missed else ""),
    ]
    return f"| {' | '.join(cells)} |", bool(missed)


def groups_in(folder):
    """Each group is a function that gives its rows. A session is written when a group first needs it."""

    @cache
    def session(actions, name=""):
        return write_evening(folder / f"{actions}{name}.kyusho", actions)

    def correcting():
        # Other rows play on in the first evening.
        evening = session(500, " to correct")
        yield from corrections.previewing(evening)
        yield from corrections.far_back(session(5000))
        yield from corrections.in_the_file(evening)

    return {
        "start": lambda: window.starting(session(500)),
        "memory": lambda: window.resting(session(5000)),
        "pauses": lambda: chain(pauses.in_an_evening(session(500)), pauses.in_a_long_summary(session(5000))),
        "opening": lambda: growth.summarising(folder),
        "saving": lambda: chain(files.saving(session(5000)), files.saving_with_portraits(session(500))),
        "campaign": lambda: campaign.carrying(session(500, " of a campaign"), 500),
        "rosters": rosters.far_cells,
        "odds": odds.counting,
        "enter": lambda: enter.beside_the_release(folder),
        "mobs": lambda: crowds.pausing(folder),
        "crowds": lambda: crowds.playing(folder),
        "corrections": correcting,
        "forecast": lambda: chain(
            forecast.forecasting(folder), forecast.of_a_crowd(folder), forecast.suggesting(folder)
        ),
        "tuner": forecast.tuning_generated_fights,
        "library": library.searching,
    }


def main(folder):
    groups = groups_in(folder)
    parser = argparse.ArgumentParser(prog="benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GROUP", help=f"{', '.join(groups)}; by default all")
    names = parser.parse_args().names or groups
    if unknown := [name for name in names if name not in groups]:
        parser.error(f"there is no group {unknown[0]}: choose from {', '.join(groups)}")
    os.environ["KYUSHO_HOME"] = str(folder)
    collect_garbage_rarely()
    QApplication([])
    window.place(write_evening(folder / "empty.kyusho", 1))
    rows = chain.from_iterable(groups[name]() for name in names)
    print("| What | Kyusho | Baseline | Ratio | At most |\n|---|--:|--:|--:|--:|")
    status = 0
    for text, missed in map(line, rows):
        print(text, flush=True)
        status |= missed
    return status


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch).resolve()))
