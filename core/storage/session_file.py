"""A session that is saved as it is played."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from core import limits
from core.dice import Answers
from core.errors import FileError, InputError
from core.i18n import _
from core.session.history import History, HistoryEntry
from core.session.state import Change, SessionState
from core.storage.atomic import read_at_most, write_atomically
from core.storage.database import AtomicStorage, ReplacedError
from core.storage.formats import Document, document
from core.storage.home import data_folder, unused_path
from core.storage.records import LOG_TABLE, SESSION, record_of, tables_for

SUFFIX = ".kyusho"

# Play stops this far short of the limit, so that the last action still fits.
_HEADROOM_BYTES = 2**24
_STEM_OF_A_COPY = 30


def read_session(path: Path) -> History:
    """Reads a session without taking it over, even while another Kyusho has it open."""
    return SESSION.load(path).content


def _in_data_folder(title: str) -> Path:
    folder = data_folder() / "sessions"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return unused_path(folder, title, SUFFIX)


def _beside(path: Path, name: str) -> Path:
    return unused_path(path.parent, name.format(name=path.stem[:_STEM_OF_A_COPY]), SUFFIX)


def _saved(storage: AtomicStorage) -> AtomicStorage:
    try:
        storage.save()
    except FileError:
        storage.close()
        raise
    return storage


class SessionFile:
    """Changes always take effect in `history`. While they cannot be written, `failure` says why."""

    def __init__(self, storage: AtomicStorage, history: History) -> None:
        self.history = history
        self.failure: FileError | None = None
        # The file that play has moved out of, because another program put a different copy there.
        self.replaced: Path | None = None
        self._use(storage)

    def _use(self, storage: AtomicStorage) -> None:
        self._storage = storage
        self._log = storage.table(LOG_TABLE)

    @classmethod
    def create(cls, path: Path, start: SessionState) -> Self:
        """Never overwrites."""
        if os.path.lexists(path):
            raise FileError(_("“{path}” already exists.").format(path=path))
        return cls(_saved(AtomicStorage(path, tables_for(start))), History(start))

    @classmethod
    def begin(cls, start: SessionState) -> Self:
        """A new session in the data folder, which is played in memory if the disk refuses it."""
        file = cls(AtomicStorage(_in_data_folder(start.title), tables_for(start)), History(start))
        file.save()
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(*AtomicStorage.open(path, SESSION))

    @classmethod
    def recover(cls, backup: Path) -> Self:
        """Goes on from a backup in a new file, so that both it and the damaged one stay as they are."""
        loaded = SESSION.load(backup)
        file = cls(AtomicStorage(_in_data_folder(loaded.content.state.title), loaded.tables), loaded.content)
        file.save()
        return file

    @property
    def path(self) -> Path:
        return self._storage.path

    def apply(self, change: Change, answers: Answers | None = None) -> HistoryEntry:
        self._require_room()
        step = self.history.apply(change, answers)
        self._append(record_of(step))
        return step

    def undo(self) -> None:
        self._require_room()
        self.history.undo()
        self._append(document({"record": "undo"}))

    def redo(self) -> None:
        self._require_room()
        self.history.redo()
        self._append(document({"record": "redo"}))

    def _require_room(self) -> None:
        if len(self._log) >= limits.RECORDS or len(self._storage.saved) > limits.FILE_BYTES - _HEADROOM_BYTES:
            raise InputError(_("This session is full. Go on with “New session with this party”."))

    def _append(self, record: Document) -> None:
        self._log.insert(record)
        self.save()

    def save(self) -> None:
        try:
            self._save_beside_any_other_copy()
        except FileError as error:
            self.failure = error
        else:
            self.failure = None

    def _save_beside_any_other_copy(self) -> None:
        try:
            self._storage.save()
        except ReplacedError:
            replaced = self.path
            self._move_to(AtomicStorage(_beside(replaced, _("{name} (played here)")), self._storage.tables))
            self.replaced = replaced

    def _move_to(self, storage: AtomicStorage) -> None:
        _saved(storage)
        self._storage.close()
        self._use(storage)
        self.replaced = None

    def save_as(self, path: Path) -> None:
        """Goes on in another file. If that cannot be written, it raises `FileError` and stays where it is."""
        if path.resolve() == self.path:
            self._save_beside_any_other_copy()
        else:
            self._move_to(AtomicStorage(path, self._storage.tables))
        self.failure = None

    def take_back_name(self, replaced: Path) -> Path:
        """Returns to the file that was replaced, and gives the name under which the other copy is then kept."""
        beside, storage = self.path, AtomicStorage(replaced, self._storage.tables)
        other = _beside(replaced, _("{name} (other copy)"))
        write_atomically(other, read_at_most(replaced, limits.FILE_BYTES))
        self._move_to(storage)
        with suppress(OSError):
            beside.unlink()
        return other

    def close(self) -> None:
        """Lets another Kyusho open the file."""
        self._storage.close()
