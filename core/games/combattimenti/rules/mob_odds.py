"""This module works out the exact odds of a mob's blows in Combattimenti, which stop once the target is down.

Parried blows have hundreds of possible damages, so their sums are far too many to list. But only a few damaging blows
fit under the damage that drops the target. So each set of damaging blows is counted separately, by meeting in the
middle: the sums of one half are matched against the sums of the other.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, takewhile
from math import comb, lcm, prod

from core.base.codec import encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.dice.counting import Counting, batches
from core.dice.odds import Odds, require_countable, summarise
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.rules.attack import plan_blow
from core.games.combattimenti.rules.odds import Ways, lethal_damage, ways_of
from core.games.combattimenti.rules.positions import without_kept_reflex
from core.games.combattimenti.scene import Scene

# Each pair is an amount of damage and the number of dice outcomes ("ways") that do it, smallest amount first.
_Amounts = Sequence[tuple[int, int]]

# These are the amounts of work, for a `Counting`, of planning a blow, of counting its dice outcomes, of scaling one of
# its damages to a whole number, and of weighing one selection of blows.
_PLAN_WORK = 100
_BLOW_WORK = 5000
_DAMAGE_WORK = 4
_SELECTION_WORK = 10


@dataclass(frozen=True, eq=False)
class _Blow:
    """A `_Blow` counts a blow's dice outcomes: `ways` in all, of which `harmless` do no damage."""

    ways: int
    harmless: int
    # These are the amounts of damage that are too small to drop the target by themselves.
    wounds: _Amounts


_Blows = tuple[_Blow, ...]


def _wounding_selections(blows: list[tuple[_Blow, int]], room: int) -> Iterator[tuple[_Blows, int]]:
    """Yield each selection of blows that could all wound and still do less than `room` damage in total.

    Each selection comes with the number of dice outcomes in which the other blows do no damage.
    """
    if not blows:
        yield (), 1
        return
    (blow, times), *others = blows
    least = blow.wounds[0][0] if blow.wounds else room
    for wounding in range(min(times, (room - 1) // least) + 1):
        ways = comb(times, wounding) * blow.harmless ** (times - wounding)
        for wounds, count in _wounding_selections(others, room - wounding * least):
            yield (blow,) * wounding + wounds, ways * count


class _WoundSums:
    """`_WoundSums` counts the dice outcomes in which blows do less than `limit` damage, and keeps what it has found."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sums_found: dict[_Blows, _Amounts] = {(): [(0, 1)]}
        self._ways_found: dict[_Blows, int] = {}

    def _sums(self, blows: _Blows) -> Counting[_Amounts]:
        """Return each total under the limit that blows can do if all wound, with how many dice outcomes give it."""
        if blows not in self._sums_found:
            totals, wounds = Counter[int](), blows[0].wounds
            for total, count in (yield from self._sums(blows[1:])):
                fitting = wounds[: bisect_left(wounds, (self._limit - total,))]
                yield 1 + len(fitting)
                for amount, weight in fitting:
                    totals[total + amount] += count * weight
                require_countable(len(totals))
            yield len(totals)
            self._sums_found[blows] = [(total, totals[total]) for total in sorted(totals)]
        return self._sums_found[blows]

    def _ways_under(self, blows: _Blows) -> Counting[int]:
        """Count the dice outcomes in which several blows all wound, and their damage stays under the limit."""
        if blows not in self._ways_found:
            first = yield from self._sums(blows[: len(blows) // 2])
            second = yield from self._sums(blows[len(blows) // 2 :])
            yield len(second)
            totals, below = [total for total, _count in second], [0, *accumulate(count for _total, count in second)]
            ways = 0
            for batch in batches(first):
                yield len(batch)
                ways += sum(count * below[bisect_left(totals, self._limit - total)] for total, count in batch)
            self._ways_found[blows] = ways
        return self._ways_found[blows]

    def chance_to_stand(self, blows: Counter[_Blow]) -> Counting[Fraction]:
        standing = 0
        for number, (wounding, ways) in enumerate(_wounding_selections(list(blows.items()), self._limit), 1):
            require_countable(number)
            yield _SELECTION_WORK
            standing += ways * (yield from self._ways_under(wounding))
        return Fraction(standing, prod(blow.ways**times for blow, times in blows.items()))


def _chances_to_stand(blows: list[tuple[Counter[Number], int]], lethal: Number | None) -> Counting[list[Fraction]]:
    """Return the chance that the target is still standing before each blow, and after the last blow."""
    if lethal is None:
        return [Fraction(1)] * (len(blows) + 1)
    distinct, known = {id(landed): (landed, ways) for landed, ways in blows}, {}
    unit = lcm(lethal.denominator, *{damage.denominator for landed, _ways in distinct.values() for damage in landed})
    for key, (landed, ways) in distinct.items():
        yield _DAMAGE_WORK * len(landed)
        wounds = sorted((int(damage * unit), count) for damage, count in landed.items() if 0 < damage < lethal)
        known[key] = _Blow(ways, ways - landed.total() + landed[0], wounds)
    sums, so_far, chances = _WoundSums(int(lethal * unit)), Counter[_Blow](), [Fraction(1)]
    for landed, _ways in blows:
        so_far[known[id(landed)]] += 1
        chances.append((yield from sums.chance_to_stand(so_far)))
    return chances


def _chance_to_hit(blows: list[Ways], lethal: Number | None) -> Counting[Fraction]:
    """Return the chance that some blow lands unparried before parried blows have dropped the target."""
    not_hitting = [(each.parried, each.ways - each.landed.total() + each.parried.total()) for each in blows]
    # Once a blow is sure to hit, the later blows cannot change the answer.
    standing = yield from _chances_to_stand(list(takewhile(lambda each: each[1], not_hitting)), lethal)
    chance, no_hit_yet = Fraction(0), Fraction(1)
    for each, (_parried, ways), stands in zip(blows, not_hitting, standing, strict=False):
        chance += no_hit_yet * stands * (1 - Fraction(ways, each.ways))
        no_hit_yet *= Fraction(ways, each.ways)
    return chance


def _odds_on(scene: Scene, attacks: list[AttackAction]) -> Counting[Odds]:
    if len({each.location for each in attacks}) > 1:
        raise InputError(_("A mob’s odds are counted for one location of each target."))
    lethal, blows, alone = lethal_damage(scene, attacks[0]), [], []
    counted: dict[bytes, tuple[Ways, Odds]] = {}
    for attack in attacks:
        yield _PLAN_WORK
        plan = plan_blow(scene, attack)
        if (key := encode(plan.terms)) not in counted:
            yield _BLOW_WORK
            ways = ways_of(plan)
            counted[key] = ways, summarise(ways.landed, ways.ways, ways.parried.total(), lethal, {})
        blows.append(counted[key][0])
        alone.append(counted[key][1])
        if plan.terms.kept_reflex is not None:
            scene = scene.with_fight(round_state=without_kept_reflex(scene.fight.round_state, attack.target))
    standing = yield from _chances_to_stand([(each.landed, each.ways) for each in blows], lethal)
    lands = 1 - prod((1 - each.lands for each in alone), start=Fraction(1))
    return Odds(
        lands=lands,
        parried=lands - (yield from _chance_to_hit(blows, lethal))
        if any(each.parried for each in blows)
        else Fraction(0),
        hurts=1 - prod((1 - each.hurts for each in alone), start=Fraction(1)),
        downs=1 - standing[-1],
        mean=sum((each.mean * made for each, made in zip(alone, standing[:-1], strict=True)), Fraction(0)),
        locations={attacks[0].location: lands},
    )


def count_mob_odds(scene: Scene, actions: Sequence[Action]) -> Counting[dict[int, Odds]]:
    attacks, found = [each for each in actions if isinstance(each, AttackAction)], {}
    for who in dict.fromkeys(each.target for each in attacks):
        found[who] = yield from _odds_on(scene, [each for each in attacks if each.target == who])
    return found
