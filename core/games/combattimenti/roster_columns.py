"""This module lists the columns that a Combattimenti roster can have."""

from core.games.roster_columns import ATTACK, FIRST_COLUMNS, LAST_COLUMNS, Column, Holds, Keys, number_columns

COLUMNS = [
    *FIRST_COLUMNS,
    *number_columns(Holds.NUMBER, "reflexes agility constitution toughness speed"),
    Column("defence", Holds.CHOICE, "defence", topic="defence"),
    Column("skills", Holds.NUMBER, "skills", topic="skill", keys=Keys.NAMES),
    Column("resistance", Holds.NUMBER, "resistance", keys=Keys.LOCATIONS_OR_ALL),
    Column("wounds", Holds.NUMBER, "wounds", keys=Keys.LOCATIONS),
    *ATTACK,
    Column("skill", Holds.CHOICE_OR_NAME, "skill", "attacks", "skill"),
    *number_columns(Holds.NUMBER, "coefficient bonus", "attacks"),
    Column("attack_speed", Holds.NUMBER, "speed", "attacks"),
    Column("limb", Holds.CHOICE_OR_NAME, "limb", "attacks", "location"),
    Column("shoots", Holds.FLAG, "shoots", "attacks"),
    *LAST_COLUMNS,
]
