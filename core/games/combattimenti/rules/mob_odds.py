"""This module works out the exact odds of a mob's blows in Combattimenti, which stop once the target is down.

Parried blows have hundreds of possible damages, so their sums are far too many to list. But only a few damaging blows
fit under the damage that drops the target. So each set of damaging blows is counted separately, by meeting in the
middle: the sums of one half are matched against the sums of the other.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, islice, takewhile
from math import comb, lcm, prod
from typing import NamedTuple

from core.base import limits
from core.base.codec import encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.dice.odds import Odds, require_countable, summarise
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.rules.attack import plan_blow
from core.games.combattimenti.rules.odds import Ways, lethal_damage, ways_of
from core.games.combattimenti.rules.positions import without_kept_reflex
from core.games.combattimenti.scene import Scene

# Each pair is an amount of damage and the number of dice outcomes ("ways") that do it, smallest amount first.
_Amounts = tuple[tuple[int, int], ...]


class _Blow(NamedTuple):
    """A `_Blow` counts a blow's dice outcomes: `ways` in all, of which `harmless` do no damage."""

    ways: int
    harmless: int
    # These are the amounts of damage that are too small to drop the target by themselves.
    wounds: _Amounts


@lru_cache(maxsize=32)
def _sums(wounds: tuple[_Amounts, ...], limit: int) -> _Amounts:
    """Return each total damage under `limit` that several blows can do, with how many dice outcomes give it."""
    if not wounds:
        return ((0, 1),)
    totals = Counter[int]()
    for total, count in _sums(wounds[1:], limit):
        for amount, weight in wounds[0]:
            if total + amount >= limit:
                break
            totals[total + amount] += count * weight
        require_countable(len(totals))
    return tuple(sorted(totals.items()))


@lru_cache(maxsize=256)
def _ways_under(wounds: tuple[_Amounts, ...], limit: int) -> int:
    """Count the dice outcomes in which the damage of several blows adds up to less than `limit`."""
    first, second = _sums(wounds[: len(wounds) // 2], limit), _sums(wounds[len(wounds) // 2 :], limit)
    totals, below = [total for total, _count in second], [0, *accumulate(count for _total, count in second)]
    return sum(count * below[bisect_left(totals, limit - total)] for total, count in first)


def _wounding_selections(blows: list[tuple[_Blow, int]], room: int) -> Iterator[tuple[tuple[_Amounts, ...], int]]:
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
            yield (blow.wounds,) * wounding + wounds, ways * count


def _chance_to_stand(blows: Counter[_Blow], limit: int) -> Fraction:
    choices = list(islice(_wounding_selections(list(blows.items()), limit), limits.DAMAGE_TOTALS + 1))
    require_countable(len(choices))
    standing = sum(ways * _ways_under(wounds, limit) for wounds, ways in choices)
    return Fraction(standing, prod(blow.ways**times for blow, times in blows.items()))


def _chances_to_stand(blows: list[tuple[Counter[Number], int]], lethal: Number | None) -> list[Fraction]:
    """Return the chance that the target is still standing before each blow, and after the last blow."""
    if lethal is None:
        return [Fraction(1)] * (len(blows) + 1)
    unit = lcm(lethal.denominator, *{damage.denominator for landed, _ways in blows for damage in landed})
    so_far, chances, known = Counter[_Blow](), [Fraction(1)], {}
    for landed, ways in blows:
        if id(landed) not in known:
            wounds = sorted((int(damage * unit), count) for damage, count in landed.items() if 0 < damage < lethal)
            known[id(landed)] = _Blow(ways, ways - landed.total() + landed[0], tuple(wounds))
        so_far[known[id(landed)]] += 1
        chances.append(_chance_to_stand(so_far, int(lethal * unit)))
    return chances


def _chance_to_hit(blows: list[Ways], lethal: Number | None) -> Fraction:
    """Return the chance that some blow lands unparried before parried blows have dropped the target."""
    not_hitting = [(each.parried, each.ways - each.landed.total() + each.parried.total()) for each in blows]
    # Once a blow is sure to hit, the later blows cannot change the answer.
    standing = _chances_to_stand(list(takewhile(lambda each: each[1], not_hitting)), lethal)
    chance, no_hit_yet = Fraction(0), Fraction(1)
    for each, (_parried, ways), stands in zip(blows, not_hitting, standing, strict=False):
        chance += no_hit_yet * stands * (1 - Fraction(ways, each.ways))
        no_hit_yet *= Fraction(ways, each.ways)
    return chance


def _odds_on(scene: Scene, attacks: list[AttackAction]) -> Odds:
    if len({each.location for each in attacks}) > 1:
        raise InputError(_("A mob’s odds are counted for one location of each target."))
    lethal, blows, alone = lethal_damage(scene, attacks[0]), [], []
    counted: dict[bytes, tuple[Ways, Odds]] = {}
    for attack in attacks:
        plan = plan_blow(scene, attack)
        if (key := encode(plan.terms)) not in counted:
            ways = ways_of(plan)
            counted[key] = ways, summarise(ways.landed, ways.ways, ways.parried.total(), lethal, {})
        blows.append(counted[key][0])
        alone.append(counted[key][1])
        if plan.terms.kept_reflex is not None:
            scene = scene.with_fight(round_state=without_kept_reflex(scene.fight.round_state, attack.target))
    standing = _chances_to_stand([(each.landed, each.ways) for each in blows], lethal)
    lands = 1 - prod((1 - each.lands for each in alone), start=Fraction(1))
    return Odds(
        lands=lands,
        parried=lands - _chance_to_hit(blows, lethal) if any(each.parried for each in blows) else Fraction(0),
        hurts=1 - prod((1 - each.hurts for each in alone), start=Fraction(1)),
        downs=1 - standing[-1],
        mean=sum((each.mean * made for each, made in zip(alone, standing[:-1], strict=True)), Fraction(0)),
        locations={attacks[0].location: lands},
    )


def mob_odds(scene: Scene, actions: Sequence[Action]) -> dict[int, Odds]:
    attacks = [each for each in actions if isinstance(each, AttackAction)]
    targets = dict.fromkeys(each.target for each in attacks)
    return {who: _odds_on(scene, [each for each in attacks if each.target == who]) for who in targets}
