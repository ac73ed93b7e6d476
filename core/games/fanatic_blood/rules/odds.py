"""This module works out the exact odds of a Fanatic Blood attack, with the same functions that resolve the attack."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.base.values import replace
from core.dice.counting import Counting, count_to_end
from core.dice.odds import Expectation, Odds, add, repeat, summarise
from core.dice.steps import D100
from core.games.fanatic_blood.actions import Action, AttackAction
from core.games.fanatic_blood.effects import Inflict
from core.games.fanatic_blood.events import Attacked, Result, Strike
from core.games.fanatic_blood.rules.consequences import applicable_effects
from core.games.fanatic_blood.rules.planning import AttackPlan, plan_attack
from core.games.fanatic_blood.rules.strike import (
    Plan,
    judge_attack,
    judge_defence,
    judge_resistance,
    land,
    locate,
    needs_defence_roll,
    needs_resist_roll,
)
from core.games.fanatic_blood.scene import Scene
from core.model.events import Event

# These are the amounts of work, for a `Counting`, of planning an attack on one target and of counting one strike.
PLAN_WORK = 100
_STRIKE_WORK = 200


class _StrikeWays(NamedTuple):
    """`_StrikeWays` counts the dice outcomes of one Fanatic Blood strike, of which there are `ways` in all.

    `damage` counts the outcomes that land by damage done, and `locations` counts them by body location. `parried`
    counts the parried outcomes by damage done.
    """

    ways: int
    damage: Counter[int]
    locations: Counter[str]
    parried: Counter[int]

    @property
    def missing(self) -> int:
        return self.ways - self.damage.total()


def _defence_results(plan: Plan) -> Counter[Result]:
    """Count the faces of the defence die that give each result.

    The result changes only past a target number or at 99, so each run of faces is judged once.
    """
    changes = {D100[0], plan.terms.evade_target + 1, plan.terms.parry_target + 1, D100[-1]}
    results = Counter[Result]()
    for first, end in pairwise([*sorted(filter(D100.__contains__, changes)), D100.stop]):
        results[judge_defence(first, plan)] += end - first
    return results


def _defence_ways(plan: Plan) -> tuple[int, int, int]:
    """Count the defender's dice outcomes against a non-critical hit: those that fail, those that parry, and all."""
    hits, parries, ways = 1, 0, 1
    if needs_defence_roll(plan, Result.HIT):
        results = _defence_results(plan)
        hits, parries, ways = results[Result.HIT], results[Result.PARRIED], len(D100)
    if needs_resist_roll(plan, Result.HIT):
        failures = sum(judge_resistance(face, plan, Result.HIT) is Result.HIT for face in D100)
        hits, parries, ways = hits * failures, parries * failures, ways * len(D100)
    return hits, parries, ways


@lru_cache(maxsize=256)
def _hits_and_criticals(hit_target: int) -> tuple[tuple[int, int], ...]:
    """Count, for each last digit of the attack roll, the faces that are ordinary hits and those that are criticals."""
    results = [judge_attack(face, hit_target) for face in D100]
    by_digit = (results[digit::10] for digit in range(10))
    return tuple((each.count(Result.HIT), each.count(Result.CRITICAL)) for each in by_digit)


def _strike_ways(plan: Plan) -> _StrikeWays:
    hits, parries, ways = _defence_ways(plan)
    landings: Counter[tuple[str, bool]] = Counter()
    for digit, (ordinary, critical) in enumerate(_hits_and_criticals(plan.terms.hit_target)):
        location = locate(plan, digit)
        landings[location, False] += ordinary * hits + critical * ways
        landings[location, True] += ordinary * parries
    strike = _StrikeWays(ways * len(D100), Counter(), Counter(), Counter())
    for (location, parried), count in landings.items():
        if count:
            strike.damage[damage := land(plan, location, parried=parried).damage] += count
            if parried:
                strike.parried[damage] += count
            strike.locations[location] += count
    return strike


def expectations(scene: Scene, event: Event) -> list[Expectation | None]:
    """Return what was to be expected of each strike of an attack, from the target numbers that the event recorded."""
    if not isinstance(event, Attacked):
        return []
    by = event.action.by
    weapon = scene[by].sheet.find_weapon(event.action.weapon) if by in scene else None

    def expected(strike: Strike) -> Expectation | None:
        # An attack that was amended in release 1.7.0 or earlier can name a weapon or a target that its scene lacks.
        if weapon is None or (who := strike.terms.target) not in scene or strike.overruled_damage is not None:
            return None
        plan = Plan(1, 1, by, strike.terms, weapon, scene[who].sheet, scene.body(who), scene.rules, in_volley=False)
        counted = _strike_ways(plan)
        return Expectation.of(counted.damage, counted.ways)

    return list(map(expected, event.strikes))


def status_chances(
    attack: AttackPlan, who: int, landed: Mapping[int, int], ways: int, lethal: Number | None
) -> dict[str, Fraction]:
    chances = {each.status.name: Fraction(0) for each in attack.effects if isinstance(each, Inflict)}
    for hurt in (False, True) if chances else ():
        standing = sum(
            count for damage, count in landed.items() if (damage > 0) == hurt and (lethal is None or damage < lethal)
        )
        for effect in applicable_effects(attack.effects, hurt=hurt):
            if isinstance(effect, Inflict):
                taking = attack.resistance_of(who, hurt=hurt).chance_to_take(effect.status)
                chances[effect.status.name] += Fraction(standing, ways) * taking
    return chances


@dataclass(frozen=True)
class Ways:
    """`Ways` counts the dice outcomes of a Fanatic Blood attack on one target, of which there are `ways` in all.

    `landed` counts the outcomes in which some strike lands, by total damage. `locations` counts the outcomes in which
    each body location is struck.
    """

    ways: int
    landed: dict[int, int]
    locations: dict[str, int]
    # This lists each distinct strike on the target, with the number of times that it is made.
    strikes: list[tuple[_StrikeWays, int]]

    @cached_property
    def missing(self) -> int:
        return self.ways - sum(self.landed.values())

    @cached_property
    def parried(self) -> int:
        """Count the dice outcomes in which at least one strike lands and every strike that lands is parried."""
        return prod((each.missing + each.parried.total()) ** times for each, times in self.strikes) - self.missing

    def parried_by_damage(self) -> Counting[dict[int, int]]:
        """Count the dice outcomes in which strikes land but are all parried, by total damage."""
        return _totals([(each.parried, each.missing, times) for each, times in self.strikes])


def _totals(strikes: list[tuple[Counter[int], int, int]]) -> Counting[dict[int, int]]:
    """Count the dice outcomes in which at least one of several strikes lands, by total damage.

    Each item of `strikes` has a strike's landing outcomes by damage, its number of missing outcomes, and the number of
    times that it is made.
    """
    each_kind = [(landing + Counter({0: missing}), times) for landing, missing, times in strikes]
    if not all(weights for weights, _times in each_kind):
        return {}
    totals = yield from repeat(*each_kind[0])
    for weights, times in each_kind[1:]:
        totals = yield from add(totals, (yield from repeat(weights, times)))
    landed = {damage: count for damage, count in totals.items() if damage}
    if harmless := totals.get(0, 0) - prod(missing**times for _landing, missing, times in strikes):
        landed[0] = harmless
    return landed


def ways_on(attack: AttackPlan, who: int) -> Counting[Ways]:
    plans = [plan for plan in attack.strikes if plan.terms.target == who]
    # Strikes with the same distance and no reaction share one `Terms` object, so they are counted only once.
    alike = {id(plan.terms): plan for plan in plans}
    yield _STRIKE_WORK * len(alike)
    groups = [(_strike_ways(alike[key]), times) for key, times in Counter(id(plan.terms) for plan in plans).items()]
    ways = prod(strike.ways**times for strike, times in groups)
    landed = yield from _totals([(strike.damage, strike.missing, times) for strike, times in groups])
    locations = {
        location.id: ways - prod((strike.ways - strike.locations[location.id]) ** times for strike, times in groups)
        for location in plans[0].body.locations
    }
    return Ways(ways, landed, locations, groups)


def _odds_on(scene: Scene, attack: AttackPlan, who: int) -> Counting[Odds]:
    counted = yield from ways_on(attack, who)
    yield len(counted.landed)
    ways, landed = counted.ways, counted.landed
    locations = {location: Fraction(count, ways) for location, count in counted.locations.items()}
    lethal = scene.lethal_damage(who, scene[who].sheet.damage_to_drop)
    odds = summarise(dict[Number, int](landed.items()), ways, counted.parried, lethal, locations)
    return replace(odds, inflicts=status_chances(attack, who, landed, ways, lethal))


def count_odds(scene: Scene, action: Action) -> Counting[dict[int, Odds]]:
    if not isinstance(action, AttackAction):
        raise InputError(_("Odds are given for attacks only."), "type")
    yield PLAN_WORK * len(action.aims)
    attack, found = plan_attack(scene, action), {}
    for who in attack.resistances:
        found[who] = yield from _odds_on(scene, attack, who)
    return found


def odds(scene: Scene, action: Action) -> dict[int, Odds]:
    return count_to_end(count_odds(scene, action))
