"""What Windows and macOS do to a save."""

import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.session.commands.notes import WriteNote
from core.session.history import History
from core.storage import atomic
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD, empty_session


@pytest.fixture
def file(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        yield file


@pytest.fixture
def reader(file, monkeypatch):
    """Windows itself refuses while it is open. Elsewhere that is played."""
    with file.path.open("rb") as reader:
        if sys.platform != "win32":
            replace = Path.replace

            def refusing(source, target):
                if target == file.path and not reader.closed:
                    raise PermissionError(13, "Access is denied")
                return replace(source, target)

            monkeypatch.setattr(atomic, "OPEN_FILES_ARE_REFUSED", True)
            monkeypatch.setattr(Path, "replace", refusing)
        yield reader


def test_a_save_waits_for_a_reader_that_soon_lets_go(file, reader, monkeypatch):
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda _seconds: reader.close()))
    file.do(WriteNote("Rain"))
    assert (file.failure, reader.closed, len(read_session(file.path).done)) == (None, True, 1)


def test_a_reader_that_stays_is_named_as_the_cause_and_nothing_is_lost(file, reader):
    file.do(WriteNote("Rain"))
    assert str(file.failure).endswith("another program has it open.")
    assert not list(file.path.parent.glob("*.tmp"))
    reader.close()
    file.ensure_saved()
    assert (file.failure, len(read_session(file.path).done)) == (None, 1)


def test_a_mac_is_asked_to_empty_the_drives_own_cache(tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    fcntl = SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _descriptor, what: asked.append((what, path.exists())))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    atomic.write_atomically(path := tmp_path / "night", b"all")
    assert asked[0] == (51, False)
