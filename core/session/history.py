"""This module keeps the history of what has been done in a session. Every change to a session goes through it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from msgspec import Struct

from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Count
from core.base.values import Value
from core.dice.steps import Answers, Ask, Roll, Steps, advance, rolling
from core.model import events
from core.model.actions import Action
from core.model.events import Event
from core.model.moment import Moment, MomentOf
from core.model.scene import AnyScene
from core.session import rounds
from core.session.decisions import Change, Command, Decision, DecisionOf, Turn
from core.session.displacing import with_room_for_everyone
from core.session.state import SessionState

_OPENS_A_TURN = (events.TurnEnded, events.TurnGiven, events.FightStarted, events.FightResumed)


class EventPlace(Value, frozen=True):
    """An `EventPlace` locates an event by its entry's index in `History.done` and its own index in that entry."""

    entry: Count
    position: Count = 0


class Struck(StrEnum):
    """`Struck` says why a history entry is struck out: the GM chose that, or a correction made it impossible."""

    BY_THE_GM = "by_the_gm"
    # A correction made the entry impossible. The entry stands again if a later correction makes it possible.
    LAPSED = "lapsed"


class HistoryEntry(Struct, frozen=True, eq=False, kw_only=True):
    """A `HistoryEntry` records one command of the GM's, with its events and the states before and after it.

    An entry that is struck out keeps the events and states that it last had, so that the GM's log can still word it.
    """

    # `number` is the entry's index in `History.entries`, and `index` is its index among the entries not struck out.
    number: int
    index: int
    events: tuple[Event, ...]
    # These are the entry's dice and choices, including any that a correction has left unused.
    answers: Answers
    before: SessionState
    after: SessionState
    # The decision is None if the file has no command for this entry that Kyusho can read.
    decision: Decision | None
    corrected: bool = False
    struck: Struck | None = None

    @property
    def fight_id(self) -> int:
        return self.after.current

    @property
    def moment(self) -> Moment:
        return MomentOf(self.before.scene, self.after.scene, {**self.before.away, **self.after.away})

    def scene_before(self, position: int) -> AnyScene:
        """Return the scene just before a history entry's event at index `position`, such as one attack of a mob."""
        scene = self.before.scene
        for event in self.events[:position]:
            scene = self.before.game.rules.scene_after(scene, event)
        return scene


class CorrectionKind(StrEnum):
    AMEND = "amend"
    STRIKE_OUT = "strike_out"
    RESTORE = "restore"


class Revision(NamedTuple):
    """A `Revision` is one change to the history that Undo takes back whole: an ordinary command, or a correction.

    An ordinary command appends its one entry. A correction replaces the entries `removed`, from number `first` on, with
    `added`. Names such as `undo_steps` and `step` refer to revisions.
    """

    first: int
    added: Sequence[HistoryEntry]
    # The remaining fields are set only for a correction. `origins` has, for each added entry, the number that the entry
    # had before, or None if it is new.
    removed: Sequence[HistoryEntry] = ()
    origins: Sequence[int | None] = ()
    kind: CorrectionKind | None = None

    @property
    def entry(self) -> HistoryEntry:
        """Return the main history entry of an undo step: an ordinary command's new entry, or the corrected entry."""
        return self.added[self.origins.index(self.first) if self.kind else 0]

    def versions(self) -> Iterator[tuple[HistoryEntry | None, HistoryEntry]]:
        """Yield (old, new) for each history entry that a correction rewrote. `old` is None for an inserted entry."""
        for origin, entry in zip(self.origins, self.added, strict=True):
            yield None if origin is None else self.removed[origin - self.first], entry


def play(state: SessionState, command: Command) -> Steps[Change]:
    """Run a command, move combatants who no longer fit on the map, and pass the turn on if nobody holds it.

    This generator yields each die or choice that is needed, and returns the events and the new state. It records
    nothing in the history.
    """
    happened, after = yield from command.run(state)
    displaced, scene = with_room_for_everyone(state, after)
    following, scene = rounds.ensure_turn(after.game, scene)
    # Events are validated because they carry the GM's own numbers and words, which must read back from the file.
    return Change(tuple(validated(event) for event in happened + displaced + following), after.with_scene(scene))


def actions_this_turn(latest_first: Iterable[HistoryEntry], fight_id: int) -> Iterator[HistoryEntry]:
    """Yield the history entries of the current turn that record any combatant's action, the latest first."""
    for entry in latest_first:
        if entry.fight_id != fight_id or isinstance(entry.events[0], _OPENS_A_TURN):
            return
        if entry.events[0].actor is not None:
            yield entry


class History:
    """A `History` holds a session's starting state and its entries. It runs, undoes and redoes commands."""

    def __init__(self, start: SessionState) -> None:
        self.start = start
        # `done` has the entries that are not struck out. Only corrections and the GM's own log need `entries`, which
        # has every entry.
        self.entries: list[HistoryEntry] = []
        self.done: list[HistoryEntry] = []
        self.undo_steps: list[Revision] = []
        self.redo_steps: list[Revision] = []
        # Undo does not free an id for reuse, since a draft or an open editor may still hold that id.
        self.next_id = start.next_id
        # This is a count: how many entries all corrections so far, even undone ones, have run again. It is limited
        # because each such entry makes the file slower to open.
        self.rerun_entry_count = 0
        # Other modules cache what they derive from the history here, keyed by its type. Every change empties the cache.
        self.cache: dict[type, object] = {}
        self._by_kind: defaultdict[type[Event], list[HistoryEntry]] = defaultdict(list)
        # This holds each combatant's actions, each with the index of its entry.
        self._actions: defaultdict[int, list[tuple[int, Action]]] = defaultdict(list)

    @classmethod
    def of(cls, start: SessionState, done: Iterable[HistoryEntry]) -> Self:
        """Return a new `History` of the given entries, without undo, for another thread to read as play goes on."""
        history = cls(start)
        history._replace_from(0, done)
        return history

    @property
    def state(self) -> SessionState:
        return self.done[-1].after if self.done else self.start

    def do(self, command: Command, answers: Answers | None = None, roll: Roll | None = None) -> HistoryEntry:
        """Run a command on the present state, and add its entry to the history. A refused command changes nothing.

        If `roll` is given, any die that `answers` lacks is rolled, and any such choice takes its default.
        """

        def answer(ask: Ask) -> int | None:
            if answers and ask.key in answers:
                return answers[ask.key]
            return rolling(roll)(ask) if roll else None

        command = command.made_explicit(self.state, self.next_id)
        progress = advance(play(self.state, command), answer)
        if progress.result is None:
            raise InputError(_("A die has yet to be rolled."))
        return self.add(progress.result, progress.answers, DecisionOf(command, Turn.of(self.state)))

    def add(self, change: Change, answers: Answers, decision: Decision | None = None) -> HistoryEntry:
        """Append and return a history entry for events and a new state that are already worked out."""
        entry = HistoryEntry(
            number=len(self.entries),
            index=len(self.done),
            events=change.events,
            answers=answers,
            before=self.state,
            after=change.state,
            decision=decision,
        )
        self.apply(Revision(entry.number, (entry,)))
        return entry

    def apply(self, revision: Revision) -> None:
        self.redo_steps.clear()
        self.undo_steps.append(revision)
        self.rerun_entry_count += len(revision.origins)
        self._replace_from(revision.first, revision.added)

    def undo(self) -> Revision:
        if not self.undo_steps:
            raise InputError(_("There is nothing to undo."))
        self.redo_steps.append(revision := self.undo_steps.pop())
        self._replace_from(revision.first, revision.removed)
        return revision

    def redo(self) -> Revision:
        if not self.redo_steps:
            raise InputError(_("There is nothing to redo."))
        self.undo_steps.append(revision := self.redo_steps.pop())
        self._replace_from(revision.first, revision.added)
        return revision

    def _replace_from(self, first: int, entries: Iterable[HistoryEntry]) -> None:
        self.cache.clear()
        while len(self.entries) > first:
            if not (entry := self.entries.pop()).struck:
                self.done.pop()
                self._by_kind[type(entry.events[0])].pop()
                for who, _action in _actions_in(entry):
                    self._actions[who].pop()
        for entry in entries:
            self.entries.append(entry)
            if not entry.struck:
                self.done.append(entry)
                self._by_kind[type(entry.events[0])].append(entry)
                for who, action in _actions_in(entry):
                    self._actions[who].append((entry.index, action))
                self.next_id = max(self.next_id, entry.after.next_id)

    def actions_of(self, who: int) -> Sequence[Action]:
        """Return the `Action`s, such as attacks and uses of skills, that a combatant took this session, oldest first.

        Moves on the map and actions that are struck out are left out.
        """
        return [action for _index, action in self._actions[who]]

    @property
    def anyone_has_acted(self) -> bool:
        return any(self._actions.values())

    def last_to_act(self, among: Iterable[int]) -> int:
        """Return the id of whichever of these combatants took an action last, or of the first if none has acted."""
        return max(among, key=lambda who: self._actions[who][-1][0] if self._actions[who] else -1)

    def entries_starting_with(self, *kinds: type[Event]) -> list[HistoryEntry]:
        """Return the history entries, not struck out, whose first event has one of the given types, oldest first."""
        return sorted((entry for kind in kinds for entry in self._by_kind[kind]), key=lambda entry: entry.index)

    def this_fight(self) -> Iterator[HistoryEntry]:
        """Yield the current fight's history entries that are not struck out, the latest first."""
        current = self.state.current
        return (entry for entry in reversed(self.done) if entry.fight_id == current)


def _actions_in(entry: HistoryEntry) -> Iterator[tuple[int, Action]]:
    for event in entry.events:
        if event.actor is not None and (action := entry.after.game.rules.action_behind(event)):
            yield event.actor, action
