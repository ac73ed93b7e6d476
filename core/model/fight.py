"""A fight as it is stored, whichever game it is played under."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from core.base import limits
from core.base.numbers import Count, Positive
from core.base.values import SHORT_LIST, Name, Value
from core.grid.maps import Map
from core.grid.sets import Square
from core.model.sheets import PARTY, Sheet, party_first
from core.model.statuses import Status


class Stage(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


# At any other stage, a note is the GM's preparation and cannot be shared with the players.
STAGES_IN_THE_OPEN = (Stage.RUNNING, Stage.ENDED)


class Withdrawal(StrEnum):
    SURRENDERED = "surrendered"
    FLED = "fled"


class RoundState(Value, frozen=True, omit_defaults=True):
    """A game's own record of where the round stands."""


class SeenBefore(Value, frozen=True):
    """What the players knew of a combatant when the last session ended. It is read only from a session's start."""

    # Among the copies that they had seen.
    number: Positive
    # The statuses that they knew by name.
    statuses: Annotated[tuple[Name, ...], SHORT_LIST]


class Reminder(Value, frozen=True):
    round: Positive
    text: Name


SheetT = TypeVar("SheetT", bound=Sheet, covariant=True)
StatusT = TypeVar("StatusT", bound=Status, covariant=True)
RoundT = TypeVar("RoundT", bound=RoundState, covariant=True)


class Combatant(Value, Generic[SheetT, StatusT], frozen=True, kw_only=True, omit_defaults=True):
    """Whether they are down is not stored: see `Scene.fate`."""

    id: int
    sheet: SheetT
    hidden: bool = False
    statuses: Annotated[tuple[StatusT, ...], SHORT_LIST] = ()
    withdrawn: Withdrawal | None = None
    # The GM's word on whether they are down, where it went against the rules.
    down_overruled: bool | None = None
    # Those of one side who share this name act together.
    mob: Name | None = None
    # Whether this is a member of the party who is on another side in this fight alone.
    stays_in_party: bool = False
    seen_before: SeenBefore | None = None

    @property
    def in_party(self) -> bool:
        return self.sheet.side == PARTY or self.stays_in_party

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side


class Fight(Value, Generic[SheetT, StatusT, RoundT], frozen=True, kw_only=True, omit_defaults=True):
    name: Name
    round_state: RoundT
    stage: Stage = Stage.PREPARED
    combatants: Annotated[Mapping[int, Combatant[SheetT, StatusT]], Meta(max_length=limits.COMBATANTS)] = {}
    round: Count = 0
    acting: int | None = None
    acted: tuple[int, ...] = ()
    reminders: Annotated[tuple[Reminder, ...], SHORT_LIST] = ()
    # The names of those removed or renamed, whose numbers must not be given out again.
    retired_names: tuple[str, ...] = ()
    # In a fight that came along from the last session: the secret names, sides and mobs of those who had left it.
    secret_names: tuple[str, ...] = ()
    # The members of the party who take no part in this fight.
    absent: tuple[int, ...] = ()
    map: Map | None = None
    # The top left square of each who is on the map, and how many squares they have moved this round.
    places: dict[int, Square] = {}
    moved: dict[int, Count] = {}

    def sides(self) -> list[str]:
        """The party first, then the others as they joined."""
        return party_first(each.sheet.side for each in self.combatants.values())

    def members(self, side: str) -> list[Combatant[SheetT, StatusT]]:
        return [each for each in self.combatants.values() if each.sheet.side == side]


AnyCombatant = Combatant[Sheet, Status]
AnyFight = Fight[Sheet, Status, RoundState]


def by_mob(combatants: Iterable[AnyCombatant]) -> list[list[AnyCombatant]]:
    """Each mob stands where its first member did, and everyone else stands alone."""
    groups: dict[object, list[AnyCombatant]] = {}
    for each in combatants:
        groups.setdefault((each.side, each.mob) if each.mob else each.id, []).append(each)
    return list(groups.values())
