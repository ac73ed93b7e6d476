"""A session as TinyDB documents: a header with the starting state, then one record for each thing done."""

from functools import cache, reduce
from operator import or_
from typing import Any, Literal

from msgspec import Raw

from core import limits
from core.errors import InputError
from core.fight import Bookkeeping
from core.game import Game
from core.games.registry import find_game
from core.i18n import _
from core.numbers import Count
from core.session.history import History, HistoryEntry
from core.session.state import Change, SessionState, State
from core.storage.consistency import check_state, check_step
from core.storage.formats import Document, Format, Tables, document, documents_of, field_of, header_of
from core.storage.patches import difference, patched

LOG_TABLE = "log"

_Kind = Literal["do", "undo", "redo"]


@cache
def _state_kind(game: Game) -> Any:
    return State.__class_getitem__((game.sheet_type, game.round_type, game.rules_type))  # type: ignore[attr-defined]


@cache
def _events_kind(game: Game) -> Any:
    return tuple.__class_getitem__((reduce(or_, game.event_types, Bookkeeping), ...))


def record_of(step: HistoryEntry) -> Document:
    fields = {"record": "do", "events": step.events, "patch": difference(step.before, step.after)}
    if step.answers:
        fields["dice"] = step.answers
    if step.amends:
        fields["amends"] = step.amends.index
    return document(fields)


def _replay(history: History, record: Document, game: Game) -> None:
    kind = field_of(record, "record", _Kind)
    if kind == "undo":
        history.undo()
    elif kind == "redo":
        history.redo()
    else:
        state = patched(history.state, field_of(record, "patch", Raw), _state_kind(game))
        amends = field_of(record, "amends", Count) if "amends" in record else None
        if amends is not None and amends >= len(history.done):
            raise InputError(_("Record {number} is missing.").format(number=amends + 1), "amends")
        answers = field_of(record, "dice", dict[str, Count]) if "dice" in record else None
        check_step(history.apply(Change(field_of(record, "events", _events_kind(game)), state, amends), answers))


def _history_from(tables: Tables) -> History:
    game = find_game(field_of(header_of(tables), "system", str))
    start = field_of(header_of(tables), "start", _state_kind(game))
    if start.system != game.id:
        raise InputError(_("This does not fit the rest of the file."), "system")
    check_state(start)
    log = documents_of(tables, LOG_TABLE)
    if len(log) > limits.RECORDS:
        raise InputError(_("This may have {limit} entries at most.").format(limit=limits.RECORDS), LOG_TABLE)
    history = History(start)
    for number, record in enumerate(log, 1):
        try:
            _replay(history, record, game)
        except InputError as error:
            raise InputError(_("Record {number}: {fault}").format(number=number, fault=error)) from error
    return history


SESSION = Format("kyusho-session", 1, _history_from)


def tables_for(start: SessionState) -> Tables:
    return SESSION.new_tables(system=start.system, start=start)
