"""This module keeps each command in its original turn when a correction changes who can act, or in what order.

A "recorded" turn is the turn in which the GM gave a command. `then` is always the scene from before the correction, and
`state` is the state that the rerun has reached.
"""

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
    """Return the ids of the combatants whose turn `turn` was in the scene `then`: one combatant, or a whole mob."""
    if turn is None or turn.acting is None:
        return []
    # Nobody is acting in `then` if an earlier correction struck out the start of the fight. The mobs in such a scene
    # may not be the mobs that shared the turn.
    knows_the_mob = turn.acting in then and then.fight.acting is not None
    return then.mob_of(turn.acting) if knows_the_mob else [turn.acting]


def is_same_phase(one: Turn | None, other: Turn | None) -> bool:
    return bool(one and other and (one.fight, one.round, one.phase) == (other.fight, other.round, other.phase))


def has_the_turn(scene: AnyScene, holders: Iterable[int]) -> bool:
    return any(who in scene and scene.has_the_turn(who) for who in holders)


def is_step_of_the_round(command: Command) -> bool:
    """Return whether a command only moves the round on, by ending a turn or rolling dice such as initiative."""
    return isinstance(command, EndTurn | RollForRound)


class TurnKeeper:
    """A `TurnKeeper` says which turns to end or give in a correction's rerun, so each command runs in its own turn.

    The keeper also records missed turns: for instance those of an enemy who, after the correction, never went down.
    """

    def __init__(self, entries: Sequence[HistoryEntry], present: Turn | None) -> None:
        """Note the turns of the `entries` to be run again. `present` is the latest turn before the correction."""
        # These are the turns in which the GM gave a command, and the turn that the GM is in.
        self._played_turns = {present}
        # These turns are over and are not to be reported as missed: an earlier correction ended them without the GM, or
        # this rerun has replayed their end.
        self._settled_turns = set[Turn | None]()
        # This maps a fight's id and a round to the number of the round's last entry by the GM, not counting the ends of
        # turns and the round's dice.
        self._last_of_round: dict[tuple[int, int], int] = {}
        for entry in entries:
            if (decision := entry.decision) is None or decision.turn is None or entry.struck is Struck.BY_THE_GM:
                continue
            if not decision.is_automatic:
                self._played_turns.add(decision.turn)
            elif isinstance(decision.command, EndTurn):
                self._settled_turns.add(decision.turn)
            if not (decision.is_automatic or is_step_of_the_round(decision.command)):
                self._last_of_round[decision.turn.fight, decision.turn.round] = entry.number
        # This is a round's last turn, if its end has been put off until the round's remaining entries have run.
        self._held_open: Turn | None = None
        # This maps a fight's id and a combatant's id to the rounds in which the combatant has a turn they never took.
        self.missed: defaultdict[tuple[int, int], list[int]] = defaultdict(list)

    def next_command(
        self, state: SessionState, turn: Turn | None, then: AnyScene, *, needs_its_turn: bool
    ) -> Command | None:
        """Return the next `EndTurn`, `GiveTurn` or `RollForRound` that brings a rerun nearer to a recorded turn.

        Return None if the rerun has reached that turn, is past it or cannot reach it. `needs_its_turn` is true if the
        command to be run in that turn is an action by the turn's holder, or the turn's end.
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
                # The correction has put the acting combatant ahead of the recorded holder, as new initiative can.
                # Ending their turn would cost them an action that comes later. `GiveTurn` leaves them that turn.
                return GiveTurn(waiting[0]) if needs_its_turn else None
        if now not in self._settled_turns:
            self._record_missed_turns(state, ())
        return EndTurn(now.acting)

    def end_of_turn(self, state: SessionState, entry: HistoryEntry, not_to_report: Collection[int]) -> Command | None:
        """Return the `EndTurn` that replays a recorded end of a turn, or None if no turn should end at this point.

        Combatants who leave the turn unused are recorded as having missed it, unless they also left it unused before
        the correction or their ids are in `not_to_report`.
        """
        now, then, turn = Turn.of(state), entry.before.scene, decision_of(entry).turn
        holders = holders_of(turn, then)
        if not (now and is_same_phase(now, turn) and has_the_turn(state.scene, holders)):
            return None
        waiting = rounds.yet_to_act(state.game, state.scene)
        if any(who not in holders and self._is_still_to_come(replace(now, acting=who), then) for who in waiting):
            # The correction has put the holders in one mob with a combatant whose recorded turn is still to come.
            return None
        if now not in self._settled_turns:
            self._record_missed_turns(state, (*not_to_report, *rounds.yet_to_act(state.game, then)))
        self._settle_turns(now, holders)
        if self._last_of_round.get((now.fight, now.round), 0) > entry.number and _would_close_the_round(state):
            # The correction removed the round's later turns, but what the GM did in them must stay in this round.
            self._held_open = now
            return None
        return EndTurn(now.acting)

    def turn_to_close(self, state: SessionState, entry: HistoryEntry) -> Command | None:
        """Return the `EndTurn` for a round's last turn, if that end was put off until `entry` had been run again.

        Return None if no turn's end was put off, or if the round has more entries to come.
        """
        held = self._held_open
        if held and held == Turn.of(state) and self._last_of_round[held.fight, held.round] <= entry.number:
            return EndTurn(held.acting)
        return None

    def _settle_turns(self, now: Turn, holders: Iterable[int]) -> None:
        """Record the turn of each of the `holders` as over, in case the correction has split their mob's one turn."""
        self._settled_turns.update(replace(now, acting=who) for who in holders)

    def _is_still_to_come(self, turn: Turn, then: AnyScene) -> bool:
        """Return whether a combatant's turn must be kept for later, since the GM played it or they had yet to act."""
        who = turn.acting
        assert who is not None
        if who in then.fight.acted and turn in self._settled_turns:
            return False
        return turn in self._played_turns or (who in then and then.able(who) and who not in then.fight.acted)

    def _record_missed_turns(self, state: SessionState, not_to_report: Collection[int]) -> None:
        """Record a missed turn for each combatant who has the turn that is about to end, and could still act in it.

        Skip the ids in `not_to_report`, and any turn that is not for attacking, such as a turn spent on a long action
        in Fanatic Blood.
        """
        for who in rounds.yet_to_act(state.game, state.scene):
            if who not in not_to_report and not state.game.labels.instead_of_attacking(state.scene, who):
                self.missed[state.current, who].append(state.fight.round)


def _can_be_given_the_turn(state: SessionState, then: AnyScene, who: int) -> bool:
    """Return whether a rerun may give a combatant the turn: they are able to act, and have not acted yet.

    Return False if only the correction keeps them from attacking, as by restoring a long action in Fanatic Blood.
    """
    scene, instead_of_attacking = state.scene, state.game.labels.instead_of_attacking
    if who not in scene or not scene.able(who) or who in scene.fight.acted:
        return False
    return not instead_of_attacking(scene, who) or (who in then and bool(instead_of_attacking(then, who)))


def _would_close_the_round(state: SessionState) -> bool:
    after = rounds.pass_turn_on(state.game, rounds.end_turn(state.game, state.scene)).scene
    return after.fight.round > state.fight.round
