"""Real writers, killed at random moments. `KYUSHO_KILLS=200` makes a longer run of it."""

import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from random import Random

import pytest

from core.games.registry import GAMES
from core.storage.database import InUseError
from core.storage.library import Library
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD

KILLS = int(os.environ.get("KYUSHO_KILLS", "4"))


@contextmanager
def writer(kind, path):
    """Kills the writer on leaving, and then holds each count that it reported saved."""
    command = [sys.executable, "-m", "tests.core.storage.writer", kind, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            reported = [int(process.stdout.readline())]
            yield reported
            assert process.poll() is None, "The writer could not save."
        finally:
            process.kill()
        reported += map(int, process.stdout.read().split())


def in_library(_path):
    library = Library()
    library.sync()
    assert library.failure is None
    return len(library.creatures(GAMES[FANATIC_BLOOD]))


@pytest.mark.parametrize(
    ("kind", "stored"), [("session", lambda path: len(read_session(path).done)), ("library", in_library)]
)
def test_the_file_opens_with_all_that_was_reported_saved(tmp_path, kind, stored):
    path, moments = tmp_path / "night.kyusho", Random(0)
    for _ in range(KILLS):
        with writer(kind, path) as reported:
            time.sleep(moments.uniform(0, 0.1))
        assert stored(path) - reported[-1] in (0, 1)


def test_a_second_kyusho_can_read_but_not_write_and_a_dead_ones_lock_is_no_obstacle(tmp_path):
    path = tmp_path / "night.kyusho"
    with writer("session", path):
        with pytest.raises(InUseError, match="open in another Kyusho"):
            SessionFile.open(path)
        assert read_session(path).state.system == FANATIC_BLOOD
    (tmp_path / ".night.kyusho.0badf00d.tmp").touch()

    with closing(SessionFile.open(path)) as file:
        file.save()
    assert file.failure is None
    assert not list(tmp_path.glob("*.tmp"))


def test_an_attack_with_one_die_typed_is_still_in_hand(tmp_path):
    with writer("draft", tmp_path / "night.kyusho"):
        pass
    with closing(SessionFile.open(tmp_path / "night.kyusho")) as file:
        assert (file.view.takes_dice, [face for _ask, face in file.view.progress.answered]) == (True, [45])
