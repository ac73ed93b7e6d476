"""This module decides which column a roster's header, or a virtual tabletop's label, stands for."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import fields

from core.base import limits
from core.base.i18n import _, listed_briefly
from core.games.api.game import Game
from core.games.roster_columns import COUNTER, COUNTER_LIMIT, EVERYWHERE, NAME, SHEET, CellKind, Column, Keys
from core.model.bodies import BodyPlan, location_label
from core.roster.loose_headers import beside_name, without_creature
from core.roster.result import Meanings, excerpt
from core.roster.vocabulary import folded, meaning, spelled, spellings, standard_words

_SEPARATORS = " \u3000_:："
_LONGEST_WORD = 20
_KEY_TOPICS = {Keys.LOCATIONS: "location", Keys.LOCATIONS_OR_ALL: "location"}


class _Guess(NamedTuple):
    """A `_Guess` is the column that a loosely worded header may mean. A doubtful guess gives way to any other."""

    column: Column
    is_doubtful: bool = False


def _name_after(header: str, words: frozenset[str]) -> str | None:
    """Return the rest of a header that starts with one of `words` and a separator, or None for any other header.

    For example, both `Counter: Arrows` and `カウンター（Arrows）` give `Arrows`.
    All that is in a header's closing brackets is the name, so `counter (max Shots)` is a counter and no maximum.
    """
    for end in range(1, min(len(header), _LONGEST_WORD)):
        if header[end] in _SEPARATORS + "(（" and folded(header[:end]) in words:
            name = header[end:].lstrip(_SEPARATORS)
            return (name[1:-1] if name[:1] in "(（" and name[-1:] in ")）" else name).strip() or None
        if header[end] in "(（" and header[-1] in ")）":
            break
    return None


def header_for(column: Column, language: str) -> str:
    word = spelled("column", column.word, language)
    if column.keys is None or column.key in (None, EVERYWHERE):
        return word
    topic = _KEY_TOPICS.get(column.keys, column.topic)
    key = spelled(topic, column.key or "", language) if topic else column.key or ""
    header = f"{word} {key}"
    looks_like_a_limit = column.word == COUNTER.word and _name_after(header, spellings("column", COUNTER_LIMIT.word))
    return header if key[0].isalnum() and language != "ja" and not looks_like_a_limit else f"{word} ({key})"


def required_columns(game: Game) -> list[Column]:
    required = {field.name for field in fields(game.sheet_type) if field.required}
    return [column for column in game.roster_columns if column.part == SHEET and column.field in required]


def missing_column_message(column: Column, seen: Sequence[str]) -> str:
    """Return the message that says that a required column is missing, and lists the headers that were `seen`."""
    if column == NAME:
        message = _("Nothing here gives the names, as “name” would. Kyusho saw: {headers}.")
    else:
        message = _("Nothing here gives the hit points, as “hp” would. Kyusho saw: {headers}.")
    return message.format(headers=listed_briefly([excerpt(header) for header in seen]) or "–")


class Headers:
    """`Headers` tells which `Column` a roster's header text means in one game. The GM's `gm_meanings` come first."""

    def __init__(self, game: Game, bodies: Mapping[str, BodyPlan], gm_meanings: Meanings) -> None:
        self.game, self.bodies, self._gm_meanings = game, bodies, gm_meanings
        self.required = required_columns(game)
        # This holds every header of the tables or characters that were read, with its column, or None if unused.
        self.seen: dict[str, Column | None] = {}
        self._columns = game.roster_columns
        self._keyed = {column: spellings("column", column.word) for column in self._columns if column.keys}
        self._any_keyed_word = re.compile("|".join(re.escape(word) for words in self._keyed.values() for word in words))
        self._known = lru_cache(maxsize=4096)(self._look_up)
        self._guessed = lru_cache(maxsize=4096)(self._guess)
        self._plain = {
            spelling: column._replace(key=EVERYWHERE if column.keys else None)
            for column in self._columns
            if column.keys in (None, Keys.LOCATIONS_OR_ALL)
            for spelling in spellings("column", column.word)
        }
        self._own_locations = {
            folded(name): location.id
            for body in bodies.values()
            for location in body.locations
            for name in (location.id, location.name or location_label(location.id), body.label_of(location.id))
        }

    def _key(self, column: Column, rest: str) -> str | None:
        return meaning(column.topic, rest) if column.keys is Keys.SCORES else self.location(rest)

    def location(self, name: str) -> str | None:
        """Return the id of the body location that has this name in any language or body plan, or None."""
        return meaning("location", name) or self._own_locations.get(folded(name))

    def is_set_by_gm(self, header: str) -> bool:
        return header in self._gm_meanings

    def is_known(self, header: str) -> bool:
        return self._known(header) is not None

    def column(self, header: str) -> Column | None:
        return self._gm_meanings[header] if header in self._gm_meanings else self._known(header)

    def columns(self, headers: Sequence[str]) -> list[Column | None]:
        """Return the column that each header means, or None for a header that means no column.

        A looser header, such as "health" or "EnemyName", counts only for a column that no other header gives.
        """
        columns = list(map(self.column, headers))
        unknown = (index for index, header in enumerate(headers) if not (columns[index] or self.is_set_by_gm(header)))
        guesses = [(guess, index) for index in unknown if (guess := self._guessed(headers[index]))]
        for guess, index in sorted(guesses, key=lambda each: each[0].is_doubtful):
            if guess.column not in columns:
                columns[index] = guess.column
        return columns

    def _guess(self, header: str) -> _Guess | None:
        if len(header) > limits.NAME_LENGTH:
            return None
        readings = without_creature(header)
        for column in (each for each in self._columns if each.word in standard_words("fallback")):
            if not spellings("fallback", column.word).isdisjoint([folded(header), *readings]):
                return _Guess(column)
        if known := next((self._plain[each] for each in readings if each in self._plain), None):
            return _Guess(known)
        if folded(header) in spellings("in_header", "creature"):
            return _Guess(NAME, is_doubtful=True)
        words = beside_name(header)
        if words is None or any(self.is_known(word) or word in spellings("in_header", "other_owner") for word in words):
            return None
        return _Guess(NAME, is_doubtful=spellings("in_header", "creature").isdisjoint(words))

    def choices(self, header: str) -> list[Column]:
        """Return the `Column`s that the GM can pick from to say what a roster's header means."""
        choices = [column for column in dict.fromkeys(self._plain.values()) if column.holds is not CellKind.JSON]
        counters = [
            each.key for text, each in self.seen.items() if each and each.word == COUNTER.word and text != header
        ]
        for column in self._keyed:
            if column.field in (COUNTER_LIMIT.field, "spend"):
                choices += (column._replace(key=key) for key in dict.fromkeys(counters))
            elif column.keys is Keys.NAMES:
                choices.append(column._replace(key=header[: limits.NAME_LENGTH]))
            elif column.keys is Keys.SCORES:
                choices += (column._replace(key=key) for key in standard_words(column.topic))
            elif column.keys is Keys.LOCATIONS_OR_ALL:
                choices += (column._replace(key=key) for key in dict.fromkeys(self._own_locations.values()))
        read_as = self.seen.get(header)
        return [read_as, *choices] if read_as and read_as not in choices else choices

    def _look_up(self, header: str) -> Column | None:
        if not header or len(header) > 2 * limits.NAME_LENGTH:
            return None
        text = folded(header)
        if text in self._plain:
            return self._plain[text]
        if not self._any_keyed_word.search(text):
            return None
        for column, words in self._keyed.items():
            if column.keys is Keys.NAMES:
                if name := _name_after(header, words):
                    return column._replace(key=(meaning(column.topic, name) if column.topic else None) or name)
                continue
            for word in sorted(words):
                for rest in (text.removeprefix(word), text.removesuffix(word)):
                    if rest != text and (key := self._key(column, rest)):
                        return column._replace(key=key)
        return None
