"""This module keeps each command in its original turn when a correction has changed who is able to act."""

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
    """Return the ids of the combatants who had a turn in the scene `then`: one combatant, or a whole mob."""
    if turn is None or turn.acting is None:
        return []
    # If a fight's start was struck out, its entries were last played outside any turn, and with different mobs.
    knows_the_mob = turn.acting in then and then.fight.acting is not None
    return then.mob_of(turn.acting) if knows_the_mob else [turn.acting]


def is_same_phase(one: Turn | None, other: Turn | None) -> bool:
    return bool(one and other and (one.fight, one.round, one.phase) == (other.fight, other.round, other.phase))


def has_the_turn(scene: AnyScene, holders: Iterable[int]) -> bool:
    return any(who in scene and scene.has_the_turn(who) for who in holders)


def is_step_of_the_round(command: Command) -> bool:
    return isinstance(command, EndTurn | RollForRound)


class TurnKeeper:
    """A `TurnKeeper` ends or gives turns during a rerun, so that each command runs in its original turn.

    The keeper also records the turns that combatants would have had and never took.
    """

    def __init__(self, entries: Sequence[HistoryEntry], present: Turn | None) -> None:
        """Prepare to run `entries` again. `present` is the turn that the session was in before the correction."""
        self._taken, self._passed_before = {present}, set[Turn | None]()
        # This maps a fight and a round to the number of the round's last entry that does more than move the round on.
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
        # This maps a fight and a combatant to the rounds in which the combatant has a turn that they never took.
        self.missed: defaultdict[tuple[int, int], list[int]] = defaultdict(list)

    def next_command(self, state: SessionState, turn: Turn | None, then: AnyScene, *, needs_it: bool) -> Command | None:
        """Return the next command that moves the fight toward a recorded turn, or None if no more are needed.

        `then` is the scene as it stood in the recorded turn. A combatant who merely comes earlier in the order than
        before keeps their turn for later. If the recorded command needs its own turn (`needs_it`), that combatant is
        passed over for the moment.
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
        """Return the command that replays an entry which ended a turn, or None if no turn should end here.

        The combatants in `excused` are not reported as having missed the turn.
        """
        now, then, turn = Turn.of(state), entry.before.scene, decision_of(entry).turn
        holders = holders_of(turn, then)
        if not (now and is_same_phase(now, turn) and has_the_turn(state.scene, holders)):
            return None
        waiting = rounds.yet_to_act(state.game, state.scene)
        if any(who not in holders and self._is_still_to_come(replace(now, acting=who), then) for who in waiting):
            # The turn's holders share a mob's turn with a combatant whose own recorded turn is still to come.
            return None
        self._note_unused(state, (*excused, *rounds.yet_to_act(state.game, then)))
        self._mark_turns_used(now, holders)
        if self._last_of_round.get((now.fight, now.round), 0) > entry.number and _would_close_the_round(state):
            # The turns that followed are gone, but what the GM did during them still belongs to this round.
            self._held_open = now
            return None
        return EndTurn(now.acting)

    def turn_to_close(self, state: SessionState, entry: HistoryEntry) -> Command | None:
        """Return the command that ends a round's last turn, if that turn was held open for entries up to `entry`.

        Return None if no turn is held open, or if the round has more entries to come.
        """
        held = self._held_open
        if held and held == Turn.of(state) and self._last_of_round[held.fight, held.round] <= entry.number:
            return EndTurn(held.acting)
        return None

    def _mark_turns_used(self, now: Turn, holders: Iterable[int]) -> None:
        """Record that each member of a mob has had their turn, in case the correction gives them separate turns."""
        self._passed_before.update(replace(now, acting=who) for who in holders)

    def _is_still_to_come(self, turn: Turn, then: AnyScene) -> bool:
        """Return whether the combatant of `turn` takes that turn later in the recorded history, or still could."""
        who = turn.acting
        assert who is not None
        if who in then.fight.acted and turn in self._passed_before:
            return False
        return turn in self._taken or (who in then and then.able(who) and who not in then.fight.acted)

    def _note_unused(self, state: SessionState, excused: Collection[int]) -> None:
        """Record a missed turn for each combatant who has not acted in the turn that is about to end.

        Skip the combatants in `excused`, and any whose turn is for something other than an attack.
        """
        for who in rounds.yet_to_act(state.game, state.scene):
            if who not in excused and not state.game.labels.instead_of_attacking(state.scene, who):
                self.missed[state.current, who].append(state.fight.round)


def _can_be_given_the_turn(state: SessionState, then: AnyScene, who: int) -> bool:
    scene, is_busy = state.scene, state.game.labels.instead_of_attacking
    if who not in scene or not scene.able(who) or who in scene.fight.acted:
        return False
    return not is_busy(scene, who) or (who in then and bool(is_busy(then, who)))


def _would_close_the_round(state: SessionState) -> bool:
    after = rounds.pass_turn_on(state.game, rounds.end_turn(state.game, state.scene)).scene
    return after.fight.round > state.fight.round
