"""This module takes a session from version 6 to 7, and its draft from version 4 or earlier to 5.

Up to version 6 an amendment was an entry of its own, with the corrected attack, some warnings, and a patch for the
present state. It becomes a correction that leads to the same state, and is one undo step as before.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from msgspec import Raw

from core.base import limits
from core.base.codec import decode, encode
from core.base.overlay import as_dict
from core.base.values import require_at_most
from core.storage.formats import Document, RecordError, Tables, document, documents_of, field_of, header_of, table_of
from core.storage.migrations.files_1 import reading, sharing_fights
from core.storage.migrations.harm_6 import harm_after
from core.storage.migrations.values_1 import Json
from core.storage.patches import difference

_WARNINGS = ("would_be_down", "later_actions_stand", "rounds_stand")


class _Entry(NamedTuple):
    events: list[Json]
    before: Json
    after: Json


def _patched(old: Any, patch: Any) -> Any:
    if isinstance(patch, list):
        return patch[0]
    new = as_dict(old or {})
    for key, inner in patch.items():
        if inner == []:
            new.pop(key, None)
        else:
            new[key] = _patched(new.get(key), inner)
    return new


def _combatant(state: Json, who: int) -> Json | None:
    found: Json | None = state["fights"][str(state["current"])].get("combatants", {}).get(str(who))
    return found or state.get("away", {}).get(str(who))


def _with_sheet(state: Json, who: int, sheet: Json) -> Json:
    change: Json = {str(who): {"sheet": [sheet]}}
    is_away = str(who) in state.get("away", {})
    changed: Json = _patched(
        state, {"away": change} if is_away else {"fights": {str(state["current"]): {"combatants": change}}}
    )
    return changed


def _combatants_in(event: Json) -> Iterator[int]:
    """Yield the ids of the combatants whom an attack's event can have hurt or healed."""
    yield from (event["action"][key] for key in ("by", "target") if key in event["action"])
    yield from (each["terms"]["target"] for each in event.get("strikes", ()))
    yield from (each["who"] for each in event.get("consequences", ()))


def _with_harm_replayed(entries: list[_Entry], touched: set[int]) -> Iterator[_Entry]:
    """Yield old history entries with the hit points and wounds in their states worked out again from their events.

    Only the combatants whose ids are in `touched` change.
    """
    before, sheets = entries[0].before, dict[int, Json]()
    for entry in entries:
        after = entry.after
        for who in touched:
            old, new = _combatant(entry.before, who), _combatant(entry.after, who)
            if old:
                sheets.setdefault(who, old["sheet"])
            # An enemy cannot be found in the state while another fight is open, and is then skipped.
            if new and who in sheets:
                sheets[who] = harm_after(sheets[who], entry.events, who, (old or new)["sheet"], new["sheet"])
                after = _with_sheet(after, who, sheets[who])
        yield _Entry(entry.events, before, after)
        before = after


def _as_stored_now(events: list[Json]) -> list[Json]:
    """Return the events with each `wounds_set` event cut down to its `changes`.

    What the GM had typed to make those changes was needed only by old amendments.
    """
    return [
        {"event": "wounds_set", "changes": each["changes"]} if each["event"] == "wounds_set" else each
        for each in events
    ]


class _Converter:
    """A `_Converter` follows a session's old records, and turns each amendment among them into a correction."""

    def __init__(self, start: Json) -> None:
        self._start, self._run_again = start, 0
        self._entries: list[_Entry] = []
        # Each undo step holds the number of its first entry, the entries that it added, and the entries that it
        # removed.
        self._done: list[tuple[int, list[_Entry], list[_Entry]]] = []
        self._undone: list[tuple[int, list[_Entry], list[_Entry]]] = []

    def record(self, old: Document) -> Document:
        kind = field_of(old, "record", str)
        if kind == "undo" and self._done:
            self._undone.append(step := self._done.pop())
            self._entries[step[0] :] = step[2]
        elif kind == "redo" and self._undone:
            self._done.append(step := self._undone.pop())
            self._entries[step[0] :] = step[1]
        elif kind == "do":
            before = self._entries[-1].after if self._entries else self._start
            after = sharing_fights(_patched(before, field_of(old, "patch", dict)), before)
            entry = _Entry(field_of(old, "events", list), before, after)
            if "amends" in old:
                return self._correction(entry, field_of(old, "amends", dict))
            self._do(len(self._entries), [entry])
        return old

    def _do(self, first: int, added: list[_Entry]) -> None:
        self._done.append((first, added, self._entries[first:]))
        self._undone.clear()
        self._entries[first:] = added

    def _correction(self, amendment: _Entry, place: Json) -> Document:
        # An old amendment's `entry` counts every undo step, amendments included.
        first, position = self._done[place["entry"]][0], place.get("position", 0)
        old, (corrected, *others) = self._entries[first:], amendment.events
        self._run_again += len(old)
        require_at_most(self._run_again, 2 * limits.ENTRIES_RUN_AGAIN, "amends")
        events = list(old[0].events)
        touched, events[position] = {*_combatants_in(events[position]), *_combatants_in(corrected)}, corrected
        new = list(_with_harm_replayed([old[0]._replace(events=events), *old[1:]], touched))
        following = [each for each in others if each["event"] not in _WARNINGS]
        new[-1] = _Entry(new[-1].events + following, new[-1].before, amendment.after)
        self._do(first, new)
        listed = []
        for number, (earlier, entry) in enumerate(zip(old, new, strict=True), first):
            fields: Json = {"corrected": True} if number == first else {}
            if entry.events != earlier.events:
                fields["events"] = _as_stored_now(entry.events)
            listed.append({"was": number, "patch": difference(entry.before, entry.after), **fields})
        return document({"record": "correct", "kind": "amend", "first": first, "entries": listed})


def session(old: Tables) -> Tables:
    records = documents_of(old, "log")
    require_at_most(len(records), 2 * limits.RECORDS, "log")
    last_amendment = max((number for number, each in enumerate(records, 1) if "amends" in each), default=0)
    with reading("log", 0):
        converter = _Converter(field_of(header_of(old), "start", dict) if last_amendment else {})
    # If damage stops the conversion, the remaining records stay as they were. Loading then refuses the damaged record,
    # or else the first amendment that was not converted.
    with suppress(RecordError):
        for number, record in enumerate(records, 1):
            with reading("log", number):
                record = converter.record(record) if number <= last_amendment else record
                if b'"wounds_set"' in bytes(record.get("events", b"")):
                    record = record | document({"events": _as_stored_now(field_of(record, "events", list))})
            records[number - 1] = record
    return old | {"log": table_of(records)} if records else old


def draft(old: Raw) -> tuple[bytes, bool]:
    """Return an old draft's JSON without what refers to history entries, and whether an open amendment was dropped."""
    fields: dict[str, Any] = decode(old, dict[str, Any])
    with reading("draft", 1):
        waiting = fields.get("interrupted", [])
        modes = [each["mode"] for each in (fields.get("mode", {"mode": "idle"}), *(each["mode"] for each in waiting))]
        kept = {"interrupted": [each for each in waiting if each["mode"]["mode"] != "amending"]}
        if modes[0] in ("attacking", "rolling", "idle"):
            kept |= {name: fields[name] for name in ("mode", "selected") if name in fields}
    return encode(kept), "amending" in modes
