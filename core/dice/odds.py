"""This module computes exact distributions of damage, by counting equally likely outcomes in integers."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from heapq import heappop, heappush
from typing import Any, NamedTuple, Self

from msgspec import Struct

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.dice.counting import Counting, batches

Weights = Mapping[int, int]
# Up to this many repetitions, plain convolution is quicker than the recurrence in `repeat`.
_FEW_TIMES = 4


class Odds(Struct, frozen=True, kw_only=True):
    """`Odds` holds the exact chances of what an attack can do to one target, and the mean damage.

    The odds of a mob's attack leave `landed` empty, and may leave `locations` empty.
    """

    # `lands`, `hurts` and `downs` are the chances that the attack lands, does any damage, and leaves the target down.
    lands: Fraction
    # This is the chance that the attack lands and every strike that lands is parried. `lands` includes it.
    parried: Fraction
    hurts: Fraction
    downs: Fraction
    mean: Fraction
    # This maps each amount of damage to the number of equally likely ways in which the attack lands and does it.
    landed: Mapping[Number, int] = {}
    # This is the least damage that drops the target, or None if no damage can.
    lethal: Number | None = None
    # This maps the id of each body location to the chance that at least one strike lands there.
    locations: Mapping[str, Fraction] = {}
    # This maps the name of each status to the chance that the attack gives it.
    inflicts: Mapping[str, Fraction] = {}

    @property
    def hits(self) -> Fraction:
        """Return the chance, from 0 to 1, that at least one strike of an attack lands and is not parried."""
        return self.lands - self.parried


class Expectation(NamedTuple):
    """An `Expectation` holds one strike's exact chance to land, and its mean damage, before its dice were rolled."""

    lands: Fraction
    damage: Fraction

    @classmethod
    def of(cls, landed: Mapping[Any, int], ways: int) -> Self:
        """Return the expectation of a strike with `ways` equally likely outcomes, given those that land by damage."""
        total = sum(damage * count for damage, count in landed.items())
        return cls(Fraction(sum(landed.values()), ways), Fraction(total, ways))


def summarise(
    landed: Mapping[Number, int], ways: int, parried: int, lethal: Number | None, locations: Mapping[str, Fraction]
) -> Odds:
    """Return an attack's odds from counts of its equally likely outcomes.

    `ways` counts all the outcomes, `landed` counts the outcomes that land by their damage, and `parried` counts the
    outcomes that land but are parried.
    """
    landing = sum(landed.values())
    if lethal is None:
        dropping = 0
    elif lethal <= 0:
        dropping = ways
    else:
        dropping = sum(count for damage, count in landed.items() if damage >= lethal)
    return Odds(
        lands=Fraction(landing, ways),
        parried=Fraction(parried, ways),
        hurts=Fraction(landing - landed.get(0, 0), ways),
        downs=Fraction(dropping, ways),
        mean=Fraction(sum(damage * count for damage, count in landed.items()), ways),
        landed=landed,
        lethal=lethal,
        locations=locations,
    )


def require_countable(totals: int) -> None:
    if totals > limits.DAMAGE_TOTALS:
        raise InputError(
            _("This attack has over {limit} possible totals, too many to count.").format(limit=limits.DAMAGE_TOTALS)
        )


def add(first: Weights, *others: Weights) -> Counting[Weights]:
    """Return the distribution of the sum of independent amounts. A distribution maps each amount to its weight."""
    for second in others:
        total: defaultdict[int, int] = defaultdict(int)
        for batch in batches(first.items()):
            for amount, weight in second.items():
                yield len(batch)
                for other, other_weight in batch:
                    total[amount + other] += weight * other_weight
                require_countable(len(total))
        first = total
    return first


def repeat(weights: Weights, times: int) -> Counting[Weights]:
    """Return the distribution of the sum of `times` independent amounts that each have the distribution `weights`.

    This is J. C. P. Miller's recurrence for the power of a polynomial. It finds each total from the smaller totals in a
    single pass, where repeated convolution takes `times` passes.
    """
    if times <= _FEW_TIMES:
        return (yield from add(*[weights] * times))
    (least, least_weight), *rest = sorted(weights.items())
    steps = [(amount - least, weight) for amount, weight in rest]
    greatest = times * steps[-1][0] if steps else 0
    totals: dict[int, int] = {}
    sums: dict[int, int] = {}
    waiting = [0]
    while waiting:
        yield 1 + len(steps)
        total = heappop(waiting)
        count = sums.pop(total) // (total * least_weight) if total else least_weight**times
        if not count:
            continue
        totals[total + times * least] = count
        require_countable(len(totals))
        for step, weight in steps:
            larger = total + step
            if larger > greatest:
                break
            term = (times * step - total) * weight * count
            if larger in sums:
                sums[larger] += term
            else:
                sums[larger] = term
                heappush(waiting, larger)
    return totals
