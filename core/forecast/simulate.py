"""Playing a fight many times from where it stands, without touching the session."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from core.dice import Roll
from core.errors import InputError
from core.fight import AnyScene, Stage
from core.game import Game
from core.i18n import _
from core.session import rounds
from core.session.autoplay import DRAWN_AFTER_ROUNDS, pick_target
from core.session.state import SessionState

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
        self.combatants = {each.id: each for each in state.scene.combatants if each.fighting}
        self.sides = state.fight.sides(fighting_only=True)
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


def _turns_left(game: Game, scene: AnyScene) -> list[int] | None:
    """The rest of the round under way, or None if its order is yet to be rolled."""
    if scene.fight.stage is Stage.PREPARED:
        return None
    acting = scene.fight.acting
    turns = [acting] if acting is not None and acting not in scene.fight.acted else []
    phase: AnyScene | None = scene
    while phase is not None:
        if game.turns.awaits_dice(phase):
            return None
        turns += rounds.waiting(game, phase) if game.turns.is_main_phase(phase) else []
        phase = game.turns.next_phase(phase)
    return list(dict.fromkeys(turns))


def simulate(state: SessionState, roll: Roll) -> Iterator[Ending]:
    """An endless series of fights, each from the current fight as it stands."""
    if len(state.fight.sides(fighting_only=True)) < 2:
        raise InputError(_("A forecast needs two sides that are still fighting."))
    return _endings(state, roll)


def _endings(state: SessionState, roll: Roll) -> Iterator[Ending]:
    unaffected = {each.id: replace(each, statuses=()) for each in state.scene.combatants}
    scene = state.scene.with_fight(combatants=unaffected)
    skirmish = state.game.tactics.skirmish(scene)
    side_of = {each.id: each.side for each in scene.combatants if each.fighting}
    foes_of = {who: [other for other in side_of if side_of[other] != side] for who, side in side_of.items()}
    turns_left = _turns_left(state.game, scene)
    first_round = max(scene.fight.round, 1)

    def fight() -> Ending:
        skirmish.reset()
        fighting = set(side_of)
        for number in range(first_round, first_round + DRAWN_AFTER_ROUNDS):
            carrying_on = number == first_round and turns_left is not None
            for who in (turns_left or []) if carrying_on else skirmish.order(roll, fighting):
                if who not in fighting:
                    continue
                before = len(fighting)
                foes = [foe for foe in foes_of[who] if foe in fighting]
                skirmish.attack(who, pick_target(foes, roll), roll, fighting)
                if len(fighting) < before and len(sides := {side_of[each] for each in fighting}) < 2:
                    return Ending(sides.pop() if sides else None, number, frozenset(fighting))
        return Ending(None, number, frozenset(fighting))

    while True:
        yield fight()
