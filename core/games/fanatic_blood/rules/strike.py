"""One strike, from its attack roll to its damage. Attacks, odds and the forecast all use these functions."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct

from core.bodies import VITAL, BodyPlan, Name
from core.dice import D100, Die, Steps
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.sheet import Element, Modifiable, Sheet, Strikes, Weapon
from core.numbers import Count, Score, Total
from core.sheets import Value

Face = Annotated[int, Meta(ge=0, le=99)]

_BEATS = {
    Element.EARTH: Element.WATER,
    Element.WATER: Element.FIRE,
    Element.FIRE: Element.WIND,
    Element.WIND: Element.EARTH,
    Element.LIGHT: Element.DARK,
    Element.DARK: Element.LIGHT,
}


class Result(StrEnum):
    MISS = "miss"
    FUMBLE = "fumble"
    EVADED = "evaded"
    RESISTED = "resisted"
    PARRIED = "parried"
    HIT = "hit"
    CRITICAL = "critical"


LANDED = frozenset({Result.PARRIED, Result.HIT, Result.CRITICAL})


class Modifier(Value, frozen=True, kw_only=True, omit_defaults=True):
    """With `strike` it is a reaction: it counts on that strike alone, and after the division.

    With `skill_of` it is that combatant's skill of this name, and costs them a use.
    """

    name: Name | None = None
    values: dict[Modifiable, Score] = {}
    element: Element | None = None
    strike: Strikes | None = None
    skill_of: int | None = None


class Terms(Value, frozen=True, kw_only=True, omit_defaults=True):
    """All that is known of a strike before its dice, kept so that the log can show its working."""

    target: int
    accuracy: Total
    distance_penalty: Total = 0
    accuracy_divisor: Strikes = 1
    hit_target: Total
    evade: Total
    evade_divisor: Strikes = 1
    evade_target: Total
    parry: Total
    parry_target: Total
    resist_target: Total = 0
    power: Total
    size_shift: Total = 0
    called: Name | None = None
    modifiers: tuple[Modifier, ...] = ()

    def modifier(self, score: Modifiable) -> int:
        return sum(each.values.get(score, 0) for each in self.modifiers)


class Landing(Value, frozen=True, kw_only=True, omit_defaults=True):
    location: Name
    armour: Total = 0
    parry_armour: Total = 0
    element_factor: Fraction | None = None
    vital_factor: Fraction | None = None
    raised_to_minimum: bool = False
    damage: Total


class Strike(Value, frozen=True, omit_defaults=True):
    terms: Terms
    result: Result
    attack_roll: Face
    defence_roll: Face | None = None
    resist_roll: Face | None = None
    landing: Landing | None = None
    overruled_damage: Count | None = None

    @property
    def damage(self) -> int:
        if self.overruled_damage is not None:
            return self.overruled_damage
        return self.landing.damage if self.landing else 0


class Plan(Struct, frozen=True):
    """A strike that is ready for its dice."""

    number: int
    by: int
    terms: Terms
    attack: Weapon
    defender: Sheet
    body: BodyPlan
    rules: HouseRules


class StrikeDie(Die, frozen=True):
    """`so_far` is the result that this die can still change."""

    plan: Plan
    attack_roll: int = 0
    so_far: Result = Result.HIT


def judge_attack(face: int, target: int) -> Result:
    double = face % 11 == 0
    if face == 99:
        return Result.FUMBLE
    if face <= target:
        return Result.CRITICAL if double else Result.HIT
    # 00 can only be over a target below 0, where it is a plain miss.
    return Result.FUMBLE if double and face else Result.MISS


def defends(face: int, target: int, rules: HouseRules) -> bool:
    return face <= target and not (face == 99 and rules.defence_99_fails)


def judge_defence(face: int, plan: Plan) -> Result:
    if defends(face, plan.terms.evade_target, plan.rules):
        return Result.EVADED
    return Result.PARRIED if defends(face, plan.terms.parry_target, plan.rules) else Result.HIT


def shifted_digit(plan: Plan, digit: int) -> int:
    """0 is the vital spot whatever the shift, and no other digit can become it."""
    shift = plan.terms.size_shift + plan.terms.modifier("location")
    return min(max(digit + shift, 1), 9) if digit else 0


def locate(plan: Plan, digit: int) -> str:
    value = shifted_digit(plan, digit)
    return plan.terms.called or next(each.id for each in plan.body.locations if value in each.digits)


def _element_factor(plan: Plan, location: str) -> Fraction | None:
    granted = [each.element for each in plan.terms.modifiers if each.element]
    attacking = granted[-1] if granted else plan.attack.element
    defending = plan.defender.elements.get(location)
    if attacking is None or defending is None:
        return None
    if attacking is defending:
        return Fraction(1, 2)
    return Fraction(3, 2) if _BEATS[attacking] is defending else None


def land(plan: Plan, location: str, *, parried: bool) -> Landing:
    terms, rules = plan.terms, plan.rules
    armour = plan.defender.armour.get(location, 0)
    parry_armour = plan.defender.parry_armour if parried else 0
    element_factor = _element_factor(plan, location)
    vital_factor = rules.vital_multiplier if location == VITAL and rules.vital_multiplier != 1 else None
    through = max(0, terms.power + terms.modifier("power") - armour - terms.modifier("armour") - parry_armour)
    multiplied = through * (element_factor or 1) * (1 if vital_factor is None else vital_factor) // 1
    return Landing(
        location=location,
        armour=armour,
        parry_armour=parry_armour,
        element_factor=element_factor,
        vital_factor=vital_factor,
        raised_to_minimum=multiplied < rules.minimum_damage,
        damage=max(multiplied, rules.minimum_damage),
    )


def roll_dice(plan: Plan) -> Steps[tuple[Result, int, int | None, int | None]]:
    """The result, then the attack, defence and resist rolls. Only the dice that are due are asked for."""
    defence_roll = resist_roll = None
    attack_roll = yield StrikeDie("attack", plan.number, D100, plan)
    result = judge_attack(attack_roll, plan.terms.hit_target)
    if result is Result.HIT:
        if plan.attack.evadable is not False:
            defence_roll = yield StrikeDie("evade", plan.number, D100, plan, attack_roll)
            result = judge_defence(defence_roll, plan)
        if plan.attack.resistible is True and result is not Result.EVADED:
            resist_roll = yield StrikeDie("resist", plan.number, D100, plan, attack_roll, result)
            if defends(resist_roll, plan.terms.resist_target, plan.rules):
                result = Result.RESISTED
    return result, attack_roll, defence_roll, resist_roll


def roll_strike(plan: Plan) -> Steps[Strike]:
    result, attack_roll, defence_roll, resist_roll = yield from roll_dice(plan)
    landing = None
    if result in LANDED:
        landing = land(plan, locate(plan, attack_roll % 10), parried=result is Result.PARRIED)
    return Strike(plan.terms, result, attack_roll, defence_roll, resist_roll, landing)
