"""This module defines `Command`, one thing that the GM does, and `Decision`, which stores a command to be run again."""

from enum import StrEnum
from typing import Generic, NamedTuple, Self, TypeVar

from core.base.numbers import Count
from core.base.values import Value
from core.dice.steps import Steps
from core.model.events import Event
from core.model.fight import Stage
from core.session.state import SessionState


class Change(NamedTuple):
    """A `Change` is the result of running a command: the events, and the session's new state."""

    events: tuple[Event, ...]
    state: SessionState


class Command(Value, frozen=True, omit_defaults=True):
    """A `Command` is one thing that the GM does, as plain data. Its tag and fields are part of the file format."""

    def run(self, state: SessionState) -> Steps[Change]:
        raise NotImplementedError

    def made_explicit(self, state: SessionState, next_id: int) -> "Command":
        """Return the command with its defaults fixed, such as whose turn it ends or the ids of what it creates.

        The command then means the same when a correction runs it again. Ids from `next_id` on have never been used.
        """
        return self


class Turn(Value, frozen=True, array_like=True):
    """A `Turn` identifies a point in a running fight by the round, the phase and the combatant who is acting."""

    fight: int
    round: Count
    phase: Count
    # Nobody is acting, and this is None, while the round awaits its dice.
    acting: int | None

    @classmethod
    def of(cls, state: SessionState) -> Self | None:
        """Return a `Turn` for the current round, phase and acting combatant, or None if the fight is not running."""
        fight = state.fight
        if fight.stage is not Stage.RUNNING:
            return None
        return cls(state.current, fight.round, state.game.turns.phase_number(state.scene), fight.acting)


class Objection(StrEnum):
    """An `Objection` is a reason why a correction puts a later command in doubt, such as its actor being unable to act.

    The members are listed from the most serious to the least.
    """

    OTHER_FIGHT = "other_fight"
    UNABLE = "unable"
    TARGET_GONE = "target_gone"
    # The actor has already acted, or the game's rules give them no right to this action.
    NO_RIGHT = "no_right"
    SQUARE_TAKEN = "square_taken"
    # The rules refuse the command outright, as when the arrows have run out.
    REFUSED = "refused"
    # The command answers a cue that is not due.
    NOT_DUE = "not_due"
    # A reaction in the action has no use left, or its owner cannot act.
    REACTION = "reaction"
    # The command ends a fight in which more than one side is still fighting.
    FIGHT_GOES_ON = "fight_goes_on"
    TARGET_DOWN = "target_down"
    TOO_FAR = "too_far"


# An objection that the GM has accepted is stored as (actor, objection). The actor is the combatant whose part of the
# command the objection concerns, or None.
Accepted = tuple[int | None, Objection]

CommandT = TypeVar("CommandT", bound=Command, covariant=True)


class DecisionOf(Value, Generic[CommandT], frozen=True, omit_defaults=True):
    """A decision holds a command, the turn in which the GM gave it, and what later corrections have changed."""

    command: CommandT
    turn: Turn | None = None
    # These are the members of a mob whose attacks the GM has struck out.
    struck_members: tuple[int, ...] = ()
    # These objections applied at some time while the command stood, so they are not conflicts if a correction brings
    # them back.
    despite: tuple[Accepted, ...] = ()
    # This is true if the GM kept the command although a correction had made it impossible.
    is_override: bool = False
    # This is true if a correction added the command only to reach the turn in which the next command was given.
    is_automatic: bool = False


Decision = DecisionOf[Command]
