"""The exact odds of an attack, counted with the functions that judge it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from core.dice import D20
from core.errors import InputError
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.attack import AttackAction, plan_blow
from core.games.combattimenti.rules.blow import Result
from core.games.combattimenti.rules.flight import Flee
from core.i18n import _
from core.numbers import Number
from core.odds import Odds, summarise


def _faces(rolled: bool) -> Sequence[int | None]:
    return D20 if rolled else [None]


def _lethal(scene: Scene, action: AttackAction) -> Number | None:
    sheet, body = scene[action.target].sheet, scene.body(action.target)
    if sheet.is_down(scene.rules, body):
        return 0
    return None if body.location(action.location).limb else scene.rules.fracture - sheet.wound_at(action.location)


def odds(scene: Scene, action: AttackAction | Flee) -> dict[int, Odds]:
    if isinstance(action, Flee):
        raise InputError(_("Odds are given for attacks only."), "type")
    plan = plan_blow(scene, action)
    precisions = [blow.precision(plan, face) for face in _faces(plan.terms.tests_precision)]
    reflexes = [blow.reflex_total(plan, face) for face in _faces(plan.terms.kept_reflex is None)]
    results = Counter(blow.judge(plan, precision, reflex) for precision in precisions for reflex in reflexes)
    resistances = Counter({plan.terms.resistance: results[Result.HIT] * len(D20)})
    for face in D20:
        resistances[plan.terms.resistance * blow.parry_factor(plan, face)] += results[Result.PARRIED]
    landed: Counter[Number] = Counter()
    for face in D20:
        force = blow.force(plan, face)
        for resistance, count in (+resistances).items():
            landed[blow.damage(force, resistance)] += count
    ways = results.total() * len(D20) ** 2
    chance = {action.location: Fraction(landed.total(), ways)}
    return {action.target: summarise(landed, ways, _lethal(scene, action), chance)}
