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
_AS_KATAKANA = {code: code + ord("ァ") - ord("ぁ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


def folded(text: str) -> str:
    """Return text for comparing spellings: lower case, without accents, spaces, most punctuation or units like (m).

    Hiragana become katakana, since a Japanese word may be written in either.
    """
    bare = _IGNORED.sub("", _UNIT.sub("", unicodedata.normalize("NFKD", text).casefold()))
    return bare.replace("armor", "armour").translate(_AS_KATAKANA)


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    words: dict[str, dict[str, list[str]]] = decode((assets.ROOT / "rosters" / "vocabulary.json").read_bytes(), dict)
    return words


def standard_words(topic: str) -> list[str]:
    return list(_words()[topic])


@cache
def spellings(topic: str, word: str) -> frozenset[str]:
    return frozenset(map(folded, _words()[topic][word]))


@cache
def _meanings(topic: str) -> dict[str, str]:
    """Map each spelling in a topic, such as "side", to its standard word. A shared spelling means the first word."""
    return {spelling: word for word in reversed(_words()[topic]) for spelling in spellings(topic, word)}


def meaning(topic: str, text: str) -> str | None:
    """Return the standard word that a text means in any language, or None: for "side", `nemici` is `enemies`."""
    return _meanings(topic).get(folded(text))


def spelled(topic: str, word: str, language: str) -> str:
    """Return a roster's standard word as spelled in `language`. An unknown word, such as a GM's side, is unchanged."""
    known = _words()[topic].get(word)
    return known[list(LANGUAGES).index(language)] if known else word
