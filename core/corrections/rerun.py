"""This module carries out a correction by running the corrected entry and every later command again."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from core.base.errors import InputError
from core.base.values import replace
from core.corrections.conflicts import Conflict, Fitting, sorted_objections
from core.corrections.correction import LATER, Correction, corrected_entry, decision_of
from core.corrections.objections import actor_of, parts_of
from core.corrections.turn_keeping import (
    TurnKeeper,
    holders_of,
    is_same_phase,
    is_step_of_the_round,
)
from core.dice.steps import Answers, Ask, Die, advance
from core.model.events import Event
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.turns import EndTurn, RollForRound
from core.session.decisions import Change, Command, Decision, DecisionOf, Objection, Turn
from core.session.history import CorrectionKind, History, HistoryEntry, Revision, Struck, actions_this_turn, play

# A rerun runs this many entries before the window gets a chance to show its progress.
_STEPS_AT_ONCE = 150


class NewDie(NamedTuple):
    """A `NewDie` is a die that was never rolled and that a later command needs because of a correction.

    `face` is None until the GM types or rolls the die.
    """

    ask: Ask
    face: int | None
    scene: AnyScene


class Rerun:
    """A `Rerun` replays the history from a corrected entry on, one entry at a time, to find the correction's result.

    The history itself is not changed. The result is `revision`, which the caller may then apply.
    """

    def __init__(self, history: History, correction: Correction) -> None:
        """Prepare to replay the history with a correction, or raise `InputError` if the correction is impossible."""
        self._history, self.correction = history, correction
        first = corrected_entry(history, correction)
        self._old = history.entries[first.number :]
        self._earlier = history.done[: first.index]
        self.state = self._earlier[-1].after if self._earlier else history.start
        # `_added` has the new version of every entry so far, and `_standing` has the versions that are not struck out.
        self._added: list[HistoryEntry] = []
        self._standing: list[HistoryEntry] = []
        # This has the old number of each entry in `_added`, or None for an entry that the rerun inserted.
        self._origins: list[int | None] = []
        self._turns = TurnKeeper([first, *self._old[1:]], Turn.of(history.state))
        self._roll: Callable[[Die], int] | None = None
        self._steps = self._run_all(first)
        self.conflicts: list[Conflict] = []
        self.new_dice: list[NewDie] = []
        self.awaited: NewDie | None = None
        self.entries_left = len(self._old)
        self.is_finished = False
        # The revision stays None if the correction changes nothing.
        self.revision: Revision | None = None

    @property
    def missed_turns(self) -> dict[tuple[int, int], list[int]]:
        """Return the rounds in which, after the correction, a combatant would have had a turn that they never took.

        Each key is a fight's id and a combatant's id, and each value is a list of round numbers.
        """
        return self._turns.missed

    @property
    def is_working(self) -> bool:
        return not (self.is_finished or self.awaited)

    def take_a_step(self) -> None:
        """Carry a correction's rerun on by about one entry. Call this only while `is_working` is true."""
        try:
            next(self._steps)
        except StopIteration:
            self.is_finished = True

    def take_some_steps(self) -> None:
        """Run the next batch of entries again. A batch is small enough that the window does not seem to freeze."""
        for _step in range(_STEPS_AT_ONCE):
            if self.is_working:
                self.take_a_step()

    def roll_the_rest(self, roll: Callable[[Die], int]) -> None:
        """Let a rerun that waits for input go on, and roll every missing die from here on that is not called.

        An awaited choice takes its default. The rerun stops again at a called die, or at the next choice.
        """
        if self.awaited and not isinstance(self.awaited.ask, Die):
            self._remember(self.awaited.ask, 0)
        self._roll, self.awaited = roll, None

    def _remember(self, ask: Ask, face: int) -> None:
        """Store a die's face or a choice's answer among the correction's dice."""
        self.correction = self.correction._replace(dice={**self.correction.dice, ask.key: face})

    def _run_all(self, first: HistoryEntry) -> Iterator[None]:
        """Run the corrected entry and all later entries, yielding after each, and set `revision` if any changed."""
        for entry in (first, *self._old[1:]):
            if entry.decision is None or entry.struck is Struck.BY_THE_GM:
                self._leave_out(entry, entry.struck or Struck.LAPSED)
            elif not entry.decision.is_automatic:
                yield from self._run_again(entry)
            if entry is first and self._changes_nothing():
                return
            if closing := self._turns.turn_to_close(self.state, entry):
                yield from self._insert(closing)
            self.entries_left -= 1
            yield
        turn, present = Turn.of(self._history.state), self._history.state.scene
        # Dice that the present round awaits are asked for as usual, once the correction has been made.
        while isinstance(step := self._turns.next_command(self.state, turn, present, needs_its_turn=False), EndTurn):
            yield from self._insert(step)
        self.revision = Revision(first.number, self._added, self._old, self._origins, self.correction.kind)

    def _changes_nothing(self) -> bool:
        old, new = self._old[0], self._added[-1]
        if self.correction.kind is CorrectionKind.AMEND:
            return old.events == new.events and old.after == new.after
        return bool(old.struck and new.struck)

    def _fitting(self, entry: HistoryEntry) -> Fitting:
        def actions(latest_first: Iterator[HistoryEntry], fight_id: int) -> list[Event]:
            return [each for one in actions_this_turn(latest_first, fight_id) for each in reversed(one.events)]

        done, correction, restored = self._history.done, self.correction, list[int | None]()
        if correction.kind is CorrectionKind.RESTORE and entry.number == correction.entry:
            everyone = [actor_of(each) for each in parts_of(decision_of(entry).command)]
            restored = [correction.member] if correction.member else everyone
        then = actions((done[index] for index in reversed(range(entry.index))), entry.before.current)
        now = actions(chain(reversed(self._standing), reversed(self._earlier)), self.state.current)
        return Fitting(entry, self.state, then, now, correction.alternatives, restored)

    def _run_again(self, entry: HistoryEntry) -> Iterator[None]:
        decision, then = decision_of(entry), entry.before.scene
        holders = holders_of(decision.turn, then)
        is_by_turn_holder = any(actor_of(each) in holders for each in parts_of(decision.command))
        needs_its_turn = is_by_turn_holder or isinstance(decision.command, EndTurn)
        while step := self._turns.next_command(self.state, decision.turn, then, needs_its_turn=needs_its_turn):
            yield from self._insert(step)
        if is_step_of_the_round(decision.command):
            command = self._same_step_of_the_round(entry)
            decision = replace(decision, command=command or decision.command)
        else:
            entry = replace(entry, decision=replace(decision, command=self._with_new_ids(decision.command)))
            decision, command, conflicts = self._fitting(entry).fitted()
            self.conflicts += conflicts
        if command is None:
            self._leave_out(entry, Struck.LAPSED)
            return
        try:
            change, answers = yield from self._play(command, entry.answers, f"{LATER}{entry.number} ")
        except InputError as error:
            if not entry.struck or entry.number == self.correction.entry:
                key = str(entry.number)
                self.conflicts.append(Conflict(key, entry, command, Objection.REFUSED, error.message, False, False))
            self._leave_out(entry, Struck.LAPSED)
        else:
            self._add(change, answers, decision, entry)

    def _with_new_ids(self, command: Command) -> Command:
        """Return a command with ids for whatever it creates for the first time, such as a copy of a restored enemy."""
        with suppress(InputError):
            return command.made_explicit(self.state, max(self._history.next_id, self.state.next_id))
        return command

    def _same_step_of_the_round(self, entry: HistoryEntry) -> Command | None:
        """Return the command that replays an entry which ended a turn or rolled a round's dice, such as initiative.

        Return None if the corrected fight has no such turn to end, or no such dice to roll, at this point.
        """
        decision, state, corrected = decision_of(entry), self.state, self._old[0]
        if isinstance(decision.command, RollForRound):
            is_due = is_same_phase(Turn.of(state), decision.turn) and rounds.awaits_dice(state.game, state.scene)
            return decision.command if is_due else None
        # Striking an action out leaves its turn unused, and the GM need not be told that this turn was missed.
        not_to_report: Sequence[int] = ()
        if self.correction.kind is CorrectionKind.STRIKE_OUT and decision_of(corrected).turn == decision.turn:
            not_to_report = [self.correction.member] if self.correction.member else corrected.events[0].involved
        return self._turns.end_of_turn(state, entry, not_to_report)

    def _insert(self, command: Command) -> Iterator[None]:
        """Play a command that the GM never gave, such as the end of a turn, and add it as a new entry."""
        turn = Turn.of(self.state)
        assert turn is not None
        change, answers = yield from self._play(command, {}, f"{LATER}{turn.fight}.{turn.round}.{turn.phase} ")
        self._add(change, answers, DecisionOf(command, turn, is_automatic=not isinstance(command, RollForRound)), None)
        yield

    def _play(self, command: Command, recorded: Answers, name: str) -> Generator[None, None, tuple[Change, Answers]]:
        """Run a command with its recorded dice, and yield for as long as it waits for a die that was never rolled.

        `name` is the prefix for the keys of such new dice.
        """
        called = self._history.state.called_dice

        def answer(ask: Ask) -> int | None:
            if (face := recorded.get(ask.key)) in ask.faces:
                return face
            ask = replace(ask, later=name)
            if self.correction.dice.get(ask.key) not in ask.faces:
                if not (self._roll and isinstance(ask, Die)) or called.of_owner(ask.owner, self.state.scene):
                    self.awaited = NewDie(ask, None, self.state.scene)
                    return None
                self._remember(ask, self._roll(ask))
            self.new_dice.append(NewDie(ask, face := self.correction.dice[ask.key], self.state.scene))
            return face

        asked_before = len(self.new_dice)
        while (progress := advance(play(self.state, command), answer)).result is None:
            yield
            del self.new_dice[asked_before:]
        return progress.result, {**recorded, **progress.answers}

    def _add(self, change: Change, answers: Answers, decision: Decision, old: HistoryEntry | None) -> None:
        entry = HistoryEntry(
            number=self.correction.entry + len(self._added),
            index=len(self._earlier) + len(self._standing),
            # Reusing the old events when the new events are equal saves memory.
            events=old.events if old and old.events == change.events else change.events,
            answers=answers,
            before=self.state,
            after=change.state,
            decision=decision,
            corrected=bool(old and old.corrected),
        )
        self._added.append(entry)
        self._standing.append(entry)
        self._origins.append(old.number if old else None)
        self.state = change.state

    def _leave_out(self, entry: HistoryEntry, struck: Struck) -> None:
        """Add an entry to the corrected history as struck out, without running its command."""
        decision, last_played = entry.decision, self._history.entries[entry.number]
        if decision and not last_played.struck:
            # The accepted objections are stored here, because they cannot be worked out once the entry is struck out.
            decision = replace(decision, despite=sorted_objections(self._fitting(last_played).accepted()))
        number, index = self.correction.entry + len(self._added), len(self._earlier) + len(self._standing)
        self._added.append(replace(entry, number=number, index=index, decision=decision, struck=struck))
        self._origins.append(entry.number)


def rerun_of(history: History, correction: Correction) -> Rerun:
    """Return the rerun of a correction, which is cached so that asking again does not start it again.

    A long rerun is returned unfinished, with `is_working` true.
    """
    rerun = history.cache.get(Rerun)
    if not isinstance(rerun, Rerun) or rerun.correction != correction:
        rerun = Rerun(history, correction)
        rerun.take_some_steps()
        history.cache[Rerun] = rerun
    return rerun
