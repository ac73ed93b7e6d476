"""This module defines the sheet of a Fanatic Blood character or creature."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self, TypeVar

from core.base import limits
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.ids import find, first_id, with_ids
from core.base.numbers import Count, Positive, Score, Total
from core.base.values import SHORT_LIST, Name, replace, require_distinct
from core.games.fanatic_blood.effects import Inflict, Refill
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.keywords import Element, Kind
from core.games.fanatic_blood.skill import OwnWeapon, Skill, Use
from core.games.fanatic_blood.status import SCORES, Status
from core.games.fanatic_blood.weapon import Weapon
from core.grid.maps import Side
from core.model import sheets
from core.model.bodies import BodyPlan
from core.model.cues import CueOf
from core.model.sheets import only_locations_of

UNARMED = "unarmed"
USUAL_MOVE = 5
_FOOTPRINT_BY_SIZE = {1: 1, 2: 2, 3: 4}
_LARGEST_USUAL_FOOTPRINT = 8
BARE_HANDS = Weapon(name=UNARMED, id=first_id(UNARMED))
_UsesCounters = TypeVar("_UsesCounters", Weapon, OwnWeapon, Skill)


class Injury(StrEnum):
    GRAVELY_HURT = "gravely_hurt"
    CRIPPLED = "crippled"
    DEAD = "dead"


def statuses_given_by(sources: Iterable[Weapon | Skill]) -> list[Status]:
    return [effect.status for each in sources for effect in each.effects if isinstance(effect, Inflict)]


def not_passive(skills: Iterable[Skill]) -> list[Skill]:
    return [each for each in skills if each.use is not Use.ALWAYS]


class Sheet(sheets.Sheet, frozen=True, kw_only=True):
    body: Name = "biped"
    size: Positive = 1
    # `hp` is the maximum hit points. `hp_now` is the current hit points, and None means the maximum.
    hp: Positive
    hp_now: Total | None = None
    evade: Score = 0
    parry: Score = 0
    parry_armour: Score = 0
    resist: Score = 0
    quickness: Score = 0
    intuition: Score = 0
    unarmed_accuracy: Score = 0
    unarmed_power: Score = 0
    armour: dict[str, Score] = {}
    elements: dict[str, Element] = {}
    attacks: Annotated[tuple[Weapon, ...], SHORT_LIST] = ()
    skills: Annotated[tuple[Skill, ...], SHORT_LIST] = ()
    cues: Annotated[tuple[CueOf[Status], ...], SHORT_LIST] = ()
    # An awakened combatant's resist roll against a bad status gets easier with each retry.
    awakened: bool = False
    injury: Injury | None = None
    # This holds the damage that each location has taken since the last rest.
    harm: dict[str, Total] = {}
    abilities: Annotated[dict[Name, Score], SHORT_LIST] = {}
    # `move` and `footprint` are in squares. None means the usual move, or the usual footprint for the size.
    move: Count | None = None
    footprint: Side | None = None

    @property
    def squares_across(self) -> int:
        return self.footprint or _FOOTPRINT_BY_SIZE.get(self.size, _LARGEST_USUAL_FOOTPRINT)

    @property
    def hp_left(self) -> int:
        return self.hp if self.hp_now is None else self.hp_now

    @property
    def damage_to_drop(self) -> int:
        """Return the least damage that drops the combatant, which is 1 if the GM keeps them up with no hit points."""
        return max(self.hp_left, 1)

    @property
    def unarmed(self) -> Weapon:
        return replace(BARE_HANDS, accuracy=self.unarmed_accuracy, power=self.unarmed_power)

    @property
    def weapons(self) -> list[Weapon]:
        """Return the weapons that can be picked for an attack on one target.

        A magic weapon that a skill names is left out, because it is cast through that skill.
        """
        carried = (each for each in self.attacks if not self.skills_casting(each))
        own = (skill.weapon for skill in self.skills if skill.weapon and not skill.is_volley)
        return [*carried, *own, self.unarmed]

    @property
    def skills_for_cues(self) -> list[Skill]:
        return not_passive(self.skills)

    @property
    def checkable(self) -> dict[str, int]:
        """Return the value of each score and ability that a Fanatic Blood check can be made on, by name."""
        built_in = {
            "quickness": self.quickness,
            "intuition": self.intuition,
            "resist": self.resist,
            "evade": self.evade,
        }
        # The abilities appear twice so that they are listed first, and also override a built-in score of their name.
        return {**self.abilities, **built_in, **self.abilities}

    def find_weapon(self, id_or_name: int | str | None) -> Weapon | None:
        own = (skill.weapon for skill in self.skills if skill.weapon)
        return find(self.attacks, id_or_name) or find((self.unarmed, *own), id_or_name)

    def weapon_of(self, skill: Skill) -> Weapon | None:
        """Return the weapon that a skill attacks with, or None if it makes no attack or works with any weapon."""
        return skill.weapon or (None if skill.attack is None else self.find_weapon(skill.attack))

    def skills_casting(self, weapon: Weapon) -> list[Skill]:
        """Return the skills through which a weapon is used: its owner or, if it is magic, those that name it."""
        if owner := self.skill_owning(weapon):
            return [owner]
        return [skill for skill in self.skills if skill.attack == weapon.id] if weapon.kind is Kind.MAGIC else []

    def skill_owning(self, weapon: Weapon) -> Skill | None:
        """Return the skill that has this weapon built in, or None for an ordinary weapon."""
        return find(self.skills, -weapon.id) if isinstance(weapon, OwnWeapon) else None

    def can_use(self, skill: Skill) -> bool:
        return skill.left != 0 and (not skill.spend or self.can_pay(skill.spend))

    def can_wield(self, weapon: Weapon) -> bool:
        owner = self.skill_owning(weapon)
        return self.can_pay(weapon.spend, owner.spend if owner else {}) and (owner is None or owner.left != 0)

    def can_attack_with(self, skill: Skill) -> bool:
        """Return whether a skill has a use left, and the counters cover both the skill and any weapon that it needs."""
        weapon = self.weapon_of(skill)
        return skill.left != 0 and self.can_pay(skill.spend, weapon.spend if weapon else {})

    def is_useless(self, weapon: Weapon) -> bool:
        """Return whether a weapon has no accuracy, power or effect, as the unarmed attack has none on most sheets."""
        return weapon.accuracy <= 0 and weapon.power <= 0 and not (weapon.effects or self.skill_owning(weapon))

    def weapon(self, id_or_name: int | str, field: str = "with") -> Weapon:
        if weapon := self.find_weapon(id_or_name):
            return weapon
        raise self._no_such_weapon(id_or_name, field)

    def _no_such_weapon(self, weapon: int | str, field: str) -> InputError:
        return InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=weapon), field)

    def skill(self, id_or_name: int | str) -> Skill:
        if skill := find(self.skills, id_or_name):
            return skill
        raise InputError(_("{name} has no skill called “{skill}”.").format(name=self.name, skill=id_or_name))

    def with_uses_spent(self, skill_id: int, uses: int) -> Self:
        for at, skill in enumerate(self.skills):
            if skill.id == skill_id and skill.uses is not None:
                spent = replace(skill, spent=min(skill.spent + uses, max(skill.uses, skill.spent)))
                return replace(self, skills=(*self.skills[:at], spent, *self.skills[at + 1 :]))
        return self

    def refilled(self, refill: Refill) -> Self:
        """Return the sheet with a counter refilled. A counter that the sheet no longer has is ignored."""
        if (now := self.counters.get(refill.counter)) is None:
            return self
        most = self.counter_limits.get(refill.counter, limits.NUMBER)
        filled = most if refill.amount is None else min(now + refill.amount, most)
        return replace(self, counters={**self.counters, refill.counter: filled})

    def damaged(self, damage: int, location: str | None = None) -> Self:
        harm = self.harm if location is None else {**self.harm, location: self.harm.get(location, 0) + damage}
        return replace(self, hp_now=self.hp_left - damage, harm=harm)

    def healed(self, amount: int) -> Self:
        """Return the sheet with hit points added, up to the maximum. Hit points below 0 are not first reset to 0."""
        return replace(self, hp_now=max(self.hp_left, min(self.hp, self.hp_left + amount)))

    def check_stored(self, body: BodyPlan) -> None:
        if not body.has_table:
            raise InputError(_("The body “{body}” has no digits to hit it by.").format(body=body.label), "body")

    def _with_weapon_id(self, skill: Skill) -> Skill:
        """Return the skill with its `attack` resolved to the id of one of the sheet's weapons."""
        if weapon := find((*self.attacks, self.unarmed), skill.attack):
            return replace(skill, attack=weapon.id)
        if skill.attack is None:
            return skill
        if isinstance(skill.attack, int):
            raise InputError(_("The weapon of this skill is no longer on the sheet."), "attack")
        raise self._no_such_weapon(skill.attack, "attack")

    def _linked_refill(self, refill: Refill) -> Refill:
        counter = self.counter_named(refill.counter, "counter")
        if refill.amount is None and counter.casefold() not in map(str.casefold, self.counter_limits):
            problem = _("“{counter}” has no maximum to fill it to. Give it one, or give an amount.")
            raise InputError(problem.format(counter=counter), "amount")
        return replace(refill, counter=counter)

    def _linked(self, user: _UsesCounters) -> _UsesCounters:
        """Return a weapon or a skill with the counters that it spends or refills spelled as the sheet spells them."""
        effects = list(user.effects)
        for index, effect in enumerate(effects):
            if isinstance(effect, Refill):
                with within(f"effects[{index}]"):
                    effects[index] = self._linked_refill(effect)
        return replace(user, spend=self.linked_cost(user.spend), effects=tuple(effects))

    def _completed_skills(self) -> Iterator[Skill]:
        for index, skill in enumerate(with_ids(self.skills)):
            with within(f"skills[{index}]"):
                with within("weapon"):
                    own = skill.weapon and self._linked(skill.weapon)
                completed = self._with_weapon_id(replace(self._linked(skill), weapon=own).completed())
            yield completed

    def completed(self, body: BodyPlan) -> Self:
        self.check_stored(body)
        for field in ("armour", "elements", "harm"):
            for location in getattr(self, field):
                body.location(location, f"{field}.{location}")
        require_distinct([weapon.name for weapon in self.attacks], "attacks")
        require_distinct([skill.name for skill in self.skills], "skills")
        weapons = []
        for index, weapon in enumerate(self.attacks):
            with within(f"attacks[{index}]"):
                if weapon.name == UNARMED:
                    raise InputError(_("Every sheet already has an attack of this name."), "name")
                weapons.append(self._linked(weapon).completed())
        armed = replace(self, hp_now=self.hp_left, attacks=with_ids(weapons))
        return replace(armed, skills=tuple(armed._completed_skills())).with_limits_and_cues_completed(SCORES)

    def as_entered(self) -> Self:
        return replace(self, hp_now=None) if self.hp_now == self.hp else self

    def by_name(self) -> Self:
        skills = tuple(skill.by_name(self.find_weapon(skill.attack)) for skill in self.skills)
        return replace(super().by_name(), skills=skills)

    def statuses_given(self) -> list[Status]:
        return statuses_given_by([*self.attacks, *self.skills])

    def weapon_phrases(self) -> dict[str, str | None]:
        own = (skill.weapon for skill in self.skills if skill.weapon)
        return {each.name: each.phrase for each in (*self.attacks, *own)}

    def weapon_and_skill_names(self) -> list[str]:
        return [each.name for each in (*self.attacks, *self.skills)]

    def _hp_left_under(self, maximum: int) -> int:
        """Return the hit points that the combatant would have left if their maximum were changed.

        An unhurt combatant stays unhurt, and nobody stays above a lowered maximum.
        """
        if self.hp_left == self.hp or self.hp_left > maximum < self.hp:
            return maximum
        return self.hp_left

    def with_edits(self, opened: Self, edited: Self) -> Self:
        sheet = super().with_edits(opened, edited)
        if edited.hp_now == opened.as_entered().hp_now or edited.hp_left == opened._hp_left_under(edited.hp):
            return replace(sheet, hp_now=self._hp_left_under(sheet.hp))
        return replace(sheet, hp_now=min(edited.hp_left, edited.hp) if edited.hp < opened.hp else edited.hp_left)

    def as_hurt_as(self, before: Self) -> Self:
        left = max(self.hp - (before.hp - before.hp_left), 1) if before.hp_left > 0 else before.hp_left
        return replace(self, hp_now=left)

    def health_left(self, rules: HouseRules, body: BodyPlan) -> Fraction:
        return Fraction(min(max(self.hp_left, 0), self.hp), self.hp)

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        return (self.hp_now is not None and self.hp_now <= 0) or self.injury is Injury.DEAD

    def is_dropped_since(self, before: Self, rules: HouseRules, body: BodyPlan) -> bool:
        newly_dead = self.injury is Injury.DEAD and before.injury is not Injury.DEAD
        return newly_dead or before.hp_left - self.hp_left >= before.damage_to_drop

    def fresh(self) -> Self:
        skills = tuple(replace(skill, spent=0) for skill in self.skills)
        return replace(super().fresh(), hp_now=self.hp, harm={}, skills=skills, injury=None)

    def rested(self) -> Self:
        """Return the sheet with its hit points and skill uses restored by a rest, unless the combatant is dead.

        A rest also ends the injury "gravely hurt", but not "crippled".
        """
        if self.injury is Injury.DEAD:
            return self
        return replace(self.fresh(), injury=self.injury if self.injury is Injury.CRIPPLED else None)

    def after_days(self, days: int, rules: HouseRules) -> Self:
        """Return the sheet after some days. The injury "gravely hurt" ends once all hit points are back."""
        # Each day is rounded down by itself, so that three single days heal as much as three days at once.
        daily = max(self.hp * rules.daily_healing // 100, 1) if rules.daily_healing else 0
        hp_now = self.healed(days * daily).hp_left
        if hp_now >= self.hp or self.injury is Injury.DEAD:
            return self.rested()
        return replace(self.rested(), hp_now=hp_now, harm=self.harm, injury=self.injury)

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            armour=only_locations_of(self.armour, body),
            elements=only_locations_of(self.elements, body),
            harm=only_locations_of(self.harm, body),
        )
