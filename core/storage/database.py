"""A storage for TinyDB that cannot corrupt its file, as the stock one can."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock, Timeout
from tinydb import TinyDB
from tinydb.storages import Storage
from tinydb.table import Table

from core import limits
from core.codec import encode
from core.errors import FileError
from core.i18n import _
from core.storage import backups
from core.storage.atomic import read_at_most, require_size, sweep, write_atomically, writing
from core.storage.formats import Format, Tables

T = TypeVar("T")

_SAVES_BETWEEN_BACKUPS = 50


class InUseError(FileError):
    """Another Kyusho holds the file."""


class ReplacedError(FileError):
    """Another program, such as a sync client, has put something else in the file's place."""


def _stamp(path: Path) -> tuple[int, ...] | None:
    """A sync client keeps a file's date, so that alone would miss a copy of the same size."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_ino, status.st_size


class AtomicStorage(Storage):
    """Holds the tables in memory, and the file's lock. TinyDB's writes reach the disk together, on `save`."""

    def __init__(self, path: Path, tables: Tables) -> None:
        # Replacing a symbolic link would cut it off from its file.
        self.path = path.resolve()
        self.tables = tables
        self.saved = b""
        self._saves = 0
        self._seen = _stamp(self.path)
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
        backups.back_up(path, loaded.data)
        storage.tables, storage.saved = loaded.tables, loaded.data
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

    @property
    def may_be_overwritten(self) -> bool:
        """Whether another program has touched the file since something was saved to it here."""
        return self._saves > 0 and _stamp(self.path) != self._seen

    def _require_unchanged(self) -> None:
        """The lock binds only another Kyusho. A file that was merely touched, or is gone, holds nothing to lose."""
        if _stamp(self.path) not in (None, self._seen) and read_at_most(self.path, limits.FILE_BYTES) != self.saved:
            raise ReplacedError(_("“{path}” has been changed by another program.").format(path=self.path))

    def save(self) -> None:
        self._hold()
        data = encode(self.tables)
        require_size(self.path, len(data), limits.FILE_BYTES)
        write_atomically(self.path, data, self._require_unchanged)
        self.saved, self._seen = data, _stamp(self.path)
        self._saves += 1
        if self._saves % _SAVES_BETWEEN_BACKUPS == 1:
            backups.back_up(self.path, data)

    def close(self) -> None:
        if self._saves:
            backups.back_up(self.path, self.saved)
        with suppress(OSError):
            self._lock.release()
