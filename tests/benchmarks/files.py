"""Saving, opening and summarising."""

from contextlib import closing

from core import samples
from core.random_dice import seeded_roll
from core.report.build import build_report
from core.report.plain import as_plain_text
from core.storage.session_file import SessionFile, read_session
from tests.benchmarks.measuring import Row, medians, safe_write, timed


def saving(long_session):
    with closing(SessionFile.open(long_session)) as file:
        roll, data = seeded_roll(2), long_session.read_bytes()
        commands = samples.endless_play(file.history, roll)

        def save():
            command = next(commands)
            return timed(lambda: file.do(command, roll=roll))

        both = medians(save, lambda: timed(lambda: safe_write(long_session.with_name("plain"), data)), times=41)
    yield Row(f"Saving one action after 5,000 ({len(data) / 1e6:.1f} MB)", *both, ratio=3)


def summarising(evening, long_session):
    def measure(path):
        return lambda: timed(lambda: as_plain_text(build_report(read_session(path), "en")))

    yield Row(
        "Opening and summarising 5,000 actions", *medians(measure(long_session), measure(evening), times=7), ratio=12
    )
