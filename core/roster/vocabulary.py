"""The words of roster files in all three languages at once, since a file need not be in the window's.

Each entry of the data file has the English, Japanese and Italian that we write, then other spellings that we read.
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
    """Without what differs between two spellings of one word: case, width, accents, spaces and brackets."""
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
    """Of two words with one spelling, the first."""
    return {spelling: word for word in reversed(_words()[topic]) for spelling in spellings(topic, word)}


def meaning(topic: str, text: str) -> str | None:
    return _meanings(topic).get(folded(text))


def spelled(topic: str, word: str, language: str) -> str:
    """A word that is not ours, such as a side that the GM named, stays as it is."""
    known = _words()[topic].get(word)
    return known[list(LANGUAGES).index(language)] if known else word
