"""This module stores a session as TinyDB documents: the starting state, then each entry, correction, undo and redo."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal
from uuid import uuid4

from core.base import limits
from core.base.codec import encode
from core.base.lazy import lazy_modules
from core.base.values import replace, require_at_most
from core.games.built_in_bodies import bodies_for
from core.games.registry import find_game
from core.model.evenings import Campaign
from core.session.history import History, Revision
from core.session.state import SessionState
from core.storage.campaign_table import store_evenings
from core.storage.consistency import check_state, require_consistent
from core.storage.entries import EntryReader, record_of, state_type
from core.storage.formats import (
    Format,
    Tables,
    codec_for,
    documents_of,
    field_of,
    header_of,
    in_record,
    store_pictures,
    table_of,
    unchanged,
)

# A migration is loaded only for a file that needs it.
if TYPE_CHECKING:
    from core.storage.migrations import amendments_6, cues_9, evenings_11, files_1, skills_7
else:
    amendments_6, cues_9, evenings_11, files_1, skills_7 = lazy_modules(
        "core.storage.migrations", "amendments_6", "cues_9", "evenings_11", "files_1", "skills_7"
    )

LOG_TABLE = "log"
_Kind = Literal["do", "correct", "undo", "redo"]


def _history_from(tables: Tables) -> History:
    game, codec = find_game(field_of(header_of(tables), "system", str)), codec_for(tables)
    start: SessionState = field_of(header_of(tables), "start", state_type(game.id), codec)
    require_consistent(start.system == game.id, "system")
    for name, kind in (("id", str), ("follows", str | None)):
        field_of(header_of(tables), name, kind)
    # A later release may have more built-in body plans than the session began with.
    history = History(replace(start, bodies={**start.bodies, **bodies_for(game), **start.bodies}))
    check_state(history.start)
    log, reader = documents_of(tables, LOG_TABLE), EntryReader(history, codec)
    # The limit is doubled, since a full session can still undo each of its actions.
    require_at_most(len(log), 2 * limits.RECORDS, LOG_TABLE)
    for number, record in enumerate(log, 1):
        with in_record(LOG_TABLE, number):
            match field_of(record, "record", _Kind):
                case "undo":
                    history.undo()
                case "redo":
                    history.redo()
                case "correct":
                    reader.correct(record)
                case _:
                    reader.add(record)
    return history


def _actions(tables: Tables, *, standing: bool) -> set[Hashable]:
    """Return a set of a session's stored entries and corrections, each as its position in the undo stack and its JSON.

    With `standing`, the set has the ones that are in effect. Without it, the set has the ones that were undone.
    """
    done: list[Hashable] = []
    undone: list[Hashable] = []
    every: set[Hashable] = set()
    for record in documents_of(tables, LOG_TABLE):
        match field_of(record, "record", _Kind):
            case "do" | "correct":
                done.append((len(done), encode(record)))
                every.add(done[-1])
                undone.clear()
            case "undo" if done:
                undone.append(done.pop())
            case "redo" if undone:
                done.append(undone.pop())
    return set(done) if standing else every.difference(done)


_MIGRATIONS = dict.fromkeys(range(1, 11), unchanged) | {
    1: files_1.session,
    6: amendments_6.session,
    7: skills_7.session,
    9: cues_9.session,
    11: evenings_11.session,
}
SESSION = Format(
    "kyusho-session",
    12,
    _history_from,
    partial(_actions, standing=True),
    partial(_actions, standing=False),
    _MIGRATIONS,
    header_order=("format", "version", "system", "start"),
)


def new_evening_id() -> str:
    return uuid4().hex


def tables_for(start: SessionState, steps: Sequence[Revision] = (), campaign: Campaign | None = None) -> Tables:
    campaign = campaign or Campaign(new_evening_id())
    tables = SESSION.new_tables(system=start.system, start=start, id=campaign.evening_id, follows=campaign.follows)
    store_evenings(tables, campaign.earlier)
    if steps:
        codec = codec_for(tables)
        tables[LOG_TABLE] = table_of(record_of(step, codec) for step in steps)
        store_pictures(tables, codec)
    return tables
