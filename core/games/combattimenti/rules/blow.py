"""One blow, from its dice to its wound. Attacks, odds and the forecast all use these functions."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from core.bodies import Name
from core.dice import D20, Die, Steps
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import ZERO, Defence, Kind
from core.numbers import Score
from core.sheets import Value

Face = Annotated[int, Meta(ge=1, le=20)]
Modifiable = Literal["skill", "reflexes", "toughness"]

HARMLESS_BELOW = 20


class Result(StrEnum):
    DODGED = "dodged"
    PARRIED = "parried"
    HIT = "hit"


class Modifier(Value, frozen=True):
    name: Name
    values: dict[Modifiable, Score]


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """All that is known of a blow before its dice, kept so that the log can show its working."""

    kind: Kind
    skill: Fraction
    bonus: Fraction = ZERO
    coefficient: Fraction
    speed: Fraction
    running: Fraction = ZERO
    distance: Fraction
    reflexes: Fraction
    back_turned: bool = False
    kept_reflex: Fraction | None = None
    toughness: Fraction
    resistance: Fraction
    defence: Defence
    modifiers: tuple[Modifier, ...] = ()

    @property
    def tests_precision(self) -> bool:
        return self.kind is Kind.RANGED or self.running > 0

    def modifier(self, score: Modifiable) -> int:
        return sum(each.values.get(score, 0) for each in self.modifiers)


class Plan(Struct, frozen=True):
    """A blow that is ready for its dice."""

    by: int
    target: int
    terms: Terms
    rules: HouseRules


class Faces(Value, frozen=True, omit_defaults=True):
    precision: Face | None = None
    force: Face = 1
    reflex: Face | None = None
    toughness: Face | None = None


class BlowDie(Die, frozen=True):
    plan: Plan
    so_far: Faces


def precision(plan: Plan, face: int | None) -> Fraction | None:
    terms = plan.terms
    return None if face is None else face + terms.skill + terms.modifier("skill") + terms.bonus - terms.running


def force(plan: Plan, face: int) -> Fraction:
    terms = plan.terms
    return (face + terms.skill + terms.modifier("skill")) * terms.coefficient * terms.speed**2


def reflex_total(plan: Plan, face: int | None) -> Fraction:
    """A turned back halves the score, and not the die."""
    terms = plan.terms
    if terms.kept_reflex is not None:
        return terms.kept_reflex
    score = terms.reflexes + terms.modifier("reflexes")
    return (face or 0) + (score / 2 if terms.back_turned else score)


def dodge_speed(plan: Plan, reflex: Fraction) -> Fraction:
    return plan.rules.dodge_factor * reflex * plan.terms.distance


def fails_outright(precision_total: Fraction | None, reflex: Fraction) -> bool:
    return precision_total is not None and reflex > precision_total


def judge(plan: Plan, precision_total: Fraction | None, reflex: Fraction) -> Result:
    terms = plan.terms
    if fails_outright(precision_total, reflex):
        return Result.DODGED
    if terms.speed > dodge_speed(plan, reflex) or (terms.kind is Kind.RANGED and not plan.rules.missile_speed_test):
        return Result.HIT
    return Result.PARRIED if terms.defence is Defence.PARRY else Result.DODGED


def judge_faces(plan: Plan, precision_face: int | None, reflex_face: int | None) -> Result:
    return judge(plan, precision(plan, precision_face), reflex_total(plan, reflex_face))


def parry_factor(plan: Plan, face: int | None) -> Fraction:
    """1 where there was no parry, and so no die."""
    if face is None:
        return Fraction(1)
    total = face + plan.terms.toughness + plan.terms.modifier("toughness")
    return min(max(1 + total / plan.rules.parry_divisor, Fraction(1)), Fraction(2))


def damage(blow_force: Fraction, resistance: Fraction) -> Fraction:
    percent = 100 * blow_force / resistance
    return percent if percent >= HARMLESS_BELOW else ZERO


def damage_of_faces(plan: Plan, force_face: int, toughness_face: int | None) -> Fraction:
    return damage(force(plan, force_face), plan.terms.resistance * parry_factor(plan, toughness_face))


def roll_dice(plan: Plan) -> Steps[Faces]:
    precision_face = reflex_face = toughness_face = None
    if plan.terms.tests_precision:
        precision_face = yield BlowDie("precision", 1, D20, plan, Faces())
    force_face = yield BlowDie("force", 1, D20, plan, Faces(precision_face))
    if plan.terms.kept_reflex is None:
        reflex_face = yield BlowDie("reflex", 1, D20, plan, Faces(precision_face, force_face))
    if plan.terms.defence is Defence.PARRY and judge_faces(plan, precision_face, reflex_face) is Result.PARRIED:
        toughness_face = yield BlowDie("toughness", 1, D20, plan, Faces(precision_face, force_face, reflex_face))
    return Faces(precision_face, force_face, reflex_face, toughness_face)
