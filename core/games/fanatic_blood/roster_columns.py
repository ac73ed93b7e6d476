"""The columns that a Fanatic Blood roster can have."""

from core.roster_columns import ATTACK, CLOSING, OPENING, Column, Holds, Keys, number_columns

COLUMNS = [
    *OPENING,
    *number_columns(Holds.WHOLE, "size hp hp_now evade parry parry_armour resist quickness intuition"),
    *number_columns(Holds.WHOLE, "unarmed_accuracy unarmed_power"),
    Column("awakened", Holds.FLAG, "awakened"),
    Column("injury", Holds.CHOICE, "injury", topic="injury"),
    Column("armour", Holds.WHOLE, "armour", keys=Keys.LOCATIONS_OR_ALL),
    Column("elements", Holds.CHOICE, "elements", topic="element", keys=Keys.LOCATIONS),
    Column("harm", Holds.WHOLE, "harm", keys=Keys.LOCATIONS),
    *ATTACK,
    *number_columns(Holds.WHOLE, "accuracy power", "attacks"),
    Column("range", Holds.RANGE, "range", "attacks"),
    Column("strikes", Holds.WHOLE, "strikes", "attacks"),
    Column("element", Holds.CHOICE, "element", "attacks", "element"),
    *(Column(flag, Holds.FLAG, flag, "attacks") for flag in ("projectile", "evadable", "resistible")),
    Column("skill", Holds.TEXT, "name", "skills"),
    Column("timing", Holds.CHOICE, "timing", "skills", "timing"),
    *number_columns(Holds.WHOLE, "uses spent", "skills"),
    Column("modifiers", Holds.WHOLE, "modifiers", "skills", keys=Keys.SCORES),
    Column("skill_element", Holds.CHOICE, "element", "skills", "element"),
    *number_columns(Holds.WHOLE, "rounds heals volley", "skills"),
    Column("skill_attack", Holds.TEXT, "attack", "skills"),
    *CLOSING,
]
