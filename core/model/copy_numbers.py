"""This module finds the number that ends a copy's name, as in "Goblin 2", "Goblin #2" or "山賊２"."""

import re
from functools import lru_cache
from typing import NamedTuple

# A number may touch only a word in small letters or in Japanese, since "R2D2" and "HK-47" are whole names.
_NUMBERED = re.compile(
    r"(?P<stem>.*?\S)"
    r"(?P<before>\s*[#＃_]|\s*(?P<bracket>[(（])|\s+|(?<=[a-zà-ÿ]{2})[-.]?|(?<=[^\x00-\u3040\uff00-\uff65]))"
    r"(?P<digits>[0-9]{1,6}|[０-９]{1,6})(?P<after>(?(bracket)[)）]))"
)
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


class Numbering(NamedTuple):
    """A `Numbering` is the way in which a name writes its number, which further copies follow."""

    before: str = " "
    digits: str = "1"
    after: str = ""

    def name(self, stem: str, number: int) -> str:
        """Return a stem with a number, which follows a space if it could not be told from this stem otherwise."""
        digits = str(number).zfill(len(self.digits) if int(self.digits[0]) == 0 else 0)
        name = stem + self.before + (digits if self.digits.isascii() else digits.translate(_FULL_WIDTH)) + self.after
        return name if split_name(name).number == number else f"{stem} {number}"


class SplitName(NamedTuple):
    stem: str
    number: int | None = None
    numbering: Numbering = Numbering()


@lru_cache(maxsize=4096)
def split_name(name: str) -> SplitName:
    found = _NUMBERED.fullmatch(name)
    if not (found and (number := int(found["digits"]))):
        return SplitName(name)
    return SplitName(found["stem"], number, Numbering(found["before"], found["digits"], found["after"]))
