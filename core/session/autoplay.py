"""Playing a fight with nobody at the table, by each game's simple tactics."""

from collections.abc import Iterator

from core.dice import Roll
from core.session.commands.combatants import SetHidden
from core.session.commands.turns import EndTurn, RollForRound, act
from core.session.history import Command, History

# Two fighters may be unable to hurt each other, so a fight is drawn once it has lasted this long.
DRAWN_AFTER_ROUNDS = 30


def pick_target(foes: list[int], roll: Roll) -> int:
    return foes[roll(range(len(foes)))]


def _attacks(history: History, who: int, roll: Roll) -> Iterator[Command]:
    scene, tactics = history.state.scene, history.state.game.tactics
    target = pick_target(
        [each.id for each in scene.combatants if each.side != scene[who].side and scene.fighting(each.id)], roll
    )
    if action := tactics.attack(scene, who, target, counter=False):
        if scene[who].hidden:
            yield SetHidden((who,), hidden=False)
        yield act(action)
        scene = history.state.scene
        if tactics.counters(scene, history.done[-1].events[0]) and (
            reply := tactics.attack(scene, target, who, counter=True)
        ):
            yield act(reply)


def play_out(history: History, roll: Roll) -> Iterator[Command]:
    """The commands of a running fight, until one side is left or it is drawn. Each must be done before the next."""
    last_round = history.state.fight.round + DRAWN_AFTER_ROUNDS - 1
    while len((scene := history.state.scene).sides_fighting()) > 1 and scene.fight.round <= last_round:
        if (who := scene.fight.acting) is None:
            yield RollForRound()
        else:
            if scene.fighting(who) and who not in scene.fight.acted and history.state.game.turns.is_main_phase(scene):
                yield from _attacks(history, who, roll)
            if len(history.state.scene.sides_fighting()) > 1:
                yield EndTurn()
