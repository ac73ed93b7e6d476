"""The columns that each game's roster can have."""

from enum import Enum, auto
from typing import NamedTuple

from core.games.combattimenti.game import COMBATTIMENTI
from core.games.fanatic_blood.game import FANATIC_BLOOD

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


def _numbers(holds: Holds, fields: str, part: str = SHEET) -> list[Column]:
    return [Column(field, holds, field, part) for field in fields.split()]


_OPENING = [
    Column("name", Holds.TEXT, "name"),
    Column("side", Holds.CHOICE_OR_NAME, "side", topic="side"),
    Column(COUNT, Holds.WHOLE, COUNT),
    Column("body", Holds.CHOICE_OR_NAME, "body", topic="body"),
]
_ATTACK = [
    Column("attack", Holds.TEXT, "name", "attacks"),
    Column("kind", Holds.CHOICE, "kind", "attacks", "kind"),
]
_CLOSING = [Column("counters", Holds.WHOLE, "counters", keys=Keys.NAMES), Column("notes", Holds.TEXT, "notes")]

LAYOUTS = {
    FANATIC_BLOOD.id: [
        *_OPENING,
        *_numbers(Holds.WHOLE, "size hp hp_now evade parry parry_armour resist quickness intuition"),
        *_numbers(Holds.WHOLE, "unarmed_accuracy unarmed_power"),
        Column("awakened", Holds.FLAG, "awakened"),
        Column("injury", Holds.CHOICE, "injury", topic="injury"),
        Column("armour", Holds.WHOLE, "armour", keys=Keys.LOCATIONS_OR_ALL),
        Column("elements", Holds.CHOICE, "elements", topic="element", keys=Keys.LOCATIONS),
        Column("harm", Holds.WHOLE, "harm", keys=Keys.LOCATIONS),
        *_ATTACK,
        *_numbers(Holds.WHOLE, "accuracy power", "attacks"),
        Column("range", Holds.RANGE, "range", "attacks"),
        Column("strikes", Holds.WHOLE, "strikes", "attacks"),
        Column("element", Holds.CHOICE, "element", "attacks", "element"),
        *(Column(flag, Holds.FLAG, flag, "attacks") for flag in ("projectile", "evadable", "resistible")),
        Column("skill", Holds.TEXT, "name", "skills"),
        Column("timing", Holds.CHOICE, "timing", "skills", "timing"),
        *_numbers(Holds.WHOLE, "uses spent", "skills"),
        Column("modifiers", Holds.WHOLE, "modifiers", "skills", keys=Keys.SCORES),
        Column("skill_element", Holds.CHOICE, "element", "skills", "element"),
        *_numbers(Holds.WHOLE, "rounds heals volley", "skills"),
        Column("skill_attack", Holds.TEXT, "attack", "skills"),
        *_CLOSING,
    ],
    COMBATTIMENTI.id: [
        *_OPENING,
        *_numbers(Holds.NUMBER, "reflexes agility constitution toughness speed"),
        Column("defence", Holds.CHOICE, "defence", topic="defence"),
        Column("skills", Holds.NUMBER, "skills", topic="skill", keys=Keys.NAMES),
        Column("resistance", Holds.NUMBER, "resistance", keys=Keys.LOCATIONS_OR_ALL),
        Column("wounds", Holds.NUMBER, "wounds", keys=Keys.LOCATIONS),
        *_ATTACK,
        Column("skill", Holds.CHOICE_OR_NAME, "skill", "attacks", "skill"),
        *_numbers(Holds.NUMBER, "coefficient bonus", "attacks"),
        Column("attack_speed", Holds.NUMBER, "speed", "attacks"),
        Column("limb", Holds.CHOICE_OR_NAME, "limb", "attacks", "location"),
        *_CLOSING,
    ],
}

# The game that the two Japanese virtual tabletops give sheets for.
TABLETOP_GAME = FANATIC_BLOOD
