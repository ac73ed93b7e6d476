"""The exact odds of an attack, counted with the functions that judge it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from core.dice import D20
from core.errors import InputError
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.events import Result
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.attack import plan_blow
from core.games.combattimenti.scene import Scene
from core.i18n import _
from core.numbers import Number
from core.odds import Odds, summarise


def _faces(rolled: bool) -> Sequence[int | None]:
    return D20 if rolled else [None]


def lethal_damage(scene: Scene, action: AttackAction) -> Number | None:
    body, sheet = scene.body(action.target), scene[action.target].sheet
    return scene.lethal_damage(action.target, sheet.damage_to_drop(action.location, scene.rules, body))


def odds(scene: Scene, action: Action) -> dict[int, Odds]:
    if not isinstance(action, AttackAction):
        raise InputError(_("Odds are given for attacks only."), "type")
    landed, ways = ways_of(plan_blow(scene, action))
    chance = {action.location: Fraction(landed.total(), ways)}
    return {action.target: summarise(landed, ways, lethal_damage(scene, action), chance)}


def ways_of(plan: blow.Plan) -> tuple[Counter[Number], int]:
    """In how many ways the blow lands for each damage, and in how many it can go."""
    results = Counter(
        blow.defended(plan, precision, reflex).result
        for precision in _faces(plan.terms.tests_precision)
        for reflex in _faces(plan.terms.kept_reflex is None)
    )
    toughness_dice = Counter[int | None]({None: results[Result.HIT] * len(D20)})
    toughness_dice.update(dict.fromkeys(D20, results[Result.PARRIED]))
    landed: Counter[Number] = Counter()
    for toughness, count in (+toughness_dice).items():
        for force in D20:
            landed[blow.impact(plan, force, toughness).damage] += count
    return landed, results.total() * len(D20) ** 2
