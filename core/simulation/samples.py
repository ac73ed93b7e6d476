"""This module builds the example creatures and sample sessions. Their scores are Kyusho's own, not the games'."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from itertools import cycle
from typing import Any

import msgspec

import assets
from core.base.codec import convert, parametrised
from core.base.i18n import pgettext
from core.base.ids import Identified
from core.base.values import Value
from core.dice.steps import Roll
from core.games.api.game import Game
from core.games.built_in_bodies import bodies_for
from core.grid.sets import Square
from core.model.cues import CueOf
from core.model.sheets import Sheet
from core.model.statuses import Status
from core.session.commands import fights, maps
from core.session.commands.combatants import AddCombatants
from core.session.commands.cues import KeepWaiting, SetCue
from core.session.commands.resting import RestParty
from core.session.commands.setup import RenameSession
from core.session.commands.turns import RollForRound
from core.session.decisions import Command
from core.session.history import History
from core.session.state import SessionState, new_session
from core.simulation import autoplay

_CONTEXT = "example"
_TRANSLATED_FIELDS = (
    "name",
    "phrase",
    "plural",
    "title",
    "text",
    "attack",
    "creature",
    "skill",
    "status",
    "target_has",
    "counter",
)
_TRANSLATED_KEYS = ("counters", "counter_limits", "skills", "spend", "abilities")
# This skill's name is not translated in the examples, because a roster uses the same name in every language.
_UNTRANSLATED_SKILL = "unarmed"
# A language in which a name needs no phrase, such as Japanese, translates the phrase as this.
_NO_PHRASE = "-"

# These commands start a sample's first fight and roll its initiative.
OPENING: tuple[Command, ...] = (fights.StartFight(), RollForRound())


class _Group(Value, frozen=True):
    creature: str
    count: int = 1
    hidden: bool = False
    waiting: bool = False
    # This holds the square on which each copy of the creature stands.
    at: tuple[Square, ...] = ()


class _Encounter(Value, frozen=True):
    name: str
    groups: list[_Group]
    # A cue names a group by its creature.
    cues: list[Any] = []
    # The map is written as one string for each row, with # for a wall.
    map: tuple[str, ...] = ()
    party_at: tuple[Square, ...] = ()


class _NaturalAttack(Value, frozen=True):
    attack: str


class _CountersOfPreset(Value, frozen=True):
    name: str
    counter_limits: dict[str, int]


class _Sample(Value, frozen=True):
    title: str
    creatures: list[Any]
    fights: list[_Encounter]
    presets: dict[str, list[Any]]
    # These are the counters that an example weapon or skill needs on the sheet.
    preset_counters: list[_CountersOfPreset] = []
    new_sheet: dict[str, Any] = {}
    # This maps each body plan to the example weapons that come with that body.
    natural_attacks: dict[str, list[_NaturalAttack]] = {}


def _reworded(value: Any, reword: Callable[[str], object], field: str = "") -> Any:
    if isinstance(value, dict):
        keys_field = "name" if field in _TRANSLATED_KEYS else ""
        return {_reworded(key, reword, keys_field): _reworded(inner, reword, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [_reworded(inner, reword) for inner in value]
    return (
        reword(value)
        if field in _TRANSLATED_FIELDS and isinstance(value, str) and value != _UNTRANSLATED_SKILL
        else value
    )


def _data(game: Game) -> Any:
    text = (assets.ROOT / "samples" / f"{game.id}.json").read_bytes()
    return msgspec.json.Decoder(float_hook=Decimal).decode(text)


def sample_words(game: Game) -> list[str]:
    """Return the names in a game's examples that need translating, under the context "example"."""
    words: list[str] = []
    _reworded(_data(game), words.append)
    return list(dict.fromkeys(words))


def _translated(word: str) -> str | None:
    return None if (translation := pgettext(_CONTEXT, word)) == _NO_PHRASE else translation


def _sample(game: Game) -> _Sample:
    return convert(_reworded(_data(game), _translated), _Sample)


def example_sheets(game: Game) -> list[Sheet]:
    sheets = (convert(fields, game.sheet_type) for fields in _sample(game).creatures)
    return [sheet.completed(bodies_for(game)[sheet.body]) for sheet in sheets]


def example_presets(game: Game, kind: str) -> list[Identified | Status]:
    presets = _reworded(_data(game)["presets"][kind], _translated)
    return [convert(fields, game.preset_types[kind]) for fields in presets]


def counters_of_example(game: Game, name: str) -> dict[str, int]:
    """Return the maximum of each counter that an example weapon or skill spends or refills, by the counter's name."""
    return next((each.counter_limits for each in _sample(game).preset_counters if each.name == name), {})


def skills_that_go_with(game: Game, name: str) -> list[Identified | Status]:
    """Return the other example skills that use the same counters as an example weapon, such as one that reloads it."""
    if not (counters := counters_of_example(game, name)) or "skill" not in game.preset_types:
        return []
    skills = example_presets(game, "skill")
    return [each for each in skills if each.name != name and counters_of_example(game, each.name) == counters]


def natural_attacks(game: Game, body: str) -> list[Identified | Status]:
    names = [each.attack for each in _sample(game).natural_attacks.get(body, ())]
    return [each for each in example_presets(game, "weapon") if each.name in names]


def new_sheet(game: Game, body: str) -> dict[str, Any]:
    """Return a dict of the starting values, by field, for the form for a new sheet. Fanatic Blood has none."""
    if not (given := _sample(game).new_sheet):
        return {}
    sheet = convert({"name": body, **given}, game.sheet_type)
    return {field: getattr(sheet, field) for field in given} | {"attacks": natural_attacks(game, body)}


def _draw_map(history: History, encounter: _Encounter) -> None:
    rows = encounter.map
    history.do(maps.SizeMap(len(rows[0]), len(rows)))
    history.do(maps.PaintWalls([(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]))
    history.do(maps.Place(dict(zip((each.id for each in history.state.party), encounter.party_at, strict=True))))


def _with_ids(part: Any, groups: dict[str, tuple[int, ...]]) -> Any:
    """Return a part of a sample's cue with the ids of a group in place of the name of the group's creature."""
    if isinstance(part, list):
        return [_with_ids(each, groups) for each in part]
    if not isinstance(part, dict):
        return part
    if "creature" in part:
        return {"ids": groups[part["creature"]]}
    return {key: _with_ids(each, groups) for key, each in part.items()}


def sample_session(game: Game, today: date) -> SessionState:
    """Return a game's sample session, with all its fights prepared and the first fight open."""
    sample, sheets = _sample(game), {sheet.name: sheet for sheet in example_sheets(game)}
    history = History(new_session(game, bodies_for(game), today))
    history.do(RenameSession(sample.title))
    for index, encounter in enumerate(sample.fights):
        if index:
            history.do(fights.PrepareFight())
        history.do(fights.RenameFight(history.state.current, encounter.name))
        if encounter.map:
            _draw_map(history, encounter)
        groups = {}
        for group in encounter.groups:
            joined = history.do(AddCombatants([(sheets[group.creature], group.count)], hidden=group.hidden)).events[0]
            groups[group.creature] = joined.involved
            if group.waiting:
                history.do(KeepWaiting(joined.involved))
            if group.at:
                history.do(maps.Place(dict(zip(joined.involved, group.at, strict=True))))
        for cue in encounter.cues:
            history.do(SetCue(convert(_with_ids(cue, groups), parametrised(CueOf, game.status_type))))
    return history.do(fights.OpenFight(history.start.current)).after


def endless_play(history: History, roll: Roll) -> Iterator[Command]:
    """Yield commands endlessly that play a sample session automatically, fight after fight. The caller runs each one.

    The party rests between fights. Once every prepared fight has been played, the fights are copied and played again.
    """
    unplayed = [fight_id for fight_id in history.state.fights if fight_id != history.state.current]
    to_copy = cycle(list(history.state.fights))
    while True:
        yield from autoplay.play_out(history, roll)
        yield fights.EndFight()
        yield RestParty()
        yield fights.OpenFight(unplayed.pop(0)) if unplayed else fights.DuplicateFight(next(to_copy))
        yield fights.StartFight()
