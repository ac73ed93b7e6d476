"""A fight as it stands, whichever game it is played under."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated, Any, Generic, NamedTuple, Self, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from core import limits
from core.bodies import BodyPlan, Name
from core.errors import InputError
from core.i18n import _
from core.numbers import Count, Positive, Score
from core.sheets import PARTY, SHORT_LIST, Note, Sheet, Value

SheetT = TypeVar("SheetT", bound=Sheet, covariant=True)
RoundT = TypeVar("RoundT", bound=Value, covariant=True)
RulesT = TypeVar("RulesT", bound=Value, covariant=True)


class Fate(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    SURRENDERED = "surrendered"
    FLED = "fled"


class Stage(StrEnum):
    PREPARED = "prepared"
    RUNNING = "running"
    PAUSED = "paused"
    ENDED = "ended"


class Status(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A named effect. With neither `rounds` nor `until_turn_of`, it lasts until it is removed."""

    name: Name
    # The ends of rounds that it has left to see, this round's included.
    rounds: Positive | None = None
    until_turn_of: int | None = None
    modifiers: Annotated[dict[str, Score], SHORT_LIST] = {}
    element: Name | None = None
    damage: Score = 0
    # Above 0 it is a bad status, which its victim rolls against.
    strength: Count = 0
    eases: bool = True
    eased_by: Count = 0


class Reminder(Value, frozen=True):
    round: Positive
    text: Name


class Combatant(Value, Generic[SheetT], frozen=True, kw_only=True, omit_defaults=True):
    id: int
    sheet: SheetT
    fate: Fate = Fate.FIGHTING
    hidden: bool = False
    statuses: Annotated[tuple[Status, ...], SHORT_LIST] = ()

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side

    @property
    def fighting(self) -> bool:
        return self.fate is Fate.FIGHTING


class Fight(Value, Generic[SheetT, RoundT], frozen=True, kw_only=True, omit_defaults=True):
    """`flow` is the game's own record of where the round stands."""

    name: Name
    flow: RoundT
    stage: Stage = Stage.PREPARED
    combatants: Annotated[Mapping[int, Combatant[SheetT]], Meta(max_length=limits.COMBATANTS)] = {}
    round: Count = 0
    acting: int | None = None
    acted: tuple[int, ...] = ()
    reminders: Annotated[tuple[Reminder, ...], SHORT_LIST] = ()
    # The names of those removed or renamed, whose numbers must not be given out again.
    retired_names: tuple[str, ...] = ()

    def sides(self, *, fighting_only: bool = False) -> list[str]:
        """The party first, then the others as they joined."""
        sides = (each.side for each in self.combatants.values() if each.fighting or not fighting_only)
        return sorted(dict.fromkeys(sides), key=lambda side: side != PARTY)

    def members(self, side: str) -> list[Combatant[SheetT]]:
        return [each for each in self.combatants.values() if each.side == side]

    @property
    def decided(self) -> bool:
        """Whether all sides but one at most are out of the fight."""
        return len(self.sides(fighting_only=True)) < 2 <= len(self.sides())


class Scene(Struct, Generic[SheetT, RoundT, RulesT], frozen=True):
    """All that the rules may look at: one fight, the house rules and the body plans."""

    fight: Fight[SheetT, RoundT]
    rules: RulesT
    bodies: Mapping[str, BodyPlan]

    def __getitem__(self, who: int) -> Combatant[SheetT]:
        if who not in self.fight.combatants:
            raise InputError(_("That combatant is not in this fight."))
        return self.fight.combatants[who]

    @property
    def combatants(self) -> Iterable[Combatant[SheetT]]:
        return self.fight.combatants.values()

    def body(self, who: int) -> BodyPlan:
        return self.bodies[self[who].sheet.body]

    def with_fight(self, **changes: Any) -> Self:
        return replace(self, fight=replace(self.fight, **changes))

    def with_round_state(self, **changes: Any) -> Self:
        return self.with_fight(flow=replace(self.fight.flow, **changes))

    def with_combatant(self, who: int, **changes: Any) -> Self:
        return self.with_fight(combatants={**self.fight.combatants, who: replace(self[who], **changes)})

    def with_sheet(self, who: int, sheet: Sheet) -> Self:
        """Their fate follows only when the rules' verdict changes, so that the GM's overruling stands."""
        fate = self[who].fate
        down = sheet.is_down(self.rules, self.bodies[sheet.body])
        if fate in (Fate.FIGHTING, Fate.DOWN) and down != self[who].sheet.is_down(self.rules, self.body(who)):
            fate = Fate.DOWN if down else Fate.FIGHTING
        return self.with_combatant(who, sheet=sheet, fate=fate)

    def with_status(self, who: int, status: Status) -> Self:
        """A status renews one of the same name, and does not stack on it."""
        others = [each for each in self[who].statuses if each.name != status.name]
        if len(others) >= limits.LIST_LENGTH:
            raise InputError(_("This may have {limit} entries at most.").format(limit=limits.LIST_LENGTH))
        return self.with_combatant(who, statuses=(*others, status))

    def having_acted(self, who: int) -> Self:
        """Acting out of turn does not use up one's own turn."""
        if who != self.fight.acting or who in self.fight.acted:
            return self
        return self.with_fight(acted=(*self.fight.acted, who))


AnyScene = Scene[Sheet, Value, Value]


class Event(Value, frozen=True, tag_field="event", omit_defaults=True):
    """Something that happened, in numbers and enums, so that it can be worded in any language."""

    @property
    def involved(self) -> tuple[int, ...]:
        """The combatants that it names."""
        return ()

    @property
    def actor(self) -> int | None:
        """The combatant whose own doing it was."""
        return None


class Action(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What a combatant sets out to do, before any die is rolled."""

    by: int


class Deed(StrEnum):
    """The bookkeeping that both games share."""

    JOINED = "joined"
    REMOVED = "removed"
    EDITED = "edited"
    FATE_SET = "fate_set"
    HIDDEN = "hidden"
    REVEALED = "revealed"
    COUNTER_SET = "counter_set"
    STATUS_BEGAN = "status_began"
    STATUS_ENDED = "status_ended"
    TURN_ENDED = "turn_ended"
    TURN_GIVEN = "turn_given"
    ORDER_CHANGED = "order_changed"
    ROUND_BEGAN = "round_began"
    NOTED = "noted"
    REMINDER_SET = "reminder_set"
    REMINDER_DROPPED = "reminder_dropped"
    REMINDER_DUE = "reminder_due"
    WOULD_BE_DOWN = "would_be_down"
    FIGHT_PREPARED = "fight_prepared"
    FIGHT_OPENED = "fight_opened"
    FIGHT_STARTED = "fight_started"
    FIGHT_PAUSED = "fight_paused"
    FIGHT_RESUMED = "fight_resumed"
    FIGHT_ENDED = "fight_ended"
    FIGHT_RENAMED = "fight_renamed"
    FIGHT_REMOVED = "fight_removed"
    RESTED = "rested"
    RETITLED = "retitled"
    RULES_CHANGED = "rules_changed"
    BODY_SAVED = "body_saved"


class Bookkeeping(Event, frozen=True, tag="bookkeeping"):
    """`text` is the GM's own, such as a note or the name of a status; for `FATE_SET` it is the fate."""

    deed: Deed
    who: tuple[int, ...] = ()
    text: Note = ""
    number: Score = 0

    @property
    def involved(self) -> tuple[int, ...]:
        return self.who


class Outcome(NamedTuple):
    """What a rule made of a scene. The first event names the whole, and the rest followed from it."""

    events: tuple[Event, ...]
    scene: Scene[Any, Any, Any]
