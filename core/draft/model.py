"""This module defines the draft: what the GM is preparing, who is selected, and what was interrupted.

These types are saved to disk as they are, so their fields are part of the file format.
"""

from typing import Annotated, Generic, TypeVar

from core.base.numbers import Count
from core.base.values import SHORT_LIST, Value
from core.draft.typed_dice import TypedDice
from core.model.choices import Choices
from core.model.fight import StatusT
from core.model.statuses import Status
from core.session.commands.cues import AnswerCue
from core.session.commands.turns import GiveStatus, RollDice, RollForRound
from core.session.decisions import Command, CommandT
from core.session.history import CorrectionKind

ChoicesT = TypeVar("ChoicesT", bound=Choices, covariant=True)


class _Mode(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="mode"): ...


class Idle(_Mode, frozen=True, tag="idle"): ...


class Attacking(_Mode, Generic[ChoicesT], frozen=True, kw_only=True, tag="attacking"):
    """In the `Attacking` mode, the GM is preparing a combatant's attack, skill or check."""

    by: int
    target: int | None = None
    choices: ChoicesT
    dice: TypedDice = TypedDice()
    out_of_turn: bool = False
    # This was the target when the GM last entered a die or a choice. It is kept because selecting a combatant for
    # another command also changes `target`.
    dice_target: int | None = None
    # This is true for a check, or a skill that is no part of an attack. Neither needs the turn or a running fight.
    any_time: bool = False
    # This is set if the attack makes up a turn that a correction showed was missed. It is the number of undo steps just
    # after that correction, so that undoing the correction can be detected.
    owed_since: Count | None = None


class _CorrectionMode(_Mode, frozen=True, kw_only=True):
    # `entry` is the entry's number. `member` is the id of a mob's member, if only that member's attack is corrected.
    entry: Count
    member: int | None = None
    # These are the corrected entry's own dice, and any new dice that later entries need.
    dice: TypedDice = TypedDice()
    # This is the key of the die that the GM typed last. Further digits type over the next die.
    typed_last: str = ""
    # These are the keys of the conflicts for which the GM has picked the alternative.
    alternatives: tuple[str, ...] = ()


class Amending(_CorrectionMode, Generic[ChoicesT], frozen=True, kw_only=True, tag="amending"):
    """In the `Amending` mode, the GM is changing the target, choices or dice of a logged attack, skill or the like."""

    by: int
    target: int | None
    choices: ChoicesT


class Correcting(_CorrectionMode, Generic[CommandT], frozen=True, kw_only=True, tag="correcting"):
    """In the `Correcting` mode, the GM is striking out or restoring an entry, or replacing its command."""

    kind: CorrectionKind
    command: CommandT | None = None
    # This says what is wrong with the GM's latest input, if anything. `command` is then outdated and must not be
    # committed.
    fault: str = ""


class Rolling(_Mode, Generic[StatusT], frozen=True, kw_only=True, tag="rolling"):
    """In the `Rolling` mode, the GM is entering dice for a round, a status or a cue, or a free roll such as 2d6."""

    pending_roll: RollForRound | RollDice | GiveStatus[StatusT] | AnswerCue
    dice: TypedDice = TypedDice()


class ShowingResult(_Mode, frozen=True, kw_only=True, tag="showing_result"):
    """In the `ShowingResult` mode, the window shows the dice and the result of an entry that has been committed."""

    # This is the entry's index in `History.done`, and not its number.
    entry: Count


class Interrupted(Value, Generic[ChoicesT, StatusT, CommandT], frozen=True):
    """An `Interrupted` is unfinished input that was set aside to be resumed, with the fight and round it came from."""

    fight: int
    round: int
    mode: Attacking[ChoicesT] | Amending[ChoicesT] | Correcting[CommandT] | Rolling[StatusT]

    @property
    def belongs_to_its_round(self) -> bool:
        """Return whether this interrupted input is dropped when its round ends.

        An attack, skill or check and the round's dice are dropped. A correction, a roll to resist a status, a free roll
        and a missed turn being made up are kept.
        """
        if isinstance(self.mode, Rolling):
            return isinstance(self.mode.pending_roll, RollForRound)
        return isinstance(self.mode, Attacking) and self.mode.owed_since is None


class DraftOf(Value, Generic[ChoicesT, StatusT, CommandT], frozen=True, kw_only=True, omit_defaults=True):
    mode: Idle | Attacking[ChoicesT] | Amending[ChoicesT] | Correcting[CommandT] | Rolling[StatusT] | ShowingResult = (
        Idle()
    )
    selected: tuple[int, ...] = ()
    # The most recently interrupted input comes last.
    interrupted: Annotated[tuple[Interrupted[ChoicesT, StatusT, CommandT], ...], SHORT_LIST] = ()
    # This is an index in `History.done`: the GM has turned down the offers, such as to counterattack or to flee, that
    # followed that entry.
    declined: int | None = None
    # This is the index in `History.done` of the entry just made, whose verdict shows until the GM's next input.
    fresh: int | None = None


Draft = DraftOf[Choices, Status, Command]
AnyInterrupted = Interrupted[Choices, Status, Command]
InCorrection = Amending[Choices] | Correcting[Command]
Unfinished = Attacking[Choices] | InCorrection | Rolling[Status]
Mode = Idle | Unfinished | ShowingResult


def holds_input(draft: Draft) -> bool:
    """Return whether a draft has anything that the GM entered, and not just a selection or a result on show."""
    return not isinstance(draft.mode, Idle | ShowingResult) or bool(draft.interrupted) or draft.declined is not None
