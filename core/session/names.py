"""This module numbers the names of copies, as in "Goblin 2". A name gets a number only where names would clash."""

import re
from collections.abc import Collection

from core.base import limits

_NUMBERED = re.compile(r"(.*\S) ([1-9][0-9]{0,5})")
_ROOM_FOR_A_NUMBER = 8
# This many copies form a mob automatically. Two copies keep their own cards, which have room for hit points.
FEWEST_COPIES = 3


def _split(name: str) -> tuple[str, int | None]:
    numbered = _NUMBERED.fullmatch(name)
    return (numbered[1], int(numbered[2])) if numbered else (name, None)


def _numbers_given(stem: str, present: Collection[str], retired: Collection[str]) -> list[int]:
    """Return the numbers already used with a name, such as 2 for "Goblin 2".

    A plain "Goblin" who is present counts as 1.
    """
    given = [number for other, number in map(_split, (*present, *retired)) if other == stem and number]
    return [*given, 1] if stem in present else given


def number_of(name: str) -> int | None:
    return _split(name)[1]


def stem_of(name: str) -> str:
    """Return a name without its trailing number ("Goblin" for "Goblin 2"), shortened if need be to fit a new number."""
    return _split(name)[0].strip()[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER].rstrip()


def are_namesakes(name: str, other: str) -> bool:
    """Return whether two names differ at most in number and letter case, so that one phrase suits both."""
    return stem_of(name.strip()).casefold() == stem_of(other.strip()).casefold()


def copy_names(
    name: str, count: int, there_before: Collection[str], present: Collection[str], retired: Collection[str] = ()
) -> list[str]:
    """Return names for `count` new copies of a creature. A single copy keeps its name unless the name clashes.

    Combatants who are added together clash with each other only if their names are identical, so "Goblin" and "Goblin
    2" are both kept.
    """
    kept = count == 1 and name not in present and is_free(name, there_before, retired)
    return [name] if kept else numbered(name, count, present, retired)


def is_free(name: str, present: Collection[str], retired: Collection[str] = ()) -> bool:
    if name in present:
        return False
    return name not in retired if _split(name)[1] else not _numbers_given(stem_of(name), present, retired)


def numbered(name: str, count: int, present: Collection[str], retired: Collection[str] = ()) -> list[str]:
    """Return `count` numbered names, such as "Goblin 3", that follow the highest number ever given to that name."""
    first = max(_numbers_given(stem_of(name), present, retired), default=0) + 1
    return [f"{stem_of(name)} {first + offset}" for offset in range(count)]
