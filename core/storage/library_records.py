"""This module stores the library as TinyDB documents: its creatures, its presets, and its undo and redo steps."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Literal, NamedTuple

from core.base.codec import Codec, encode
from core.base.errors import InputError, within
from core.base.ids import Identified
from core.base.lazy import lazy_modules
from core.base.values import Name, require_distinct
from core.games.api.game import Game
from core.games.built_in_bodies import bodies_for
from core.games.registry import find_game
from core.model.bodies import BodyPlan
from core.model.sheets import Sheet, find_body
from core.model.statuses import Status
from core.storage.consistency import require_consistent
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
    table_of,
    unchanged,
)

# A migration is loaded only for a file that needs it.
if TYPE_CHECKING:
    from core.storage.migrations import files_1, skills_7
else:
    files_1, skills_7 = lazy_modules("core.storage.migrations", "files_1", "skills_7")

_TABLE = "creatures"
_PRESETS_TABLE = "presets"
_STEPS_TABLE = "steps"


class Creature(NamedTuple):
    system: str
    sheet: Sheet
    # The GM's own body plan travels with a sheet that uses it.
    body: BodyPlan | None = None
    # The id is empty until the creature is put into the library.
    id: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def known_as(self) -> tuple[str, str]:
        """The creature's game and name, which no two creatures in the library share."""
        return self.system, self.sheet.name


class Preset(NamedTuple):
    """A `Preset` is a status, skill or weapon in the library. `kind` is a key of its game's `preset_types`."""

    system: str
    kind: str
    value: Identified | Status

    @property
    def name(self) -> str:
        return self.value.name

    @property
    def id(self) -> str:
        """The preset's id, which is made from its name, so that keeping a preset of the same name replaces it."""
        return f"{self.system} {self.kind} {self.value.name}"


Entry = Creature | Preset
# Both mappings are keyed by an entry's id. In `Changes`, None removes the entry.
Entries = dict[str, Entry]
Changes = Mapping[str, Entry | None]


class Contents(NamedTuple):
    """`Contents` holds the library's entries by id, and its undo and redo stacks, whose last steps are taken next."""

    entries: Entries
    undo: tuple[Changes, ...] = ()
    redo: tuple[Changes, ...] = ()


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
    require_consistent(kind in game.preset_types, "kind")
    return Preset(game.id, kind, field_of(record, "value", game.preset_types[kind]))


def _entries_from(tables: Tables, codec: Codec) -> Entries:
    creatures = []
    for number, record in enumerate(documents_of(tables, _TABLE), 1):
        with in_record(_TABLE, number):
            creatures.append(_read_creature(record, codec))
    require_distinct([creature.id for creature in creatures], _TABLE, "id")
    entries: Entries = {creature.id: creature for creature in creatures}
    for number, record in enumerate(documents_of(tables, _PRESETS_TABLE), 1):
        with in_record(_PRESETS_TABLE, number), within(_PRESETS_TABLE):
            preset = _read_preset(record)
        entries[preset.id] = preset
    return entries


def _read_step(record: Document, codec: Codec) -> Changes:
    entries: list[Entry] = [_read_creature(each, codec) for each in field_of(record, _TABLE, list[Document])]
    entries += map(_read_preset, field_of(record, _PRESETS_TABLE, list[Document]))
    return dict.fromkeys(field_of(record, "remove", list[str])) | {entry.id: entry for entry in entries}


def _contents_from(tables: Tables) -> Contents:
    codec, steps = codec_for(tables), {"undo": list[Changes](), "redo": list[Changes]()}
    # An older Kyusho leaves the steps in place but drops their pictures, which must not cost the library itself.
    for record in tables.get(_STEPS_TABLE, {}).values():
        with suppress(InputError):
            steps[field_of(record, "step", Literal["undo", "redo"])].append(_read_step(record, codec))
    return Contents(_entries_from(tables, codec), tuple(steps["undo"]), tuple(steps["redo"]))


def _documents(entries: Changes, kind: type[Entry], codec: Codec) -> list[Document]:
    return [document(each._asdict(), codec) for each in entries.values() if isinstance(each, kind)]


def store_contents(tables: Tables, contents: Contents) -> None:
    codec, kinds = Codec(), {_TABLE: Creature, _PRESETS_TABLE: Preset}
    for name, kind in kinds.items():
        tables[name] = table_of(_documents(contents.entries, kind, codec))
    steps = (
        {"step": stack, "remove": [key for key, entry in step.items() if entry is None]}
        | {name: _documents(step, kind, codec) for name, kind in kinds.items()}
        for stack, stacked in (("undo", contents.undo), ("redo", contents.redo))
        for step in stacked
    )
    tables[_STEPS_TABLE] = table_of(map(document, steps))
    store_pictures(tables, codec)


def _stored_entries(tables: Tables) -> set[Hashable]:
    return {encode(each) for name in (_TABLE, _PRESETS_TABLE) for each in tables.get(name, {}).values()}


def _entries_in_steps(tables: Tables) -> set[Hashable]:
    found: set[Hashable] = set()
    for step in tables.get(_STEPS_TABLE, {}).values():
        with suppress(InputError):
            found |= {
                encode(each) for name in (_TABLE, _PRESETS_TABLE) for each in field_of(step, name, list[Document])
            }
    return found


def _rewritten(old: Tables) -> Tables:
    """Return a library's tables rewritten as this release writes them.

    Backups are compared by their documents, so an entry must be stored the same way whichever release wrote it.
    """
    store_contents(tables := dict(old), _contents_from(old))
    return tables


_MIGRATIONS = (
    {1: files_1.library}
    | dict.fromkeys(range(2, 5), unchanged)
    | {5: _rewritten, 6: skills_7.migrated_tables, 7: _rewritten, 8: _rewritten, 9: _rewritten}
)
LIBRARY = Format("kyusho-library", 10, _contents_from, _stored_entries, _entries_in_steps, _MIGRATIONS)
