"""What a roster's columns can hold, and those that both games have."""

from enum import Enum, auto
from typing import NamedTuple

SHEET = ""
COUNT = "count"
EVERYWHERE = "*"


class Holds(Enum):
    TEXT = auto()
    WHOLE = auto()
    NUMBER = auto()
    RANGE = auto()
    FLAG = auto()
    # One of the vocabulary's words on the column's `topic`.
    CHOICE = auto()
    # The same, or any name of the GM's.
    CHOICE_OR_NAME = auto()
    # As a request has it.
    JSON = auto()
    # Text that may have several lines.
    NOTE = auto()


class Keys(Enum):
    """What follows the column's word in the header of a field with many values, as `head` does in `armour head`."""

    LOCATIONS = auto()
    LOCATIONS_OR_ALL = auto()
    NAMES = auto()
    SCORES = auto()


class Column(NamedTuple):
    """`part` is the sheet's list that the field belongs to, such as `attacks`, or `SHEET`."""

    word: str
    holds: Holds
    field: str
    part: str = SHEET
    topic: str = ""
    keys: Keys | None = None
    key: str | None = None

    @property
    def is_numeric(self) -> bool:
        return self.holds in (Holds.WHOLE, Holds.NUMBER)


def number_columns(holds: Holds, fields: str, part: str = SHEET) -> list[Column]:
    return [Column(field, holds, field, part) for field in fields.split()]


NAME = Column("name", Holds.TEXT, "name")
SIDE = Column("side", Holds.CHOICE_OR_NAME, "side", topic="side")
HP_NOW = Column("hp_now", Holds.WHOLE, "hp_now")
OPENING = [
    NAME,
    SIDE,
    Column(COUNT, Holds.WHOLE, COUNT),
    Column("body", Holds.CHOICE_OR_NAME, "body", topic="body"),
]
ATTACK = [
    Column("attack", Holds.TEXT, "name", "attacks"),
    Column("kind", Holds.CHOICE, "kind", "attacks", "kind"),
]
CLOSING = [
    Column("counters", Holds.WHOLE, "counters", keys=Keys.NAMES),
    Column("notes", Holds.NOTE, "notes"),
    Column("figure", Holds.CHOICE_OR_NAME, "figure", topic="figure"),
    Column("alias", Holds.TEXT, "alias"),
]
