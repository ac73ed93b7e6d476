"""This module defines what the GM decided: a command, and all else that is needed to run it again."""

from enum import StrEnum
from typing import Generic, NamedTuple, Self, TypeVar

from core.base.numbers import Count
from core.base.values import Value
from core.dice.steps import Steps
from core.model.events import Event
from core.model.fight import Stage
from core.session.state import SessionState


class Change(NamedTuple):
    """What a command makes of the state."""

    events: tuple[Event, ...]
    state: SessionState


class Command(Value, frozen=True, omit_defaults=True):
    """A command is one action of the GM's, as plain data. Its tag and fields are part of the file format."""

    def run(self, state: SessionState) -> Steps[Change]:
        raise NotImplementedError

    def made_explicit(self, state: SessionState, next_id: int) -> "Command":
        """Return the command with everything filled in that it must still mean when it is run again.

        That is whose turn it ends, or the ids of whatever it creates. Ids from `next_id` on have never been used.
        """
        return self


class Turn(Value, frozen=True, array_like=True):
    """A turn says how far a running fight had come."""

    fight: int
    round: Count
    phase: Count
    # None while the round awaits its dice.
    acting: int | None

    @classmethod
    def of(cls, state: SessionState) -> Self | None:
        """Return the present turn, or None if the fight is not running."""
        fight = state.fight
        if fight.stage is not Stage.RUNNING:
            return None
        return cls(state.current, fight.round, state.game.turns.phase_number(state.scene), fight.acting)


class Objection(StrEnum):
    """These are the kinds of reason that can speak against a command, the weightiest first."""

    OTHER_FIGHT = "other_fight"
    UNABLE = "unable"
    TARGET_GONE = "target_gone"
    NO_RIGHT = "no_right"
    SQUARE_TAKEN = "square_taken"
    # The rules refuse it outright, as when the arrows are gone.
    REFUSED = "refused"
    REACTION = "reaction"
    FIGHT_GOES_ON = "fight_goes_on"
    TARGET_DOWN = "target_down"
    TOO_FAR = "too_far"


# An objection that the GM has accepted, after the actor whose part in a command it is to, if there is one.
Accepted = tuple[int | None, Objection]

CommandT = TypeVar("CommandT", bound=Command, covariant=True)


class DecisionOf(Value, Generic[CommandT], frozen=True, omit_defaults=True):
    """A decision is a command, the turn in which the GM gave it, and what corrections have made of it since."""

    command: CommandT
    turn: Turn | None = None
    # The members of a mob whose attacks the GM has struck out.
    struck_members: tuple[int, ...] = ()
    # What once spoke against it while it stood, and so is no conflict if a correction brings it back.
    despite: tuple[Accepted, ...] = ()
    # Whether the GM has kept it although it had become impossible.
    is_override: bool = False
    # Whether a correction added it, only to bring the turn to where the next command had it.
    is_automatic: bool = False


Decision = DecisionOf[Command]
