"""This module keeps each later command in the turn in which the GM gave it, whoever has fallen or risen since."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from core.base.values import replace
from core.corrections.correction import decision_of
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.turns import EndTurn, GiveTurn, RollForRound
from core.session.decisions import Command, Turn
from core.session.history import HistoryEntry, Struck
from core.session.state import SessionState


def holders_of(turn: Turn | None, then: AnyScene) -> list[int]:
    """Return who had a turn: one combatant, or a whole mob."""
    if turn is None or turn.acting is None:
        return []
    # An entry was last played outside any turn if its fight's start was struck out, and the mobs were others there.
    knows_the_mob = turn.acting in then and then.fight.acting is not None
    return then.mob_of(turn.acting) if knows_the_mob else [turn.acting]


def is_same_phase(one: Turn | None, other: Turn | None) -> bool:
    return bool(one and other and (one.fight, one.round, one.phase) == (other.fight, other.round, other.phase))


def has_the_turn(scene: AnyScene, holders: Iterable[int]) -> bool:
    return any(who in scene and scene.has_the_turn(who) for who in holders)


def is_step_of_the_round(command: Command) -> bool:
    return isinstance(command, EndTurn | RollForRound)


class TurnKeeper:
    def __init__(self, entries: Sequence[HistoryEntry], present: Turn | None) -> None:
        """Prepare to run `entries` again. `present` is the turn that the session was in before the correction."""
        self._taken, self._passed_before = {present}, set[Turn | None]()
        # By fight and round: the number of its last entry that does more than move the round on.
        self._last_of_round: dict[tuple[int, int], int] = {}
        for entry in entries:
            if (decision := entry.decision) is None or decision.turn is None or entry.struck is Struck.BY_THE_GM:
                continue
            if not decision.is_automatic:
                self._taken.add(decision.turn)
            elif isinstance(decision.command, EndTurn):
                self._passed_before.add(decision.turn)
            if not (decision.is_automatic or is_step_of_the_round(decision.command)):
                self._last_of_round[decision.turn.fight, decision.turn.round] = entry.number
        self._held_open: Turn | None = None
        # By fight and combatant: the rounds in which they would have had a turn that they never took.
        self.missed: defaultdict[tuple[int, int], list[int]] = defaultdict(list)

    def next_command(self, state: SessionState, turn: Turn | None, then: AnyScene, *, needs_it: bool) -> Command | None:
        """Return the next command on the way to a recorded turn, or None once there is nothing more to do.

        `then` is the fight as it stood in that turn. Someone who only comes earlier than before keeps their turn for
        later, and is passed over for now if the recorded command `needs_it`.
        """
        now, scene = Turn.of(state), state.scene
        if not (turn and now and now.fight == turn.fight) or (now.round, now.phase) > (turn.round, turn.phase):
            return None
        if now.acting is None:
            return RollForRound() if not is_same_phase(now, turn) and rounds.awaits_dice(state.game, scene) else None
        if is_same_phase(now, turn):
            holders = holders_of(turn, then)
            waiting = [who for who in holders if _can_be_given_the_turn(state, then, who)]
            if has_the_turn(scene, holders) or not waiting:
                return None
            if any(self._is_still_to_come(replace(now, acting=who), then) for who in scene.mob_of(now.acting)):
                return GiveTurn(waiting[0]) if needs_it else None
        if now not in self._passed_before:
            self._note_unused(state, ())
        return EndTurn(now.acting)

    def end_of_turn(self, state: SessionState, entry: HistoryEntry, excused: Collection[int]) -> Command | None:
        """Return what an entry that ended a turn now comes to, or None if it has no turn to end.

        It is no news that those who are `excused` have left the turn unused.
        """
        now, then, turn = Turn.of(state), entry.before.scene, decision_of(entry).turn
        holders = holders_of(turn, then)
        if not (now and is_same_phase(now, turn) and has_the_turn(state.scene, holders)):
            return None
        waiting = rounds.yet_to_act(state.game, state.scene)
        if any(who not in holders and self._is_still_to_come(replace(now, acting=who), then) for who in waiting):
            # They now share a mob's turn with someone who had a later one of their own.
            return None
        self._note_unused(state, (*excused, *rounds.yet_to_act(state.game, then)))
        self._used_up(now, holders)
        if self._last_of_round.get((now.fight, now.round), 0) > entry.number and _would_close_the_round(state):
            # The turns that followed are gone, but what the GM did during them still belongs to this round.
            self._held_open = now
            return None
        return EndTurn(now.acting)

    def turn_to_close(self, state: SessionState, entry: HistoryEntry) -> Command | None:
        """Return the end of a turn that was held open, once `entry` was the last thing that happened in its round."""
        held = self._held_open
        if held and held == Turn.of(state) and self._last_of_round[held.fight, held.round] <= entry.number:
            return EndTurn(held.acting)
        return None

    def _used_up(self, now: Turn, holders: Iterable[int]) -> None:
        """Note that a mob's members have had their turn, in case they now have one each."""
        self._passed_before.update(replace(now, acting=who) for who in holders)

    def _is_still_to_come(self, turn: Turn, then: AnyScene) -> bool:
        who = turn.acting
        assert who is not None
        if who in then.fight.acted and turn in self._passed_before:
            return False
        return turn in self._taken or (who in then and then.able(who) and who not in then.fight.acted)

    def _note_unused(self, state: SessionState, excused: Collection[int]) -> None:
        """Note those who have yet to use a turn that is about to end, unless it is not theirs to attack in."""
        for who in rounds.yet_to_act(state.game, state.scene):
            if who not in excused and not state.game.labels.instead_of_attacking(state.scene, who):
                self.missed[state.current, who].append(state.fight.round)


def _can_be_given_the_turn(state: SessionState, then: AnyScene, who: int) -> bool:
    scene, is_busy = state.scene, state.game.labels.instead_of_attacking
    if who not in scene or not scene.able(who) or who in scene.fight.acted:
        return False
    return not is_busy(scene, who) or (who in then and bool(is_busy(then, who)))


def _would_close_the_round(state: SessionState) -> bool:
    after = rounds.hand_on(state.game, rounds.end_turn(state.game, state.scene)).scene
    return after.fight.round > state.fight.round
