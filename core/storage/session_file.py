"""A session that is saved as it is played."""

from pathlib import Path
from typing import Self

from tinydb import TinyDB

from core.dice import Answers
from core.errors import FileError, InputError
from core.i18n import _
from core.session.evening import Change, Evening
from core.session.history import History, Step
from core.storage import records
from core.storage.database import AtomicStorage, Tables, document, read_tables

SUFFIX = ".kyusho"


def _read(path: Path) -> tuple[Tables, History]:
    try:
        tables = read_tables(path)
        return tables, records.history_from(tables)
    except InputError as error:
        raise FileError(
            _("“{path}” is not a sound Kyusho session. {reason}").format(path=path, reason=error)
        ) from error


def read_session(path: Path) -> History:
    """Reads a session without taking it over, even while another Kyusho has it open."""
    return _read(path)[1]


class SessionFile:
    """Changes always take effect in `history`. While they cannot be written, `failure` says why."""

    def __init__(self, path: Path, tables: Tables, history: History) -> None:
        self.history = history
        self._storage = AtomicStorage(path, tables)
        self._log = TinyDB(storage=lambda: self._storage).table(records.LOG_TABLE)

    @classmethod
    def create(cls, path: Path, start: Evening) -> Self:
        """Never overwrites."""
        if path.exists():
            raise FileError(_("“{path}” already exists.").format(path=path))
        file = cls(path, {records.HEADER_TABLE: {"1": records.header(start)}}, History(start))
        file.retry()
        if file.failure:
            raise file.failure
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(path, *_read(path))

    @property
    def path(self) -> Path:
        return self._storage.path

    @property
    def failure(self) -> FileError | None:
        return self._storage.failure

    def apply(self, change: Change, answers: Answers | None = None) -> Step:
        step = self.history.apply(change, answers)
        self._log.insert(records.record_of(step))
        return step

    def undo(self) -> None:
        self.history.undo()
        self._log.insert(document({"record": "undo"}))

    def redo(self) -> None:
        self.history.redo()
        self._log.insert(document({"record": "redo"}))

    def retry(self) -> None:
        self._storage.flush()

    def save_as(self, path: Path) -> None:
        """Goes on in another file. If that cannot be written, it raises `FileError` and stays where it is."""
        other = AtomicStorage(path, self._storage.tables)
        other.flush()
        if other.failure:
            raise other.failure
        self._storage.path, self._storage.failure = path, None

    def close(self) -> None:
        """Lets another Kyusho open the file."""
