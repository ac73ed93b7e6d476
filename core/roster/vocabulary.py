"""This module knows the words of rosters in all three languages, since a file need not be in the window's language.

Each entry of the data file lists the English, Japanese and Italian that Kyusho writes, and then the other spellings
that Kyusho reads.
"""

import re
import unicodedata
from functools import cache

import assets
from core.base.codec import decode
from core.base.languages import LANGUAGES

_UNIT = re.compile(r"[(\[](m/s|m|%)[)\]]|(?<=\w)\s*%$")
_IGNORED = re.compile(r"[\s_\-'’`()\[\]【】:・*\u0300-\u036f\u200b\ufeff]|\.(?!\d)")


def folded(text: str) -> str:
    """Return text without what differs between spellings of a word: case, width, accents, spaces, marks and units."""
    return _IGNORED.sub("", _UNIT.sub("", unicodedata.normalize("NFKD", text).casefold())).replace("armor", "armour")


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    words: dict[str, dict[str, list[str]]] = decode((assets.ROOT / "rosters" / "vocabulary.json").read_bytes(), dict)
    return words


@cache
def spellings(topic: str, word: str) -> frozenset[str]:
    return frozenset(map(folded, _words()[topic][word]))


@cache
def _meanings(topic: str) -> dict[str, str]:
    """Return the word that each spelling of a topic means. If two words share a spelling, the first word wins."""
    return {spelling: word for word in reversed(_words()[topic]) for spelling in spellings(topic, word)}


def meaning(topic: str, text: str) -> str | None:
    """Return the vocabulary's word on `topic` that a text spells, in any language, or None if it spells none."""
    return _meanings(topic).get(folded(text))


def spelled(topic: str, word: str, language: str) -> str:
    """Return a word as Kyusho writes it in `language`. An unknown word, such as a side the GM named, is unchanged."""
    known = _words()[topic].get(word)
    return known[list(LANGUAGES).index(language)] if known else word
