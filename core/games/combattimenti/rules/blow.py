"""This module works out a Combattimenti blow from its dice: whether it is dodged or parried, and its damage.

Real attacks, the odds and the forecast all use these functions.
"""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from core.dice.steps import D20, Die, Steps
from core.games.combattimenti.actions import AttackAction
from core.games.combattimenti.events import Faces, Recoil, Result, Terms
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import HARMLESS_BELOW, ZERO, Defence, Kind

# Results are cached because exact fractions are slow, and the odds and the forecast repeat the same dice.
_CACHE_SIZE = 2**14


class Plan(Struct, frozen=True, eq=False):
    """A `Plan` holds all that is needed to resolve one Combattimenti blow, apart from its dice."""

    action: AttackAction
    weapon_name: str
    terms: Terms
    rules: HouseRules
    # This is the damage that the attacker takes if the blow hits or is parried.
    recoil: Recoil | None
    # This is how much the attack takes from each of the attacker's counters, hit or miss.
    spent: dict[str, int] = {}
    weapon_phrase: str | None = None


class Defended(NamedTuple):
    """`Defended` says whether a blow is dodged, is parried or hits, as its precision and reflex dice decide."""

    precision: Fraction | None
    reflex: Fraction
    dodge_speed: Fraction
    failed_outright: bool
    result: Result


class Impact(NamedTuple):
    """`Impact` is the force and the damage that a blow has if it lands, as its force and toughness dice decide."""

    force: Fraction
    parry_factor: Fraction
    resistance: Fraction
    ratio: Fraction
    under_floor: Fraction | None
    damage: Fraction


class BlowDie(Die, frozen=True):
    plan: Plan
    so_far: Faces

    @property
    def owner(self) -> int:
        return self.plan.action.by if self.purpose in ("precision", "force") else self.plan.action.target

    @property
    def stand_in(self) -> int:
        return self.faces[0 if self.owner == self.plan.action.by else -1]

    def hangs_on(self, earlier: Die) -> bool:
        return self.purpose == "toughness" and earlier.part == self.part and earlier.purpose != "force"

    def is_judged_with(self, earlier: Die) -> bool:
        return earlier.part == self.part


@lru_cache(_CACHE_SIZE)
def precision(plan: Plan, face: int | None) -> Fraction | None:
    terms = plan.terms
    return None if face is None else face + terms.skill + terms.modifier("skill") + terms.bonus - terms.running


def force_of(total: Fraction, coefficient: Fraction, speed: Fraction) -> Fraction:
    return total * coefficient * speed**2


@lru_cache(_CACHE_SIZE)
def force(plan: Plan, face: int) -> Fraction:
    terms = plan.terms
    return force_of(face + terms.skill + terms.modifier("skill"), terms.coefficient, terms.speed)


@lru_cache(_CACHE_SIZE)
def _reflex_total(plan: Plan, face: int | None) -> Fraction:
    """Return the defender's d20 plus reflexes against a blow, or the total that they kept from a flight.

    A turned back halves the reflexes, but not the die.
    """
    terms = plan.terms
    if terms.kept_reflex is not None:
        return terms.kept_reflex
    score = terms.reflexes + terms.modifier("reflexes")
    return (face or 0) + (score / 2 if terms.back_turned else score)


@lru_cache(_CACHE_SIZE)
def defended(plan: Plan, precision_face: int | None, reflex_face: int | None) -> Defended:
    terms, aim, reflex = plan.terms, precision(plan, precision_face), _reflex_total(plan, reflex_face)
    dodge_speed = plan.rules.dodge_factor * reflex * terms.distance
    failed_outright = aim is not None and reflex > aim
    if failed_outright:
        result = Result.DODGED
    elif terms.speed > dodge_speed or (terms.kind is Kind.RANGED and not plan.rules.missile_speed_test):
        result = Result.HIT
    else:
        result = Result.PARRIED if terms.defence is Defence.PARRY else Result.DODGED
    return Defended(aim, reflex, dodge_speed, failed_outright, result)


@lru_cache(_CACHE_SIZE)
def _parry_factor(plan: Plan, face: int | None) -> Fraction:
    """Return the factor, from 1 to 2, by which a parry multiplies resistance. Return 1 if no parry was rolled."""
    if face is None:
        return Fraction(1)
    total = face + plan.terms.toughness + plan.terms.modifier("toughness")
    return min(max(1 + total / plan.rules.parry_divisor, Fraction(1)), Fraction(2))


@lru_cache(_CACHE_SIZE)
def impact(plan: Plan, force_face: int, toughness_face: int | None) -> Impact:
    blow_force, factor = force(plan, force_face), _parry_factor(plan, toughness_face)
    resistance = plan.terms.resistance * factor
    ratio = 100 * blow_force / resistance
    if ratio < HARMLESS_BELOW:
        return Impact(blow_force, factor, resistance, ratio, HARMLESS_BELOW, ZERO)
    return Impact(blow_force, factor, resistance, ratio, None, ratio)


def roll_dice(plan: Plan) -> Steps[Faces]:
    precision_face = reflex_face = toughness_face = None
    if plan.terms.tests_precision:
        precision_face = yield BlowDie("precision", 1, D20, plan, Faces())
    force_face = yield BlowDie("force", 1, D20, plan, Faces(precision_face))
    if plan.terms.kept_reflex is None:
        reflex_face = yield BlowDie("reflex", 1, D20, plan, Faces(precision_face, force_face))
    if defended(plan, precision_face, reflex_face).result is Result.PARRIED:
        toughness_face = yield BlowDie("toughness", 1, D20, plan, Faces(precision_face, force_face, reflex_face))
    return Faces(precision_face, force_face, reflex_face, toughness_face)
