"""This module plays a fight automatically, by each game's tactics."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

from core.dice.steps import Roll
from core.games.api.player import Memory, Player
from core.model.actions import Action, Attack, Outcome
from core.model.fight_cues import FightCue, due_cues, has_opponents
from core.model.scene import AnyScene
from core.session import rounds
from core.session.commands.combatants import SetHidden
from core.session.commands.cues import AnswerCue, skills_to_aim
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act, EndTurn, RollForRound
from core.session.decisions import Command
from core.session.history import History

# Two combatants may be unable to hurt each other, so a fight is a draw once it has lasted this many rounds.
DRAWN_AFTER_ROUNDS = 30

OwnTurn = Generator[Action, Outcome[AnyScene], None]
AnyPlayer = Player[AnyScene, Action]
Turn = Generator[Action | MobAttack[Attack], Outcome[AnyScene], None]


def _until_attack(
    turn: OwnTurn, scene: AnyScene, outcome: Outcome[AnyScene] | None = None
) -> Generator[Action, Outcome[AnyScene], tuple[Attack | None, AnyScene]]:
    """Yield a mob member's actions until it wants to attack one target, and return that attack, or None, and the scene.

    The attack itself is not made. When given the `outcome` of that attack, yield the rest of the member's turn instead.
    """
    with suppress(StopIteration):
        action = next(turn) if outcome is None else turn.send(outcome)
        while outcome or not (isinstance(action, Attack) and len(action.targets) == 1):
            done = yield action
            scene = done.scene
            action = turn.send(done)
        return action, scene
    return None, scene


def _mob_turn(player: AnyPlayer, scene: AnyScene, waiting: list[int], memory: Memory, roll: Roll) -> Turn:
    """Yield the actions of a mob's simulated turn: what each member does before attacking, then a joint `MobAttack`.

    A member whose target has fallen before the member could attack picks another target.
    """
    while waiting and scene.is_contested:
        turns, attacks, contested = {}, [], scene
        for who in waiting:
            if scene.able(who) and (scene is contested or scene.is_contested):
                turns[who] = player.turn(scene, who, memory, roll)
                attack, scene = yield from _until_attack(turns[who], scene)
                attacks += [attack] if attack else []
        if not any(scene.fighting(attack.targets[0]) for attack in attacks):
            return
        (heading, *events), scene = yield MobAttack(tuple(attacks))
        for event in events:
            if event.actor in turns:
                _attack, scene = yield from _until_attack(turns.pop(event.actor), scene, Outcome((event,), scene))
        waiting = [who for who in heading.involved if who in turns]


def turn_of(player: AnyPlayer, scene: AnyScene, waiting: list[int], memory: Memory, roll: Roll) -> Turn:
    """Return a generator of the actions that the game's tactics choose for one turn of a combatant or a mob.

    The caller performs each action, notes its events in `memory`, and sends its outcome back.
    """
    memory.used_this_turn.clear()
    if len(waiting) == 1:
        return player.turn(scene, waiting[0], memory, roll)
    return _mob_turn(player, scene, waiting, memory, roll)


def taking_a_cue(
    player: AnyPlayer, found: FightCue, memory: Memory, roll: Roll
) -> Generator[AnswerCue | Act[Action], Outcome[AnyScene], None]:
    """Yield the command that takes a cue, and then an action for each skill that the cue leaves to be aimed.

    The caller runs each command, and sends its outcome back.
    """
    taken = yield AnswerCue.to(found)
    scene = taken.scene
    for by, skill in skills_to_aim(taken):
        if action := player.aimed_for_a_cue(scene, by, skill, memory, roll):
            scene = (yield Act(action)).scene


def _as_commands(history: History, steps: Generator[Any, Outcome[AnyScene], None], memory: Memory) -> Iterator[Command]:
    """Yield a command for each step of a turn or a cue, and send back the outcome once the caller has run it."""
    with suppress(StopIteration):
        step = next(steps)
        while True:
            yield step if isinstance(step, Command) else Act(step)
            for event in history.done[-1].events:
                memory.note(event)
            step = steps.send(Outcome(history.done[-1].events, history.state.scene))


def play_out(history: History, roll: Roll, player: AnyPlayer | None = None) -> Iterator[Command]:
    """Yield commands that play a running fight until one side is left or the fight is a draw.

    The caller must run each command on `history` before asking for the next, and change nothing else. A `player` who
    has played this fight before has its odds ready.
    """
    game, last_round = history.state.game, history.state.fight.round + DRAWN_AFTER_ROUNDS - 1
    player, memory = player or game.tactics.player(history.state.scene), Memory()

    def due_cues_taken() -> Iterator[Command]:
        while found := next((each for each in due_cues(history.state.scene) if each.cue.then), None):
            yield from _as_commands(history, taking_a_cue(player, found, memory, roll), memory)

    while True:
        yield from due_cues_taken()
        if not has_opponents(scene := history.state.scene) or scene.fight.round > last_round:
            return
        if scene.fight.acting is None:
            yield RollForRound()
        else:
            if scene.is_contested and (waiting := rounds.yet_to_act(game, scene)):
                if hidden := tuple(who for who in waiting if scene[who].hidden):
                    yield SetHidden(hidden, hidden=False)
                yield from _as_commands(history, turn_of(player, history.state.scene, waiting, memory, roll), memory)
                yield from due_cues_taken()
            if has_opponents(history.state.scene) and history.state.fight.acting is not None:
                yield EndTurn()
