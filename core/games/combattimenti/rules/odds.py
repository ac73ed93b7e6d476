"""This module works out the exact odds of a Combattimenti attack, with the same functions that resolve the attack."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count, product
from math import ceil
from typing import NamedTuple

from core.base.codec import decode, encode
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.base.values import replace
from core.dice.odds import Expectation, Odds, summarise
from core.dice.steps import D20
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.events import Attacked, Checked, Result, Terms
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.rules import blow, checks
from core.games.combattimenti.rules.attack import plan_blow
from core.games.combattimenti.scene import Scene
from core.model.events import Event
from core.wording.view_models import LongShot

# A curve of chances by speed has at most this many steps.
_MOST_STEPS = 40


def _faces(rolled: bool) -> Sequence[int | None]:
    return D20 if rolled else [None]


def lethal_damage(scene: Scene, action: AttackAction) -> Number | None:
    body, sheet = scene.body(action.target), scene[action.target].sheet
    return scene.lethal_damage(action.target, sheet.damage_to_drop(action.location, scene.rules, body))


def odds(scene: Scene, action: Action) -> dict[int, Odds]:
    if not isinstance(action, AttackAction):
        raise InputError(_("Odds are given for attacks only."), "type")
    landed, parried, ways = ways_of(plan_blow(scene, action))
    chance = {action.location: Fraction(landed.total(), ways)}
    return {action.target: summarise(landed, ways, parried.total(), lethal_damage(scene, action), chance)}


def _faces_failing_outright(plan: blow.Plan, faces: Sequence[int | None], reflex: int | None) -> int:
    return bisect_left(faces, True, key=lambda face: not blow.defended(plan, face, reflex).failed_outright)


def _results(plan: blow.Plan) -> Counter[Result]:
    """Count the outcomes of the precision and reflex dice by their result.

    Against one reflex die, the low precision faces fail outright and all the others end alike.
    """
    results, faces = Counter[Result](), _faces(plan.terms.tests_precision)
    for reflex in _faces(plan.terms.kept_reflex is None):
        results[Result.DODGED] += (failing := _faces_failing_outright(plan, faces, reflex))
        results[blow.defended(plan, faces[-1], reflex).result] += len(faces) - failing
    return results


@lru_cache(maxsize=512)
def _results_of(action: AttackAction, terms: Terms, rules: HouseRules) -> Counter[Result]:
    """Count how many outcomes of the precision and reflex dice make a blow dodged, parried or a hit.

    The count is cached because it takes up to 400 exact sums, and a session has few different blows.
    """
    return _results(blow.Plan(action, "", terms, rules, None))


def long_shots(scene: Scene, event: Event) -> list[LongShot]:
    if isinstance(event, Checked):
        passed = (roll for roll in event.rolls if roll.success)
        return [LongShot(roll.who, checks.chance_as_rolled(event, roll), event.action.opponent) for roll in passed]
    if not isinstance(event, Attacked):
        return []
    # Modifiers cannot be hashed, so a blow that has any is counted afresh.
    counted = _results_of.__wrapped__ if event.terms.modifiers else _results_of
    results, pair = counted(event.action, event.terms, scene.rules), (event.action.by, event.action.target)
    who, other = pair if event.result is Result.HIT else pair[::-1]
    return [LongShot(who, Fraction(results[event.result], results.total()), other)]


class Ways(NamedTuple):
    """`Ways` counts a Combattimenti blow's dice outcomes: `ways` in all, and those that land, by damage done.

    `landed` counts hits and parried blows together, and `parried` counts the parried blows alone.
    """

    landed: Counter[Number]
    parried: Counter[Number]
    ways: int


def ways_of(plan: blow.Plan) -> Ways:
    results, parried = _results(plan), Counter[Number]()
    for toughness, force in product(D20, D20) if results[Result.PARRIED] else ():
        parried[blow.impact(plan, force, toughness).damage] += results[Result.PARRIED]
    landed = parried.copy()
    for force in D20 if results[Result.HIT] else ():
        landed[blow.impact(plan, force, None).damage] += results[Result.HIT] * len(D20)
    return Ways(landed, parried, results.total() * len(D20) ** 2)


@lru_cache(maxsize=512)
def _expectation_of(blow_as_json: bytes, rules: HouseRules) -> Expectation:
    """Return a blow's chance to land and its mean damage.

    The blow's action and terms are passed as JSON so that the result can be cached: their modifiers cannot be hashed.
    """
    action, terms = decode(blow_as_json, tuple[AttackAction, Terms])
    landed, _parried, ways = ways_of(blow.Plan(action, "", terms, rules, None))
    return Expectation.of(landed, ways)


def expectations(scene: Scene, event: Event) -> list[Expectation | None]:
    if not isinstance(event, Attacked):
        return []
    is_overruled = event.action.overruled_damage is not None
    return [None if is_overruled else _expectation_of(encode((event.action, event.terms)), scene.rules)]


class ChancesAtSpeed(NamedTuple):
    """`ChancesAtSpeed` holds the exact chances that a blow at one declared speed lands, and that it does any damage."""

    speed: Fraction
    lands: Fraction
    hurts: Fraction


class SpeedCurve(NamedTuple):
    """A `SpeedCurve` holds all that a blow's chances depend on, apart from its speed, and the speeds to try.

    Two equal curves have the same points.
    """

    action: AttackAction
    terms: Terms
    rules: HouseRules
    speeds: Sequence[Fraction]

    def points(self) -> Iterator[ChancesAtSpeed]:
        for speed in self.speeds:
            plan = blow.Plan(replace(self.action, speed=speed), "", replace(self.terms, speed=speed), self.rules, None)
            landed, parried, ways = ways_of(plan)
            chances = summarise(landed, ways, parried.total(), None, {})
            yield ChancesAtSpeed(speed, chances.lands, chances.hurts)


def speed_curve(scene: Scene, action: AttackAction) -> SpeedCurve:
    """Return the curve of an attack's chances, at round speeds from 0 to twice the weapon's usual speed.

    The range doubles until it includes the declared speed, so choosing a speed on the curve leaves the curve as it is.
    """
    fastest = 2 * max(ceil(scene[action.by].sheet.weapon(action.weapon).speed), 1)
    steps = (Fraction(base * 10**power, 10) for power in count() for base in (1, 2, 5))
    step = next(steps)
    while True:
        while step * _MOST_STEPS < fastest:
            step = next(steps)
        speeds = [step * index for index in range(ceil(fastest / step) + 1)]
        if speeds[-1] >= action.speed:
            plan = plan_blow(scene, replace(action, speed=Fraction(0), overrule_cost=True))
            return SpeedCurve(plan.action, plan.terms, plan.rules, speeds)
        fastest *= 2
