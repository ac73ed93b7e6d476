"""The draft: what is in hand, who is selected, and what waits to be taken up again. It is stored as it stands."""

from typing import Annotated, Generic, TypeVar

from core.choices import Choices
from core.draft.typed_dice import TypedDice
from core.fight import StatusT
from core.numbers import Count
from core.session.commands.turns import GiveStatus, RollDice, RollForRound
from core.session.history import EventPlace
from core.statuses import Status
from core.values import SHORT_LIST, Value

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


class Amending(_Mode, Generic[ChoicesT], frozen=True, kw_only=True, tag="amending"):
    attack: EventPlace
    by: int
    target: int | None
    choices: ChoicesT
    dice: TypedDice


class Rolling(_Mode, Generic[StatusT], frozen=True, kw_only=True, tag="rolling"):
    pending_roll: RollForRound | RollDice | GiveStatus[StatusT]
    dice: TypedDice = TypedDice()


class ShowingResult(_Mode, Generic[StatusT], frozen=True, kw_only=True, tag="showing_result"):
    """The dice of a history entry. One that no action was behind has the `roll` that was."""

    entry: Count
    roll: RollForRound | RollDice | GiveStatus[StatusT] | None = None


class Interrupted(Value, Generic[ChoicesT, StatusT], frozen=True):
    fight: int
    round: int
    mode: Attacking[ChoicesT] | Amending[ChoicesT] | Rolling[StatusT]

    @property
    def belongs_to_its_round(self) -> bool:
        """An amendment or a new status can be taken up in any."""
        if isinstance(self.mode, Rolling):
            return isinstance(self.mode.pending_roll, RollForRound)
        return isinstance(self.mode, Attacking)


class DraftOf(Value, Generic[ChoicesT, StatusT], frozen=True, kw_only=True, omit_defaults=True):
    mode: Idle | Attacking[ChoicesT] | Amending[ChoicesT] | Rolling[StatusT] | ShowingResult[StatusT] = Idle()
    selected: tuple[int, ...] = ()
    # The latest last.
    interrupted: Annotated[tuple[Interrupted[ChoicesT, StatusT], ...], SHORT_LIST] = ()
    # The history entry whose counterattack or flight the GM has let go.
    declined: int | None = None
    # The entry that was just made, whose verdict shows until the GM's next input.
    fresh: int | None = None


Draft = DraftOf[Choices, Status]
Unfinished = Attacking[Choices] | Amending[Choices] | Rolling[Status]
Mode = Idle | Unfinished | ShowingResult[Status]
