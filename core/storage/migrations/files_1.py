"""This module takes the records of a session or a library from version 1 to version 2."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.base import limits
from core.base.codec import Codec
from core.base.errors import InputError
from core.base.i18n import _
from core.base.overlay import Overlay, as_dict
from core.base.values import require_at_most
from core.storage.formats import (
    Document,
    Tables,
    document,
    documents_of,
    field_of,
    header_of,
    in_record,
    store_pictures,
    table_of,
)
from core.storage.migrations import values_1
from core.storage.migrations.values_1 import Json
from core.storage.patches import difference


@contextmanager
def reading(table: str, number: int) -> Iterator[None]:
    """Turn any error that malformed old JSON causes inside the block into a `RecordError` for that record.

    Nothing checks the shape of the old JSON beforehand. The migrated result is checked like any other file.
    """
    with in_record(table, number):
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError) as error:
            raise InputError(_("This does not fit the rest of the file.")) from error


def _merge_patched(old: object, patch: Json) -> Json:
    """Return `old` with a JSON merge patch (RFC 7386) applied, as version 1 stored them. Unchanged parts are shared."""
    new = as_dict(old) if isinstance(old, dict | Overlay) else {}
    for key, value in patch.items():
        if value is None:
            new.pop(key, None)
        else:
            new[key] = _merge_patched(new.get(key), value) if isinstance(value, dict) else value
    return new


def sharing_fights(state: Json, before: Json) -> Json:
    """Return a state whose table of fights shares the memory of the table before it, if at most one fight differs.

    A migration keeps every state for undo, so a table for each would take memory by the square of a session's length.
    """
    old, new = as_dict(before["fights"]), as_dict(state["fights"])
    changed = [key for key, fight in new.items() if fight is not old.get(key)]
    if len(changed) > 1 or list(old) != list(new):
        return state
    return state | {"fights": Overlay(before["fights"], changed[0], new[changed[0]]) if changed else before["fights"]}


class _Replay:
    """A `_Replay` converts version 1 session records: it rebuilds each state, converts it, and makes a new patch."""

    def __init__(self, start: Json, codec: Codec) -> None:
        self._codec, self._converter = codec, values_1.StateConverter()
        # Each pair holds one state, in version 1 and in version 2.
        self.done = [(start, self._converter.state(start))]
        self._undone: list[tuple[Json, Json]] = []

    def record(self, old: Document) -> Document:
        kind = field_of(old, "record", str)
        if kind == "undo" and len(self.done) > 1:
            self._undone.append(self.done.pop())
        elif kind == "redo" and self._undone:
            self.done.append(self._undone.pop())
        return self._action(old) if kind == "do" else old

    def _action(self, old: Document) -> Document:
        old_before, before = self.done[-1]
        old_after = _merge_patched(old_before, field_of(old, "patch", dict))
        after = self._converter.state(old_after)
        self.done.append((sharing_fights(old_after, old_before), sharing_fights(after, before)))
        self._undone.clear()
        events = [values_1.event(each, old_before["system"]) for each in field_of(old, "events", list)]
        fields: Json = {"events": events, "patch": difference(before, after)}
        if "amends" in old:
            fields["amends"] = {"entry": field_of(old, "amends", int)}
        return old | document(fields, self._codec)


def session(old: Tables) -> Tables:
    header, codec, records = header_of(old), Codec(), documents_of(old, "log")
    require_at_most(len(records), limits.RECORDS, "log")
    with reading("log", 0):
        replay = _Replay(field_of(header, "start", dict), codec)
    header = header | document({"start": replay.done[0][1]}, codec)
    log = []
    for number, record in enumerate(records, 1):
        with reading("log", number):
            log.append(replay.record(record))
    tables = old | {"kyusho": table_of([header]), "log": table_of(log)}
    store_pictures(tables, codec)
    return tables


def library(old: Tables) -> Tables:
    codec, creatures = Codec(), []
    for number, record in enumerate(documents_of(old, "creatures"), 1):
        with reading("creatures", number):
            body = field_of(record, "body", dict | None)
            sheet = values_1.sheet(field_of(record, "sheet", dict), field_of(record, "system", str))
            fields = {"sheet": sheet, "body": body and values_1.body(body), "id": str(number)}
            creatures.append(record | document(fields, codec))
    tables = old | {"creatures": table_of(creatures)}
    store_pictures(tables, codec)
    return tables
