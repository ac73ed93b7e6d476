"""Playing a fight many times from where it stands, without touching the session."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from math import sqrt
from typing import NamedTuple

from core.actions import Outcome
from core.dice import Roll, Steps, complete, rolling
from core.errors import InputError
from core.fight import Stage
from core.i18n import _
from core.scene import AnyScene
from core.session.autoplay import DRAWN_AFTER_ROUNDS, pick_target
from core.session.state import SessionState
from core.values import replace

USUAL_FIGHTS = 1000
_Z_95 = 1.96


class Ending(NamedTuple):
    """`winner` is None for a draw."""

    winner: str | None
    rounds: int
    fighting: frozenset[int]


class Forecast:
    """A tally of simulated fights."""

    def __init__(self, state: SessionState) -> None:
        self.combatants = {each.id: each for each in state.scene.combatants if state.scene.fighting(each.id)}
        self.sides = state.scene.sides_fighting()
        self.fights = 0
        self.wins: Counter[str | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.downs: Counter[int] = Counter()

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self.wins[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        self.downs.update(self.combatants.keys() - ending.fighting)

    def chance(self, count: int) -> float:
        return count / self.fights

    def margin(self, count: int) -> float:
        """The longer arm of the 95% Wilson interval, which stays honest at 0% and 100%."""
        chance, spread = self.chance(count), _Z_95**2 / self.fights
        centre = (chance + spread / 2) / (1 + spread)
        half = sqrt(spread * (chance * (1 - chance) + spread / 4)) / (1 + spread)
        return abs(centre - chance) + half

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the fights had ended."""
        return sorted(self.rounds.elements())[min(int(share * self.fights), self.fights - 1)]


class _Simulation:
    """Plays by the game's own turns and actions. It keeps no history, and prepares each pairing's attack only once."""

    def __init__(self, state: SessionState, roll: Roll) -> None:
        self._game, self._roll, self._answer = state.game, roll, rolling(roll)
        unaffected = {each.id: replace(each, statuses=()) for each in state.scene.combatants}
        scene = self._game.tactics.simplified(state.scene.with_fight(combatants=unaffected))
        self._start = self._next_round(scene) if scene.fight.stage is Stage.PREPARED else scene
        self._sides = {each.id: each.side for each in scene.combatants if scene.fighting(each.id)}
        self._foes = {side: [who for who in self._sides if self._sides[who] != side] for side in scene.sides_fighting()}
        self._prepared = cache(self._prepare)

    def _next_round(self, scene: AnyScene) -> AnyScene:
        return self._game.turns.open_round(scene.with_fight(round=scene.fight.round + 1))

    def _prepare(self, by: int, target: int, counter: bool) -> Callable[[AnyScene], Steps[Outcome[AnyScene]]] | None:
        action = self._game.tactics.attack(self._start, by, target, counter=counter)
        return self._game.performing.prepare(self._start, action) if action else None

    def _turn(self, scene: AnyScene, who: int, fighting: set[int]) -> AnyScene:
        """Takes whoever falls out of `fighting`."""
        target = pick_target([foe for foe in self._foes[self._sides[who]] if foe in fighting], self._roll)
        if attack := self._prepared(who, target, False):
            events, scene = complete(attack(scene), self._answer)
            if self._game.tactics.counters(scene, events[0]) and (counter := self._prepared(target, who, True)):
                scene = complete(counter(scene), self._answer).scene
            fighting -= {each for each in (who, target) if not scene.fighting(each)}
        return scene

    def _turns_in_phase(self, scene: AnyScene) -> list[int]:
        turns, fight = self._game.turns, scene.fight
        if not turns.is_main_phase(scene):
            return []
        queue = turns.queue(scene) if fight.acting is None else dict.fromkeys((fight.acting, *turns.queue(scene)))
        return [who for who in queue if who not in fight.acted]

    def fight(self) -> Ending:
        turns, scene, fighting = self._game.turns, self._start, set(self._sides)
        last_round = scene.fight.round + DRAWN_AFTER_ROUNDS - 1
        while scene.fight.round <= last_round:
            if turns.awaits_dice(scene):
                scene = complete(turns.roll(scene), self._answer).scene
                continue
            for who in filter(fighting.__contains__, self._turns_in_phase(scene)):
                before = len(fighting)
                scene = self._turn(scene, who, fighting)
                if len(fighting) < before and len(sides := {self._sides[each] for each in fighting}) < 2:
                    return Ending(sides.pop() if sides else None, scene.fight.round, frozenset(fighting))
            if scene.fight.acting is not None:
                scene = scene.with_fight(acting=None)
            scene = turns.next_phase(scene) or self._next_round(scene)
        return Ending(None, last_round, frozenset(fighting))


def simulate(state: SessionState, roll: Roll) -> Iterator[Ending]:
    """An endless series of fights, each from the current fight as it stands."""
    if len(state.scene.sides_fighting()) < 2:
        raise InputError(_("A forecast needs two sides that are still fighting."))
    return iter(_Simulation(state, roll).fight, None)
