"""This module defines the stored form of a fight and its combatants, for both games."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from core.base import limits
from core.base.numbers import Count, Positive
from core.base.values import SHORT_LIST, Name, Value
from core.grid.maps import Map
from core.grid.sets import Square
from core.model.cues import CueAnswer, CueOf
from core.model.sheets import PARTY, Sheet, party_first
from core.model.statuses import Status
from core.model.temperaments import Temperament, usual_temperament


class Stage(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


# A note can be shared with the players only at these stages. At any other, it is the GM's preparation.
STAGES_WITH_SHARED_NOTES = (Stage.RUNNING, Stage.ENDED)


class Withdrawal(StrEnum):
    SURRENDERED = "surrendered"
    FLED = "fled"
    # The combatant has yet to come in, and is always hidden.
    WAITING = "waiting"


class RoundState(Value, frozen=True, omit_defaults=True):
    """A `RoundState` is a game's own record of how far the round has got, such as its phase and turn order."""


class SeenBefore(Value, frozen=True):
    """`SeenBefore` records what the players knew of a combatant when the previous session ended.

    The record is read only from the state with which a session starts.
    """

    # This is the number by which the players knew the combatant among its copies, such as the 2 of "Goblin 2".
    number: Positive
    # These are the combatant's statuses that the players knew by name.
    statuses: Annotated[tuple[Name, ...], SHORT_LIST]


SheetT = TypeVar("SheetT", bound=Sheet, covariant=True)
StatusT = TypeVar("StatusT", bound=Status, covariant=True)
RoundT = TypeVar("RoundT", bound=RoundState, covariant=True)


class Combatant(Value, Generic[SheetT, StatusT], frozen=True, kw_only=True, omit_defaults=True):
    """A `Combatant` is one character or creature in a fight. Being down is not stored: `Scene.fate` derives it."""

    id: int
    sheet: SheetT
    hidden: bool = False
    statuses: Annotated[tuple[StatusT, ...], SHORT_LIST] = ()
    withdrawn: Withdrawal | None = None
    # This is the GM's decision that the combatant is down (True) or up (False), against the rules. None means that the
    # rules decide.
    down_overruled: bool | None = None
    # Combatants of one side who share this name are a mob, and act together.
    mob: Name | None = None
    # This is true for a member of the party who is on another side in this fight alone.
    stays_in_party: bool = False
    # This is true for such a member if the fight is a duel, in which the players still know all about them.
    in_a_duel: bool = False
    # This is true for a combatant who waits to come in, and stays true afterwards for a copy of the fight.
    is_reinforcement: bool = False
    seen_before: SeenBefore | None = None
    # This is the sheet that a member who is set to turn traitor has in other fights, until this fight starts.
    loyal_sheet: SheetT | None = None

    @property
    def in_party(self) -> bool:
        return self.sheet.side == PARTY or self.stays_in_party

    @property
    def is_open_to_players(self) -> bool:
        """Tell whether the players know this combatant's whole sheet. A member who has turned traitor has secrets."""
        return self.sheet.side == PARTY or self.in_a_duel

    @property
    def temperament(self) -> Temperament:
        return self.sheet.temperament or usual_temperament(in_party=self.in_party)

    @property
    def is_waiting(self) -> bool:
        return self.withdrawn is Withdrawal.WAITING

    @property
    def is_present(self) -> bool:
        """Tell whether the combatant is at the scene, even if down: they have not fled, and are not yet to come in."""
        return self.withdrawn not in (Withdrawal.FLED, Withdrawal.WAITING)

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
    # `acting` is the id of the combatant who has the turn, and `acted` has the ids of those who have used theirs.
    acting: int | None = None
    acted: tuple[int, ...] = ()
    cues: Annotated[tuple[CueOf[StatusT], ...], SHORT_LIST] = ()
    # This has the GM's answer to each cue of the fight or of a sheet in it, by `answer_key`.
    cue_answers: dict[str, CueAnswer] = {}
    # A cue has called on these combatants this round for an action that is still to be aimed, and costs no turn.
    cued_to_act: tuple[int, ...] = ()
    # These are the names of removed or renamed combatants, whose numbers must not be given out again.
    retired_names: tuple[str, ...] = ()
    # In a fight carried over from the previous session, these are the names, sides and mobs of combatants who had left
    # the fight and who are still secret from the players.
    secret_names: tuple[str, ...] = ()
    # These are the ids of the members of the party who take no part in this fight.
    absent: tuple[int, ...] = ()
    map: Map | None = None
    # `places` has the top left square of each combatant on the map, and `moved` has the number of squares that each has
    # moved this round.
    places: dict[int, Square] = {}
    moved: dict[int, Count] = {}

    def sides(self) -> list[str]:
        """Return the names of the sides in this fight, the party first and the others in order of joining."""
        return party_first([each.sheet.side for each in self.combatants.values()])

    @property
    def is_between_members(self) -> bool:
        """Tell whether everyone in the fight belongs to the party, on two sides or more, as in a duel."""
        return all(each.in_party for each in self.combatants.values()) and len(self.sides()) > 1

    def members(self, side: str) -> list[Combatant[SheetT, StatusT]]:
        return [each for each in self.combatants.values() if each.sheet.side == side]


AnyCombatant = Combatant[Sheet, Status]
AnyFight = Fight[Sheet, Status, RoundState]


def by_mob(combatants: Iterable[AnyCombatant]) -> list[list[AnyCombatant]]:
    """Group combatants by mob, in the order of each group's first member. A combatant in no mob is a group of one."""
    groups: dict[object, list[AnyCombatant]] = {}
    for each in combatants:
        groups.setdefault((each.side, each.mob) if each.mob else each.id, []).append(each)
    return list(groups.values())
