"""A Fanatic Blood character or creature."""

from enum import Enum, StrEnum, auto
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from core import limits, sheets
from core.bodies import BodyPlan, Name, require_distinct
from core.errors import InputError, within
from core.games.fanatic_blood.house_rules import HouseRules
from core.i18n import _
from core.numbers import Count, Positive, Score, Total
from core.sheets import SHORT_LIST, Value, on_body

UNARMED = "unarmed"

Strikes = Annotated[int, Meta(ge=1, le=limits.STRIKES)]
Modifiable = Literal["accuracy", "evade", "parry", "power", "armour", "location"]


class Kind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"
    MAGIC = "magic"


class Element(StrEnum):
    EARTH = "earth"
    WATER = "water"
    FIRE = "fire"
    WIND = "wind"
    LIGHT = "light"
    DARK = "dark"


class Timing(StrEnum):
    FIRST = "first"
    SUB = "sub"
    MAIN = "main"
    SUPPORT = "support"
    REACTION = "reaction"


class Injury(StrEnum):
    GRAVELY_HURT = "gravely_hurt"
    CRIPPLED = "crippled"
    DEAD = "dead"


class Use(Enum):
    """How a skill comes into play."""

    VOLLEY = auto()
    ON_A_STRIKE = auto()
    ON_AN_ATTACK = auto()
    BY_ITSELF = auto()


class Weapon(Value, frozen=True, kw_only=True):
    name: Name
    kind: Kind = Kind.MELEE
    accuracy: Score = 0
    power: Score = 0
    range: tuple[Count, Count] = (1, 1)
    strikes: Strikes = 1
    element: Element | None = None
    # Magic alone has these three.
    projectile: bool | UnsetType = UNSET
    evadable: bool | UnsetType = UNSET
    resistible: bool | UnsetType = UNSET

    def completed(self) -> Self:
        if self.range[0] > self.range[1]:
            raise InputError(_("A range runs from the nearer distance to the farther."), "range")
        defaults = {"projectile": False, "evadable": True, "resistible": False}
        unset = {flag: value for flag, value in defaults.items() if getattr(self, flag) is UNSET}
        if self.kind is Kind.MAGIC:
            return replace(self, **unset)
        for flag in defaults:
            if flag not in unset:
                raise InputError(_("Only magic has this."), flag)
        return self

    def reaches(self, distance: int) -> bool:
        return self.range[0] <= distance <= self.range[1]

    def nearest_in_range(self, distance: int) -> int:
        return min(max(distance, self.range[0]), self.range[1])


class Skill(Value, frozen=True, kw_only=True):
    """A skill with `volley` strikes makes them with the sheet's attack called `attack`."""

    name: Name
    timing: Timing = Timing.MAIN
    uses: Count | None = None
    spent: Count = 0
    modifiers: dict[Modifiable, Score] = {}
    element: Element | None = None
    # Above 0, its modifiers and element stay on its target as a status.
    rounds: Count = 0
    heals: Count = 0
    volley: Annotated[int, Meta(ge=0, le=limits.STRIKES)] = 0
    attack: Name | None = None

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.spent)

    @property
    def usable(self) -> bool:
        return self.left != 0

    @property
    def takes_the_turn(self) -> bool:
        return self.timing in (Timing.FIRST, Timing.MAIN)

    @property
    def use(self) -> Use:
        if self.volley:
            return Use.VOLLEY
        if self.heals or self.rounds or self.timing is Timing.FIRST or not (self.modifiers or self.element):
            return Use.BY_ITSELF
        return Use.ON_A_STRIKE if self.timing is Timing.REACTION else Use.ON_AN_ATTACK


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
        return Weapon(name=UNARMED, accuracy=self.unarmed_accuracy, power=self.unarmed_power)

    @property
    def weapons(self) -> list[Weapon]:
        """The attacks that need no skill."""
        cast = {skill.attack for skill in self.skills if skill.volley}
        return [*(attack for attack in self.attacks if attack.name not in cast), self.unarmed]

    def attack(self, name: str, field: str = "with") -> Weapon:
        for attack in (*self.attacks, self.unarmed):
            if attack.name == name:
                return attack
        raise InputError(_("{name} has no attack called “{attack}”.").format(name=self.name, attack=name), field)

    def skill(self, name: str) -> Skill:
        for skill in self.skills:
            if skill.name == name:
                return skill
        raise InputError(_("{name} has no skill called “{skill}”.").format(name=self.name, skill=name))

    def spending(self, skill_name: str, uses: int) -> Self:
        skills = (
            replace(skill, spent=max(0, skill.spent + uses))
            if skill.name == skill_name and skill.uses is not None
            else skill
            for skill in self.skills
        )
        return replace(self, skills=tuple(skills))

    def damaged(self, damage: int, location: str | None = None) -> Self:
        harm = self.harm
        if location is not None:
            harm = {**harm, location: harm.get(location, 0) + damage}
            harm = {place: taken for place, taken in harm.items() if taken > 0}
        return replace(self, hp_now=self.hp_left - damage, harm=harm)

    def healed(self, amount: int) -> Self:
        """From the true, possibly negative, hit points up to the maximum."""
        return replace(self, hp_now=max(self.hp_left, min(self.hp, self.hp_left + amount)))

    def completed(self, body: BodyPlan) -> Self:
        if not body.has_table:
            raise InputError(_("The body “{body}” has no digits to hit it by.").format(body=body.label), "body")
        for field in ("armour", "elements", "harm"):
            for location in getattr(self, field):
                body.location(location, f"{field}.{location}")
        require_distinct([attack.name for attack in self.attacks], "attacks")
        require_distinct([skill.name for skill in self.skills], "skills")
        attacks = []
        for index, attack in enumerate(self.attacks):
            with within(f"attacks[{index}]"):
                if attack.name == UNARMED:
                    raise InputError(_("Every sheet already has an attack of this name."), "name")
                attacks.append(attack.completed())
        for index, skill in enumerate(self.skills):
            if skill.volley:
                self.attack(skill.attack or "", f"skills[{index}].attack")
        return replace(self, hp_now=self.hp_left, attacks=tuple(attacks))

    def as_entered(self) -> Self:
        return replace(self, hp_now=None) if self.hp_now == self.hp else self

    def is_down(self, rules: HouseRules, body: BodyPlan) -> bool:
        return self.hp_left <= 0 or self.injury is Injury.DEAD

    def rested(self) -> Self:
        """Rest mends grave hurts, but not the crippled or the dead."""
        if self.injury is Injury.DEAD:
            return self
        return replace(
            self,
            hp_now=self.hp,
            harm={},
            skills=tuple(replace(skill, spent=0) for skill in self.skills),
            injury=self.injury if self.injury is Injury.CRIPPLED else None,
        )

    def fitted(self, body: BodyPlan) -> Self:
        return replace(
            self,
            armour=on_body(self.armour, body),
            elements=on_body(self.elements, body),
            harm=on_body(self.harm, body),
        )
