"""This module takes a session from version 9 to 10, and a draft from version 7 to 8: each reminder becomes a cue."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from core.base.codec import decode, encode
from core.base.errors import InputError
from core.storage.formats import Document, Tables, document, field_of
from core.storage.migrations.draft_5 import modes_in
from core.storage.migrations.files_1 import reading
from core.storage.migrations.values_1 import Json


def _cue_id(number: int, text: str) -> int:
    """Return the id of a reminder's cue. It follows from the reminder alone, so every record agrees on it."""
    return crc32(f"{number} {text}".encode()) + 1


def _cue(reminder: Json) -> Json:
    number, text = reminder["round"], reminder["text"]
    return {"when": {"on": "round", "round": number}, "text": text, "id": _cue_id(number, text)}


def _command(old: Json) -> Json:
    if old["type"] == "set_reminder":
        return {"type": "set_cue", "cue": _cue(old["reminder"])}
    return {"type": "remove_cue", "cue": _cue(old["reminder"])["id"]} if old["type"] == "drop_reminder" else old


class _Migration:
    """A `_Migration` rewrites a session's records in order, and remembers the reminders that it has met."""

    def __init__(self) -> None:
        # The event of dropping a reminder has only its text.
        self._ids_by_text: dict[str, list[int]] = {}

    def _cues(self, reminders: list[Json]) -> list[Json]:
        cues = list(map(_cue, reminders))
        for cue in cues:
            self._ids_by_text.setdefault(cue["text"], []).append(cue["id"])
        return cues

    def _fight(self, fight: Json) -> None:
        if "reminders" in fight:
            fight["cues"] = self._cues(fight.pop("reminders"))

    def _patch(self, patch: Json) -> None:
        """Rewrite a state's patch, in which a list assigns a whole value and an object patches its parts."""
        fights = patch.get("fights", {})
        for fight in (each for whole in fights for each in whole.values()) if isinstance(fights, list) else ():
            self._fight(fight)
        for change in fights.values() if isinstance(fights, dict) else ():
            if isinstance(change, list):
                for fight in change:
                    self._fight(fight)
            elif "reminders" in change:
                change["cues"] = list(map(self._cues, change.pop("reminders")))

    def _event(self, old: Json, entry: Json) -> Json:
        if old["event"] == "reminder_set":
            return {"event": "cue_set", "cue": _cue_id(old["number"], old["text"])}
        if old["event"] != "reminder_dropped":
            return old
        # Of several reminders with one text, the dropped one is the one that the entry's patch no longer has.
        ids, left = self._ids_by_text.get(old["text"], [0]), encode(entry.get("patch")).decode()
        return {"event": "cue_removed", "cue": next((each for each in reversed(ids) if str(each) not in left), 0)}

    def _entry(self, entry: Json) -> None:
        if "patch" in entry:
            self._patch(entry["patch"])
        if "events" in entry:
            entry["events"] = [self._event(each, entry) for each in entry["events"]]
        if entry.get("decision"):
            entry["decision"]["command"] = _command(entry["decision"]["command"])

    def record(self, old: Document, table: str) -> Document:
        # Most records have no reminder, and decoding them would slow the opening of a long session.
        if not any(b"reminder" in bytes(raw) for raw in old.values()):
            return old
        # A damaged record is left as it is, so that reading it names the damage and keeps the records before it.
        with suppress(InputError), reading(table, 0):
            fields = {name: field_of(old, name, Any) for name in old}
            for fight in fields["start"]["fights"].values() if "start" in fields else ():
                self._fight(fight)
            for entry in (fields, *(each for each in fields.get("entries", ()) if isinstance(each, dict))):
                self._entry(entry)
            return document(fields)
        return old


def session(old: Tables) -> Tables:
    migration = _Migration()
    migrated = {
        name: {key: migration.record(each, name) for key, each in old[name].items()}
        for name in ("kyusho", "log")
        if name in old
    }
    return old | migrated


def draft(old: bytes) -> bytes:
    fields: dict[str, Any] = decode(old, dict[str, Any])
    with reading("draft", 1):
        for mode in modes_in(fields):
            if mode.get("command"):
                mode["command"] = _command(mode["command"])
    return encode(fields)
