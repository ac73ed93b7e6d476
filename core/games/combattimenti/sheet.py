"""This module defines the sheet of a Combattimenti character or creature, and its weapons."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from core.base.errors import InputError
from core.base.i18n import _
from core.base.ids import Identified, find, with_ids
from core.base.numbers import require_not_negative, require_positive
from core.base.values import SHORT_LIST, Name, replace, require_distinct
from core.games.combattimenti.house_rules import HouseRules
from core.model import sheets
from core.model.bodies import BodyPlan
from core.model.sheets import only_locations_of

ZERO = Fraction(0)
USUAL_RESISTANCE = Fraction(100)
# A blow whose damage is under this percentage does no damage at all.
HARMLESS_BELOW = Fraction(20)


class Kind(StrEnum):
    UNARMED = "unarmed"
    MELEE = "melee"
    RANGED = "ranged"


class Defence(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"


class Weapon(Identified, frozen=True, kw_only=True):
    kind: Kind = Kind.MELEE
    skill: Name | None = None
    # A blow's force is (d20 + skill) × `coefficient` × `speed`², with the speed in m/s. `bonus` adds to precision.
    coefficient: Fraction = ZERO
    bonus: Fraction = ZERO
    speed: Fraction = ZERO
    limb: Name | None = None
    # This is true of a weapon that shoots, such as a bow, and false of a thrown weapon. It changes only the wording.
    shoots: bool = False


def _first_of(body: BodyPlan, *preferred: str) -> str | None:
    present = {location.id for location in body.locations}
    return next((location for location in preferred if location in present), None)


def striking_limb(body: BodyPlan) -> str:
    limbs = (location.id for location in body.locations if location.limb)
    return _first_of(body, "right_arm", "arm", "leg", "body", *limbs) or body.locations[0].id


def opposite_limb(body: BodyPlan, limb: str) -> str | None:
    side, _joint, part = limb.partition("_")
    return _first_of(body, {"left": f"right_{part}", "right": f"left_{part}"}.get(side, ""))


def usual_aim(body: BodyPlan) -> str:
    """Return the id of the body location that a Combattimenti attack aims at by default: the chest or the torso.

    On a body with neither, that is the location with the most hit digits, preferring one that is not a limb.
    """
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
    # This holds the wound on each location, as a percentage.
    wounds: dict[str, Fraction] = {}
    attacks: Annotated[tuple[Weapon, ...], SHORT_LIST] = ()
    # This is the defence that the combatant picks whenever the dice leave them a choice.
    defence: Defence = Defence.DODGE

    @property
    def checkable(self) -> dict[str, Fraction]:
        """Return the value of each score and skill that a Combattimenti check can be made on, by name."""
        scores = ("reflexes", "agility", "constitution", "toughness")
        return {score: getattr(self, score) for score in scores} | self.skills

    def weapon(self, id_or_name: int | str) -> Weapon:
        if weapon := find(self.attacks, id_or_name):
            return weapon
        raise InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=id_or_name), "with")

    @property
    def missile(self) -> Weapon | None:
        """Return the sheet's first ranged weapon, which is the weapon used against a fugitive, or None."""
        return next((each for each in self.attacks if each.kind is Kind.RANGED), None)

    def skill_for(self, weapon: Weapon) -> Fraction:
        return self.skills.get(weapon.skill or "", ZERO)

    def resistance_at(self, location: str) -> Fraction:
        return self.resistance.get(location, USUAL_RESISTANCE)

    def wound_at(self, location: str) -> Fraction:
        return self.wounds.get(location, ZERO)

    def with_wound(self, location: str, wound: Fraction) -> Self:
        if wound > 0:
            return replace(self, wounds={**self.wounds, location: wound})
        return replace(self, wounds={place: each for place, each in self.wounds.items() if place != location})

    def wounded(self, location: str, damage: Fraction) -> Self:
        return self.with_wound(location, self.wound_at(location) + damage) if damage else self

    def worst_wound(self, body: BodyPlan) -> Fraction:
        """Return the highest wound percentage outside the limbs, since a wound to a limb cannot drop a combatant."""
        return max(
            [self.wounds[each.id] for each in body.locations if each.id in self.wounds and not each.limb], default=ZERO
        )

    def damage_to_drop(self, location: str, rules: HouseRules, body: BodyPlan) -> Fraction | None:
        """Return the least damage to a location that drops the combatant, or None for a limb.

        If the GM has kept the combatant up with a fracture there, any blow that wounds at all is enough.
        """
        if not replace(self, wounds={location: rules.fracture}).is_down(rules, body):
            return None
        return left if (left := rules.fracture - self.wound_at(location)) > 0 else HARMLESS_BELOW

    def check_stored(self, body: BodyPlan) -> None:
        for location, resistance in self.resistance.items():
            require_positive(resistance, f"resistance.{location}")
        for location in self.wounds:
            body.location(location, f"wounds.{location}")

    def completed(self, body: BodyPlan) -> Self:
        require_not_negative(self.speed, "speed")
        for location in self.resistance:
            body.location(location, f"resistance.{location}")
        self.check_stored(body)
        for location, wound in self.wounds.items():
            require_not_negative(wound, f"wounds.{location}")
        require_distinct([attack.name for attack in self.attacks], "attacks")
        attacks = tuple(replace(attack, limb=attack.limb or striking_limb(body)) for attack in self.attacks)
        for index, attack in enumerate(attacks):
            require_not_negative(attack.coefficient, f"attacks[{index}].coefficient")
            require_not_negative(attack.speed, f"attacks[{index}].speed")
            body.location(attack.limb or "", f"attacks[{index}].limb")
        return replace(
            self, attacks=with_ids(attacks), wounds={place: each for place, each in self.wounds.items() if each}
        )

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        return bool(self.wounds) and self.worst_wound(body) >= rules.fracture

    def is_dropped_since(self, before: Self, rules: HouseRules, body: BodyPlan) -> bool:
        worsened = {place: wound for place, wound in self.wounds.items() if wound > before.wound_at(place)}
        return replace(self, wounds=worsened).is_down(rules, body)

    def fresh(self) -> Self:
        return replace(self, wounds={})

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            resistance=only_locations_of(self.resistance, body),
            wounds=only_locations_of(self.wounds, body),
            attacks=tuple(
                replace(attack, limb=_first_of(body, attack.limb or "") or striking_limb(body))
                for attack in self.attacks
            ),
        )
