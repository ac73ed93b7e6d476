"""A Combattimenti character or creature."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from msgspec.structs import replace

from core import sheets
from core.bodies import BodyPlan, Name, require_distinct
from core.errors import InputError
from core.games.combattimenti.house_rules import HouseRules
from core.i18n import _
from core.numbers import Number, require_not_negative, require_positive
from core.sheets import SHORT_LIST, Value, on_body

ZERO = Fraction(0)
USUAL_RESISTANCE = Fraction(100)


class Kind(StrEnum):
    UNARMED = "unarmed"
    MELEE = "melee"
    RANGED = "ranged"


class Defence(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"


class Weapon(Value, frozen=True, kw_only=True):
    name: Name
    kind: Kind = Kind.MELEE
    skill: Name | None = None
    coefficient: Fraction = ZERO
    bonus: Fraction = ZERO
    speed: Fraction = ZERO
    limb: Name | None = None


def _first_of(body: BodyPlan, *preferred: str) -> str | None:
    present = {location.id for location in body.locations}
    return next((location for location in preferred if location in present), None)


def striking_limb(body: BodyPlan) -> str:
    limbs = (location.id for location in body.locations if location.limb)
    return _first_of(body, "right_arm", "arm", "leg", "body", *limbs) or body.locations[0].id


def usual_aim(body: BodyPlan) -> str:
    """The chest, or the largest part."""
    widest = max(body.locations, key=lambda location: (not location.limb, len(location.digits)))
    return _first_of(body, "chest", "torso", "body") or widest.id


class Sheet(sheets.Sheet, frozen=True, kw_only=True):
    body: Name = "human"
    reflexes: Fraction = ZERO
    agility: Fraction = ZERO
    constitution: Fraction = ZERO
    toughness: Fraction = ZERO
    speed: Fraction = ZERO
    skills: Annotated[dict[Name, Fraction], SHORT_LIST] = {}
    resistance: dict[str, Fraction] = {}
    # Percentages, by location.
    wounds: dict[str, Fraction] = {}
    attacks: Annotated[tuple[Weapon, ...], SHORT_LIST] = ()
    # What they pick whenever the dice leave them the choice.
    defence: Defence = Defence.DODGE

    def attack(self, name: str) -> Weapon:
        for attack in self.attacks:
            if attack.name == name:
                return attack
        raise InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=name), "with")

    def skill_for(self, attack: Weapon) -> Fraction:
        return self.skills.get(attack.skill or "", ZERO)

    def resistance_at(self, location: str) -> Fraction:
        return self.resistance.get(location, USUAL_RESISTANCE)

    def wound_at(self, location: str) -> Fraction:
        return self.wounds.get(location, ZERO)

    def with_wound(self, location: str, wound: Number) -> Self:
        wounds = {**self.wounds, location: Fraction(wound)}
        return replace(self, wounds={place: each for place, each in wounds.items() if each > 0})

    def wounded(self, location: str, damage: Number) -> Self:
        return self.with_wound(location, self.wound_at(location) + damage) if damage else self

    def worst_wound(self, body: BodyPlan) -> Fraction:
        """The worst of the wounds that can drop them, which those to a limb cannot."""
        return max((self.wound_at(each.id) for each in body.locations if not each.limb), default=ZERO)

    def completed(self, body: BodyPlan) -> Self:
        require_not_negative(self.speed, "speed")
        for location, resistance in self.resistance.items():
            body.location(location, f"resistance.{location}")
            require_positive(resistance, f"resistance.{location}")
        for location, wound in self.wounds.items():
            body.location(location, f"wounds.{location}")
            require_not_negative(wound, f"wounds.{location}")
        require_distinct([attack.name for attack in self.attacks], "attacks")
        attacks = tuple(replace(attack, limb=attack.limb or striking_limb(body)) for attack in self.attacks)
        for index, attack in enumerate(attacks):
            require_not_negative(attack.coefficient, f"attacks[{index}].coefficient")
            require_not_negative(attack.speed, f"attacks[{index}].speed")
            body.location(attack.limb or "", f"attacks[{index}].limb")
        return replace(self, attacks=attacks, wounds={place: each for place, each in self.wounds.items() if each})

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        return self.worst_wound(body) >= rules.fracture

    def rested(self) -> Self:
        return replace(self, wounds={})

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            resistance=on_body(self.resistance, body),
            wounds=on_body(self.wounds, body),
            attacks=tuple(
                replace(attack, limb=_first_of(body, attack.limb or "") or striking_limb(body))
                for attack in self.attacks
            ),
        )
