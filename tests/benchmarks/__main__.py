"""Measures each row beside its baseline, and prints a Markdown table. It exits with 1 if a target is missed."""

import os
import sys
import tempfile
from itertools import chain
from pathlib import Path

from gui.app.main import collect_garbage_rarely
from tests.benchmarks import corrections, crowds, files, forecast, growth, library, odds, pauses, rosters, window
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


def main(folder):
    os.environ["KYUSHO_HOME"] = str(folder)
    collect_garbage_rarely()
    evening, long_session = (write_evening(folder / f"{actions}.kyusho", actions) for actions in (500, 5000))
    # Other rows play on in the first evening.
    to_correct = write_evening(folder / "to correct.kyusho", 500)
    rows = chain(
        window.starting(evening),
        window.resting(long_session),
        pauses.in_an_evening(evening),
        pauses.in_a_long_summary(long_session),
        growth.summarising(folder),
        files.saving(long_session),
        files.saving_with_portraits(evening),
        rosters.far_cells(),
        odds.counting(),
        window.attacking(evening),
        crowds.playing(folder),
        corrections.previewing(to_correct),
        corrections.far_back(long_session),
        corrections.in_the_file(to_correct),
        forecast.forecasting(),
        forecast.of_a_crowd(folder),
        library.searching(),
    )
    print("| What | Kyusho | Baseline | Ratio | At most |\n|---|--:|--:|--:|--:|")
    status = 0
    for text, missed in map(line, rows):
        print(text, flush=True)
        status |= missed
    return status


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(main(Path(scratch)))
