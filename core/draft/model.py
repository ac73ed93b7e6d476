"""The draft: what is in hand, who is selected, and what waits to be taken up again. It is stored as it stands."""

from typing import Annotated, Generic, TypeVar

from core.base.numbers import Count
from core.base.values import SHORT_LIST, Value
from core.draft.typed_dice import TypedDice
from core.model.choices import Choices
from core.model.fight import StatusT
from core.model.statuses import Status
from core.session.commands.turns import GiveStatus, RollDice, RollForRound
from core.session.decisions import Command, CommandT
from core.session.history import CorrectionKind

ChoicesT = TypeVar("ChoicesT", bound=Choices, covariant=True)


class _Mode(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="mode"): ...


class Idle(_Mode, frozen=True, tag="idle"): ...


class Attacking(_Mode, Generic[ChoicesT], frozen=True, kw_only=True, tag="attacking"):
    by: int
    target: int | None = None
    choices: ChoicesT
    dice: TypedDice = TypedDice()
    out_of_turn: bool = False
    # The target at the latest die or choice. Picking someone for another command also makes them the target.
    dice_target: int | None = None
    # For a check or a skill used by itself, which needs neither the turn nor a running fight.
    any_time: bool = False
    # The number of a mob's members that has been typed for the target so far. With None, digits go to the dice.
    count: Count | None = 0
    # For a missed turn that a correction has given: the number of undo steps that includes that correction.
    owed_since: Count | None = None


class _CorrectionMode(_Mode, frozen=True, kw_only=True):
    # The entry's number, and the member of a mob if only their attack is meant.
    entry: Count
    member: int | None = None
    # Its own dice, and those that later entries newly need.
    dice: TypedDice = TypedDice()
    # The key of the die that the GM typed last. Further digits type over the one after it.
    typed_last: str = ""
    # The keys of the conflicts for which the GM has picked the alternative.
    alternatives: tuple[str, ...] = ()


class Amending(_CorrectionMode, Generic[ChoicesT], frozen=True, kw_only=True, tag="amending"):
    """An attack, a skill or another action that is put together from choices is being amended."""

    by: int
    target: int | None
    choices: ChoicesT


class Correcting(_CorrectionMode, Generic[CommandT], frozen=True, kw_only=True, tag="correcting"):
    """An entry is being struck out or restored, or is being amended to another `command`."""

    kind: CorrectionKind
    command: CommandT | None = None
    # What is wrong with the GM's latest input for it. `command` is then outdated, and must not be committed.
    fault: str = ""


class Rolling(_Mode, Generic[StatusT], frozen=True, kw_only=True, tag="rolling"):
    pending_roll: RollForRound | RollDice | GiveStatus[StatusT]
    dice: TypedDice = TypedDice()


class ShowingResult(_Mode, frozen=True, kw_only=True, tag="showing_result"):
    """The dice of a history entry are in view."""

    entry: Count


class Interrupted(Value, Generic[ChoicesT, StatusT, CommandT], frozen=True):
    fight: int
    round: int
    mode: Attacking[ChoicesT] | Amending[ChoicesT] | Correcting[CommandT] | Rolling[StatusT]

    @property
    def belongs_to_its_round(self) -> bool:
        """Whether it lapses with its round. A correction, a new status or a turn that is owed does not."""
        if isinstance(self.mode, Rolling):
            return isinstance(self.mode.pending_roll, RollForRound)
        return isinstance(self.mode, Attacking) and self.mode.owed_since is None


class DraftOf(Value, Generic[ChoicesT, StatusT, CommandT], frozen=True, kw_only=True, omit_defaults=True):
    mode: Idle | Attacking[ChoicesT] | Amending[ChoicesT] | Correcting[CommandT] | Rolling[StatusT] | ShowingResult = (
        Idle()
    )
    selected: tuple[int, ...] = ()
    # The latest last.
    interrupted: Annotated[tuple[Interrupted[ChoicesT, StatusT, CommandT], ...], SHORT_LIST] = ()
    # The history entry whose counterattack or flight the GM has let go.
    declined: int | None = None
    # The entry that was just made, whose verdict shows until the GM's next input.
    fresh: int | None = None


Draft = DraftOf[Choices, Status, Command]
Waiting = Interrupted[Choices, Status, Command]
InCorrection = Amending[Choices] | Correcting[Command]
Unfinished = Attacking[Choices] | InCorrection | Rolling[Status]
Mode = Idle | Unfinished | ShowingResult
