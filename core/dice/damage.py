"""This module works out, from an attack's exact odds, how many such attacks it takes on average to drop someone."""

from collections.abc import Mapping
from math import inf

# Past either of these sizes, the mean number of attacks is taken from its asymptote, which is then within about 1%.
_MOST_DAMAGE_COUNTED = 1000
_MOST_BLOWS_COUNTED = 8
# Rounding makes two attacks that drop a target equally soon compare as equal, whatever the order of the sums.
_PLACES = 6


class Damage:
    """A `Damage` holds the chance of each whole amount of damage that one attack can do."""

    def __init__(self, ways_by_amount: Mapping[int, int], ways: int) -> None:
        self._chances = sorted((amount, count / ways) for amount, count in ways_by_amount.items() if amount > 0 < count)
        self._hurts = sum(chance for _amount, chance in self._chances)
        self.mean = sum(amount * chance for amount, chance in self._chances)
        self.most = self._chances[-1][0] if self._hurts else 0
        # Item n is the mean number of attacks that do n damage or more in all.
        self._tries = [0.0]

    def tries_to_do(self, needed: int) -> float:
        """Return the mean number of these attacks that add up to `needed` damage, or infinity if none can hurt."""
        if not self.most:
            return inf
        if needed > min(_MOST_DAMAGE_COUNTED, _MOST_BLOWS_COUNTED * self.most):
            mean_square = sum(amount**2 * chance for amount, chance in self._chances)
            return round((needed - 0.5) / self.mean + mean_square / (2 * self.mean**2), _PLACES)
        if needed >= len(self._tries):
            self._count_up_to(needed)
        return round(self._tries[needed], _PLACES)

    def _count_up_to(self, needed: int) -> None:
        # The list is extended as a copy, because the window and a forecast's thread may both be reading it.
        tries = self._tries.copy()
        for left in range(len(tries), needed + 1):
            later = sum([chance * tries[left - amount] for amount, chance in self._chances if amount < left])
            tries.append((1 + later) / self._hurts)
        self._tries = tries
