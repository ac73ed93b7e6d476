"""This module keeps the library: creatures and the GM's own statuses, skills and weapons, which outlast a session."""

import os
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

from core.base import limits
from core.base.codec import validated
from core.base.errors import FileError, InputError
from core.base.i18n import _, join_sentences, listed_briefly
from core.base.ids import Identified
from core.games.api.game import Game
from core.model.statuses import Status
from core.storage.atomic import is_absent, writing
from core.storage.backups import back_up, latest_backup
from core.storage.database import AtomicStorage, Stamp, stamp_of
from core.storage.formats import DamagedFileError, Tables, file_bytes
from core.storage.home import data_folder, unused_path
from core.storage.library_records import LIBRARY, Changes, Contents, Creature, Entries, Entry, Preset, store_contents
from core.storage.recovery import RecoveryCopy, copies_of, is_as_last_saved, missing_from
from core.storage.salvage import salvage

_STEPS_KEPT = 20
_NAMES_LISTED = 6

_Edit = Callable[[Contents], Contents]


class Outcome(NamedTuple):
    """An `Outcome` lists, by name, the library entries that a change adds, replaces and removes."""

    added: list[str]
    replaced: list[str]
    removed: list[str]

    @property
    def loses_something(self) -> bool:
        return bool(self.replaced or self.removed)

    def _sentences(self, *sentences: str) -> str:
        pairs = zip(sentences, self, strict=True)
        return join_sentences(text.format(names=listed_briefly(names, _NAMES_LISTED)) for text, names in pairs if names)

    @property
    def text(self) -> str:
        added, replaced = _("Added to the library: {names}."), _("Replaced in the library: {names}.")
        return self._sentences(added, replaced, _("Removed from the library: {names}.")) or _(
            "The library already has this."
        )

    @property
    def forecast(self) -> str:
        return self._sentences(_("Adds {names}."), _("Replaces {names}."), _("Removes {names}."))


def _new_id() -> str:
    """Return a random id for a creature, since two windows may add creatures without knowing of each other."""
    return os.urandom(8).hex()


def _changed_entries(entries: Entries, changes: Changes) -> Entries:
    return {key: entry for key, entry in {**entries, **changes}.items() if entry}


def _inverse_changes(entries: Entries, changes: Changes) -> Changes:
    """Return the changes that would undo `changes` once they have been made to `entries`."""
    return {key: entries.get(key) for key in changes}


def _outcome(entries: Entries, changes: Changes) -> Outcome:
    pairs = [(entries.get(key), new) for key, new in changes.items()]
    return Outcome(
        [new.name for old, new in pairs if new and not old],
        [old.name for old, new in pairs if old and new and old != new],
        [old.name for old, new in pairs if old and not new],
    )


def _with_changes(changes: Changes, contents: Contents) -> Contents:
    """Return the library's contents with `changes` made as one undo step.

    The oldest steps are dropped when there are too many, or when together they hold as much as a full library, so that
    the file stays quick to write.
    """
    steps = [*contents.undo, _inverse_changes(contents.entries, changes)][-_STEPS_KEPT:]
    while len(steps) > 1 and sum(map(len, steps)) > limits.CREATURES + _STEPS_KEPT:
        del steps[0]
    return Contents(_changed_entries(contents.entries, changes), tuple(steps))


def _restored(copy: Contents, changes: Changes, contents: Contents) -> Contents:
    """Return the library's contents after `changes`, which restore the entries of the backup `copy`, as one undo step.

    A library with no entries and no undo or redo steps becomes the backup, with the backup's undo and redo steps.
    """
    if not any(contents):
        return copy
    return (
        contents
        if _changed_entries(contents.entries, changes) == contents.entries
        else _with_changes(changes, contents)
    )


def _undone(contents: Contents) -> Contents:
    if not contents.undo:
        return contents
    entries, (*earlier, step), redo = contents
    return Contents(_changed_entries(entries, step), tuple(earlier), (*redo, _inverse_changes(entries, step)))


def _redone(contents: Contents) -> Contents:
    entries, redo, undo = _undone(Contents(contents.entries, contents.redo, contents.undo))
    return Contents(entries, undo, redo)


class Library:
    """The `Library` holds the creatures and presets that the GM keeps across sessions, with undo and redo.

    Its file is locked only while it is written, so that two windows can share it. Changes that could not be written
    stay in memory, and `failure` says why.
    """

    def __init__(self) -> None:
        self.path = data_folder() / "library.json"
        self.failure: FileError | None = None
        # These entries were last saved but are gone from the file. They stay until restored, or the loss is accepted.
        self._lost: set[Hashable] = set()
        self._was_deleted = False
        self._has_read = False
        # `_stored` is what the file holds, and `_contents` is the same with the `_unsaved` edits applied.
        self._stored = self._contents = Contents({})
        self._tables: Tables = LIBRARY.new_tables()
        self._last_stamp: Stamp | None = None
        self._unsaved: list[_Edit] = []

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    @property
    def loss(self) -> str | None:
        replaced = _("Another program has replaced the library’s file. Entries lost or changed: {count}.")
        gone = _("The library’s file has been deleted or moved. Entries lost: {count}.")
        return (gone if self._was_deleted else replaced).format(count=len(self._lost)) if self._lost else None

    @property
    def is_damaged(self) -> bool:
        return isinstance(self.failure, DamagedFileError)

    @property
    def undo_outcome(self) -> Outcome | None:
        return _outcome(self._contents.entries, self._contents.undo[-1]) if self._contents.undo else None

    @property
    def redo_outcome(self) -> Outcome | None:
        return _outcome(self._contents.entries, self._contents.redo[-1]) if self._contents.redo else None

    def _creatures(self) -> list[Creature]:
        return [each for each in self._contents.entries.values() if isinstance(each, Creature)]

    def creatures(self, game: Game) -> list[Creature]:
        return [each for each in self._creatures() if each.system == game.id]

    def presets(self, game: Game) -> list[Identified | Status]:
        entries = self._contents.entries.values()
        return [each.value for each in entries if isinstance(each, Preset) and each.system == game.id]

    def _changes_to_add(self, entries: Iterable[Entry]) -> Changes:
        """Return the changes that add `entries` to the library, with each creature replacing any of the same name.

        A creature with a new name keeps its own id, if that id is free.
        """
        ids, changes = {each.known_as: each.id for each in self._creatures()}, {}
        for entry in entries:
            if isinstance(entry, Creature):
                is_free = entry.id and entry.id not in self._contents.entries and entry.id not in changes
                entry = entry._replace(id=ids.setdefault(entry.known_as, entry.id if is_free else _new_id()))
            changes[entry.id] = entry
        return changes

    def keep(self, preset: Preset) -> Outcome:
        self.sync()
        return self._change({preset.id: preset._replace(value=validated(preset.value))})

    def put(self, creatures: Iterable[Creature]) -> Outcome:
        """Add creatures to the library. Each takes the place and the id of any creature of the same name."""
        self.sync()
        return self._change(self._changes_to_add(creatures))

    def edit(self, creature: Creature) -> Outcome:
        """Store a creature under its id, or a new id if it has none. Raise `InputError` if its name is taken."""
        self.sync()
        others = (each for each in self._creatures() if each.id != creature.id)
        if any(each.known_as == creature.known_as for each in others):
            raise InputError(_("The name “{name}” is used twice.").format(name=creature.sheet.name), "name")
        creature = creature._replace(id=creature.id or _new_id())
        return self._change({creature.id: creature})

    def latest_version(self, creature: Creature) -> Creature:
        """Reread the library and return its present version of a creature, or the given creature if it has none."""
        self.sync()
        # A built-in example has no id, and stands for any creature of its name that the library has gained since.
        same = (each for each in self._creatures() if each.id == creature.id or not creature.id)
        return next((each for each in same if creature.id or each.known_as == creature.known_as), creature)

    def remove(self, kept: Entry) -> Outcome:
        self.sync()
        return self._change({kept.id: None})

    def undo(self, offered: Outcome | None = None) -> Outcome:
        """Undo the library's last change, and return the names of the entries that this added, replaced and removed.

        `offered` is what the undo would have done when it was offered to the GM. Raise `InputError` if it would do
        something else by now, as when another window has changed the library.
        """
        self.sync()
        if offered and offered != self.undo_outcome:
            raise InputError(_("The library has changed since. Use Undo in its own window."))
        if not (outcome := self.undo_outcome):
            raise InputError(_("There is nothing to undo."))
        self._apply(_undone)
        return outcome

    def redo(self) -> Outcome:
        self.sync()
        if not (outcome := self.redo_outcome):
            raise InputError(_("There is nothing to redo."))
        self._apply(_redone)
        return outcome

    def _change(self, changes: Changes) -> Outcome:
        entries = self._contents.entries
        outcome = _outcome(entries, changes)
        if outcome.added and len(entries) + len(outcome.added) > limits.CREATURES:
            full = _("The library may have {limit} entries at most. Export it as a roster, and remove some.")
            raise InputError(full.format(limit=limits.CREATURES))
        if changes := {key: entry for key, entry in changes.items() if entries.get(key) != entry}:
            self._apply(partial(_with_changes, changes))
        return outcome

    def _apply(self, edit: _Edit) -> None:
        self._unsaved.append(edit)
        self.sync()

    def sync(self) -> None:
        """Read the library's file if it has changed, and write any unsaved changes. An error goes into `failure`."""
        self.failure = None
        try:
            self._read()
            if self._unsaved:
                self._write()
        except FileError as error:
            self.failure = error
        self._contents = self._with_unsaved()

    def _with_unsaved(self) -> Contents:
        return reduce(lambda contents, edit: edit(contents), self._unsaved, self._stored)

    def look_for_loss(self) -> None:
        """Reread the library's file to see if it lacks entries that were last saved in it, which `loss` then reports.

        A full library is slow to read, so a file that has not been read yet is skipped if it matches its latest backup.
        """
        if self._has_read or not is_as_last_saved(self.path):
            self.sync()

    def _read(self) -> None:
        if (stamp := stamp_of(self.path)) and stamp == self._last_stamp:
            return
        if self._stored.entries and not latest_backup(self.path):
            # The whole data folder may have been deleted, and then the only copy left is the one in memory.
            back_up(self.path, file_bytes(self._tables))
        self._has_read = True
        loaded = None if is_absent(self.path) else LIBRARY.load(self.path)
        self._stored, self._tables = (loaded.content, loaded.tables) if loaded else (Contents({}), LIBRARY.new_tables())
        self._last_stamp, missing = stamp, missing_from(self.path, LIBRARY, loaded)
        # Another window may have saved meanwhile, and then its backup is ahead of what was read.
        if missing and stamp == stamp_of(self.path):
            self._lost, self._was_deleted = self._lost | missing, loaded is None
        if self._lost:
            self._lost -= LIBRARY.items(self._tables)

    def _write(self) -> None:
        if not is_absent(self.path):
            storage, self._stored = AtomicStorage.open(self.path, LIBRARY)
        else:
            with writing(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            storage = AtomicStorage(self.path, LIBRARY.new_tables())
        with closing(storage):
            contents = self._with_unsaved()
            store_contents(storage.tables, contents)
            # Undo steps are dropped until the file fits, since otherwise removing an entry would free no room.
            while (contents.undo or contents.redo) and len(file_bytes(storage.tables)) > limits.FILE_BYTES:
                contents = Contents(contents.entries, contents.undo[len(contents.undo) // 2 + 1 :])
                store_contents(storage.tables, contents)
            storage.save()
            self._stored, self._tables, self._last_stamp = contents, storage.tables, stamp_of(self.path)
        self._unsaved = []

    def copies(self) -> list[RecoveryCopy]:
        self.sync()
        return copies_of(self.path, LIBRARY, None if self.is_damaged else self._tables)

    def restore(self, copy: Path) -> Outcome:
        """Bring a backup's entries into the library as one undo step.

        Entries that were added since the backup stay. A damaged library file is kept under another name.
        """
        copied = salvage(copy, LIBRARY)[0]
        self.sync()
        # Unsaved changes are newer than any backup, so they are applied after the backup's entries.
        waiting, self._unsaved = self._unsaved, []
        try:
            if self.is_damaged:
                self._rename_damaged_file()
                self.sync()
            changes = self._changes_to_add(copied.entries.values())
            outcome = _outcome(self._contents.entries, changes)
            self._apply(partial(_restored, copied, changes))
        finally:
            self._unsaved += waiting
        self.accept_loss()
        return outcome

    def _rename_damaged_file(self) -> None:
        with writing(self.path):
            self.path.rename(unused_path(self.path.parent, "library damaged", self.path.suffix))

    def set_damaged_file_aside(self) -> None:
        self._rename_damaged_file()
        self.accept_loss()

    def accept_loss(self) -> None:
        """Stop reporting lost entries, and save the library so that the next start does not find the loss again.

        Saving has that effect because it makes the present content the latest backup.
        """
        self._apply(lambda contents: contents)
        self._lost = set()
