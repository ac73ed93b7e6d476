"""This module defines the columns of a roster, and lists the columns that both games have."""

from enum import Enum, auto
from typing import NamedTuple

# This is the `part` of a column whose field is on the sheet itself.
SHEET = ""
# This is the `part` of a column that describes a piece of Combattimenti gear.
GEAR = "gear"
# This names the column that says how many copies of a creature to add.
COUNT = "count"
# This is the `key` of a column that gives one value for the whole body, such as plain `armour`.
EVERYWHERE = "*"


class CellKind(Enum):
    """`CellKind` is the kind of value that the cells of a roster's column contain."""

    TEXT = auto()
    WHOLE = auto()
    NUMBER = auto()
    RANGE = auto()
    FLAG = auto()
    # The cell has one of the words that the roster's vocabulary lists for the column's `topic`.
    CHOICE = auto()
    # The cell has such a word, or any name that the GM has made up.
    CHOICE_OR_NAME = auto()
    # The cell lists body locations, with commas between them.
    LOCATIONS = auto()
    # The cell has JSON, in the form that a command-line request uses.
    JSON = auto()
    # The cell has text that may run to several lines.
    NOTE = auto()


class Keys(Enum):
    """`Keys` says what may follow a roster header's first word, such as the body location in `armour head`."""

    LOCATIONS = auto()
    LOCATIONS_OR_ALL = auto()
    NAMES = auto()
    SCORES = auto()


class Column(NamedTuple):
    """A `Column` links a header word of a roster to a field of a sheet.

    `part` is the sheet's list whose items have the field, such as `attacks`, or `SHEET` for the sheet's own fields.
    """

    word: str
    holds: CellKind
    field: str
    part: str = SHEET
    # This names the list of words in the roster's vocabulary that a cell or a key may choose from.
    topic: str = ""
    keys: Keys | None = None
    # This is the key that one particular header has, such as `head` in `armour head`.
    key: str | None = None
    # This says that the field is itself a percentage, so that 30 and 30% are the same.
    is_percentage: bool = False

    @property
    def is_numeric(self) -> bool:
        return self.holds in (CellKind.WHOLE, CellKind.NUMBER)


def number_columns(holds: CellKind, fields: str, part: str = SHEET) -> list[Column]:
    """Return a roster column for each of the space-separated `fields`, with the field's name as its header word."""
    return [Column(field, holds, field, part) for field in fields.split()]


NAME = Column("name", CellKind.TEXT, "name")
SIDE = Column("side", CellKind.CHOICE_OR_NAME, "side", topic="side")
HP_NOW = Column("hp_now", CellKind.WHOLE, "hp_now")
COUNTER = Column("counters", CellKind.WHOLE, "counters", keys=Keys.NAMES)
COUNTER_LIMIT = Column("counter_limits", CellKind.WHOLE, "counter_limits", keys=Keys.NAMES)
ATTACK_SPEND = Column("attack_spend", CellKind.WHOLE, "spend", "attacks", keys=Keys.NAMES)
FIRST_COLUMNS = [
    NAME,
    SIDE,
    Column(COUNT, CellKind.WHOLE, COUNT),
    Column("body", CellKind.CHOICE_OR_NAME, "body", topic="body"),
]
ATTACK = [
    Column("attack", CellKind.TEXT, "name", "attacks"),
    Column("attack_phrase", CellKind.TEXT, "phrase", "attacks"),
    Column("kind", CellKind.CHOICE, "kind", "attacks", "kind"),
]
LAST_COLUMNS = [
    # The maximum comes first, or `counter max Shots` would be read as a counter called "max Shots".
    COUNTER_LIMIT,
    COUNTER,
    Column("cues", CellKind.JSON, "cues"),
    Column("notes", CellKind.NOTE, "notes"),
    Column("figure", CellKind.CHOICE_OR_NAME, "figure", topic="figure"),
    Column("phrase", CellKind.TEXT, "phrase"),
    Column("plural", CellKind.TEXT, "plural"),
    Column("alias", CellKind.TEXT, "alias"),
    Column("alias_phrase", CellKind.TEXT, "alias_phrase"),
    Column("temperament", CellKind.CHOICE, "temperament", topic="temperament"),
]
