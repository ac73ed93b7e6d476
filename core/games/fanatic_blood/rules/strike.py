"""One strike, from its attack roll to its damage. Attacks, odds and the forecast all use these functions."""

from fractions import Fraction

from msgspec import Struct

from core.dice.steps import D100, Die, Steps
from core.games.fanatic_blood.events import LANDED, Landing, Result, Strike, Terms
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.keywords import Element
from core.games.fanatic_blood.modifiers import body_element
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import VITAL, BodyPlan

_BEATS = {
    Element.EARTH: Element.WATER,
    Element.WATER: Element.FIRE,
    Element.FIRE: Element.WIND,
    Element.WIND: Element.EARTH,
    Element.LIGHT: Element.DARK,
    Element.DARK: Element.LIGHT,
}


class Plan(Struct, frozen=True):
    """A strike that is ready for its dice."""

    number: int
    # What its dice are kept under while they are typed.
    subject: int | str
    by: int
    terms: Terms
    weapon: Weapon
    defender: Sheet
    body: BodyPlan
    rules: HouseRules
    in_volley: bool
    # By ones digit, and whether it is parried. A forecast rolls one plan thousands of times.
    landings: dict[tuple[int, bool], Landing] = {}


class StrikeDie(Die, frozen=True):
    """`so_far` is the result that this die can still change."""

    plan: Plan
    attack_roll: int = 0
    so_far: Result = Result.HIT
    overruled_damage: int | None = None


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
    """One who covers another has stepped into the strike, and can only parry it."""
    if plan.terms.covered is None and defends(face, plan.terms.evade_target, plan.rules):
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
    attacking = granted[-1] if granted else plan.weapon.element
    defending = body_element(plan.terms.modifiers, plan.defender.elements.get(location))
    if attacking is None or defending is None:
        return None
    if attacking is defending:
        return Fraction(1, 2)
    return Fraction(3, 2) if _BEATS[attacking] is defending else None


def land(plan: Plan, location: str, *, parried: bool) -> Landing:
    terms, rules = plan.terms, plan.rules
    armour = plan.defender.armour.get(location, 0)
    modified = armour + terms.modifier("armour")
    share = max([each.pierce for each in terms.modifiers], default=0)
    left = modified * (100 - share) // 100 if modified > 0 else modified
    parry_armour = plan.defender.parry_armour + terms.modifier("parry_armour") if parried else 0
    element_factor = _element_factor(plan, location)
    vital_factor = rules.vital_multiplier if location == VITAL and rules.vital_multiplier != 1 else None
    through = max(0, terms.power + terms.modifier("power") - left - parry_armour)
    multiplied = through * (element_factor or 1) * (1 if vital_factor is None else vital_factor) // 1
    return Landing(
        location=location,
        armour=armour,
        pierced=modified - left,
        parry_armour=parry_armour,
        element_factor=element_factor,
        vital_factor=vital_factor,
        raised_to_minimum=multiplied < rules.minimum_damage,
        damage=max(multiplied, rules.minimum_damage),
    )


def needs_defence_roll(plan: Plan, result: Result) -> bool:
    """Whether the attack roll's result calls for the defence roll."""
    return result is Result.HIT and plan.weapon.evadable is not False and plan.terms.helpless is None


def needs_resist_roll(plan: Plan, result: Result) -> bool:
    """Whether the result, once any defence roll is made, calls for the resist roll."""
    return result in (Result.HIT, Result.PARRIED) and plan.weapon.resistible is True


def judge_resistance(face: int, plan: Plan, so_far: Result) -> Result:
    return Result.RESISTED if defends(face, plan.terms.resist_target, plan.rules) else so_far


def judged(die: StrikeDie, face: int) -> tuple[Result, bool]:
    """The strike's result after this die, and whether another die is still to come."""
    plan = die.plan
    if die.purpose == "attack":
        result = judge_attack(face, plan.terms.hit_target)
        return result, needs_defence_roll(plan, result) or needs_resist_roll(plan, result)
    if die.purpose == "evade":
        result = judge_defence(face, plan)
        return result, needs_resist_roll(plan, result)
    return judge_resistance(face, plan, die.so_far), False


def landing_of(plan: Plan, attack_roll: int, result: Result) -> Landing | None:
    if result not in LANDED:
        return None
    digit, parried = key = attack_roll % 10, result is Result.PARRIED
    if key not in plan.landings:
        plan.landings[key] = land(plan, locate(plan, digit), parried=parried)
    return plan.landings[key]


def roll_strike(plan: Plan, overruled_damage: int | None = None) -> Steps[Strike]:
    """Only the dice that are due are asked for."""
    defence_roll = resist_roll = None
    target = plan.terms.target
    attack_roll = yield StrikeDie("attack", plan.subject, D100, plan, overruled_damage=overruled_damage, about=target)
    result = judge_attack(attack_roll, plan.terms.hit_target)
    if needs_defence_roll(plan, result):
        defence_roll = yield StrikeDie(
            "evade", plan.subject, D100, plan, attack_roll, overruled_damage=overruled_damage, about=target
        )
        result = judge_defence(defence_roll, plan)
    if needs_resist_roll(plan, result):
        resist_roll = yield StrikeDie(
            "resist", plan.subject, D100, plan, attack_roll, result, overruled_damage=overruled_damage, about=target
        )
        result = judge_resistance(resist_roll, plan, result)
    landing = landing_of(plan, attack_roll, result)
    return Strike(plan.terms, result, attack_roll, defence_roll, resist_roll, landing, overruled_damage)


def digits_reaching(plan: Plan) -> dict[str, list[int]]:
    """For each location, the ones digits of the attack roll that land there."""
    reaching: dict[str, list[int]] = {location.id: [] for location in plan.body.locations}
    for digit in range(10):
        reaching[locate(plan, digit)].append(digit)
    return reaching
