"""This module defines the sheet of a Combattimenti character or creature, and its weapons."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal, Self, get_args

from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.ids import Identified, find, with_ids
from core.base.numbers import Score, require_not_negative, require_positive
from core.base.values import SHORT_LIST, Name, replace, require_distinct
from core.games.combattimenti.house_rules import HouseRules
from core.model import sheets
from core.model.bodies import BodyPlan
from core.model.sheets import Cost, only_locations_of

ZERO = Fraction(0)
USUAL_RESISTANCE = Fraction(100)
# A blow whose damage is under this percentage does no damage at all.
HARMLESS_BELOW = Fraction(20)


Modifiable = Literal["skill", "reflexes", "toughness"]


class Kind(StrEnum):
    UNARMED = "unarmed"
    MELEE = "melee"
    RANGED = "ranged"


class Defence(StrEnum):
    DODGE = "dodge"
    PARRY = "parry"


class Weapon(Identified, frozen=True, kw_only=True):
    # This is how the name is written inside a sentence, such as "a longsword".
    phrase: Name | None = None
    kind: Kind = Kind.MELEE
    skill: Name | None = None
    # A blow's force is (d20 + skill) × `coefficient` × `speed`², with the speed in m/s. `bonus` adds to precision.
    coefficient: Fraction = ZERO
    bonus: Fraction = ZERO
    speed: Fraction = ZERO
    limb: Name | None = None
    # This is true of a weapon that shoots, such as a bow, and false of a thrown weapon. It changes only the wording.
    shoots: bool = False
    spend: Cost = {}


class Gear(Identified, frozen=True, kw_only=True):
    """`Gear` is a piece of armour or a shield. While it is worn, it adds to its wearer's resistance and scores."""

    worn: bool = True
    resistance: dict[str, Fraction] = {}
    modifiers: dict[Modifiable, Score] = {}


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
    # These are the locations whose fractures have been treated, and so heal as days pass.
    treated: Annotated[tuple[Name, ...], SHORT_LIST] = ()
    gear: Annotated[tuple[Gear, ...], SHORT_LIST] = ()
    attacks: Annotated[tuple[Weapon, ...], SHORT_LIST] = ()
    # This is the defence that the combatant picks whenever the dice leave them a choice.
    defence: Defence = Defence.DODGE

    @property
    def checkable(self) -> dict[str, Fraction]:
        """Return the value of each score and skill that a Combattimenti check can be made on, by name."""
        scores = ("reflexes", "agility", "constitution", "toughness")
        return {score: getattr(self, score) for score in scores} | self.skills

    @property
    def skills_for_cues(self) -> tuple[Weapon, ...]:
        return self.attacks

    @property
    def worn(self) -> list[Gear]:
        return [each for each in self.gear if each.worn]

    def gear_modifier(self, score: Modifiable) -> int:
        return sum(each.modifiers.get(score, 0) for each in self.worn)

    @property
    def loaded_weapons(self) -> list[Weapon]:
        """Return the weapons that need no ammunition, or for which enough is left."""
        return [each for each in self.attacks if self.can_pay(each.spend)]

    def weapon(self, id_or_name: int | str) -> Weapon:
        if weapon := find(self.attacks, id_or_name):
            return weapon
        raise InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=id_or_name), "with")

    @property
    def missile(self) -> Weapon | None:
        """Return the sheet's first loaded ranged weapon, which is the weapon used against a fugitive, or None."""
        return next((each for each in self.loaded_weapons if each.kind is Kind.RANGED), None)

    def weapon_phrases(self) -> dict[str, str | None]:
        return {each.name: each.phrase for each in self.attacks}

    def skill_for(self, weapon: Weapon) -> Fraction:
        return self.skills.get(weapon.skill or "", ZERO)

    def gear_at(self, location: str) -> list[Gear]:
        """Return the gear that is worn and that adds to a body location's resistance."""
        return [each for each in self.worn if each.resistance.get(location)]

    def resistance_at(self, location: str) -> Fraction:
        """Return a body location's resistance, with that of the gear which is worn there."""
        own = self.resistance.get(location, USUAL_RESISTANCE)
        return sum((each.resistance[location] for each in self.gear_at(location)), own)

    def wound_at(self, location: str) -> Fraction:
        return self.wounds.get(location, ZERO)

    def with_wound(self, location: str, wound: Fraction) -> Self:
        """Return the sheet with a location's wound set. A treated fracture that gets worse must be treated again."""
        treated = self.treated
        if location in treated and not 0 < wound <= self.wound_at(location):
            treated = tuple(each for each in treated if each != location)
        wounds = {place: each for place, each in {**self.wounds, location: wound}.items() if each > 0}
        return replace(self, wounds=wounds, treated=treated)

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
        for index, piece in enumerate(self.gear):
            for location, resistance in piece.resistance.items():
                require_not_negative(resistance, f"gear[{index}].resistance.{location}")

    def _completed_weapon(self, weapon: Weapon, body: BodyPlan) -> Weapon:
        require_not_negative(weapon.coefficient, "coefficient")
        require_not_negative(weapon.speed, "speed")
        limb = body.location(weapon.limb or striking_limb(body), "limb").id
        return replace(weapon, limb=limb, spend=self.linked_cost(weapon.spend))

    def completed(self, body: BodyPlan) -> Self:
        require_not_negative(self.speed, "speed")
        for location in self.resistance:
            body.location(location, f"resistance.{location}")
        self.check_stored(body)
        for location, wound in self.wounds.items():
            require_not_negative(wound, f"wounds.{location}")
        require_distinct([attack.name for attack in self.attacks], "attacks")
        require_distinct([piece.name for piece in self.gear], "gear")
        for index, piece in enumerate(self.gear):
            for location in piece.resistance:
                body.location(location, f"gear[{index}].resistance.{location}")
        for index, location in enumerate(self.treated):
            body.location(location, f"treated[{index}]")
        attacks = []
        for index, attack in enumerate(self.attacks):
            with within(f"attacks[{index}]"):
                attacks.append(self._completed_weapon(attack, body))
        wounds = {place: each for place, each in self.wounds.items() if each}
        sheet = replace(self, attacks=with_ids(attacks), gear=with_ids(self.gear), wounds=wounds)
        return sheet.with_treated(()).with_limits_and_cues_completed(get_args(Modifiable))

    def with_edits(self, opened: Self, edited: Self) -> Self:
        sheet = super().with_edits(opened, edited)
        worse = {each for each in self.treated if sheet.wound_at(each) > self.wound_at(each)}
        return replace(sheet, treated=tuple(each for each in sheet.treated if each not in worse))

    def health_left(self, rules: HouseRules, body: BodyPlan) -> Fraction:
        return max(1 - self.worst_wound(body) / rules.fracture, ZERO)

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        # The forecast asks this very often, and comparing fractions directly is several times slower.
        least, scale = rules.fracture.numerator, rules.fracture.denominator
        for wound in self.wounds.values():
            if wound.numerator * scale >= least * wound.denominator:
                return self.worst_wound(body) >= rules.fracture
        return False

    def is_dropped_since(self, before: Self, rules: HouseRules, body: BodyPlan) -> bool:
        worsened = {place: wound for place, wound in self.wounds.items() if wound > before.wound_at(place)}
        return replace(self, wounds=worsened).is_down(rules, body)

    def fresh(self) -> Self:
        return replace(super().fresh(), wounds={}, treated=())

    def without_play(self) -> Self:
        return replace(self.fresh(), defence=Defence.DODGE)

    def awaiting_treatment(self, rules: HouseRules) -> list[str]:
        return [place for place, wound in self.wounds.items() if wound >= rules.fracture and place not in self.treated]

    def with_treated(self, locations: Iterable[str]) -> Self:
        return replace(self, treated=tuple(sorted(self.wounds.keys() & {*self.treated, *locations})))

    def after_days(self, days: int, rules: HouseRules) -> Self:
        untreated, healing = self.awaiting_treatment(rules), days * rules.daily_healing
        wounds = {place: wound if place in untreated else wound - healing for place, wound in self.wounds.items()}
        return replace(
            self.rested(),
            wounds={place: wound for place, wound in wounds.items() if wound > 0},
            treated=tuple(each for each in self.treated if wounds.get(each, ZERO) >= rules.fracture),
        )

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            resistance=only_locations_of(self.resistance, body),
            wounds=only_locations_of(self.wounds, body),
            treated=tuple(each for each in self.treated if each in body.location_labels),
            gear=tuple(replace(each, resistance=only_locations_of(each.resistance, body)) for each in self.gear),
            attacks=tuple(
                replace(attack, limb=_first_of(body, attack.limb or "") or striking_limb(body))
                for attack in self.attacks
            ),
        )
