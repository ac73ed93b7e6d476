"""What has been done in a session, and the one door through which it changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, Self

from msgspec import Struct

from core.actions import Action
from core.codec import validated
from core.dice import Answers, Ask, Roll, Steps, advance, rolling
from core.errors import InputError
from core.events import Event
from core.i18n import _
from core.moment import Moment, MomentOf
from core.numbers import Count
from core.scene import AnyScene
from core.session import rounds
from core.session.displacing import with_room_for_everyone
from core.session.state import SessionState
from core.values import Value


class EventPlace(Value, frozen=True):
    """Where an event stands: its entry's index in the history, and its own within the entry."""

    entry: Count
    position: Count = 0


class Change(NamedTuple):
    """What a command makes of the state."""

    events: tuple[Event, ...]
    state: SessionState
    # The attack that the first event corrects.
    amends: EventPlace | None = None


class Command(Protocol):
    """One GM action, as plain data. It holds no state, and is given the history as it stands when it is run."""

    def run(self, history: "History") -> Steps[Change]: ...


class HistoryEntry(Struct, frozen=True, eq=False):
    """One GM action, with the states on either side of it. Undo goes back to `before`: nothing is inverted."""

    index: int
    events: tuple[Event, ...]
    answers: Answers
    before: SessionState
    after: SessionState
    amends: EventPlace | None
    # The state that its first event was judged against, which for an amendment is an earlier one.
    judged_in: SessionState

    @property
    def fight_id(self) -> int:
        return self.after.current

    @property
    def moment(self) -> Moment:
        return MomentOf(self.judged_in.scene, self.after.scene, {**self.before.away, **self.after.away})

    def place(self, position: int) -> EventPlace:
        """For a correction, that of the attack which it corrects."""
        return self.amends if self.amends and position == 0 else EventPlace(self.index, position)


class History:
    def __init__(self, start: SessionState) -> None:
        self.start = start
        self.done: list[HistoryEntry] = []
        self.undone: list[HistoryEntry] = []
        self.amendments: list[HistoryEntry] = []
        self._by_kind: defaultdict[type[Event], list[HistoryEntry]] = defaultdict(list)
        self._corrections: defaultdict[EventPlace, list[Event]] = defaultdict(list)
        self._actions: defaultdict[int, dict[EventPlace, Action]] = defaultdict(dict)
        # Undo does not give an id back, since a draft or an open editor may still hold it.
        self.next_id = start.next_id

    @classmethod
    def of(cls, start: SessionState, done: Iterable[HistoryEntry]) -> Self:
        """A copy, which another thread can read while play goes on."""
        history = cls(start)
        for entry in done:
            history._push(entry)
        return history

    @property
    def state(self) -> SessionState:
        return self.done[-1].after if self.done else self.start

    def do(self, command: Command, answers: Answers | None = None, roll: Roll | None = None) -> HistoryEntry:
        """Runs a command on the present state, and hands the turn on if nobody holds it. A refusal changes nothing.

        With `roll`, any die that `answers` lacks is rolled.
        """

        def answer(ask: Ask) -> int | None:
            if answers and ask.key in answers:
                return answers[ask.key]
            return rolling(roll)(ask) if roll else None

        progress = advance(command.run(self), answer)
        if progress.result is None:
            raise InputError(_("A die has yet to be rolled."))
        events, state, amends = progress.result
        displaced, scene = with_room_for_everyone(self.state, state)
        following, scene = rounds.ensure_turn(state.game, scene)
        # Events carry the GM's own figures and words, which have to read back from the file.
        events = tuple(validated(event) for event in events + displaced + following)
        return self.restore(Change(events, state.with_scene(scene), amends), progress.answers)

    def restore(self, change: Change, answers: Answers) -> HistoryEntry:
        """Adds an entry without judging it, as reading a file must."""
        judged_in = self.done[change.amends.entry].before if change.amends else self.state
        entry = HistoryEntry(len(self.done), change.events, answers, self.state, change.state, change.amends, judged_in)
        self.undone.clear()
        self._push(entry)
        return entry

    def _index_actions(self, entry: HistoryEntry) -> None:
        """After the entry was added or taken off."""
        action_behind = entry.after.game.performing.action_behind
        for position, event in enumerate(entry.events):
            if event.actor is not None:
                place, actions = entry.place(position), self._actions[event.actor]
                if self.holds(place) and (action := action_behind(self.standing(place))):
                    actions[place] = action
                else:
                    actions.pop(place, None)

    def _push(self, entry: HistoryEntry) -> None:
        self.done.append(entry)
        self._by_kind[type(entry.events[0])].append(entry)
        if entry.amends:
            self.amendments.append(entry)
            self._corrections[entry.amends].append(entry.events[0])
        self._index_actions(entry)
        self.next_id = max(self.next_id, entry.after.next_id)

    def undo(self) -> HistoryEntry:
        if not self.done:
            raise InputError(_("There is nothing to undo."))
        entry = self.done.pop()
        self.undone.append(entry)
        self._by_kind[type(entry.events[0])].pop()
        if entry.amends:
            self.amendments.pop()
            self._corrections[entry.amends].pop()
        self._index_actions(entry)
        return entry

    def redo(self) -> HistoryEntry:
        if not self.undone:
            raise InputError(_("There is nothing to redo."))
        self._push(entry := self.undone.pop())
        return entry

    def actions_of(self, who: int) -> Sequence[Action]:
        """Those that they rolled for, oldest first, and as amended."""
        return list(self._actions[who].values())

    def opening_with(self, *kinds: type[Event]) -> list[HistoryEntry]:
        """In order, and without going through all the others."""
        return sorted((entry for kind in kinds for entry in self._by_kind[kind]), key=lambda entry: entry.index)

    def this_fight(self) -> Iterator[HistoryEntry]:
        """The current fight's entries, the latest first."""
        current = self.state.current
        return (entry for entry in reversed(self.done) if entry.fight_id == current)

    def holds(self, place: EventPlace) -> bool:
        return place.entry < len(self.done) and place.position < len(self.done[place.entry].events)

    def standing(self, place: EventPlace) -> Event:
        """The latest correction of an event, or else the event itself."""
        corrections = self._corrections.get(place)
        return corrections[-1] if corrections else self.done[place.entry].events[place.position]

    def standing_events(self, since: int = 0) -> Iterator[tuple[HistoryEntry, int, Event]]:
        """Every event in order with its entry and position, and each amended attack, where it stood, as corrected."""
        for entry in self.done[since:]:
            for position, event in enumerate(entry.events):
                if not event.amendable:
                    yield entry, position, event
                elif not entry.amends:
                    yield entry, position, self.standing(entry.place(position))

    def scene_before(self, place: EventPlace) -> AnyScene:
        """The fight as it stood when an action was rolled, which may have followed others in its command."""
        entry = self.done[place.entry]
        scene = entry.before.scene
        for event in entry.events[: place.position]:
            scene = entry.before.game.performing.scene_after(scene, event)
        return scene
