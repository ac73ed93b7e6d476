"""A Fanatic Blood character or creature."""

from enum import StrEnum
from typing import Annotated, Self

from core import limits, sheets
from core.bodies import BodyPlan
from core.errors import InputError, within
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.weapon import Element, Weapon
from core.i18n import _
from core.ids import find, first_id, with_ids
from core.numbers import Positive, Score, Total
from core.sheets import on_body
from core.values import SHORT_LIST, Name, replace, require_distinct

UNARMED = "unarmed"
_UNARMED_ID = first_id(UNARMED)


class Injury(StrEnum):
    GRAVELY_HURT = "gravely_hurt"
    CRIPPLED = "crippled"
    DEAD = "dead"


class Sheet(sheets.Sheet, frozen=True, kw_only=True):
    body: Name = "biped"
    size: Positive = 1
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
    awakened: bool = False
    injury: Injury | None = None
    # The damage that each location has taken since the last rest.
    harm: dict[str, Total] = {}

    @property
    def hp_left(self) -> int:
        return self.hp if self.hp_now is None else self.hp_now

    @property
    def unarmed(self) -> Weapon:
        return Weapon(name=UNARMED, id=_UNARMED_ID, accuracy=self.unarmed_accuracy, power=self.unarmed_power)

    @property
    def weapons(self) -> list[Weapon]:
        """The attacks that need no skill."""
        cast = {skill.attack for skill in self.skills if skill.volley}
        return [*(weapon for weapon in self.attacks if weapon.id not in cast), self.unarmed]

    def find_weapon(self, id_or_name: int | str | None) -> Weapon | None:
        return find((*self.attacks, self.unarmed), id_or_name)

    def weapon(self, id_or_name: int | str, field: str = "with") -> Weapon:
        if weapon := self.find_weapon(id_or_name):
            return weapon
        raise InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=id_or_name), field)

    def skill(self, id_or_name: int | str) -> Skill:
        if skill := find(self.skills, id_or_name):
            return skill
        raise InputError(_("{name} has no skill called “{skill}”.").format(name=self.name, skill=id_or_name))

    def spending(self, skill_id: int, uses: int) -> Self:
        skills = (
            replace(skill, spent=min(skill.spent + uses, limits.NUMBER))
            if skill.id == skill_id and skill.uses is not None
            else skill
            for skill in self.skills
        )
        return replace(self, skills=tuple(skills))

    def damaged(self, damage: int, location: str | None = None) -> Self:
        harm = self.harm if location is None else {**self.harm, location: self.harm.get(location, 0) + damage}
        return replace(self, hp_now=self.hp_left - damage, harm=harm)

    def healed(self, amount: int) -> Self:
        """From the true, possibly negative, hit points up to the maximum."""
        return replace(self, hp_now=max(self.hp_left, min(self.hp, self.hp_left + amount)))

    def check_stored(self, body: BodyPlan) -> None:
        if not body.has_table:
            raise InputError(_("The body “{body}” has no digits to hit it by.").format(body=body.label), "body")

    def _linked(self, skill: Skill, field: str) -> Skill:
        """The skill, with its weapon by id. One that makes no volley may name a weapon that the sheet lacks."""
        if weapon := self.find_weapon(skill.attack):
            return replace(skill, attack=weapon.id)
        if isinstance(skill.attack, int):
            skill = replace(skill, attack=None)
        if skill.volley:
            self.weapon(skill.attack or "", field)
        return skill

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
                weapons.append(weapon.completed())
        armed = replace(self, hp_now=self.hp_left, attacks=with_ids(weapons))
        skills = [armed._linked(skill, f"skills[{index}].attack") for index, skill in enumerate(self.skills)]
        return replace(armed, skills=with_ids(skills))

    def as_entered(self) -> Self:
        return replace(self, hp_now=None) if self.hp_now == self.hp else self

    def by_name(self) -> Self:
        skills = (
            replace(skill, attack=weapon.name) if (weapon := self.find_weapon(skill.attack)) else skill
            for skill in self.skills
        )
        return replace(self, skills=tuple(skills))

    def relinked(self, opened: Self) -> Self:
        def linked(skill: Skill) -> Skill:
            was = opened.find_weapon(skill.attack)
            weapon = self.find_weapon(skill.attack) or (was and self.find_weapon(was.id))
            return replace(skill, attack=weapon.id) if weapon and weapon.id else skill

        return replace(self, skills=tuple(map(linked, self.skills)))

    def _hp_left_under(self, maximum: int) -> int:
        """Someone unhurt stays so under a new maximum, and nobody stays above a lowered one."""
        if self.hp_left == self.hp or self.hp_left > maximum < self.hp:
            return maximum
        return self.hp_left

    def with_edits(self, opened: Self, edited: Self) -> Self:
        sheet = super().with_edits(opened, edited)
        if edited.hp_now == opened.as_entered().hp_now or edited.hp_left == opened._hp_left_under(edited.hp):
            return replace(sheet, hp_now=self._hp_left_under(sheet.hp))
        return replace(sheet, hp_now=min(edited.hp_left, edited.hp) if edited.hp < opened.hp else edited.hp_left)

    def with_harm_of(self, other: Self) -> Self:
        skills = (replace(skill, spent=(find(other.skills, skill.id) or skill).spent) for skill in self.skills)
        return replace(self, hp_now=other.hp_left, harm=other.harm, skills=tuple(skills))

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        return self.hp_left <= 0 or self.injury is Injury.DEAD

    def fresh(self) -> Self:
        skills = tuple(replace(skill, spent=0) for skill in self.skills)
        return replace(self, hp_now=self.hp, harm={}, skills=skills, injury=None)

    def rested(self) -> Self:
        """Rest mends grave hurts, but not the crippled or the dead."""
        if self.injury is Injury.DEAD:
            return self
        return replace(self.fresh(), injury=self.injury if self.injury is Injury.CRIPPLED else None)

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            armour=on_body(self.armour, body),
            elements=on_body(self.elements, body),
            harm=on_body(self.harm, body),
        )
