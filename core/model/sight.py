"""What a game may ask about the players' view of an event, in order to write their version of it."""

from fractions import Fraction
from typing import Protocol, TypeVar

from core.model.statuses import Status

# In the players' history, this one id stands for anybody whom they do not see.
UNSEEN = -1
# In the players' history, a blow lands here if the figure that they are shown lacks the true location.
SOMEWHERE = "body"


class Sight(Protocol):
    def sees(self, who: int) -> bool: ...

    def known_id(self, who: int) -> int:
        """Return the id to write in the players' event: `who` if they see that combatant, and otherwise `UNSEEN`."""

    def knows_numbers_of(self, who: int) -> bool:
        """Tell whether this is a member of the party in view. Even an enemy's damage would give away its armour."""

    def recognises(self, who: int) -> bool:
        """Tell whether a combatant is in view with no alias, so that their weapons and skills may be named."""

    def location(self, who: int, location: str) -> str:
        """Return the place on the figure that the players are shown, for a blow to the true `location`."""

    def name_of_given(self, who: int, status: Status) -> str | None:
        """Return the players' name for a status that this event gives to a combatant, or None if they get none."""

    def name_of_borne(self, who: int, status: str) -> str | None:
        """Return the players' name for a status that a combatant already has, or None if they do not know of it."""

    def side_name(self, side: str) -> str | None:
        """Return the players' name for a side, or None if nobody of it is fighting in view."""


NumberT = TypeVar("NumberT", int, Fraction)


def known_number(sight: Sight, who: int, number: NumberT) -> NumberT:
    """Return one of a combatant's numbers if the players may know it, and otherwise 0."""
    return number if sight.knows_numbers_of(who) else type(number)(0)
