"""A session as TinyDB documents: a header with the starting state, then one record for each thing done."""

from functools import cache, reduce
from operator import or_
from typing import Any

from core.codec import decode
from core.errors import InputError
from core.fight import Bookkeeping
from core.game import Game
from core.i18n import _
from core.session.evening import Change, Evening, State
from core.session.history import History, Step
from core.session.registry import find_game
from core.storage.database import Document, Tables, document
from core.storage.patches import difference, patched

FORMAT = "kyusho-session"
VERSION = 1
HEADER_TABLE = "kyusho"
LOG_TABLE = "log"


@cache
def _state_kind(game: Game) -> Any:
    return State.__class_getitem__((game.sheet_type, game.flow_type, game.rules_type))  # type: ignore[attr-defined]


@cache
def _events_kind(game: Game) -> Any:
    return tuple.__class_getitem__((reduce(or_, game.event_types, Bookkeeping), ...))


def header(start: Evening) -> Document:
    return document({"format": FORMAT, "version": VERSION, "system": start.system, "start": start})


def record_of(step: Step) -> Document:
    fields = {"record": "do", "events": step.events, "patch": difference(step.before, step.after)}
    if step.answers:
        fields["dice"] = step.answers
    if step.amends:
        fields["amends"] = step.amends.index
    return document(fields)


def _field(record: Document, name: str, kind: Any) -> Any:
    if name not in record:
        raise InputError(_("The field “{name}” is required.").format(name=name))
    return decode(record[name], kind)


def _replay(history: History, record: Document, game: Game) -> None:
    kind = _field(record, "record", str)
    if kind == "undo":
        history.undo()
    elif kind == "redo":
        history.redo()
    else:
        state = patched(history.state, record["patch"], _state_kind(game))
        amends = _field(record, "amends", int) if "amends" in record else None
        answers = _field(record, "dice", dict[str, int]) if "dice" in record else None
        history.apply(Change(_field(record, "events", _events_kind(game)), state, amends), answers)


def history_from(tables: Tables) -> History:
    head = tables[HEADER_TABLE]["1"]
    game = find_game(_field(head, "system", str))
    history = History(_field(head, "start", _state_kind(game)))
    for record in tables.get(LOG_TABLE, {}).values():
        _replay(history, record, game)
    return history
