"""A storage for TinyDB that cannot corrupt its file, as the stock one can."""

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
from core.storage.atomic import is_absent, read_at_most, require_size, sweep, write_atomically, writing
from core.storage.formats import Format, Tables, file_bytes
from core.storage.recovery import missing_from

T = TypeVar("T")


class InUseError(FileError):
    """Another Kyusho holds the file."""


class ReplacedError(FileError):
    """Another program, such as a sync client, has put something else in the file's place."""


class Stamp(NamedTuple):
    modified: int
    changed: int
    inode: int
    size: int


def stamp_of(path: Path) -> Stamp | None:
    """A sync client keeps a file's date, so that alone would miss a copy of the same size."""
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size)


class AtomicStorage(Storage):
    """Holds the tables in memory, and the file's lock. TinyDB's writes reach the disk together, on `save`."""

    def __init__(self, path: Path, tables: Tables) -> None:
        # Replacing a symbolic link would cut it off from its file.
        self.path = path.resolve()
        self.tables = tables
        self.saved = b""
        self.has_saved = False
        # How much of what was last saved under this name the file lacked when it was opened.
        self.missing = 0
        self._seen = stamp_of(self.path)
        self._is_new = True
        # The system drops this lock with its process, so the file that a crash leaves behind is harmless.
        self._lock = FileLock(self.path.parent / f".{self.path.name}.lock", timeout=0)

    @classmethod
    def open(cls, path: Path, file_format: Format[T]) -> tuple[Self, T]:
        """A folder that cannot be written takes no lock. Its files open all the same, and saving reports it."""
        storage = cls(path, {})
        loaded = file_format.load(path)
        try:
            storage._hold()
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

    def _hold(self) -> None:
        """Takes the lock, or takes it again if its folder has been away."""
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
        sweep(self.path)
        backups.sweep_backups(self.path)

    @property
    def was_touched(self) -> bool:
        """By another program, since it was last read or saved here."""
        return stamp_of(self.path) != self._seen

    @property
    def is_gone(self) -> bool:
        return bool(self.saved) and is_absent(self.path)

    def renamed_to(self) -> Path | None:
        """Within its folder, and with its ending. A copy of it is another file, and is left alone."""
        with suppress(OSError, FileError):
            for other in self.path.parent.glob(f"[!.]*{self.path.suffix}"):
                stamp = stamp_of(other)
                is_same_file = stamp and self._seen and stamp.inode == self._seen.inode
                if is_same_file and read_at_most(other, limits.FILE_BYTES) == self.saved:
                    return other
        return None

    def under_new_name(self, path: Path) -> Self:
        backups.follow_rename(self.path, path)
        storage = type(self)(path, self.tables)
        storage.saved, storage._is_new = self.saved, False
        return storage

    def _require_unchanged(self) -> None:
        """The lock binds only another Kyusho. A file that was merely touched, or is gone, holds nothing to lose."""
        if stamp_of(self.path) not in (None, self._seen) and read_at_most(self.path, limits.FILE_BYTES) != self.saved:
            raise ReplacedError(_("“{path}” has been changed by another program.").format(path=self.path))

    def _keep_what_had_this_name(self) -> None:
        self._hold()
        backups.keep_latest_for_good(self.path)
        if self.path.is_file():
            backups.keep_for_good(self.path, read_at_most(self.path, limits.FILE_BYTES))
        self._is_new = False

    def save(self) -> None:
        data = file_bytes(self.tables)
        require_size(self.path, len(data), limits.FILE_BYTES)
        if self._is_new:
            self._keep_what_had_this_name()
        self._hold()
        write_atomically(self.path, data, self._require_unchanged)
        self.saved, self._seen, self.has_saved = data, stamp_of(self.path), True
        backups.back_up(self.path, data)

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()
