"""The example creatures and sessions. Their numbers are ours, not the games'."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from itertools import cycle
from typing import Any

import msgspec

import assets
from core.built_in_bodies import bodies_for
from core.codec import convert
from core.dice import Roll
from core.fight import Reminder
from core.game import Game
from core.i18n import pgettext
from core.session import autoplay, fights, play, roster, setup
from core.session.autoplay import Move
from core.session.state import SessionState, new_session
from core.sheets import Sheet, Value

_CONTEXT = "example"
_WORDED_FIELDS = ("name", "title", "text", "attack", "creature", "skill")
_WORDED_KEYS = ("counters", "skills")
# A roster file gives this skill the same name in every language, and so do the examples.
_UNWORDED = "unarmed"


class _Group(Value, frozen=True):
    creature: str
    count: int = 1
    hidden: bool = False


class _Encounter(Value, frozen=True):
    name: str
    groups: list[_Group]
    reminders: tuple[Reminder, ...] = ()


class _Sample(Value, frozen=True):
    title: str
    creatures: list[Any]
    fights: list[_Encounter]


def _reworded(value: Any, reword: Callable[[str], object], field: str = "") -> Any:
    if isinstance(value, dict):
        keys_field = "name" if field in _WORDED_KEYS else ""
        return {_reworded(key, reword, keys_field): _reworded(inner, reword, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_reworded(inner, reword) for inner in value]
    return reword(value) if field in _WORDED_FIELDS and value != _UNWORDED else value


def _data(game: Game) -> Any:
    text = (assets.ROOT / "samples" / f"{game.id}.json").read_bytes()
    return msgspec.json.Decoder(float_hook=Decimal).decode(text)


def sample_words(game: Game) -> list[str]:
    """The names in a game's examples, which are translated under the context "example"."""
    words: list[str] = []
    _reworded(_data(game), words.append)
    return list(dict.fromkeys(words))


def _sample(game: Game) -> _Sample:
    return convert(_reworded(_data(game), lambda word: pgettext(_CONTEXT, word)), _Sample)


def example_sheets(game: Game) -> list[Sheet]:
    sheets = (convert(fields, game.sheet_type) for fields in _sample(game).creatures)
    return [sheet.completed(bodies_for(game)[sheet.body]) for sheet in sheets]


def sample_session(game: Game, today: date) -> SessionState:
    """The sample's fights, prepared, with the first one open."""
    sample, sheets = _sample(game), {sheet.name: sheet for sheet in example_sheets(game)}
    state = setup.retitle(new_session(game, bodies_for(game), today), sample.title).state
    first = state.current
    for index, encounter in enumerate(sample.fights):
        if index:
            state = fights.prepare(state).state
        state = fights.rename(state, state.current, encounter.name).state
        for group in encounter.groups:
            state = roster.add(state, [(sheets[group.creature], group.count)], hidden=group.hidden).state
        for reminder in encounter.reminders:
            state = play.set_reminder(state, reminder).state
    return fights.open_fight(state, first).state


def opening_moves(state: SessionState, roll: Roll) -> list[Move]:
    """Starts a sample's first fight and rolls its initiative."""
    start = fights.start(state)
    return [(start, {}), autoplay.rolled(play.roll_for_round(start.state), roll)]


def endless_moves(state: SessionState, roll: Roll) -> Iterator[Move]:
    """Plays a running sample on, fight after fight, resting between them and copying them as they run out."""
    unplayed = [fight_id for fight_id in state.fights if fight_id != state.current]
    to_copy = cycle(list(state.fights))
    while True:
        for move in autoplay.play_out(state, roll):
            yield move
            state = move[0].state
        ended = fights.end(state)
        rested = fights.rest(ended.state)
        if unplayed:
            opened = fights.open_fight(rested.state, unplayed.pop(0))
        else:
            opened = fights.duplicate(rested.state, next(to_copy))
        started = fights.start(opened.state)
        yield from ((change, {}) for change in (ended, rested, opened, started))
        state = started.state
