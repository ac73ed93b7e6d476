"""This module forecasts a fight from its current state: by the creatures' own temperaments, and at two extremes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple, TypeVar

from core.model.fight import AnyCombatant, Stage
from core.model.fight_cues import has_opponents
from core.model.sheets import PARTY, party_first
from core.model.temperaments import Temperament
from core.session.party import with_party_in
from core.session.state import SessionState
from core.simulation.scenarios import Scenario
from core.simulation.tally import Tally
from core.simulation.workers import Workers

K = TypeVar("K")


def taking_part(state: SessionState) -> list[AnyCombatant]:
    scene = state.scene
    return [each for each in scene.combatants if scene.fighting(each.id) or each.is_waiting]


def sides_of(state: SessionState) -> list[str]:
    return party_first(each.side for each in taking_part(state))


class Forecast(NamedTuple):
    """A `Forecast` holds the tallies of one fight so far.

    `own` is of play by the creatures' own temperaments. In the first of the `extremes`, the first side (the party)
    concentrates against opponents who pick at random. In the second, it is the other way round.
    """

    own: Tally
    extremes: Sequence[Tally]

    def range_of(self, count: Callable[[Tally], int]) -> tuple[float, float]:
        """Return the lowest and the highest chance of a result, however the two sides pick their targets."""
        chances = [each.chance(count(each)) for each in (self.own, *self.extremes) if each.fights]
        return min(chances), max(chances)

    def range_of_wins(self, side: str | None) -> tuple[float, float]:
        return self.range_of(lambda each: each.wins[side])

    def range_of_downs(self, who: int) -> tuple[float, float]:
        return self.range_of(lambda each: each.downs[who])


def extreme_scenarios(state: SessionState, own: Scenario) -> list[Scenario]:
    """Return the scenarios at the two ends of a forecast's range. There are none if nobody has a choice of target."""
    if len(taking_part(state)) <= 2:
        return []
    first, *others = sides_of(state)
    pairs = (Temperament.RUTHLESS, Temperament.RANDOM), (Temperament.RANDOM, Temperament.RUTHLESS)
    by_side = (((first, ours), *((side, theirs) for side in others)) for ours, theirs in pairs)
    return [own._replace(temperaments=each) for each in by_side]


def tallying(
    scenarios: Mapping[K, Scenario], workers: Workers, fights: int, seed: int | str
) -> Iterator[dict[K, Tally]]:
    """Play several scenarios side by side on the same dice, and yield their tallies after each batch of fights."""
    tallies = dict.fromkeys(scenarios.values(), Tally())
    in_turn = zip_longest(*(each.batches(seed, range(fights)) for each in tallies))
    for batch, endings in workers.play(filter(None, chain.from_iterable(in_turn))):
        tallies[batch.scenario] = tallies[batch.scenario].plus(endings)
        yield {key: tallies[each] for key, each in scenarios.items()}


def forecasting(
    state: SessionState, workers: Workers, fights: int, seed: int = 0, *, plain: bool = False
) -> Iterator[Forecast]:
    """Yield the forecast of the current fight as it grows to `fights` fights in each way of picking targets.

    With `plain`, skills and statuses are left out. A fight with one side raises `InputError` at once.
    """
    scenario = Scenario.of(state, plain=plain)
    scenarios = dict(enumerate([scenario, *extreme_scenarios(state, scenario)]))
    grown = (list(each.values()) for each in tallying(scenarios, workers, fights, seed))
    return (Forecast(own, extremes) for own, *extremes in grown if own.fights)


def fights_ahead(state: SessionState) -> list[int]:
    """Return the ids of the fights that the party has yet to win, in order, with one that is running now first."""

    def is_the_partys(fight_id: int) -> bool:
        scene = with_party_in(state, fight_id).scene
        return has_opponents(scene) and PARTY in scene.sides_fighting()

    ahead = (key for key, each in state.fights.items() if each.stage is not Stage.ENDED and is_the_partys(key))
    return sorted(ahead, key=lambda key: state.fights[key].stage is not Stage.RUNNING)


def evening_scenario(state: SessionState, fight_ids: Sequence[int]) -> Scenario:
    return Scenario.of(with_party_in(state, fight_ids[0]), then=fight_ids[1:])
