"""Which column a header, or a virtual tabletop's label, stands for."""

from collections.abc import Mapping

from core import limits
from core.bodies import BodyPlan, location_label
from core.game import Game
from core.roster.vocabulary import folded, meaning, spellings
from core.roster_columns import EVERYWHERE, Column, Keys

_SEPARATORS = " \u3000_:："
_LONGEST_WORD = 20


def _name_after(header: str, words: frozenset[str]) -> str | None:
    """`Arrows` from `Counter: Arrows` or `カウンター（Arrows）`, spelled as the GM spelled it."""
    for end in range(1, min(len(header), _LONGEST_WORD)):
        if header[end] in _SEPARATORS + "(（" and folded(header[:end]) in words:
            name = header[end:].lstrip(_SEPARATORS)
            return (name[1:-1] if name[:1] in "(（" and name[-1:] in ")）" else name).strip() or None
    return None


class Headers:
    def __init__(self, game: Game, bodies: Mapping[str, BodyPlan]) -> None:
        self._columns = game.roster_columns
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
        if column.keys is Keys.SCORES:
            return meaning("score", rest)
        return meaning("location", rest) or self._own_locations.get(rest)

    def column(self, header: str) -> Column | None:
        if not header or len(header) > 2 * limits.NAME_LENGTH:
            return None
        text = folded(header)
        if text in self._plain:
            return self._plain[text]
        for column in filter(lambda column: column.keys, self._columns):
            words = spellings("column", column.word)
            if column.keys is Keys.NAMES:
                if name := _name_after(header, words):
                    return column._replace(key=(meaning(column.topic, name) if column.topic else None) or name)
                continue
            for word in sorted(words):
                for rest in (text.removeprefix(word), text.removesuffix(word)):
                    if rest != text and (key := self._key(column, rest)):
                        return column._replace(key=key)
        return None
