"""This module turns a history entry or a correction into a stored record, and reads records back into a history."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from msgspec import Meta, Raw

from core.base import limits
from core.base.codec import Codec, encode, parametrised
from core.base.errors import InputError
from core.base.numbers import Count
from core.base.values import require_at_most
from core.games.registry import GAMES
from core.model.events import SHARED_EVENTS
from core.session.commands.stored import command_type
from core.session.decisions import Decision, DecisionOf
from core.session.history import CorrectionKind, History, HistoryEntry, Revision, Struck
from core.session.state import SessionState, StateOf
from core.storage.consistency import check_entry, check_state, require_consistent
from core.storage.formats import (
    Document,
    document,
    field_of,
)
from core.storage.patches import difference, patched

_Dice = dict[str, Count]
_DEFAULTS: dict[str, object] = {"dice": {}, "decision": None, "corrected": False, "struck": None}
_REQUIRED = object()


@cache
def state_type(system: str) -> Any:
    game = GAMES[system]
    return parametrised(StateOf, game.sheet_type, game.status_type, game.round_type, game.house_rules_type)


@cache
def events_type(system: str) -> Any:
    any_event = reduce(or_, (*SHARED_EVENTS, *GAMES[system].event_types))
    return parametrised(Annotated, parametrised(tuple, any_event, ...), Meta(min_length=1))


@cache
def decision_type(system: str) -> Any:
    return parametrised(DecisionOf, command_type(system))


def _fields_of(entry: HistoryEntry) -> dict[str, object]:
    return {
        "events": entry.events,
        "patch": difference(entry.before, entry.after),
        "dice": entry.answers,
        "decision": entry.decision,
        "corrected": entry.corrected,
        "struck": entry.struck,
    }


def _fields_unlike(entry: HistoryEntry, earlier: HistoryEntry | None) -> dict[str, object]:
    """Return, by name, a history entry's stored fields that differ from its `earlier` version's, or the defaults."""
    fields, old = _fields_of(entry), _fields_of(earlier) if earlier else _DEFAULTS
    # Equality alone would miss the order of a mapping, which decides tied initiative.
    return {
        name: value
        for name, value in fields.items()
        if name not in old or (old[name] is not value and (old[name] != value or encode(old[name]) != encode(value)))
    }


def corrected_entries(step: Revision) -> Iterator[object]:
    """Yield what to store for each entry that a correction rewrites or adds.

    That is a dictionary of the entry's new or changed fields, or just the entry's old number if nothing changed.
    """
    for old, new in step.versions():
        fields = _fields_unlike(new, old)
        yield fields if old is None else {"was": old.number, **fields} if fields else old.number


def record_of(step: Revision, codec: Codec, entries: Iterable[object] | None = None) -> Document:
    """Return the record for the session's file that stores one undoable change: a new entry or a correction.

    For a correction, `entries` can give the result of `corrected_entries`, if that was worked out beforehand.
    """
    if step.kind is None:
        return document({"record": "do", **_fields_unlike(step.entry, None)}, codec)
    listed = list(corrected_entries(step) if entries is None else entries)
    return document({"record": "correct", "kind": step.kind, "first": step.first, "entries": listed}, codec)


class EntryReader:
    """An `EntryReader` rebuilds a history from stored records. It applies their patches, and runs no command."""

    def __init__(self, history: History, codec: Codec) -> None:
        self._history, self._codec, self._system = history, codec, history.start.system
        # Each entry's patch is kept, since a correction can apply the same patch to a different state.
        self._patches: dict[HistoryEntry, Raw] = {}

    def _decision(self, record: Document, made_in: SessionState | None) -> Decision | None:
        """Return the `Decision` in a record, with which its command can be run again, or None if it is unreadable.

        Without a decision the entry still loads, but cannot be run again. For a new entry, `made_in` is the state
        before it. A decision whose turn does not fit that state counts as damaged, since a rerun could go on for ever.
        """
        with suppress(InputError):
            decision: Decision = field_of(record, "decision", decision_type(self._system), self._codec)
            turn = decision.turn
            if not (turn and made_in) or (turn.fight, turn.round) == (made_in.current, made_in.fight.round):
                return decision
        return None

    def _after(self, before: SessionState, patch: Raw) -> SessionState:
        state: SessionState = patched(before, patch, state_type(self._system), self._codec)
        check_state(state, before)
        # Storing the current fight again turns the fights into an overlay, whose base the following states share.
        return state.with_fight(state.current, state.fight) if isinstance(state.fights, dict) else state

    def _entry(
        self, record: Document, earlier: HistoryEntry | None, number: int, index: int, before: SessionState
    ) -> HistoryEntry:
        """Return the history entry in a record. A field that the record lacks comes from the `earlier` version."""

        def field(name: str, kind: Any, otherwise: object) -> Any:
            return field_of(record, name, kind, self._codec) if name in record or otherwise is _REQUIRED else otherwise

        patch = field("patch", Raw, self._patches[earlier] if earlier else _REQUIRED)
        struck = field("struck", Struck | None, earlier and earlier.struck)
        require_consistent(earlier or not struck, "struck")
        decision = earlier.decision if earlier else None
        if "decision" in record:
            decision = self._decision(record, None if earlier else before)
        entry = HistoryEntry(
            number=number,
            index=index,
            events=field("events", events_type(self._system), earlier.events if earlier else _REQUIRED),
            answers=field("dice", _Dice, earlier.answers if earlier else {}),
            before=earlier.before if earlier and struck else before,
            after=earlier.after if earlier and struck else self._after(before, patch),
            decision=decision,
            corrected=field("corrected", bool, bool(earlier and earlier.corrected)),
            struck=struck,
        )
        check_entry(entry)
        self._patches[entry] = patch
        return entry

    def add(self, record: Document) -> None:
        history = self._history
        # The migration from version 6 leaves `amends` in a record only if damage stopped it.
        require_consistent("amends" not in record, "amends")
        entry = self._entry(record, None, len(history.entries), len(history.done), history.state)
        history.apply(Revision(entry.number, (entry,)))

    def correct(self, record: Document) -> None:
        history, first = self._history, field_of(record, "first", Count)
        listed = field_of(record, "entries", list[Count | Document])
        require_consistent(first < len(history.entries), "first")
        require_at_most(history.rerun_entry_count + len(listed), 2 * limits.ENTRIES_RUN_AGAIN, "entries")
        removed, index = history.entries[first:], history.entries[first].index
        state = history.done[index - 1].after if index else history.start
        added: list[HistoryEntry] = []
        origins: list[int | None] = []
        for each in listed:
            fields = {} if isinstance(each, int) else each
            origin = each if isinstance(each, int) else field_of(each, "was", Count) if "was" in each else None
            require_consistent(origin is None or first <= origin < len(history.entries), "entries")
            entry = self._entry(
                fields, None if origin is None else history.entries[origin], first + len(added), index, state
            )
            added.append(entry)
            origins.append(origin)
            state, index = (state, index) if entry.struck else (entry.after, index + 1)
        require_consistent(first in origins, "entries")
        history.apply(Revision(first, added, removed, origins, field_of(record, "kind", CorrectionKind)))
