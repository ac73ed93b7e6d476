"""What reading a roster gives, and what the GM can tell the reader."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.games.roster_columns import Column
from core.model.sheets import Sheet

# By a header's text. None is a column that is not used.
Meanings = Mapping[str, Column | None]


class Options(NamedTuple):
    """What is left out is for the reader to find."""

    sheet: str | None = None
    encoding: str | None = None
    meanings: Meanings = {}


class Roster(NamedTuple):
    """Each sheet with its number of copies, and what was in the file but is not in the sheets."""

    entries: list[tuple[Sheet, int]]
    warnings: list[str]
    # By the index of an entry, the reading of the picture that came with it. It may raise `InputError`.
    pictures: Mapping[int, Callable[[], bytes]] = {}


class RosterError(InputError):
    """Every fault of a roster at once, so that the GM can mend them in one go."""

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
