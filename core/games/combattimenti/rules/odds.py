"""This module works out the exact odds of a Combattimenti attack, with the same functions that resolve the attack."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number
from core.dice.odds import Odds, summarise
from core.dice.steps import D20
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.events import Attacked, Checked, Result, Terms
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.rules import blow, checks
from core.games.combattimenti.rules.attack import plan_blow
from core.games.combattimenti.scene import Scene
from core.model.events import Event
from core.wording.view_models import LongShot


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


def _results(plan: blow.Plan) -> Counter[Result]:
    return Counter(
        blow.defended(plan, precision, reflex).result
        for precision in _faces(plan.terms.tests_precision)
        for reflex in _faces(plan.terms.kept_reflex is None)
    )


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
    count = _results_of.__wrapped__ if event.terms.modifiers else _results_of
    results, pair = count(event.action, event.terms, scene.rules), (event.action.by, event.action.target)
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
