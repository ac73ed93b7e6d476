"""This module defines what the statuses of both games have in common, and adds and removes a combatant's statuses."""

from collections.abc import Collection
from typing import Annotated, Self, TypeVar

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Positive, Score
from core.base.values import SHORT_LIST, Name, Value, replace, require_at_most


class Status(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `Status` is a named effect on a combatant. With no duration, it lasts until it is removed.

    A game may add fields of its own.
    """

    name: Name
    # This is how the name is written inside a sentence, such as "the flames".
    phrase: Name | None = None
    # This is the number of rounds that the status has left, including the current round.
    rounds: Positive | None = None
    # This is the id of the combatant at the start of whose turn the status ends.
    until_turn_of: int | None = None
    # This is true if the status lasts until the end of its bearer's next turn.
    until_turn_ends: bool = False
    # This is true if the bearer's turn has come since the status was given or last counted a round. Only a status for
    # which `counts_turns` holds needs this.
    turn_has_come: bool = False
    # This is true if the GM gave the status out of the players' sight. A member of the party still knows of their own
    # statuses.
    secret: bool = False
    modifiers: Annotated[dict[str, Score], SHORT_LIST] = {}
    ends_when_hurt: bool = False

    @property
    def ends_with_the_fight(self) -> bool:
        """Tell whether the status is timed by rounds or turns, and so must end when the fight does."""
        return self.rounds is not None or self.until_turn_of is not None or self.until_turn_ends

    @property
    def counts_turns(self) -> bool:
        """Tell whether a status is timed by its bearer's own turns.

        That is so if the status lasts until such a turn ends, or if it stops the bearer acting for a number of rounds.
        """
        return self.until_turn_ends or (self.rounds is not None and self.stops_acting)

    @property
    def harmful(self) -> bool:
        return sum(self.modifiers.values()) < 0

    @property
    def rolled_against(self) -> bool:
        """Tell whether a combatant gets a roll to resist this status."""
        return False

    @property
    def ends_by_itself(self) -> bool:
        """Tell whether the status can end without a duration or the GM, such as by being used up or shaken off."""
        return self.ends_when_hurt

    @property
    def stops_acting(self) -> bool:
        return False

    def after_turn_began(self) -> Self:
        """Return the status with `turn_has_come` set, if it is timed by its bearer's turns, and otherwise unchanged."""
        return replace(self, turn_has_come=True) if self.counts_turns else self

    def a_round_later(self) -> Self | None:
        """Return the status with one round taken off its duration, if it has one, or None if that was its last round.

        A status that stops its bearer acting counts a round only if it cost the bearer their turn in that round.
        """
        if self.rounds is None or (self.counts_turns and not self.turn_has_come):
            return self
        return replace(self, rounds=self.rounds - 1, turn_has_come=False) if self.rounds > 1 else None

    def check_scores(self, scores: Collection[str]) -> None:
        for score in self.modifiers:
            if score not in scores:
                raise InputError(_("“{name}” is not one of the choices.").format(name=score), "modifiers")

    def check_entered(self, scores: Collection[str]) -> None:
        """Raise `InputError` if a status on a sheet or in a request modifies an unknown score or has a play-only field.

        Fields such as `secret` and `until_turn_of` can be set only during a fight.
        """
        self.check_scores(scores)
        for name in ("until_turn_of", "until_turn_ends", "turn_has_come", "secret"):
            if getattr(self, name) != getattr(Status(name=self.name), name):
                raise InputError(_("There is no field called “{name}”.").format(name=name))


_StatusT = TypeVar("_StatusT", bound=Status)


def without_status(statuses: tuple[_StatusT, ...], name: str) -> tuple[_StatusT, ...]:
    return tuple(each for each in statuses if each.name != name)


def after_damage(statuses: tuple[_StatusT, ...]) -> tuple[_StatusT, ...]:
    """Return the statuses that a combatant keeps after taking damage, as the same tuple if they keep all."""
    kept = statuses and tuple(each for each in statuses if not each.ends_when_hurt)
    return statuses if len(kept) == len(statuses) else kept


def with_status(statuses: tuple[_StatusT, ...], status: _StatusT) -> tuple[_StatusT, ...]:
    """Return a combatant's statuses with `status` added, in place of any status of the same name."""
    renewed = (*without_status(statuses, status.name), status)
    require_at_most(len(renewed), limits.LIST_LENGTH)
    return renewed
