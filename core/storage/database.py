"""This module gives TinyDB a storage that cannot corrupt its file, which TinyDB's stock storage can."""

import errno
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from filelock import FileLock, Timeout
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from core.base import limits
from core.base.errors import FileError
from core.base.i18n import _
from core.storage import backups
from core.storage.atomic import delete_temporary_files, is_absent, read_at_most, require_size, write_atomically, writing
from core.storage.formats import Format, Tables, file_bytes
from core.storage.recovery import missing_from

T = TypeVar("T")

# Some network drives answer so to every request for a lock.
_CANNOT_LOCK = (errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP)


class InUseError(FileError):
    """An `InUseError` says that another running Kyusho holds the lock on a file."""


class ReplacedError(FileError):
    """A `ReplacedError` says that another program, such as a sync client, has replaced an open file's content."""


class Stamp(NamedTuple):
    modified: int
    changed: int
    inode: int
    size: int


def stamp_of(path: Path) -> Stamp | None:
    """Return a file's times, inode and size, to compare later for a change, or None if they cannot be read.

    A sync client preserves the modification time, so that time alone would miss a replacement of the same size.
    """
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size)


class AtomicStorage(Storage):
    """An `AtomicStorage` holds a file's lock, and its tables in memory. TinyDB's writes reach the disk on `save`."""

    def __init__(self, path: Path, tables: Tables) -> None:
        # A file has one lock and one set of backups, by whichever link it is opened.
        self.path = path.resolve()
        self.tables = tables
        # These are the file's bytes as last read or written. `has_saved` says whether this storage has written any.
        self.saved = b""
        self.has_saved = False
        # This counts the actions or entries that were last saved under this name, but that the file lacked on opening.
        self.missing = 0
        self._last_stamp = stamp_of(self.path)
        # This is true until any other file at this path has been backed up, which the first save does.
        self._is_new = True
        # The system drops this lock with its process, so the file that a crash leaves behind is harmless.
        self._lock = FileLock(self.path.parent / f".{self.path.name}.lock", timeout=0)

    @classmethod
    def open(cls, path: Path, file_format: Format[T]) -> tuple[Self, T]:
        """Load, lock and back up a file, and return its storage and its content.

        A file in a read-only folder cannot be locked. It opens all the same, and saving reports the problem.
        """
        storage = cls(path, {})
        loaded = file_format.load(path)
        try:
            storage._take_lock()
        except InUseError:
            raise
        except FileError:
            pass
        try:
            if loaded.version < file_format.version:
                backups.keep_old_version(path, loaded.version, loaded.data)
        except FileError:
            storage.close()
            raise
        storage.missing = len(missing_from(path, file_format, loaded))
        backups.back_up(path, loaded.data)
        storage.tables, storage.saved, storage._is_new = loaded.tables, loaded.data, False
        return storage, loaded.content

    def table(self, name: str) -> Table:
        return TinyDB(storage=lambda: self).table(name)

    def read(self) -> Tables:
        return self.tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        self.tables = data

    def _take_lock(self) -> None:
        """Take the file's lock, or take it again if the lock file has vanished, as when its disk was unplugged."""
        with writing(self.path):
            if self._lock.is_locked and Path(self._lock.lock_file).exists():
                return
            self._lock.release()
            # filelock would make the folder anew, on the wrong disk if a memory stick has been pulled out.
            self.path.parent.stat()
            try:
                self._lock.acquire()
            except Timeout as error:
                raise InUseError(_("“{path}” is open in another Kyusho.").format(path=self.path)) from error
            except OSError as error:
                if error.errno not in _CANNOT_LOCK:
                    raise
                # Even without the lock, a save notices another Kyusho's changes and does not write over them.
                return
        delete_temporary_files(self.path)
        backups.delete_temporary_backups(self.path)

    @property
    def was_touched(self) -> bool:
        """Whether another program has touched the file since this storage last read or saved it."""
        return stamp_of(self.path) != self._last_stamp

    @property
    def is_gone(self) -> bool:
        return bool(self.saved) and is_absent(self.path)

    def renamed_to(self) -> Path | None:
        """Return the path that the file has been renamed to, or None if no such file is found.

        Only files in the same folder and with the same suffix are looked at. A copy of the file does not count.
        """
        with suppress(OSError, FileError):
            for other in self.path.parent.glob(f"[!.]*{self.path.suffix}"):
                stamp = stamp_of(other)
                is_same_file = stamp and self._last_stamp and stamp.inode == self._last_stamp.inode
                if is_same_file and read_at_most(other, limits.FILE_BYTES) == self.saved:
                    return other
        return None

    def under_new_name(self, path: Path) -> Self:
        backups.follow_rename(self.path, path)
        storage = type(self)(path, self.tables)
        storage.saved, storage._is_new = self.saved, False
        return storage

    def _require_unchanged(self) -> None:
        """Raise `ReplacedError` if another program has changed the file's content, which the lock cannot prevent.

        A file that was merely touched, or is gone, passes, since writing to it loses nothing.
        """
        if (
            stamp_of(self.path) not in (None, self._last_stamp)
            and read_at_most(self.path, limits.FILE_BYTES) != self.saved
        ):
            raise ReplacedError(_("“{path}” has been changed by another program.").format(path=self.path))

    def _keep_what_had_this_name(self) -> None:
        self._take_lock()
        backups.keep_latest_for_good(self.path)
        if self.path.is_file():
            backups.keep_for_good(self.path, read_at_most(self.path, limits.FILE_BYTES))
        self._is_new = False

    def save(self) -> None:
        data = file_bytes(self.tables)
        require_size(self.path, len(data), limits.FILE_BYTES)
        if self._is_new:
            self._keep_what_had_this_name()
        self._take_lock()
        write_atomically(self.path, data, self._require_unchanged)
        self.saved, self._last_stamp, self.has_saved = data, stamp_of(self.path), True
        backups.back_up(self.path, data)

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()
