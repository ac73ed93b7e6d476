"""This module numbers the names of copies, as in "Goblin 2". A name gets a number only where names would clash."""

from collections.abc import Collection

from core.base import limits
from core.model.copy_numbers import SplitName, split_name

_ROOM_FOR_A_NUMBER = 8
# This many copies form a mob automatically. Two copies keep their own cards, which have room for hit points.
FEWEST_COPIES = 3


def _numbers_given(stem: str, present: Collection[str], retired: Collection[str]) -> list[SplitName]:
    """Return the names that already give a number to a stem, such as "Goblin 2".

    A plain "Goblin" who is present counts as 1.
    """
    given = [each for each in map(split_name, (*present, *retired)) if each.stem == stem and each.number]
    return [*given, SplitName(stem, 1)] if stem in present else given


def number_of(name: str) -> int | None:
    return split_name(name).number


def stem_of(name: str) -> str:
    """Return a name without its trailing number ("Goblin" for "Goblin 2"), shortened if need be to fit a new number."""
    return split_name(name).stem.strip()[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER].rstrip()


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
    return name not in retired if number_of(name) else not _numbers_given(stem_of(name), present, retired)


def numbered(name: str, count: int, present: Collection[str], retired: Collection[str] = ()) -> list[str]:
    """Return `count` numbered names, such as "Goblin 3", that follow the highest number ever given to that name.

    The numbers are written as in `name` or, if it has none, as in the name with the highest number.
    """
    stem, own = stem_of(name), split_name(name)
    last = max(_numbers_given(stem, present, retired), key=lambda each: each.number or 0, default=SplitName(stem))
    numbering, first = (own if own.number else last).numbering, (last.number or 0) + 1
    return [numbering.name(stem, first + offset) for offset in range(count)]


def renamed_like(copy: str, renamed: str) -> str:
    """Return the new name of a copy when another copy has been renamed. It keeps its own number."""
    own, new = split_name(copy), split_name(renamed)
    return (new if new.number else own).numbering.name(stem_of(renamed), own.number) if own.number else stem_of(renamed)
