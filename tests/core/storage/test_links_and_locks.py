"""Exports through links, what killed exports leave, the names after `-o`, and drives that cannot lock."""

import errno
import os
import sys
from contextlib import closing

import pytest

from core.session.commands.notes import WriteNote
from core.session.history import History
from core.storage.session_file import SessionFile, read_session
from tests.program import kyusho
from tests.table import FANATIC_BLOOD, empty_session, played_sample

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX's links, pipes and locks.")


@pytest.fixture
def session(tmp_path):
    SessionFile.create(path := tmp_path / "night.kyusho", played_sample(FANATIC_BLOOD, 1)).close()
    return path


@on_posix
def test_an_export_goes_through_a_link_and_clears_what_a_killed_one_left(session, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / ".latest.txt.0123abcd.tmp").write_text("half")
    (link := tmp_path / "link.txt").symlink_to(site / "latest.txt")
    assert kyusho("summary", session, "-o", link).returncode == 0
    assert (link.is_symlink(), [each.name for each in site.iterdir()]) == (True, ["latest.txt"])
    assert "Knight" in link.read_text("utf-8")


@on_posix
def test_an_export_replaces_neither_the_session_behind_a_link_nor_a_pipe(session, tmp_path):
    (link := tmp_path / "link.txt").symlink_to(session)
    os.mkfifo(pipe := tmp_path / "pipe.txt")
    assert "the session itself" in kyusho("summary", session, "-o", link).stderr
    assert "not an ordinary file" in kyusho("summary", session, "-o", pipe).stderr
    assert (bool(read_session(session).done), pipe.is_fifo()) == (True, True)


@pytest.mark.parametrize("command", ["summary", "cards"])
def test_a_name_with_a_dot_and_no_ending_becomes_a_pdf(session, tmp_path, command):
    assert kyusho(command, session, "-o", tmp_path / "Vol.2").returncode == 0
    assert (tmp_path / "Vol.2.pdf").read_bytes().startswith(b"%PDF")


@on_posix
@pytest.mark.parametrize("code", [errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_session_is_saved_on_a_drive_that_cannot_lock(tmp_path, monkeypatch, code):
    def refuse(*_arguments):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", refuse)
    SessionFile.create(path := tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD))).close()
    with closing(SessionFile.open(path)) as file:
        file.do(WriteNote("Rain"))
        assert file.failure is None
    assert len(read_session(path).done) == 1


def test_the_tuners_copy_gets_a_sessions_ending_and_replaces_nothing(session, tmp_path):
    (tmp_path / "Serata 30.12.kyusho").touch()
    assert "30.12.kyusho” already" in kyusho("tune", session, "--win", "0.7", "-o", tmp_path / "Serata 30.12").stderr
