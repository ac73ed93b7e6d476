"""What both games' statuses have, and what becomes of a combatant's list of them."""

from collections.abc import Collection
from typing import Annotated, Self, TypeVar

from core import limits
from core.errors import InputError
from core.i18n import _
from core.numbers import Positive, Score
from core.values import SHORT_LIST, Name, Value, replace, require_at_most


class Status(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A named effect, to which a game may add. With no `rounds` or `until_turn_of`, it lasts until it is removed."""

    name: Name
    # The ends of rounds that it has left to see, this round's included.
    rounds: Positive | None = None
    until_turn_of: int | None = None
    modifiers: Annotated[dict[str, Score], SHORT_LIST] = {}

    @property
    def harmful(self) -> bool:
        return sum(self.modifiers.values()) < 0

    @property
    def rolled_against(self) -> bool:
        return False

    @property
    def ends_by_itself(self) -> bool:
        """Other than by its `rounds` or `until_turn_of`."""
        return False

    @property
    def stops_acting(self) -> bool:
        return False

    def a_round_later(self) -> Self | None:
        """None once its rounds have run out."""
        if self.rounds is None:
            return self
        return replace(self, rounds=self.rounds - 1) if self.rounds > 1 else None

    def check_scores(self, scores: Collection[str]) -> None:
        for score in self.modifiers:
            if score not in scores:
                raise InputError(_("“{name}” is not one of the choices.").format(name=score), "modifiers")

    def check_entered(self, scores: Collection[str]) -> None:
        """For one on a sheet or in a request, where no combatant has an id to wait for."""
        self.check_scores(scores)
        if self.until_turn_of is not None:
            raise InputError(_("There is no field called “{name}”.").format(name="until_turn_of"))


_StatusT = TypeVar("_StatusT", bound=Status)


def without_status(statuses: tuple[_StatusT, ...], name: str) -> tuple[_StatusT, ...]:
    return tuple(each for each in statuses if each.name != name)


def with_status(statuses: tuple[_StatusT, ...], status: _StatusT) -> tuple[_StatusT, ...]:
    """A status renews one of the same name, and does not stack on it."""
    renewed = (*without_status(statuses, status.name), status)
    require_at_most(len(renewed), limits.LIST_LENGTH)
    return renewed
