"""This module estimates the party's chance at every setting of a lever, from the fights played at a few of them.

A straight line is fitted to the log odds, and each setting's own fights then correct the line there. So no unlucky
handful of fights can rule a setting out for good, and a setting at which the chance jumps is still seen for what it is.
"""

from collections.abc import Sequence
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

# This is how far, in log odds, a setting near the goal may be off the line. It grows with the distance from the goal.
_OFF_THE_LINE = 0.15
# A lever that seems to do nothing, or the reverse of what it should, is taken to do very little.
_LEAST_SLOPE = 0.1
_MOST_LOG_ODDS = 10


class Evidence(NamedTuple):
    """`Evidence` is what has been played at one setting. `size` is the logarithm of the setting's factor of change."""

    size: float
    wins: int
    fights: int

    @property
    def chance(self) -> float:
        # Half a win and half a loss keep a clean sweep from having infinite odds.
        return (self.wins + 0.5) / (self.fights + 1)

    @property
    def variance_of_log_odds(self) -> float:
        return 1 / ((self.fights + 1) * self.chance * (1 - self.chance))


class Estimate(NamedTuple):
    chance: float
    standard_error: float


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _line(played: Sequence[Evidence], goal: float, direction: int) -> tuple[float, float]:
    """Return the intercept and the slope of the log odds by size. The slope always has the sign of `direction`."""
    sizes, odds = [each.size for each in played], [_log_odds(each.chance) for each in played]
    distances = [abs(each - _log_odds(goal)) for each in odds]
    weights = [
        1 / (each.variance_of_log_odds + (_OFF_THE_LINE * (1 + distance)) ** 2)
        for each, distance in zip(played, distances, strict=True)
    ]
    mean_size, mean_odds = fmean(sizes, weights), fmean(odds, weights)
    spread = fmean([(size - mean_size) ** 2 for size in sizes], weights)
    together = fmean([(x - mean_size) * (y - mean_odds) for x, y in zip(sizes, odds, strict=True)], weights)
    slope = direction * max(direction * together / spread if spread else 0, _LEAST_SLOPE)
    return mean_odds - slope * mean_size, slope


def estimates(start: Evidence, settings: Sequence[Evidence], goal: float, *, harder: bool) -> list[Estimate]:
    """Return an estimate for each setting of a lever that makes a fight harder, or easier, than it is at `start`."""
    intercept, slope = _line([start, *(each for each in settings if each.fights)], goal, -1 if harder else 1)
    found = []
    for each in settings:
        on_the_line = min(max(intercept + slope * each.size, -_MOST_LOG_ODDS), _MOST_LOG_ODDS)
        # A line that has a setting at the goal is not believed against that setting's own clear result.
        own = _log_odds(each.chance)
        doubt = max(_OFF_THE_LINE**2, (own - on_the_line) ** 2 / 2 if each.fights else 0)
        trust = doubt / (doubt + each.variance_of_log_odds) if each.fights else 0
        chance = 1 / (1 + exp(-on_the_line - trust * (own - on_the_line)))
        found.append(Estimate(chance, sqrt(doubt * (1 - trust)) * chance * (1 - chance)))
    return found
