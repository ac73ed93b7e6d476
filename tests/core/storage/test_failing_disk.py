"""A disk that is full, read-only or gone. The fight goes on in memory, and is saved once it can be."""

import os
import shutil
from contextlib import closing, contextmanager

import pytest

from core.base.errors import FileError
from core.games.registry import GAMES
from core.report.build import build_report
from core.report.export import export
from core.session.commands.notes import WriteNote
from core.session.history import History
from core.simulation import samples
from core.storage.library import Library
from core.storage.library_records import Creature
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD, empty_session

resource = pytest.importorskip("resource", reason="These faults are made with POSIX's limits and permissions.")
NOBODY = 65534


@contextmanager
def full(_folder):
    """The system itself cuts the write short, as it does when the last block is taken."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        yield "File too large"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(folder):
    user = os.geteuid()
    folder.chmod(0o555)
    # Permissions do not bind root.
    os.seteuid(user or NOBODY)
    try:
        yield "permission is denied"
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@contextmanager
def vanished(folder):
    away = shutil.move(folder, f"{folder} away")
    try:
        yield "no such file or folder"
    finally:
        shutil.move(away, folder)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "stick").mkdir()
    with closing(
        SessionFile.create(tmp_path / "stick" / "night.kyusho", History(empty_session(FANATIC_BLOOD)))
    ) as file:
        yield file


def note(file):
    file.do(WriteNote("A note"))


@pytest.mark.parametrize("fault", [full, read_only, vanished])
def test_the_old_file_stays_whole_and_a_retry_saves_everything(file, fault):
    note(file)
    with fault(file.path.parent) as cause:
        note(file)
        note(file)
    assert cause in str(file.failure)
    assert (len(file.history.done), len(read_session(file.path).done)) == (3, 1)
    assert not list(file.path.parent.glob("*.tmp"))

    file.save()
    assert (file.failure, len(read_session(file.path).done)) == (None, 3)


def test_save_as_rescues_a_session_whose_folder_is_gone(file, tmp_path):
    shutil.rmtree(file.path.parent)
    note(file)
    file.save_as(tmp_path / "rescued.kyusho")
    note(file)
    assert (file.failure, len(read_session(tmp_path / "rescued.kyusho").done)) == (None, 2)


def test_a_failed_save_as_stays_with_the_old_file(file, tmp_path):
    with pytest.raises(FileError, match="no such file or folder"):
        file.save_as(tmp_path / "nowhere" / "copy.kyusho")
    note(file)
    assert len(read_session(tmp_path / "stick" / "night.kyusho").done) == 1


@pytest.mark.parametrize("fault", [full, read_only])
def test_a_failed_export_leaves_the_older_file_whole(file, fault):
    older = file.path.with_suffix(".md")
    older.write_text("Last week")
    report = build_report(file.history, "en")
    with fault(older.parent) as cause, pytest.raises(FileError, match=cause):
        export(report, older, "a4", {})
    assert older.read_text() == "Last week"


@pytest.mark.parametrize("fault", [full, read_only])
def test_the_library_keeps_what_it_could_not_write(fault):
    game, library, reopened = GAMES[FANATIC_BLOOD], Library(), Library()
    first, second, *_ = (Creature(game.id, sheet) for sheet in samples.example_sheets(game))
    library.put([first])
    with fault(library.path.parent) as cause:
        library.put([second])
    assert cause in str(library.failure)
    assert [each.sheet for each in library.creatures(game)] == [first.sheet, second.sheet]

    library.sync()
    reopened.sync()
    assert (library.loss, reopened.loss) == (None, None)
    assert reopened.creatures(game) == library.creatures(game)
