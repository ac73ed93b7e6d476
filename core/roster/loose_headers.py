"""This module recognises headers that add words to one that Kyusho knows, such as `EnemyName` or `enemy_hp`."""

import re
import unicodedata
from functools import cache

from core.roster.vocabulary import folded, spellings

_WORD_BREAK = re.compile(r"[\W_\d]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[^\0-\u024f])(?=[A-Za-z])")
_MOST_WORDS = 3


def _any_of(word: str) -> str:
    return "|".join(map(re.escape, sorted(spellings("in_header", word), key=len, reverse=True)))


@cache
def _creature_at_either_end() -> re.Pattern[str]:
    creature, of = _any_of("creature"), _any_of("of")
    return re.compile(f"^(?:{creature})(?:{of})?(?=.)|(?:{of})?(?:{creature})$")


def without_creature(header: str) -> list[str]:
    """Return the folded ways to read a header without its word for a creature: `PF del mostro` gives `pf`."""
    text = folded(header)
    if not (found := _creature_at_either_end().search(text)):
        return []
    # A joining word may also be the start or the end of the word beside it, as the s in `enemy speed` is.
    creature = re.search(_any_of("creature"), found[0])
    return [text.replace(each[0], "", 1) for each in (found, creature) if each]


def beside_name(header: str) -> list[str] | None:
    """Return the other words of a short header that has a word for "name", or None for any other header.

    `DisplayName` gives `display`, and `日本語名` gives `日本語`. `Nameless` and `Name: Bob` give None.
    """
    text = unicodedata.normalize("NFKC", header)
    words = [folded(word) for word in _WORD_BREAK.split(text) if word]
    if len(words) <= _MOST_WORDS and ":" not in text.rstrip(":"):
        for index, word in enumerate(words):
            for name in sorted(spellings("in_header", "name"), key=len, reverse=True):
                # Japanese puts no space between its words.
                if word == name or (word.endswith(name) and not name.isascii() and len(word) > 1):
                    rest = word.removesuffix(name).removesuffix(folded("の"))
                    return list(filter(None, [*words[:index], rest, *words[index + 1 :]]))
    return None
