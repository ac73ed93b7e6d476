"""This module keeps each later command in the turn in which the GM gave it, whoever has fallen or risen since."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from core.scene import AnyScene
from core.session import rounds
from core.session.commands.turns import EndTurn, GiveTurn, RollForRound
from core.session.decisions import Command, Turn
from core.session.history import HistoryEntry, Struck
from core.session.state import SessionState
from core.values import replace


def holders_of(turn: Turn | None, then: AnyScene) -> list[int]:
    """Return who had a turn: one combatant, or a whole mob."""
    if turn is None or turn.acting is None:
        return []
    return then.mob_of(turn.acting) if turn.acting in then else [turn.acting]


def is_same_phase(one: Turn | None, other: Turn | None) -> bool:
    return bool(one and other and (one.fight, one.round, one.phase) == (other.fight, other.round, other.phase))


def has_the_turn(scene: AnyScene, holders: Iterable[int]) -> bool:
    return any(who in scene and scene.has_the_turn(who) for who in holders)


class TurnKeeper:
    def __init__(self, entries: Sequence[HistoryEntry], present: Turn | None) -> None:
        """`entries` are those that are to be run again, and `present` is the turn that they had led to."""
        decisions = [each.decision for each in entries if each.decision and each.struck is not Struck.BY_THE_GM]
        self._taken = {present, *(each.turn for each in decisions if not each.is_automatic)}
        self._passed_before = {
            each.turn for each in decisions if each.is_automatic and isinstance(each.command, EndTurn)
        }
        # The rounds in which each would have had a turn that they never took, by their fight and id.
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
            waiting = [who for who in holders if who in scene and scene.able(who) and who not in scene.fight.acted]
            if has_the_turn(scene, holders) or not waiting:
                return None
            if any(self._is_still_to_come(replace(now, acting=who), then) for who in scene.mob_of(now.acting)):
                return GiveTurn(waiting[0]) if needs_it else None
        if now not in self._passed_before:
            self.note_unused(state, ())
        return EndTurn(now.acting)

    def _is_still_to_come(self, turn: Turn, then: AnyScene) -> bool:
        who = turn.acting
        assert who is not None
        return turn in self._taken or (who in then and then.able(who) and who not in then.fight.acted)

    def note_unused(self, state: SessionState, apart_from: Collection[int]) -> None:
        """Note those who have yet to use a turn that is about to end."""
        if state.game.turns.is_main_phase(state.scene):
            for who in rounds.yet_to_act(state.game, state.scene):
                if who not in apart_from:
                    self.missed[state.current, who].append(state.fight.round)
