"""Playing a fight with nobody at the table, by each game's simple tactics."""

from collections.abc import Iterator
from contextlib import suppress

from core.actions import Outcome
from core.dice import Roll
from core.session.commands.combatants import SetHidden
from core.session.commands.turns import EndTurn, RollForRound, act
from core.session.history import Command, History

# Two fighters may be unable to hurt each other, so a fight is drawn once it has lasted this long.
DRAWN_AFTER_ROUNDS = 30


def _turn(history: History, who: int, roll: Roll) -> Iterator[Command]:
    scene = history.state.scene
    turn = history.state.game.tactics.player(scene)(scene, who, roll)
    with suppress(StopIteration):
        action = next(turn)
        if scene[who].hidden:
            yield SetHidden((who,), hidden=False)
        while True:
            yield act(action)
            action = turn.send(Outcome(history.done[-1].events, history.state.scene))


def play_out(history: History, roll: Roll) -> Iterator[Command]:
    """The commands of a running fight, until one side is left or it is drawn. Each must be done before the next."""
    last_round = history.state.fight.round + DRAWN_AFTER_ROUNDS - 1
    while (scene := history.state.scene).is_contested and scene.fight.round <= last_round:
        if (who := scene.fight.acting) is None:
            yield RollForRound()
        else:
            if scene.able(who) and who not in scene.fight.acted:
                yield from _turn(history, who, roll)
            if history.state.scene.is_contested:
                yield EndTurn()
