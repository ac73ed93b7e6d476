"""This module works out the exact odds of a mob's blows in Combattimenti, which stop once the target is down.

Parried blows have hundreds of possible damages, so their sums are far too many to list. But only a few damaging blows
fit under the damage that drops the target. So each set of damaging blows is counted separately, by meeting in the
middle: the sums of one half are matched against the sums of the other.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm, prod
from typing import NamedTuple, TypeVar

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

T = TypeVar("T")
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
        for wounds, count in _wounding_selections(others, room - wounding * least) if ways else ():
            yield (blow,) * wounding + wounds, ways * count


class _WoundSums:
    """`_WoundSums` counts the dice outcomes in which blows do less than `limit` damage, and keeps what it has found."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._sums_found: dict[_Blows, _Amounts] = {(): [(0, 1)]}
        self._ways_found: dict[_Blows, int] = {}
        self._chances_found: dict[frozenset[tuple[_Blow, int]], Fraction] = {}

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
        yield len(blows)
        if (key := frozenset(blows.items())) in self._chances_found:
            return self._chances_found[key]
        standing = 0
        for number, (wounding, ways) in enumerate(_wounding_selections(list(blows.items()), self._limit), 1):
            require_countable(number)
            yield _SELECTION_WORK
            standing += ways * (yield from self._ways_under(wounding))
        self._chances_found[key] = Fraction(standing, prod(blow.ways**times for blow, times in blows.items()))
        return self._chances_found[key]

    def forget(self) -> Counting[None]:
        """Free the sums a list at a time, since freeing millions of them at once would make one long step."""
        while self._sums_found:
            yield 1
            self._sums_found.popitem()


class _Chances(NamedTuple):
    """`_Chances` holds the chances that a target stands with no damage so far, and that it stands with some."""

    unhurt: Fraction
    hurt: Fraction

    @property
    def standing(self) -> Fraction:
        return self.unhurt + self.hurt


class _Counted(NamedTuple):
    """`_Counted` holds one blow's dice outcomes and its odds by itself."""

    ways: Ways
    odds: Odds


# Each blow is counted twice, since damage ends a status such as sleep: on a target who is unhurt so far, and on one
# who is hurt. Without such a status the two are the same object.
_Both = tuple[T, T]


def _blows_of(
    counted: list[_Both[_Counted]], lethal: Number, *, with_hits: bool
) -> Counting[tuple[list[_Both[_Blow]], int]]:
    """Return a `_Blow` for each counted blow, and the lethal damage, on a scale where every damage is a whole number.

    Without `with_hits`, the outcomes in which a blow lands unparried are left out, though they still count in `ways`.
    """
    distinct, blows = {id(each): each.ways for both in counted for each in both}, {}
    unit = lcm(lethal.denominator, *{damage.denominator for each in distinct.values() for damage in each.landed})
    for key, (landed, parried, ways) in distinct.items():
        yield _DAMAGE_WORK * len(landed)
        kept = landed if with_hits else parried
        wounds = sorted((int(damage * unit), count) for damage, count in kept.items() if 0 < damage < lethal)
        blows[key] = _Blow(ways, ways - landed.total() + kept[0], wounds)
    return [(blows[id(unhurt)], blows[id(hurt)]) for unhurt, hurt in counted], int(lethal * unit)


def _chances_to_stand(
    counted: list[_Both[_Counted]], lethal: Number | None, *, with_hits: bool = True
) -> Counting[list[_Chances]]:
    """Return the chances that the target is still standing before each blow, and after the last blow.

    Without `with_hits`, they are the chances that the target stands and that no blow has landed unparried.
    """
    blows, limit = yield from _blows_of(counted, lethal or 1, with_hits=with_hits)
    sums, chances = _WoundSums(limit), [_Chances(Fraction(1), Fraction(0))]
    is_unchanged_by_damage, so_far = all(unhurt is hurt for unhurt, hurt in blows), Counter[_Blow]()
    # Each item has the chance that the target was unhurt before some blow, and that blow, which wounds, with the rest.
    from_first_wound: list[tuple[Fraction, Counter[_Blow]]] = []
    always_wounding = {each: _Blow(each.ways, 0, each.wounds) for each, _hurt in blows}
    for (on_unhurt, on_hurt), both in zip(blows, counted, strict=True):
        before = chances[-1]
        unhurt = before.unhurt * Fraction(on_unhurt.harmless, on_unhurt.ways)
        if lethal is None:
            goes_on = [Fraction(1) if with_hits else 1 - each.odds.hits for each in both]
            standing = before.unhurt * goes_on[0] + before.hurt * goes_on[1]
        elif is_unchanged_by_damage:
            so_far[on_hurt] += 1
            standing = yield from sums.chance_to_stand(so_far)
        else:
            for _chance, since in from_first_wound:
                since[on_hurt] += 1
            from_first_wound.append((before.unhurt, Counter([always_wounding[on_unhurt]])))
            standing = unhurt
            for chance, since in from_first_wound:
                yield _SELECTION_WORK
                standing += chance * (yield from sums.chance_to_stand(since))
        chances.append(_Chances(unhurt, standing - unhurt))
    yield from sums.forget()
    return chances


def _expected(counted: list[_Both[_Counted]], chances: list[_Chances], figure: Callable[[Odds], Fraction]) -> Fraction:
    """Return the sum of a figure, such as the mean damage, over the blows, each weighed by its chance to be made."""
    weighed = (
        before.unhurt * figure(on_unhurt.odds) + before.hurt * figure(on_hurt.odds)
        for (on_unhurt, on_hurt), before in zip(counted, chances, strict=False)
    )
    return sum(weighed, Fraction(0))


def _counted_blows(scene: Scene, attacks: list[AttackAction], lethal: Number | None) -> Counting[list[_Both[_Counted]]]:
    known: dict[bytes, _Counted] = {}
    found = []
    for attack in attacks:
        yield _PLAN_WORK
        plan, once_hurt, both = plan_blow(scene, attack), scene.after_damage_to(attack.target), []
        for each in (plan, plan if once_hurt is scene else plan_blow(once_hurt, attack)):
            if (key := encode(each.terms)) not in known:
                yield _BLOW_WORK
                ways = ways_of(each)
                known[key] = _Counted(ways, summarise(ways.landed, ways.ways, ways.parried.total(), lethal, {}))
            both.append(known[key])
        found.append((both[0], both[1]))
        if plan.terms.kept_reflex is not None:
            scene = scene.with_fight(round_state=without_kept_reflex(scene.fight.round_state, attack.target))
    return found


def _odds_on(scene: Scene, attacks: list[AttackAction]) -> Counting[Odds]:
    if len({each.location for each in attacks}) > 1:
        raise InputError(_("A mob’s odds are counted for one location of each target."))
    lethal = lethal_damage(scene, attacks[0])
    counted = yield from _counted_blows(scene, attacks, lethal)
    chances = yield from _chances_to_stand(counted, lethal)
    # If no blow lands, the target is unhurt throughout.
    hits = lands = 1 - prod((1 - on_unhurt.odds.lands for on_unhurt, _on_hurt in counted), start=Fraction(1))
    if any(each.ways.parried for both in counted for each in both):
        without_a_hit = yield from _chances_to_stand(counted, lethal, with_hits=False)
        hits = _expected(counted, without_a_hit, lambda odds: odds.hits)
    return Odds(
        lands=lands,
        parried=lands - hits,
        hurts=1 - chances[-1].unhurt,
        downs=1 - chances[-1].standing,
        mean=_expected(counted, chances, lambda odds: odds.mean),
        locations={attacks[0].location: lands},
    )


def count_mob_odds(scene: Scene, actions: Sequence[Action]) -> Counting[dict[int, Odds]]:
    attacks, found = [each for each in actions if isinstance(each, AttackAction)], {}
    for who in dict.fromkeys(each.target for each in attacks):
        found[who] = yield from _odds_on(scene, [each for each in attacks if each.target == who])
    return found
