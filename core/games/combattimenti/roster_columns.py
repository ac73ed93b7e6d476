"""This module lists the columns that a Combattimenti roster can have."""

from core.games.roster_columns import (
    ATTACK,
    ATTACK_SPEND,
    FIRST_COLUMNS,
    GEAR,
    LAST_COLUMNS,
    CellKind,
    Column,
    Keys,
    number_columns,
)

COLUMNS = [
    *FIRST_COLUMNS,
    *number_columns(CellKind.NUMBER, "reflexes agility constitution toughness speed"),
    Column("defence", CellKind.CHOICE, "defence", topic="defence"),
    Column("skills", CellKind.NUMBER, "skills", topic="skill", keys=Keys.NAMES),
    Column("resistance", CellKind.NUMBER, "resistance", keys=Keys.LOCATIONS_OR_ALL),
    Column("wounds", CellKind.NUMBER, "wounds", keys=Keys.LOCATIONS, is_percentage=True),
    Column("treated", CellKind.LOCATIONS, "treated"),
    *ATTACK,
    Column("skill", CellKind.CHOICE_OR_NAME, "skill", "attacks", "skill"),
    *number_columns(CellKind.NUMBER, "coefficient bonus", "attacks"),
    Column("attack_speed", CellKind.NUMBER, "speed", "attacks"),
    Column("limb", CellKind.CHOICE_OR_NAME, "limb", "attacks", "location"),
    Column("shoots", CellKind.FLAG, "shoots", "attacks"),
    ATTACK_SPEND,
    Column("gear", CellKind.TEXT, "name", GEAR),
    Column("gear_worn", CellKind.FLAG, "worn", GEAR),
    Column("gear_resistance", CellKind.NUMBER, "resistance", GEAR, keys=Keys.LOCATIONS_OR_ALL),
    Column("gear_modifiers", CellKind.WHOLE, "modifiers", GEAR, "gear_score", Keys.SCORES),
    *LAST_COLUMNS,
]
