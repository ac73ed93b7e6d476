"""This module defines `Sight`, which tells a game what the players know, so that it can censor an event for them."""

from fractions import Fraction
from typing import Protocol, TypeVar

from core.base.i18n import pgettext
from core.model.statuses import Status

# In the players' history, this one id stands for any combatant whom the players do not see.
UNSEEN = -1
# The players are told of this body location when a blow lands on someone unseen, or on a part that a disguise lacks.
SOMEWHERE = "body"


class Sight(Protocol):
    def sees(self, who: int) -> bool: ...

    def known_id(self, who: int) -> int:
        """Return the id to write in the players' event: `who` if the players see that combatant, or else `UNSEEN`."""

    def knows_numbers_of(self, who: int) -> bool:
        """Tell whether the players may know a combatant's scores, health and damage: only for a party member in view.

        Even the damage that an enemy takes would give away its armour.
        """

    def hears_totals_of(self, who: int, against: int) -> bool:
        """Tell whether the players may know the speed and totals of a combatant who acts against another.

        Of an enemy, only a post's arithmetic may show them.
        """

    def recognises(self, who: int) -> bool:
        """Tell whether a combatant is in view with no alias, so that their weapons and skills may be named."""

    def location(self, who: int, location: str) -> str:
        """Return the id of the body location that the players are told a blow hit: the true one, or else `SOMEWHERE`.

        The true location is withheld if the target is unseen, or is shown under an alias with a body that lacks it.
        """

    def name_of_given(self, who: int, status: Status) -> str | None:
        """Return the players' name for a status that this event gives a combatant, or None if the status is secret."""

    def name_of_existing_status(self, who: int, status: str) -> str | None:
        """Return the players' name for a status that a combatant already has, or None if the status is secret."""

    def side_name(self, side: str) -> str | None:
        """Return the players' name for a side, or None if no member of the side is fighting in view."""


def known_phrase(status: Status, known_as: str) -> str | None:
    """Return the players' phrase for a status that they know by a name: its own only if that is its true name."""
    return (
        status.phrase if known_as == status.name else pgettext("a status whose name is secret", "an unknown condition")
    )


NumberT = TypeVar("NumberT", int, Fraction)


def known_number(sight: Sight, who: int, number: NumberT) -> NumberT:
    """Return a number about a combatant, such as a score or damage taken, if the players may know it, or else 0."""
    return number if sight.knows_numbers_of(who) else type(number)(0)
