"""What both games' statuses have, and what becomes of a combatant's list of them."""

from collections.abc import Collection
from typing import Annotated, Self, TypeVar

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Positive, Score
from core.base.values import SHORT_LIST, Name, Value, replace, require_at_most


class Status(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A named effect, to which a game may add. With no duration, it lasts until it is removed."""

    name: Name
    # The ends of rounds that it has left to see, this round's included.
    rounds: Positive | None = None
    until_turn_of: int | None = None
    # Whether it lasts until the end of its bearer's next turn.
    until_turn_ends: bool = False
    # Whether its bearer's turn has come since it was given or last counted a round. Only `counts_turns` needs this.
    turn_has_come: bool = False
    # Whether the GM gave it out of the players' sight. A member of the party knows their own all the same.
    secret: bool = False
    modifiers: Annotated[dict[str, Score], SHORT_LIST] = {}

    @property
    def ends_with_the_fight(self) -> bool:
        """Whether it lasts for some rounds or until a turn, neither of which comes once the fight is over."""
        return self.rounds is not None or self.until_turn_of is not None or self.until_turn_ends

    @property
    def counts_turns(self) -> bool:
        """Whether its duration goes by its bearer's own turns."""
        return self.until_turn_ends or (self.rounds is not None and self.stops_acting)

    @property
    def harmful(self) -> bool:
        return sum(self.modifiers.values()) < 0

    @property
    def rolled_against(self) -> bool:
        return False

    @property
    def ends_by_itself(self) -> bool:
        """Whether something other than its duration ends it."""
        return False

    @property
    def stops_acting(self) -> bool:
        return False

    def after_turn_began(self) -> Self:
        """Return the status as it is once its bearer's turn has come."""
        return replace(self, turn_has_come=True) if self.counts_turns else self

    def a_round_later(self) -> Self | None:
        """Return the status as the next round finds it, or None if its rounds have run out.

        A status that stops someone acting counts a round only if it cost them their turn in it.
        """
        if self.rounds is None or (self.counts_turns and not self.turn_has_come):
            return self
        return replace(self, rounds=self.rounds - 1, turn_has_come=False) if self.rounds > 1 else None

    def check_scores(self, scores: Collection[str]) -> None:
        for score in self.modifiers:
            if score not in scores:
                raise InputError(_("“{name}” is not one of the choices.").format(name=score), "modifiers")

    def check_entered(self, scores: Collection[str]) -> None:
        """Check a status on a sheet or in a request, which cannot have the fields that belong to a fight."""
        self.check_scores(scores)
        for name in ("until_turn_of", "until_turn_ends", "turn_has_come", "secret"):
            if getattr(self, name) != getattr(Status(name=self.name), name):
                raise InputError(_("There is no field called “{name}”.").format(name=name))


_StatusT = TypeVar("_StatusT", bound=Status)


def without_status(statuses: tuple[_StatusT, ...], name: str) -> tuple[_StatusT, ...]:
    return tuple(each for each in statuses if each.name != name)


def with_status(statuses: tuple[_StatusT, ...], status: _StatusT) -> tuple[_StatusT, ...]:
    """A status renews one of the same name, and does not stack on it."""
    renewed = (*without_status(statuses, status.name), status)
    require_at_most(len(renewed), limits.LIST_LENGTH)
    return renewed
