"""This module works out a Fanatic Blood strike from its dice: whether it lands, where, and its damage.

Real attacks, the odds and the forecast all use these functions.
"""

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

# An attack does 1.5 times its damage to a body location of the element that its own element beats.
_BEATS = {
    Element.EARTH: Element.WATER,
    Element.WATER: Element.FIRE,
    Element.FIRE: Element.WIND,
    Element.WIND: Element.EARTH,
    Element.LIGHT: Element.DARK,
    Element.DARK: Element.LIGHT,
}


class Plan(Struct, frozen=True):
    """A `Plan` holds all that is needed to resolve one Fanatic Blood strike, apart from its dice."""

    number: int
    # This is part of the key under which the strike's dice are kept while they are entered.
    subject: int | str
    by: int
    terms: Terms
    weapon: Weapon
    defender: Sheet
    body: BodyPlan
    rules: HouseRules
    in_volley: bool
    # This caches landings by ones digit and by whether the strike is parried, since a forecast rolls one plan thousands
    # of times.
    landings: dict[tuple[int, bool], Landing] = {}


class StrikeDie(Die, frozen=True):
    """A `StrikeDie` asks for a strike's attack, evade or resist D100. `so_far` is the result before a resist roll."""

    plan: Plan
    attack_roll: int = 0
    so_far: Result = Result.HIT
    overruled_damage: int | None = None

    @property
    def owner(self) -> int:
        return self.plan.by if self.purpose == "attack" else self.plan.terms.target

    @property
    def stand_in(self) -> int:
        """Return the face to assume while this die is missing, chosen so that the target takes no damage.

        A defence is assumed to roll 0, its best face. An attack is assumed to hit only if a defence roll would follow.
        """
        if self.purpose != "attack":
            return 0
        return 1 if needs_defence_roll(self.plan, Result.HIT) else 99

    def hangs_on(self, earlier: Die) -> bool:
        return (earlier.part, earlier.subject) == (self.part, self.subject)


def judge_attack(face: int, target: int) -> Result:
    double = face % 11 == 0
    if face == 99:
        return Result.FUMBLE
    if face <= target:
        return Result.CRITICAL if double else Result.HIT
    # 00 fails only against a target below 0, and is then a plain miss and not a fumble (a ruling).
    return Result.FUMBLE if double and face else Result.MISS


def defends(face: int, target: int, rules: HouseRules) -> bool:
    return face <= target and not (face == 99 and rules.defence_99_fails)


def judge_defence(face: int, plan: Plan) -> Result:
    """Return whether a defence roll evades, parries or fails. A combatant who covers another can only parry."""
    if plan.terms.covered is None and defends(face, plan.terms.evade_target, plan.rules):
        return Result.EVADED
    return Result.PARRIED if defends(face, plan.terms.parry_target, plan.rules) else Result.HIT


def shifted_digit(plan: Plan, digit: int) -> int:
    """Return an attack roll's last digit, which picks the body location, shifted for size and by modifiers.

    0 is the vital spot whatever the shift, and no other digit can become 0.
    """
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
    """Return whether the target may roll to evade or parry: only against an evadable hit that is not a critical.

    A target with a status that forbids evading gets no roll.
    """
    return result is Result.HIT and plan.weapon.evadable is not False and plan.terms.helpless is None


def needs_resist_roll(plan: Plan, result: Result) -> bool:
    """Return whether the target may roll to resist a strike: only if a resistible spell lands without a critical."""
    return result in (Result.HIT, Result.PARRIED) and plan.weapon.resistible is True


def judge_resistance(face: int, plan: Plan, so_far: Result) -> Result:
    return Result.RESISTED if defends(face, plan.terms.resist_target, plan.rules) else so_far


def judged(die: StrikeDie, face: int) -> tuple[Result, bool]:
    """Return a strike's result after one of its dice, and whether another die is still to come."""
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
    """Ask for each die that a strike turns out to need, and return the resolved strike."""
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
    """Return, by body location, the last digits of the attack roll that would land a strike on that location."""
    reaching: dict[str, list[int]] = {location.id: [] for location in plan.body.locations}
    for digit in range(10):
        reaching[locate(plan, digit)].append(digit)
    return reaching
