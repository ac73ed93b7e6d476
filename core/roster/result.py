"""This module defines the result of reading a roster, and the options that the GM can give the reader."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.games.roster_columns import Column
from core.model.sheets import Sheet

# The keys are the texts of headers. None means that the column under that header is not used.
Meanings = Mapping[str, Column | None]


class Options(NamedTuple):
    """`Options` holds the GM's choices of worksheet, encoding and column meanings. The reader detects the rest."""

    sheet: str | None = None
    encoding: str | None = None
    meanings: Meanings = {}


class Roster(NamedTuple):
    """A `Roster` holds each imported sheet with its number of copies, and warnings of what was left out or guessed."""

    entries: list[tuple[Sheet, int]]
    warnings: list[str]
    # Each function reads the picture of the entry whose index is its key, and may raise `InputError`.
    pictures: Mapping[int, Callable[[], bytes]] = {}


class RosterError(InputError):
    """A `RosterError` reports a roster's faults together, so that the GM can mend them in one go."""

    def __init__(self, faults: list[str]) -> None:
        self.faults = faults[: limits.LIST_LENGTH]
        super().__init__("\n".join(self.faults))


def at_place(place: str, fault: str) -> str:
    return _("{place}: {fault}").format(place=place, fault=fault)


def excerpt(text: str) -> str:
    line = " ".join(text[: 2 * limits.NAME_LENGTH].split())
    return line if len(line) <= limits.NAME_LENGTH else line[: limits.NAME_LENGTH] + "…"


def require_few_sheets(count: int) -> None:
    if count > limits.CREATURES:
        raise InputError(_("A roster may have {limit} combatants at most.").format(limit=limits.CREATURES))
