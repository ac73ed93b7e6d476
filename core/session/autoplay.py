"""Playing a fight with nobody at the table, by each game's simple tactics."""

from collections.abc import Iterator

from core.dice import Answers, Roll, Steps, advance, rolling
from core.session import play, roster
from core.session.state import Change, SessionState

# Two fighters may be unable to hurt each other, so a fight is drawn once it has lasted this long.
DRAWN_AFTER_ROUNDS = 30

Move = tuple[Change, Answers]


def pick_target(foes: list[int], roll: Roll) -> int:
    return foes[roll(range(len(foes)))]


def rolled(steps: Steps[Change], roll: Roll) -> Move:
    progress = advance(steps, rolling(roll))
    assert progress.result is not None
    return progress.result, progress.answers


def _turn(state: SessionState, who: int, roll: Roll) -> Iterator[Move]:
    game, scene = state.game, state.scene
    foes = [each.id for each in scene.combatants if each.fighting and each.side != scene[who].side]
    able = scene[who].fighting and who not in state.fight.acted and game.turns.is_main_phase(scene)
    if able and (action := game.tactics.attack(scene, who, pick_target(foes, roll))):
        if scene[who].hidden:
            reveal = roster.set_hidden(state, [who], hidden=False)
            yield reveal, {}
            state = reveal.state
        change, answers = rolled(play.act(state, action), roll)
        yield change, answers
        state = change.state
        if reply := game.tactics.reply(state.scene, change.events[0]):
            change, answers = rolled(play.act(state, reply), roll)
            yield change, answers
            state = change.state
    if len(state.fight.sides(fighting_only=True)) > 1:
        yield play.end_turn(state), {}


def play_out(state: SessionState, roll: Roll) -> Iterator[Move]:
    """The moves of a running fight, until one side is left or it is drawn."""
    last_round = state.fight.round + DRAWN_AFTER_ROUNDS - 1
    while len(state.fight.sides(fighting_only=True)) > 1 and state.fight.round <= last_round:
        who = state.fight.acting
        moves = [rolled(play.roll_for_round(state), roll)] if who is None else _turn(state, who, roll)
        for move in moves:
            yield move
            state = move[0].state
