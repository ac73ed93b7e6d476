"""This module defines events, of which the log is made, and the kinds of event that both games share.

The events' tags and fields are part of the file format.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from msgspec import Meta

from core.base.numbers import Count, Positive, Score, Total
from core.base.values import Name, Note, Value
from core.dice.formula import Formula
from core.grid.maps import Route, Side
from core.model.cues import Answer
from core.model.scene import Fate


class Event(Value, frozen=True, tag_field="event", omit_defaults=True):
    """An `Event` records something that happened and its results, so that wording it does not run a rule again."""

    @property
    def involved(self) -> tuple[int, ...]:
        """Return the ids of the combatants that this event names."""
        return ()

    @property
    def actor(self) -> int | None:
        """Return the id of the combatant whose action this event records, or None if it is nobody's action."""
        return None

    @property
    def first_target(self) -> int | None:
        """Return the id of the first target if this event records an attack, and otherwise None."""
        return None

    @property
    def hurt(self) -> Sequence[int]:
        """Return the ids of the combatants who took damage in this event."""
        return ()

    def with_weapon_phrases(self, phrases: Mapping[str, str | None]) -> Self:
        """Return an attack with its weapon's phrase taken from `phrases`, by name. Any other event is unchanged."""
        return self

    @property
    def skill_used(self) -> tuple[int, int] | None:
        """Return the ids of the user and the skill if this event records a skill that was used by itself."""
        return None

    @property
    def is_action(self) -> bool:
        """Tell whether this event records one combatant's action, such as an attack, in a game's own event type.

        Each attack by a member of a mob counts, but the `MobAttacked` event that heads those attacks does not.
        """
        return self.actor is not None and not isinstance(self, SharedEvent)


class SharedEvent(Event, frozen=True):
    who: tuple[int, ...] = ()

    @property
    def involved(self) -> tuple[int, ...]:
        return self.who


class _AboutSomethingNamed(SharedEvent, frozen=True, kw_only=True):
    """This kind of event holds in `text` the name of a status, counter, reminder, mob, fight, session or body plan."""

    text: Name


class Joined(SharedEvent, frozen=True, tag="joined"): ...


class Removed(SharedEvent, frozen=True, tag="removed"): ...


class MarkedAbsent(SharedEvent, frozen=True, tag="marked_absent"): ...


class BroughtBack(SharedEvent, frozen=True, tag="brought_back"): ...


class LeftParty(SharedEvent, frozen=True, tag="left_party"): ...


class SheetEdited(SharedEvent, frozen=True, tag="sheet_edited"): ...


class Hidden(SharedEvent, frozen=True, tag="hidden"): ...


class Revealed(SharedEvent, frozen=True, tag="revealed"): ...


class KeptWaiting(SharedEvent, frozen=True, tag="kept_waiting"): ...


class CameIn(SharedEvent, frozen=True, tag="came_in"): ...


class TurnEnded(SharedEvent, frozen=True, tag="turn_ended"): ...


class TurnGiven(SharedEvent, frozen=True, tag="turn_given"): ...


class OrderChanged(SharedEvent, frozen=True, tag="order_changed"): ...


class Rested(SharedEvent, frozen=True, tag="rested"): ...


class DaysPassed(SharedEvent, frozen=True, kw_only=True, tag="days_passed"):
    number: Positive


class RulesChanged(SharedEvent, frozen=True, tag="rules_changed"): ...


class DiceCalled(SharedEvent, frozen=True, tag="dice_called"):
    # This is false if the combatants' dice were left to Kyusho. `side` is set if the GM chose for a whole side.
    called: bool = True
    side: Name | None = None


class Separated(SharedEvent, frozen=True, tag="separated"): ...


class Placed(SharedEvent, frozen=True, tag="placed"):
    # This is true if Kyusho moved the combatants because they no longer fitted where they stood.
    displaced: bool = False


class TakenOffMap(SharedEvent, frozen=True, tag="taken_off_map"): ...


class WallsChanged(SharedEvent, frozen=True, tag="walls_changed"): ...


class MapRemoved(SharedEvent, frozen=True, tag="map_removed"): ...


class MapSized(SharedEvent, frozen=True, kw_only=True, tag="map_sized"):
    width: Side
    height: Side


class Moved(SharedEvent, frozen=True, kw_only=True, tag="moved"):
    routes: Annotated[tuple[Route, ...], Meta(min_length=1)]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(route.who for route in self.routes)


class FateSet(SharedEvent, frozen=True, kw_only=True, tag="fate_set"):
    fate: Fate


class Noted(SharedEvent, frozen=True, kw_only=True, tag="noted"):
    text: Note
    # A private note is shown to the GM alone.
    private: bool = False
    # A note that is kept is shown again on later evenings of the campaign.
    kept: bool = False


class RoundBegan(SharedEvent, frozen=True, kw_only=True, tag="round_began"):
    number: Positive


class DiceRolled(SharedEvent, frozen=True, kw_only=True, tag="dice_rolled"):
    formula: Formula
    faces: Annotated[tuple[Count, ...], Meta(min_length=1)]


class Grouped(_AboutSomethingNamed, frozen=True, tag="grouped"): ...


class MobAttacked(_AboutSomethingNamed, frozen=True, kw_only=True, tag="mob_attacked"):
    """A `MobAttacked` event heads a mob's attack. Each attack by a member of `who` follows it as a separate event."""

    # These members did not attack, because their target was already out of the fight.
    kept_their_turn: tuple[int, ...] = ()

    @property
    def actor(self) -> int | None:
        return next(iter(self.who), None)

    @property
    def involved(self) -> tuple[int, ...]:
        return (*self.who, *self.kept_their_turn)


class TurnSkipped(_AboutSomethingNamed, frozen=True, tag="turn_skipped"): ...


class StatusBegan(_AboutSomethingNamed, frozen=True, tag="status_began"): ...


class StatusEnded(_AboutSomethingNamed, frozen=True, tag="status_ended"): ...


class CounterSet(_AboutSomethingNamed, frozen=True, kw_only=True, tag="counter_set"):
    number: Score
    # This is the amount added or subtracted, or None if the GM typed the new value itself.
    change: Total | None = None


class _AboutACue(SharedEvent, frozen=True, kw_only=True):
    """This kind of event has the id of a cue, which is worded from the fight as it was before or after the event."""

    cue: int


class CueSet(_AboutACue, frozen=True, tag="cue_set"):
    """A `CueSet` event records that a cue was added or changed. `who` has those who now wait for it."""


class CueRemoved(_AboutACue, frozen=True, tag="cue_removed"): ...


class CueAnswered(_AboutACue, frozen=True, kw_only=True, tag="cue_answered"):
    """A `CueAnswered` event records the GM's answer to a cue. Whatever a taken cue does follows as further events."""

    owners: tuple[int, ...] = ()
    answer: Answer


class ReminderDue(_AboutSomethingNamed, frozen=True, tag="reminder_due"): ...


class FightPrepared(_AboutSomethingNamed, frozen=True, tag="fight_prepared"): ...


class FightOpened(_AboutSomethingNamed, frozen=True, tag="fight_opened"): ...


class FightStarted(_AboutSomethingNamed, frozen=True, tag="fight_started"): ...


class FightPaused(_AboutSomethingNamed, frozen=True, tag="fight_paused"): ...


class FightResumed(_AboutSomethingNamed, frozen=True, tag="fight_resumed"): ...


class FightEnded(_AboutSomethingNamed, frozen=True, tag="fight_ended"): ...


class FightRenamed(_AboutSomethingNamed, frozen=True, tag="fight_renamed"): ...


class FightRemoved(_AboutSomethingNamed, frozen=True, tag="fight_removed"): ...


class SessionRenamed(_AboutSomethingNamed, frozen=True, tag="session_renamed"): ...


class BodySaved(_AboutSomethingNamed, frozen=True, tag="body_saved", omit_defaults=True):
    removed: bool = False


SHARED_EVENTS: tuple[type[Event], ...] = tuple(
    kind
    for base in (SharedEvent, _AboutSomethingNamed, _AboutACue)
    for kind in base.__subclasses__()
    if kind not in (_AboutSomethingNamed, _AboutACue)
)
