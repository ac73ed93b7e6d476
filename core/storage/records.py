"""A session as TinyDB documents: a header with the starting state, then one record for each thing done."""

from collections.abc import Hashable, Sequence
from functools import cache, partial, reduce
from operator import or_
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw

from core import limits
from core.built_in_bodies import bodies_for
from core.codec import Codec, encode, parametrised
from core.events import SHARED_EVENTS
from core.games.registry import GAMES, find_game
from core.numbers import Count
from core.session.history import Change, EventPlace, History, HistoryEntry
from core.session.state import SessionState, StateOf
from core.storage.consistency import check_entry, check_state, require_fit
from core.storage.formats import (
    Document,
    Format,
    Tables,
    codec_for,
    document,
    documents_of,
    field_of,
    header_of,
    in_record,
    store_pictures,
    table_of,
    unchanged,
)
from core.storage.migrations import files_1
from core.storage.patches import difference, patched
from core.values import replace, require_at_most

LOG_TABLE = "log"
_Kind = Literal["do", "undo", "redo"]
_Dice = dict[str, Count]


@cache
def state_type(system: str) -> Any:
    game = GAMES[system]
    return parametrised(StateOf, game.sheet_type, game.status_type, game.round_type, game.rules_type)


@cache
def events_type(system: str) -> Any:
    any_event = reduce(or_, (*SHARED_EVENTS, *GAMES[system].event_types))
    return parametrised(Annotated, parametrised(tuple, any_event, ...), Meta(min_length=1))


def record_of(entry: HistoryEntry, codec: Codec) -> Document:
    fields: dict[str, object] = {"record": "do", "events": entry.events, "patch": difference(entry.before, entry.after)}
    if entry.answers:
        fields["dice"] = entry.answers
    if entry.amends:
        fields["amends"] = entry.amends
    return document(fields, codec)


def _restore(history: History, record: Document, codec: Codec) -> None:
    before = history.state
    state = patched(before, field_of(record, "patch", Raw), state_type(before.system), codec)
    check_state(state, before)
    if isinstance(state.fights, dict):
        # The states that follow can then share the table.
        state = state.with_fight(state.current, state.fight)
    amends = field_of(record, "amends", EventPlace) if "amends" in record else None
    require_fit(amends is None or history.holds(amends), "amends")
    answers = field_of(record, "dice", _Dice) if "dice" in record else {}
    events = field_of(record, "events", events_type(before.system), codec)
    check_entry(history, history.restore(Change(events, state, amends), answers))


def _history_from(tables: Tables) -> History:
    game, codec = find_game(field_of(header_of(tables), "system", str)), codec_for(tables)
    start: SessionState = field_of(header_of(tables), "start", state_type(game.id), codec)
    require_fit(start.system == game.id, "system")
    # A later release may come with more bodies than the session began with.
    history = History(replace(start, bodies={**start.bodies, **bodies_for(game), **start.bodies}))
    check_state(history.start)
    log = documents_of(tables, LOG_TABLE)
    # A full session can still undo each of its actions.
    require_at_most(len(log), 2 * limits.RECORDS, LOG_TABLE)
    for number, record in enumerate(log, 1):
        with in_record(LOG_TABLE, number):
            match field_of(record, "record", _Kind):
                case "undo":
                    history.undo()
                case "redo":
                    history.redo()
                case _:
                    _restore(history, record, codec)
    return history


def _actions(tables: Tables, *, standing: bool) -> set[Hashable]:
    """With their places. The others are those that were undone."""
    done: list[Hashable] = []
    undone: list[Hashable] = []
    every: set[Hashable] = set()
    for record in documents_of(tables, LOG_TABLE):
        match field_of(record, "record", _Kind):
            case "do":
                done.append((len(done), encode(record)))
                every.add(done[-1])
                undone.clear()
            case "undo" if done:
                undone.append(done.pop())
            case "redo" if undone:
                done.append(undone.pop())
    return set(done) if standing else every.difference(done)


_MIGRATIONS = {1: files_1.session} | dict.fromkeys(range(2, 6), unchanged)
SESSION = Format(
    "kyusho-session",
    6,
    _history_from,
    partial(_actions, standing=True),
    partial(_actions, standing=False),
    _MIGRATIONS,
    header_order=("format", "version", "system", "start"),
)


def tables_for(start: SessionState, done: Sequence[HistoryEntry] = ()) -> Tables:
    tables = SESSION.new_tables(system=start.system, start=start)
    if done:
        codec = codec_for(tables)
        tables[LOG_TABLE] = table_of(record_of(entry, codec) for entry in done)
        store_pictures(tables, codec)
    return tables
