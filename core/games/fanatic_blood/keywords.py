"""This module defines Fanatic Blood's keywords: the kinds of attack, the elements and the modifiable scores."""

from enum import StrEnum
from typing import Literal

Modifiable = Literal[
    "accuracy", "evade", "parry", "power", "armour", "location", "parry_armour", "resist", "initiative", "move"
]

ATTACKERS_SCORES: tuple[Modifiable, ...] = ("accuracy", "power", "location")
DEFENDERS_SCORES: tuple[Modifiable, ...] = ("evade", "parry", "parry_armour", "armour", "resist")


class Kind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"


class Element(StrEnum):
    EARTH = "earth"
    WATER = "water"
    FIRE = "fire"
    WIND = "wind"
    LIGHT = "light"
    DARK = "dark"
