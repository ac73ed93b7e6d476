"""This module defines a Fanatic Blood skill, and works out from its fields how it is used and on whom."""

from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta

from core.base import limits
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.ids import Identified
from core.base.numbers import Count, Score
from core.base.values import Name, Note, Value, replace
from core.games.fanatic_blood.effects import (
    Cover,
    Cure,
    Drain,
    Effect,
    Effects,
    Heal,
    Inflict,
    Refill,
    TargetEffect,
    When,
    check_effects,
)
from core.games.fanatic_blood.keywords import Element, Modifiable
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.strike_effects import StrikeEffect, as_effects, only_lowers
from core.games.fanatic_blood.weapon import Range, Weapon, check_range
from core.grid.areas import Shape
from core.model.sheets import Cost

_UNNAMED = "own"


class Timing(StrEnum):
    """`Timing` is when the game lets a skill be used. Only a `FIRST` or a `MAIN` skill takes up its user's turn."""

    FIRST = "first"
    SUB = "sub"
    MAIN = "main"
    SUPPORT = "support"
    REACTION = "reaction"
    PASSIVE = "passive"


class Affects(StrEnum):
    SELF = "self"
    ALLIES = "allies"
    ENEMIES = "enemies"
    ALL = "all"


class Area(Value, frozen=True, kw_only=True):
    shape: Shape
    size: Count


class Use(Enum):
    """`Use` says how a skill is played: passively, as an attack, added to an attack, on one strike, or by itself."""

    ALWAYS = auto()
    AS_AN_ATTACK = auto()
    ON_AN_ATTACK = auto()
    ON_A_STRIKE = auto()
    BY_ITSELF = auto()


class OwnWeapon(Weapon, frozen=True, kw_only=True):
    """An `OwnWeapon` is a weapon that is built into a skill, such as a spell's attack.

    When the sheet is completed, the weapon gets the skill's name, and the negative of the skill's id.
    """

    name: Name = _UNNAMED


class Skill(Identified, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    timing: Timing = Timing.MAIN
    # `uses` is how often the skill can be used between rests, or None for no limit. `spent` counts the uses so far.
    uses: Count | None = None
    spent: Count = 0
    modifiers: dict[Modifiable, Score] = {}
    element: Element | None = None
    # A skill that is used by itself leaves its strike effects on its targets for this many rounds, and at least one.
    rounds: Count = 0
    heals: Count = 0
    # This is how many strikes the skill may spread over its targets. 0 means that the skill sets no number.
    volley: Annotated[int, Meta(ge=0, le=limits.STRIKES)] = 0
    # This is the sheet's weapon that the skill attacks with: a name when entered, and an id in a completed sheet.
    attack: int | Name | None = None
    weapon: OwnWeapon | None = None
    effects: Effects = ()
    spend: Cost = {}
    affects: Affects | None = None
    # This is true if the skill is used on everyone whom it affects, without the GM picking targets.
    everyone: bool = False
    range: Range | None = None
    area: Area | None = None
    text: Note = ""

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.spent)

    @property
    def takes_the_turn(self) -> bool:
        return self.timing in (Timing.FIRST, Timing.MAIN)

    @property
    def is_volley(self) -> bool:
        """Return whether the skill is an attack whose strikes can be placed on any number of targets."""
        return self.use is Use.AS_AN_ATTACK and bool(self.volley or self.area or self.everyone)

    @cached_property
    def strike_effects(self) -> tuple[StrikeEffect, ...]:
        listed = (each for each in self.effects if isinstance(each, StrikeEffect))
        return (*as_effects(self.modifiers, self.element), *listed)

    @cached_property
    def effects_by_itself(self) -> tuple[TargetEffect, ...]:
        """Return the effects that the skill has on each target when it is used without an attack."""
        effects: list[TargetEffect] = [Heal(amount=self.heals)] if self.heals else []
        effects += (each for each in self.effects if isinstance(each, TargetEffect))
        if self.strike_effects or (self.rounds and not self.effects):
            effects.append(Inflict(status=Status(name=self.name, rounds=self.rounds or 1, effects=self.strike_effects)))
        return tuple(effects)

    @cached_property
    def refills(self) -> tuple[Refill, ...]:
        return tuple(each for each in self.effects if isinstance(each, Refill))

    def has(self, *kinds: type[Effect]) -> bool:
        return not set(map(type, self.effects)).isdisjoint(kinds)

    @cached_property
    def use(self) -> Use:
        if self.timing is Timing.PASSIVE:
            return Use.ALWAYS
        if self.volley or self.weapon or self.attack is not None:
            return Use.AS_AN_ATTACK
        only_refills = not self.strike_effects and all(isinstance(each, Refill) for each in self.effects)
        if self.heals or self.rounds or only_refills:
            return Use.BY_ITSELF
        if self.timing is Timing.REACTION:
            return Use.BY_ITSELF if self.has(Inflict, Heal, Cure) else Use.ON_A_STRIKE
        if not self._needs_an_attack():
            return Use.BY_ITSELF
        return Use.AS_AN_ATTACK if self.area or self.everyone else Use.ON_AN_ATTACK

    def _needs_an_attack(self) -> bool:
        given = [each for each in self.effects if isinstance(each, Inflict)]
        if self.has(Drain) or any(each.when is When.HURTS for each in given):
            return True
        if self.timing is Timing.FIRST or self.has(Heal, Cure) or self.affects in (Affects.SELF, Affects.ALLIES):
            return False
        return not given or (self.affects is None and all(each.when or each.status.harmful for each in given))

    @cached_property
    def meant_for(self) -> Affects:
        """Return the group that the skill targets, such as allies: `affects`, or else a guess from its effects."""
        if self.affects:
            return self.affects
        harmful = any(isinstance(each, Inflict) and each.status.harmful for each in self.effects)
        weakens = self.rounds and only_lowers(self.strike_effects) and not (self.heals or self.has(Heal))
        if harmful or weakens or self.use in (Use.AS_AN_ATTACK, Use.ON_AN_ATTACK):
            return Affects.ENEMIES
        lasting = self.rounds or any(isinstance(each, Inflict) and not each.status.once for each in self.effects)
        return Affects.ALLIES if lasting or self.heals or self.has(Heal, Cure, Cover) else Affects.SELF

    def with_fields_as_effects(self) -> Self:
        """Return an equivalent skill whose fields `modifiers`, `element` and `heals` are rewritten as effects."""
        healing = [Heal(amount=self.heals)] if self.heals and self.use is Use.BY_ITSELF else []
        effects = (*healing, *as_effects(self.modifiers, self.element), *self.effects)
        if healing and self.rounds and not (self.strike_effects or self.effects):
            return replace(self, effects=self.effects_by_itself, heals=0, rounds=0)
        return replace(self, effects=effects, modifiers={}, element=None, heals=0)

    def by_name(self, named: Weapon | None) -> Self:
        """Return the skill in a form that fits any sheet: its weapon is given by name, and not by id.

        `named` is the weapon that `attack` refers to.
        """
        own = self.weapon and replace(self.weapon, name=_UNNAMED, id=0)
        return replace(self, attack=named.name if named else self.attack, weapon=own)

    def _objection(self, effect: Effect) -> str:
        if isinstance(effect, Cover):
            if self.timing is not Timing.REACTION:
                return _("Only a reaction can cover someone.")
            return (
                "" if self.use is Use.ON_A_STRIKE else _("A skill that covers can do no more than change the strike.")
            )
        if self.timing is Timing.PASSIVE and not isinstance(effect, StrikeEffect):
            return _("A passive skill can only modify scores, pierce armour or grant an element.")
        if self.timing is Timing.REACTION and isinstance(effect, Drain):
            return _("A reaction cannot drain.")
        return ""

    def completed(self) -> Self:
        """Raise `InputError` if the skill is invalid, or return it with any built-in weapon given its name and id.

        The skill must already have its id, because the weapon's id is made from it.
        """
        check_effects(self.effects, self._objection)
        if self.range:
            check_range(self.range)
        for field in ("heals", "rounds", "volley", "weapon", "spend") if self.timing is Timing.PASSIVE else ():
            if getattr(self, field):
                raise InputError(_("A passive skill is never used, so it cannot have this."), field)
        if self.weapon is None:
            return self
        if self.attack is not None:
            raise InputError(_("A skill names a weapon or has one of its own, and not both."), "attack")
        with within("weapon"):
            return replace(self, weapon=replace(self.weapon.completed(), name=self.name, id=-self.id))
