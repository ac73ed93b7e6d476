"""This module defines temperaments, which decide whom a creature attacks in a forecast or a suggestion."""

from enum import StrEnum


class Temperament(StrEnum):
    """A `Temperament` is a creature's way of picking its target. All of them are rulings of Kyusho's."""

    RANDOM = "random"
    NEAREST = "nearest"
    # The creature attacks whoever last hurt it.
    VENGEFUL = "vengeful"
    # The creature attacks the most dangerous opponent.
    BOLD = "bold"
    # The creature attacks whomever it can drop soonest.
    RUTHLESS = "ruthless"


def usual_temperament(*, in_party: bool) -> Temperament:
    """Return the temperament of a combatant whose sheet names none. Players concentrate, and monsters do not."""
    return Temperament.RUTHLESS if in_party else Temperament.NEAREST
