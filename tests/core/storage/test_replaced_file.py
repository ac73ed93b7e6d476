"""Another program, such as a sync client, replaces the open session's file."""

import errno
import os
import shutil
import stat
from contextlib import closing

import pytest

from core.session.commands.notes import WriteNote
from core.session.history import History
from core.storage.session_file import SessionFile, read_session
from tests.table import FANATIC_BLOOD, empty_session


def note(file, text):
    file.do(WriteNote(text))


def notes_by_file(folder):
    return {path.stem: [each.events[0].text for each in read_session(path).done] for path in folder.glob("*.kyusho")}


@pytest.fixture
def file(tmp_path):
    with closing(SessionFile.create(tmp_path / "night.kyusho", History(empty_session(FANATIC_BLOOD)))) as file:
        note(file, "ours")
        yield file


def put_in_place(path, data):
    """With the old one's date, as a sync client leaves it."""
    status, incoming = path.stat(), path.with_name("incoming")
    incoming.write_bytes(data)
    os.utime(incoming, ns=(status.st_atime_ns, status.st_mtime_ns))
    incoming.replace(path)


def sync_another_copy(path):
    put_in_place(path, path.read_bytes().replace(b"ours", b"sync"))


def test_both_copies_are_kept_and_play_goes_on(file, tmp_path):
    sync_another_copy(file.path)
    note(file, "later")
    assert (file.failure, file.replaced) == (None, tmp_path / "night.kyusho")
    assert notes_by_file(tmp_path) == {"night": ["sync"], "night (played here)": ["ours", "later"]}


def test_going_on_with_this_copy_gives_it_the_name_and_keeps_the_other(file, tmp_path):
    sync_another_copy(file.path)
    note(file, "later")
    file.take_back_name(file.replaced)
    note(file, "last")
    assert notes_by_file(tmp_path) == {"night": ["ours", "later", "last"], "night (other copy)": ["sync"]}


def test_a_copy_that_arrives_during_a_save_is_kept(file, tmp_path, monkeypatch):
    def sync_while_writing(_descriptor, fsync=os.fsync):
        monkeypatch.setattr(os, "fsync", fsync)
        sync_another_copy(tmp_path / "night.kyusho")

    monkeypatch.setattr(os, "fsync", sync_while_writing)
    note(file, "later")
    assert notes_by_file(tmp_path)["night"] == ["sync"]


def test_save_as_onto_the_replaced_file_keeps_it_too(file, tmp_path):
    sync_another_copy(file.path)
    file.save_as(file.path)
    assert notes_by_file(tmp_path)["night"] == ["sync"]


def test_an_identical_copy_is_no_conflict(file, tmp_path):
    put_in_place(file.path, file.path.read_bytes())
    note(file, "later")
    assert notes_by_file(tmp_path) == {"night": ["ours", "later"]}


def test_a_folder_that_refuses_to_be_synced_is_not_taken_for_another_program(file, tmp_path, monkeypatch):
    def refuse_folders(descriptor, fsync=os.fsync):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EINVAL, "Invalid argument")
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", refuse_folders)
    note(file, "later")
    note(file, "last")
    assert (file.failure, notes_by_file(tmp_path)) == (None, {"night": ["ours", "later", "last"]})


def test_a_deleted_file_is_saved_again_and_that_is_told_once(file, tmp_path):
    shutil.copy(file.path, tmp_path / "spare.kyusho")
    file.path.unlink()
    file.ensure_saved(leaving=True)
    assert notes_by_file(tmp_path) == {"night": ["ours"], "spare": ["ours"]}
    assert ("had been deleted or moved" in file.take_news(), file.take_news()) == (True, None)


def test_a_renamed_file_is_followed_with_its_backups(file, tmp_path):
    file.path.rename(tmp_path / "friday.kyusho")
    note(file, "later")
    assert notes_by_file(tmp_path) == {"friday": ["ours", "later"]}
    assert file.take_news() == "“night.kyusho” has been renamed. Kyusho goes on in “friday.kyusho”."
    assert [copy.holds for copy in file.copies()] == [2, 1, 0]


def test_a_file_cut_short_while_open_is_kept_beside_a_whole_one(file, tmp_path):
    cut = file.path.read_bytes()[:-20]
    file.path.write_bytes(cut)
    note(file, "later")
    note(file, "last")
    assert (file.failure, len(read_session(tmp_path / "night.kyusho").done)) == (None, 3)
    assert (tmp_path / "night (damaged).kyusho").read_bytes() == cut
    assert "night (damaged).kyusho" in file.take_news()


def test_a_file_replaced_by_an_older_one_while_closed_is_told_and_the_newer_outlasts_later_saves(file):
    older = file.path.read_bytes()
    note(file, "newer")
    file.close()
    file.path.write_bytes(older)
    with closing(SessionFile.open(file.path)) as reopened:
        for number in range(9):
            note(reopened, str(number))
        (newer,) = (copy for copy in reopened.copies() if copy.extra_count)
    assert (reopened.actions_missing, read_session(newer.path).done[-1].events[0].text) == (1, "newer")


def test_a_file_that_was_played_on_elsewhere_lacks_nothing(file, tmp_path):
    path = file.path
    file.save_as(tmp_path / "elsewhere.kyusho")
    note(file, "later")
    shutil.copy(file.path, path)
    with closing(SessionFile.open(path)) as reopened:
        assert (len(reopened.history.done), reopened.actions_missing) == (2, 0)


def test_save_as_over_another_session_keeps_that_among_the_backups(file, tmp_path):
    with closing(SessionFile.create(tmp_path / "other.kyusho", History(empty_session(FANATIC_BLOOD)))) as other:
        other.save_as(tmp_path / "other.kyusho")
        file.close()
        other.save_as(file.path)
        for number in range(9):
            note(other, str(number))
        assert [copy.holds for copy in other.copies() if copy.extra_count] == [1]


def test_a_session_that_was_only_looked_at_leaves_no_copy_of_its_own(file, tmp_path):
    file.close()
    with closing(SessionFile.open(file.path)) as reopened:
        sync_another_copy(file.path)
        reopened.ensure_saved(leaving=True)
    assert notes_by_file(tmp_path) == {"night": ["sync"]}


def test_a_rename_over_another_session_keeps_that_ones_last_backup(file, tmp_path):
    with closing(SessionFile.create(tmp_path / "old.kyusho", History(empty_session(FANATIC_BLOOD)))) as old:
        note(old, "theirs")
    file.path.replace(old.path)
    for number in range(5):
        note(file, str(number))
    (lost,) = (copy for copy in file.copies() if copy.has_what_was_lost)
    assert read_session(lost.path).done[0].events[0].text == "theirs"


def test_damage_to_a_session_that_was_only_looked_at_is_mended_on_leaving(file):
    file.close()
    with closing(SessionFile.open(file.path)) as reopened:
        file.path.write_text("{")
        reopened.ensure_saved(leaving=True)
    assert (reopened.has_news, len(read_session(file.path).done)) == (True, 1)
