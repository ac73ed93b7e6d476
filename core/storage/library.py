"""Creatures and characters that outlast a session."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core import limits
from core.bodies import BodyPlan
from core.built_in_bodies import bodies_for, drawing_of
from core.errors import FileError, InputError
from core.game import Game
from core.games.registry import find_game
from core.i18n import _
from core.sheets import Sheet, find_body
from core.storage.atomic import read_at_most, write_atomically, writing
from core.storage.database import AtomicStorage
from core.storage.formats import Document, Format, Tables, document, documents_of, field_of
from core.storage.home import data_folder, unused_path

_TABLE = "creatures"


class Creature(NamedTuple):
    system: str
    sheet: Sheet
    # The GM's own body plan travels with a sheet that uses it.
    body: BodyPlan | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.system, self.sheet.name


_Shelf = dict[tuple[str, str], Creature]
# None removes.
_Changes = Mapping[tuple[str, str], Creature | None]


def creature_of(game: Game, sheet: Sheet, bodies: Mapping[str, BodyPlan]) -> Creature:
    return Creature(game.id, sheet, None if sheet.body in game.bodies else bodies[sheet.body])


def _read_creature(record: Document) -> Creature:
    game = find_game(field_of(record, "system", str))
    body: BodyPlan | None = field_of(record, "body", BodyPlan | None)
    if body:
        body.check()
        drawing_of(body)
    sheet: Sheet = field_of(record, "sheet", game.sheet_type)
    bodies = bodies_for(game) | ({body.id: body} if body else {})
    return Creature(game.id, sheet.completed(find_body(bodies, sheet.body)), body)


def _shelf_from(tables: Tables) -> _Shelf:
    return {creature.key: creature for creature in map(_read_creature, documents_of(tables, _TABLE))}


LIBRARY = Format("kyusho-library", 1, _shelf_from)


def _changed(shelf: _Shelf, changes: _Changes) -> _Shelf:
    return {key: creature for key, creature in {**shelf, **changes}.items() if creature}


class Library:
    """The file is held only while it is written, so that two windows can share it.

    Changes that could not be written stay in memory, and `failure` says why.
    """

    def __init__(self) -> None:
        self.path = data_folder() / "library.json"
        self.failure: FileError | None = None
        self._shelf: _Shelf = {}
        self._unsaved: _Changes = {}
        self._undoable: list[_Changes] = []

    @property
    def has_unsaved(self) -> bool:
        return bool(self._unsaved)

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable)

    def creatures(self, game: Game) -> list[Creature]:
        return [each for each in _changed(self._shelf, self._unsaved).values() if each.system == game.id]

    def put(self, creatures: Iterable[Creature], instead_of: Creature | None = None) -> None:
        """Each replaces any of the same name."""
        removed: _Changes = {instead_of.key: None} if instead_of else {}
        self._change({**removed, **{creature.key: creature for creature in creatures}})

    def remove(self, creature: Creature) -> None:
        self._change({creature.key: None})

    def undo(self) -> None:
        self._unsaved = {**self._unsaved, **self._undoable.pop()}
        self.sync()

    def _change(self, changes: _Changes) -> None:
        self.sync()
        before = _changed(self._shelf, self._unsaved)
        if len(_changed(before, changes)) > limits.CREATURES:
            raise InputError(_("This may have {limit} entries at most.").format(limit=limits.CREATURES))
        self._undoable.append({key: before.get(key) for key in changes})
        self._unsaved = {**self._unsaved, **changes}
        self.sync()

    def sync(self) -> None:
        """Reads what is in the file, and writes what is not yet."""
        self.failure = None
        try:
            if self._unsaved:
                self._write()
            elif os.path.lexists(self.path):
                self._shelf = LIBRARY.load(self.path).content
        except FileError as error:
            self.failure = error

    def _write(self) -> None:
        if os.path.lexists(self.path):
            storage, self._shelf = AtomicStorage.open(self.path, LIBRARY)
        else:
            with writing(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
            storage = AtomicStorage(self.path, LIBRARY.new_tables())
        with closing(storage):
            shelf, table = _changed(self._shelf, self._unsaved), storage.table(_TABLE)
            table.truncate()
            table.insert_multiple(document(creature._asdict()) for creature in shelf.values())
            storage.save()
        self._shelf, self._unsaved = shelf, {}

    def restore(self, backup: Path) -> None:
        """The damaged file is kept beside the restored one."""
        data = read_at_most(backup, limits.FILE_BYTES)
        with writing(self.path):
            self.path.rename(unused_path(self.path.parent, "library damaged", self.path.suffix))
        write_atomically(self.path, data)
        self.sync()
