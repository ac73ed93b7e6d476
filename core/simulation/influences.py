"""This module finds what matters most in a fight, by turning each opponent's dials one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from core.base import limits
from core.model.dials import Dial
from core.model.sheets import PARTY
from core.session.commands.adjusting import Copies, reading
from core.session.state import SessionState
from core.simulation.levers import Changes, Lever, harm_by_creature, scaled
from core.simulation.trials import Playing, Trials
from core.simulation.workers import Workers

_FACTOR = 1.5
_MOST_CREATURES = 4
_MOST_SHOWN = 5
# Every dial is played for the first number of fights, and those that seem to matter most for the second.
_FIGHTS_FOR_ALL, _FIGHTS_FOR_THE_BEST = 80, 400
FIGHTS_FOR_INFLUENCES = _MOST_CREATURES * len(Dial) * _FIGHTS_FOR_ALL + (_MOST_SHOWN + 2) * _FIGHTS_FOR_THE_BEST
_SEED = "influences"


class Influence(NamedTuple):
    """An `Influence` is one change to a fight, with what it adds to the party's chance to win, from -1 to 1."""

    changes: Changes
    effect: float


def _turned(state: SessionState, copies: Copies, dial: Dial, *, harder: bool) -> Changes:
    # A single creature cannot be made more by half, and doubling it would outweigh every other change.
    can_vary = 1 < len(copies) <= limits.COMBATANTS - len(state.fight.combatants)
    if reading(state, copies, dial) <= 0 or (dial is Dial.NUMBER and not can_vary):
        return ()
    return scaled(state, Lever(dial, [copies]), _FACTOR if harder else 1 / _FACTOR)


def _ranked(trials: Trials, tried: list[Changes], fights: int) -> Playing[list[Influence]]:
    now, *others = yield from trials.tallies(map(trials.scenario, [(), *tried]), _SEED, fights)
    effects = (each.chance_to_win(PARTY) - now.chance_to_win(PARTY) for each in others)
    return sorted(map(Influence, tried, effects), key=lambda each: -abs(each.effect))


def influences(state: SessionState, workers: Workers, *, harder: bool) -> Iterator[list[Influence] | None]:
    """Yield None after each batch of fights, and last the changes that move the party's chance most.

    Each change raises one dial of one creature by half or, unless `harder`, lowers it by a third.
    """
    creatures, trials = list(harm_by_creature(state))[:_MOST_CREATURES], Trials(state, workers)
    tried = [found for each in creatures for dial in Dial if (found := _turned(state, each, dial, harder=harder))]
    likely = (yield from _ranked(trials, tried, _FIGHTS_FOR_ALL))[: _MOST_SHOWN + 1]
    yield (yield from _ranked(trials, [each.changes for each in likely], _FIGHTS_FOR_THE_BEST))[:_MOST_SHOWN]
