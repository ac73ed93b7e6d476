"""This module finds creatures, skills and statuses as the GM types their name."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from core.roster.vocabulary import folded

T = TypeVar("T")

# After a Latin letter an x needs a space before it, or "fox2" would be two of "fo".
_COPIES = re.compile(r"(.*?)(?:(?<![a-z])x|[×*])\s*([1-9][0-9]{0,3})?", re.IGNORECASE)


class Query(NamedTuple):
    words: str
    copies: int


def parse_query(text: str) -> Query:
    """Split a search into its words and a number of copies: `gob x6` asks for six of whatever `gob` finds."""
    text = unicodedata.normalize("NFKC", text).strip()
    found = _COPIES.fullmatch(text)
    if found and found[1].strip():
        return Query(found[1].strip(), int(found[2] or 1))
    return Query(text, 1)


class NameIndex(Generic[T]):
    def __init__(self, items: Iterable[T], name_of: Callable[[T], str]) -> None:
        self._named = sorted(((folded(name_of(each)), each) for each in items), key=itemgetter(0))

    def matching(self, words: str) -> list[T]:
        """Return the items whose name contains all the words. Names that start with the words come first."""
        wanted, found = [folded(word) for word in words.split()], self._named
        for word in wanted:
            found = [pair for pair in found if word in pair[0]]
        start = "".join(wanted)
        return [each for _name, each in sorted(found, key=lambda pair: not pair[0].startswith(start))]
