"""A session that is saved as it is played."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Self

from core import limits
from core.codec import encode
from core.dice import Answers, Roll
from core.draft import reconcile
from core.draft.model import Draft
from core.draft.session import Follow, Session
from core.errors import FileError, InputError, KyushoError
from core.i18n import _
from core.session.history import Command, History, HistoryEntry
from core.session.state import SessionState
from core.storage.atomic import read_at_most, write_atomically
from core.storage.database import AtomicStorage, ReplacedError
from core.storage.draft_file import load_draft, save_draft
from core.storage.formats import Document, codec_for, document, store_pictures
from core.storage.home import data_folder, unused_path
from core.storage.records import LOG_TABLE, SESSION, record_of, tables_for

SUFFIX = ".kyusho"

# Play stops this far short of the limit, so that the last action still fits.
_HEADROOM_BYTES = 2**24
_STEM_OF_A_COPY = 30


def read_session(path: Path) -> History:
    """Reads a session without taking it over, even while another Kyusho has it open."""
    return SESSION.load(path).content


def _actions_in(path: Path) -> int | None:
    with suppress(FileError):
        return len(read_session(path).done)
    return None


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


class SessionFile(Session):
    """Changes always take effect in `history`. While they cannot be written, `failure` says why."""

    def __init__(self, storage: AtomicStorage, history: History) -> None:
        super().__init__(history)
        self.failure: FileError | None = None
        # The file that play has moved out of, because another program put a different copy there.
        self.replaced: Path | None = None
        self.actions_in_other_copy: int | None = None
        self.draft_was_damaged = False
        self._codec = codec_for(storage.tables)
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
        file = cls(*AtomicStorage.open(path, SESSION))
        file._take_up_draft()
        return file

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

    @property
    def _stamp(self) -> str:
        log = self._storage.tables.get(LOG_TABLE, {})
        return f"{len(log)} {zlib.crc32(encode(log.get(str(len(log))))):08x}"

    def _take_up_draft(self) -> None:
        try:
            stored = load_draft(self.path, self.history.state.system, self._stamp) or self.draft
            self.draft_was_damaged = reconcile.reconciled(self.history, stored) != stored
        except KyushoError:
            self.draft_was_damaged = True
        if self.draft_was_damaged:
            self._save_draft()
        else:
            self.draft = stored

    def _save_draft(self) -> None:
        save_draft(self.path, self.draft, self._stamp)

    def _set_draft(self, draft: Draft) -> None:
        if draft != self.draft:
            super()._set_draft(draft)
            self._save_draft()

    def _run(self, command: Command, answers: Answers | None, roll: Roll | None, follow: Follow) -> HistoryEntry:
        self._require_room()
        entry = super()._run(command, answers, roll, follow)
        self._append(record_of(entry, self._codec))
        return entry

    def _travel(self, *, back: bool) -> None:
        self._require_room()
        super()._travel(back=back)
        self._append(document({"record": "undo" if back else "redo"}))

    def _require_room(self) -> None:
        if len(self._log) >= limits.RECORDS or len(self._storage.saved) > limits.FILE_BYTES - _HEADROOM_BYTES:
            raise InputError(_("This session is full. Go on with “New session with this party”."))

    def _append(self, record: Document) -> None:
        self._log.insert(record)
        store_pictures(self._storage.tables, self._codec)
        self.save()
        self._save_draft()

    def save(self) -> None:
        try:
            self._save_beside_any_other_copy()
        except FileError as error:
            self.failure = error
        else:
            self.failure = None

    def ensure_saved(self) -> None:
        """Saves again if the last save failed, or if another program may have written over it."""
        if self.failure or self._storage.may_be_overwritten:
            self.save()

    def _save_beside_any_other_copy(self) -> None:
        try:
            self._storage.save()
        except ReplacedError:
            replaced = self.path
            self._move_to(AtomicStorage(_beside(replaced, _("{name} (played here)")), self._storage.tables))
            self.replaced, self.actions_in_other_copy = replaced, _actions_in(replaced)

    def _move_to(self, storage: AtomicStorage) -> None:
        _saved(storage)
        self._storage.close()
        self._use(storage)
        self._save_draft()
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
