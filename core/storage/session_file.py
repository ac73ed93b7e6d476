"""This module saves a session as it is played, and copes when its file is renamed, deleted or replaced."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

from core.base import limits
from core.base.codec import encode
from core.base.errors import FileError, InputError, KyushoError
from core.base.i18n import _
from core.draft import reconcile
from core.draft.model import holds_input
from core.draft.session import Session
from core.model.evenings import Campaign, Evening
from core.session.history import History, Revision
from core.session.state import SessionState
from core.storage import backups
from core.storage.atomic import read_at_most, write_atomically
from core.storage.campaign_table import campaign_in, has_earlier_evenings, store_evenings
from core.storage.database import AtomicStorage, ReplacedError
from core.storage.draft_file import load_draft, save_draft
from core.storage.entries import corrected_entries, record_of
from core.storage.formats import (
    DamagedFileError,
    Document,
    Tables,
    codec_for,
    document,
    field_of,
    file_bytes,
    store_pictures,
    tables_in,
)
from core.storage.kept_forms import FormKind, KeptForms
from core.storage.records import LOG_TABLE, SESSION, tables_for
from core.storage.recovery import RecoveryCopy, copies_of
from core.storage.salvage import salvage
from core.storage.saved_evening import SavedEvening, source_of
from core.storage.session_paths import STEM_OF_A_COPY, new_session_path, require_unused, unused_path_beside

# Play stops this far short of the limit, so that the last action still fits.
_HEADROOM_BYTES = 2**24


def read_session(path: Path) -> History:
    """Return a session's history without locking its file, which works even while another Kyusho has it open."""
    return SESSION.load(path).content


def _is_sound(path: Path) -> bool:
    try:
        read_session(path)
    except FileError:
        return False
    return True


def copies_of_session(path: Path) -> list[RecoveryCopy]:
    """Return the copies from which a session that cannot be opened can be recovered."""
    return copies_of(path, SESSION, None)


def _stamp_of(tables: Tables) -> str:
    """Return a fingerprint of a session's log, which changes whenever the session is played on."""
    log = tables.get(LOG_TABLE, {})
    return f"{len(log)} {zlib.crc32(encode(log.get(str(len(log))))):08x}"


def _save_or_close(storage: AtomicStorage) -> AtomicStorage:
    try:
        storage.save()
    except FileError:
        storage.close()
        raise
    return storage


class SessionFile(Session):
    """A `SessionFile` is a session that saves every change to its file.

    A change always takes effect in `history`. While changes cannot be written, `failure` says why.
    """

    def __init__(self, storage: AtomicStorage, history: History) -> None:
        super().__init__(history)
        self.failure: FileError | None = None
        # This is the file that the session has moved out of, because another program put a different copy there.
        self.replaced: Path | None = None
        # This counts the actions in that other copy. It is None if the copy could not be read.
        self.actions_in_other_copy: int | None = None
        self.draft_was_damaged = False
        # This counts the actions that were last saved on this machine, but that the file lacked when it was opened.
        self.actions_missing = storage.missing
        self._news: str | None = None
        self._prepared: tuple[Revision, list[object]] | None = None
        self._draft_is_unsaved = False
        self._codec = codec_for(storage.tables)
        self.forms = KeptForms.of_session(storage.path)
        if not storage.path.exists():
            # Any forms under this name were those of a session that has been deleted.
            self.forms.clear()
        self._use_storage(storage)

    def _use_storage(self, storage: AtomicStorage) -> None:
        self._storage = storage
        self._log = storage.table(LOG_TABLE)

    @classmethod
    def create(cls, path: Path, history: History, campaign: Campaign | None = None) -> Self:
        """Save a history as a new session file. Raise `FileError` if `path` already exists."""
        require_unused(path)
        file = cls(AtomicStorage(path, tables_for(history.start, history.undo_steps, campaign)), history)
        _save_or_close(file._storage)
        return file

    @classmethod
    def begin(cls, start: SessionState, campaign: Campaign | None = None) -> Self:
        """Begin a new session in the data folder. If its file cannot be written, the session is played in memory."""
        file = cls(AtomicStorage(new_session_path(start.title), tables_for(start, (), campaign)), History(start))
        file.save()
        return file

    @classmethod
    def open(cls, path: Path) -> Self:
        file = cls(*AtomicStorage.open(path, SESSION))
        file._restore_draft()
        return file

    @classmethod
    def recover(cls, copy: Path) -> Self:
        """Start a new session file from a backup or from the sound part of a damaged file, without changing either."""
        history, tables = salvage(copy, SESSION)
        tables = SESSION.with_header_in_order(tables)
        title = _("{name} (recovered)").format(name=history.state.title[:STEM_OF_A_COPY])
        file = cls(AtomicStorage(new_session_path(title), tables), history)
        file.save()
        return file

    @property
    def path(self) -> Path:
        return self._storage.path

    @property
    def has_earlier_evenings(self) -> bool:
        return has_earlier_evenings(self._storage.tables)

    @property
    def campaign(self) -> Campaign:
        return campaign_in(self._storage.tables)

    def snapshot(self) -> Callable[[], SavedEvening]:
        """Return a function that gives the session as it stands now. Another thread can call it as play goes on."""
        start, done, campaign = self.history.start, list(self.history.done), self.campaign
        source = source_of(self.path, self._storage.saved, self._storage.tables)
        return lambda: SavedEvening(History.of(start, done), campaign, source)

    def evening(self) -> SavedEvening:
        return self.snapshot()()

    def set_earlier_evenings(self, earlier: tuple[Evening, ...]) -> None:
        store_evenings(self._storage.tables, earlier)
        self.save()

    @property
    def is_full(self) -> bool:
        return len(self._log) >= limits.RECORDS or len(self._storage.saved) > limits.FILE_BYTES - _HEADROOM_BYTES

    def require_room(self, entries_to_rerun: int = 0) -> None:
        is_past_the_limit = self.history.rerun_entry_count + entries_to_rerun > limits.ENTRIES_RUN_AGAIN
        if self.is_full or (entries_to_rerun and is_past_the_limit):
            raise InputError(_("This session is full. Go on with “New session with this party”."))

    def take_forms_from(self, earlier: KeptForms) -> None:
        """Move the previous session's unsaved forms to this one, except the sheets of combatants who are not in it."""
        state = self.history.state
        came_along = {str(who) for fight in state.fights.values() for who in (*fight.combatants, *state.away)}
        for form in earlier.all():
            is_about_a_sheet = form.subject.kind in (FormKind.SHEET, FormKind.AMENDED_SHEET)
            if not is_about_a_sheet or form.subject.key in came_along:
                self.forms.put(form)
                earlier.drop(form.subject)

    def copies(self) -> list[RecoveryCopy]:
        return copies_of(self.path, SESSION, self._storage.tables)

    @property
    def has_news(self) -> bool:
        return self._news is not None

    def take_news(self) -> str | None:
        """Return and clear any pending message for the GM, such as that the session's file was renamed or deleted."""
        news, self._news = self._news, None
        return news

    def _restore_draft(self) -> None:
        def stamps() -> Iterator[str]:
            yield _stamp_of(self._storage.tables)
            # A draft from an earlier release has the stamp of the file as it was before its migration.
            yield _stamp_of(tables_in(self._storage.saved))

        try:
            stored = load_draft(self.path, self.history.state.system, stamps())
            draft = reconcile.reconciled(self.history, stored.draft) if stored else self.draft
            self.draft_was_damaged = bool(stored and not stored.was_migrated and draft != stored.draft)
        except KyushoError:
            self.draft_was_damaged = True
        if self.draft_was_damaged:
            self.save_draft()
            return
        self.draft = draft
        if stored and stored.lost_an_amendment:
            self._news = _(
                "An amendment was still open, and has been left unmade: entries from Kyusho 1.7.0 and earlier "
                "cannot be corrected."
            )
            self.save_draft()

    def save_draft(self) -> None:
        self._draft_is_unsaved = False
        save_draft(self.path, self.draft, _stamp_of(self._storage.tables))

    def save_step(self, step: Revision) -> None:
        prepared, self._prepared = self._prepared, None
        self._append(record_of(step, self._codec, prepared[1] if prepared and prepared[0] is step else None))

    def work_on_correction(self) -> Iterator[None]:
        """Work out the draft's correction and its stored record, yielding often so the window does not freeze."""
        yield from super().work_on_correction()
        if (rerun := self.view.rerun) and (step := rerun.revision):
            entries = []
            for each in corrected_entries(step):
                entries.append(each)
                yield
            self._prepared = step, entries

    def save_undo_or_redo(self, *, back: bool) -> None:
        """Record an undo in the session's file, or a redo if `back` is false.

        In a full session, a redo instead deletes the record of the undo just before it, and an undo does the same to a
        redo, so that the log stops growing.
        """
        kind, opposite = ("undo", "redo") if back else ("redo", "undo")
        log = self._storage.tables[LOG_TABLE]
        if self.is_full and field_of(log[str(len(log))], "record", str) == opposite:
            self._log.remove(doc_ids=[len(log)])
            # The table is opened afresh, since TinyDB would otherwise skip the id of the removed record.
            self._use_storage(self._storage)
            self.save()
            self.save_draft()
        else:
            self._append(document({"record": kind}))

    def _append(self, record: Document) -> None:
        self._log.insert(record)
        store_pictures(self._storage.tables, self._codec)
        self.save()
        # The stored draft is outdated by its stamp. One that holds no input is not worth a write until Kyusho closes.
        self._draft_is_unsaved = True
        if holds_input(self.draft):
            self.save_draft()

    def save(self) -> None:
        try:
            self._save_beside_any_other_copy()
        except FileError as error:
            self.failure = error
            # A backup may still succeed, since the data folder may be on another disk.
            backups.back_up(self.path, file_bytes(self._storage.tables))
        else:
            self.failure = None

    def ensure_saved(self, *, leaving: bool = False) -> None:
        """Save the session again if the last save failed, or if another program has touched the file.

        When the GM is `leaving` a session that was only looked at, a sound copy that has replaced the file is taken to
        be newer, and is left alone.
        """
        storage = self._storage
        if self.failure or (storage.was_touched and (storage.has_saved or not leaving or not _is_sound(self.path))):
            self.save()

    def _save_beside_any_other_copy(self) -> None:
        if self._storage.is_gone:
            self._follow_or_write_again()
            return
        try:
            self._storage.save()
        except ReplacedError:
            self._keep_both_copies()

    def _follow_or_write_again(self) -> None:
        name = self.path.name
        if renamed := self._storage.renamed_to():
            self._move_to(self._storage.under_new_name(renamed))
            self._news = _("“{name}” has been renamed. Kyusho goes on in “{new}”.").format(name=name, new=renamed.name)
        else:
            self._storage.save()
            self._news = _("“{name}” had been deleted or moved. Kyusho has saved it again, whole.").format(name=name)

    def _keep_both_copies(self) -> None:
        replaced = self.path
        try:
            other = SESSION.load(replaced)
        except DamagedFileError:
            kept = self._take_name(replaced, _("{name} (damaged)"))
            news = _(
                "Another program had damaged “{name}”. Kyusho has saved it again, whole. "
                "The damaged one is now “{kept}”."
            )
            self._news = news.format(name=replaced.name, kept=kept.name)
            return
        except FileError:
            other = None
        self._move_to(AtomicStorage(unused_path_beside(replaced, _("{name} (played here)")), self._storage.tables))
        self.replaced, self.actions_in_other_copy = replaced, len(other.content.undo_steps) if other else None
        if other:
            # The GM hears of the other copy here. Backing it up prevents a second warning when that copy is opened.
            backups.back_up(replaced, other.data)

    def _move_to(self, storage: AtomicStorage) -> None:
        if storage.path == self.path:
            self._storage.close()
        _save_or_close(storage)
        self._storage.close()
        self._use_storage(storage)
        self.save_draft()
        self.forms.move_to(self.path)
        self.replaced = None

    def save_as(self, path: Path) -> None:
        """Continue the session in another file. Raise `FileError`, and stay in the old file, if that fails."""
        if path.resolve() == self.path:
            self._save_beside_any_other_copy()
        else:
            self._move_to(AtomicStorage(path, self._storage.tables))
        self.failure = None

    def _take_name(self, path: Path, name_for_the_other: str) -> Path:
        """Copy the file at `path` aside, continue the session at `path`, and return the path of that copy."""
        storage, other = AtomicStorage(path, self._storage.tables), unused_path_beside(path, name_for_the_other)
        write_atomically(other, read_at_most(path, limits.FILE_BYTES))
        self._move_to(storage)
        return other

    def take_back_name(self, replaced: Path) -> Path:
        """Move the session back to its old path, where another program had put a different copy.

        Delete the file that the session used meanwhile, and return the path that the other copy is moved to.
        """
        beside, other = self.path, self._take_name(replaced, _("{name} (other copy)"))
        with suppress(OSError):
            beside.unlink()
        return other

    def close(self) -> None:
        """Store the draft, and release the file's lock, so that another Kyusho can open the session."""
        if self._draft_is_unsaved:
            self.save_draft()
        self._storage.close()
