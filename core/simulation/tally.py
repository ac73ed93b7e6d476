"""This module counts the endings of simulated fights, and says how far the counts can be trusted."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from math import sqrt
from typing import Self

from core.simulation.scenarios import Ending

_Z_95 = 1.96


class Tally:
    """A `Tally` counts simulated fights by which side won, in which round, and who went down. It never changes."""

    def __init__(self) -> None:
        self.fights = 0
        self.wins: Counter[str | None] = Counter()
        self.rounds: Counter[int] = Counter()
        self.downs: Counter[int] = Counter()
        self.with_a_fall_in_the_party = 0
        self.fights_won: Counter[int] = Counter()

    def plus(self, endings: Iterable[Ending]) -> Self:
        total = copy(self)
        total.wins, total.rounds, total.downs = self.wins.copy(), self.rounds.copy(), self.downs.copy()
        total.fights_won = self.fights_won.copy()
        for ending in endings:
            total.fights += 1
            total.wins[ending.winner] += 1
            total.rounds[ending.rounds] += 1
            total.downs.update(ending.down)
            total.with_a_fall_in_the_party += ending.has_a_fall_in_the_party
            total.fights_won[ending.fights_won] += 1
        return total

    def chance(self, count: int) -> float:
        return count / self.fights

    def chance_to_win(self, side: str | None) -> float:
        return self.wins[side] / self.fights

    def chance_to_win_at_least(self, fights: int) -> float:
        """Return the chance that the party wins so many of an evening's fights in a row."""
        return self.chance(sum(count for won, count in self.fights_won.items() if won >= fights))

    def margin(self, count: int) -> float:
        """Return the margin of error, from 0 to 1, in the chance of a result that `count` of the simulated fights had.

        The margin is the longer arm of the 95% Wilson interval, which does not shrink to nothing at 0% and 100%.
        """
        chance, spread = self.chance(count), _Z_95**2 / self.fights
        centre = (chance + spread / 2) / (1 + spread)
        half = sqrt(spread * (chance * (1 - chance) + spread / 4)) / (1 + spread)
        return abs(centre - chance) + half

    def rounds_at(self, share: float) -> int:
        """Return the number of the round by which a share of the simulated fights, such as 0.5 for half, had ended."""
        return sorted(self.rounds.elements())[min(int(share * self.fights), self.fights - 1)]
