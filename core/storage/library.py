"""Creatures, characters and the GM's own statuses, skills and weapons, which outlast a session."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core import limits
from core.bodies import BodyPlan
from core.built_in_bodies import bodies_for
from core.codec import Codec, validated
from core.errors import FileError, InputError, within
from core.game import Game
from core.games.registry import find_game
from core.i18n import _
from core.ids import Identified
from core.sheets import Sheet, find_body
from core.statuses import Status
from core.storage.atomic import read_at_most, write_atomically, writing
from core.storage.consistency import require_fit
from core.storage.database import AtomicStorage
from core.storage.formats import (
    Document,
    Format,
    Tables,
    codec_for,
    document,
    documents_of,
    field_of,
    in_record,
    store_pictures,
    unchanged,
)
from core.storage.home import data_folder, unused_path
from core.storage.migrations import files_1
from core.values import Name, require_at_most, require_distinct

_TABLE = "creatures"
_PRESETS_TABLE = "presets"


class Creature(NamedTuple):
    system: str
    sheet: Sheet
    # The GM's own body plan travels with a sheet that uses it.
    body: BodyPlan | None = None
    # Empty until it is put into the library.
    id: str = ""

    @property
    def known_as(self) -> tuple[str, str]:
        """No two in the library have the same."""
        return self.system, self.sheet.name


class Preset(NamedTuple):
    """`kind` is one of its game's `preset_types`."""

    system: str
    kind: str
    value: Identified | Status

    @property
    def id(self) -> str:
        """It is known by its name, so keeping it again replaces it."""
        return f"{self.system} {self.kind} {self.value.name}"


_Shelf = dict[str, Creature | Preset]
# By id. None removes.
_Changes = Mapping[str, Creature | Preset | None]


def creature_of(game: Game, sheet: Sheet, bodies: Mapping[str, BodyPlan]) -> Creature:
    body = bodies[sheet.body]
    return Creature(game.id, sheet, None if game.comes_with(body) else body)


def _read_creature(record: Document, codec: Codec) -> Creature:
    game = find_game(field_of(record, "system", str))
    body: BodyPlan | None = field_of(record, "body", BodyPlan | None, codec)
    if body:
        body.check_stored()
    sheet: Sheet = field_of(record, "sheet", game.sheet_type, codec)
    sheet.check_stored(find_body(bodies_for(game) | ({body.id: body} if body else {}), sheet.body))
    return Creature(game.id, sheet, body, field_of(record, "id", Name))


def _read_preset(record: Document) -> Preset:
    game, kind = find_game(field_of(record, "system", str)), field_of(record, "kind", str)
    require_fit(kind in game.preset_types, "kind")
    return Preset(game.id, kind, field_of(record, "value", game.preset_types[kind]))


def _shelf_from(tables: Tables) -> _Shelf:
    codec, creatures = codec_for(tables), []
    for number, record in enumerate(documents_of(tables, _TABLE), 1):
        with in_record(number):
            creatures.append(_read_creature(record, codec))
    require_distinct([creature.id for creature in creatures], _TABLE, "id")
    shelf: _Shelf = {creature.id: creature for creature in creatures}
    for number, record in enumerate(documents_of(tables, _PRESETS_TABLE), 1):
        with within(_PRESETS_TABLE), in_record(number):
            preset = _read_preset(record)
        shelf[preset.id] = preset
    return shelf


LIBRARY = Format("kyusho-library", 6, _shelf_from, {1: files_1.library} | dict.fromkeys(range(2, 6), unchanged))


def _new_id() -> str:
    """Random, since two windows may add creatures without knowing of each other."""
    return os.urandom(8).hex()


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

    def _creatures(self) -> list[Creature]:
        return [each for each in _changed(self._shelf, self._unsaved).values() if isinstance(each, Creature)]

    def creatures(self, game: Game) -> list[Creature]:
        return [each for each in self._creatures() if each.system == game.id]

    def presets(self, game: Game) -> list[Identified | Status]:
        shelf = _changed(self._shelf, self._unsaved).values()
        return [each.value for each in shelf if isinstance(each, Preset) and each.system == game.id]

    def keep(self, preset: Preset) -> None:
        self.sync()
        self._change({preset.id: preset._replace(value=validated(preset.value))})

    def put(self, creatures: Iterable[Creature]) -> None:
        """Each takes the place, and the id, of any of the same name."""
        self.sync()
        ids = {each.known_as: each.id for each in self._creatures()}
        identified = [each._replace(id=ids.setdefault(each.known_as, _new_id())) for each in creatures]
        self._change({creature.id: creature for creature in identified})

    def edit(self, creature: Creature) -> None:
        """Stores it under its own id, or a new one if it has none. It may not take another's name."""
        self.sync()
        others = (each for each in self._creatures() if each.id != creature.id)
        if any(each.known_as == creature.known_as for each in others):
            raise InputError(_("The name “{name}” is used twice.").format(name=creature.sheet.name), "name")
        creature = creature._replace(id=creature.id or _new_id())
        self._change({creature.id: creature})

    def remove(self, kept: Creature | Preset) -> None:
        self.sync()
        self._change({kept.id: None})

    def undo(self) -> None:
        self._unsaved = {**self._unsaved, **self._undoable.pop()}
        self.sync()

    def _change(self, changes: _Changes) -> None:
        before = _changed(self._shelf, self._unsaved)
        require_at_most(len(_changed(before, changes)), limits.CREATURES)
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
            shelf, codec = _changed(self._shelf, self._unsaved), Codec()
            for name, kind in ((_TABLE, Creature), (_PRESETS_TABLE, Preset)):
                table = storage.table(name)
                table.truncate()
                table.insert_multiple(document(each._asdict(), codec) for each in shelf.values() if type(each) is kind)
            store_pictures(storage.tables, codec)
            storage.save()
        self._shelf, self._unsaved = shelf, {}

    def restore(self, backup: Path) -> None:
        """The damaged file is kept beside the restored one."""
        data = read_at_most(backup, limits.FILE_BYTES)
        with writing(self.path):
            self.path.rename(unused_path(self.path.parent, "library damaged", self.path.suffix))
        write_atomically(self.path, data)
        self.sync()
