"""Real writers, killed at random moments. `KYUSHO_KILLS=400` makes a longer run of it: that many of each kind."""

import multiprocessing
import os
import shutil
import time
from contextlib import closing, contextmanager, suppress
from random import Random

import pytest

from core.games.registry import GAMES
from core.session.history import History
from core.storage.database import InUseError
from core.storage.home import data_folder
from core.storage.library import Library
from core.storage.records import SESSION
from core.storage.session_file import SessionFile, read_session
from tests.core.storage import writer
from tests.core.storage.test_kept_files import KEPT
from tests.table import FANATIC_BLOOD, Table, empty_session, example

KILLS = int(os.environ.get("KYUSHO_KILLS", "6"))
# Each writer is forked from one that has done its imports, where the system can.
PROCESSES = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
PROCESSES.set_forkserver_preload([writer.__name__])


@contextmanager
def killed(work, path):
    """Kills the writer on leaving, and then holds each count that it reported saved."""
    ours, theirs = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=writer.run, args=(work, path, str(data_folder()), theirs))
    process.start()
    theirs.close()
    with ours:
        try:
            reported = [ours.recv()]
            yield reported
            assert process.is_alive(), "The writer could not save."
        finally:
            process.kill()
            process.join()
        with suppress(EOFError, OSError):
            while True:
                reported.append(ours.recv())


def kill_soon(work, path, moments):
    with killed(work, path) as reported:
        time.sleep(moments.uniform(0, 0.08))
    return reported[-1]


def running_fight(path):
    with closing(SessionFile.create(path, History(empty_session(FANATIC_BLOOD)))) as file:
        Table(FANATIC_BLOOD, example(FANATIC_BLOOD, "Knight"), example(FANATIC_BLOOD, "Bandit"), file=file).start(9, 1)
    return path


def in_library():
    library = Library()
    library.sync()
    assert (library.failure, library.loss) == (None, None)
    return len(library.creatures(GAMES[FANATIC_BLOOD]))


@pytest.mark.parametrize("work", [writer.session, writer.draft, writer.corrections])
def test_a_session_opens_with_all_that_was_reported_saved(tmp_path, work):
    moments = Random(0)
    for kill in range(KILLS):
        if kill % 20 == 0:
            path = running_fight(tmp_path / f"{kill}.kyusho")
        before = len(read_session(path).undo_steps)
        saved = max(kill_soon(work, path, moments), before)
        with closing(SessionFile.open(path)) as file:
            assert len(file.history.undo_steps) - saved in (0, 1)
            assert (file.draft_was_damaged, file.actions_missing) == (False, 0)


@pytest.mark.parametrize("kept", ["library-6.json", "library-1.json"])
def test_the_library_opens_with_all_that_was_reported_saved(tmp_path, kept):
    moments = Random(0)
    for _kill in range(KILLS):
        shutil.rmtree(data_folder() / "backups", ignore_errors=True)
        shutil.copy(KEPT / kept, Library().path)
        saved = kill_soon(writer.library, tmp_path, moments)
        assert in_library() - saved in (0, 1)


def test_a_migration_leaves_the_old_file_or_else_the_new_one_and_a_copy_of_the_old(tmp_path):
    original, moments = KEPT / "fanatic-blood-1a.kyusho", Random(0)
    actions = len(read_session(original).done)
    for kill in range(KILLS):
        path = shutil.copy(original, tmp_path / f"night{kill}.kyusho")
        saved = max(kill_soon(writer.session, path, moments), actions)
        loaded = SESSION.load(path)
        assert len(loaded.content.done) - saved in (0, 1)
        (old,) = [path] if loaded.version == 1 else data_folder().glob(f"backups/night{kill} */format-1*")
        assert old.read_bytes() == original.read_bytes()


def test_a_second_kyusho_can_read_but_not_write_and_a_dead_ones_lock_is_no_obstacle(tmp_path):
    path = running_fight(tmp_path / "night.kyusho")
    with killed(writer.holder, path):
        with pytest.raises(InUseError, match="open in another Kyusho"):
            SessionFile.open(path)
        assert read_session(path).state.system == FANATIC_BLOOD
    (tmp_path / ".night.kyusho.0badf00d.tmp").touch()

    with closing(SessionFile.open(path)) as file:
        file.save()
    assert file.failure is None
    assert not list(tmp_path.glob("*.tmp"))


def test_an_attack_with_one_die_typed_is_still_in_hand(tmp_path):
    with killed(writer.one_die, tmp_path / "night.kyusho"):
        pass
    with closing(SessionFile.open(tmp_path / "night.kyusho")) as file:
        assert (file.view.takes_dice, [face for _ask, face in file.view.progress.answered]) == (True, [45])
