"""This module keeps a name in Arabic or Hebrew from reversing the words around it, wherever text is shown."""

import re
import unicodedata

LEFT_TO_RIGHT_MARK = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# These patterns are left to `re` to compile, since few sessions ever need them.
_WORDS = f"{_LETTER}(?:[ '’\u200c\u200d-]?{_LETTER})*"
_LINE = f"(?m)^.*{_LETTER}.*$"


def _marked(found: re.Match[str]) -> str:
    line = found[0]
    # Whole sentences without one word of ours are the GM's own, such as a note, and do read from the right.
    if re.search(r"[.!?](?!\d)", line) and "L" not in map(unicodedata.bidirectional, line):
        return line
    return re.sub(_WORDS, rf"{LEFT_TO_RIGHT_MARK}\g<0>{LEFT_TO_RIGHT_MARK}", line.replace(LEFT_TO_RIGHT_MARK, ""))


def in_reading_order(text: str) -> str:
    """Return a text with an invisible mark on each side of any right-to-left words. Other text is returned as it is."""
    return text if text.isascii() else re.sub(_LINE, _marked, text)
