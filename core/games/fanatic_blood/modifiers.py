"""This module turns the effects of skills, weapons and statuses into the modifiers that count on one roll."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.base.numbers import Total
from core.base.values import Name, Value
from core.games.fanatic_blood.keywords import ATTACKERS_SCORES, DEFENDERS_SCORES, Element, Kind, Modifiable
from core.games.fanatic_blood.scene import Combatant
from core.games.fanatic_blood.skill import Timing
from core.games.fanatic_blood.strike_effects import ElementOf, GrantElement, Modify, Only, Percent, StrikeEffect
from core.games.fanatic_blood.weapon import Strikes


class SkillOf(Value, frozen=True):
    """A `SkillOf` identifies one skill on one combatant's sheet."""

    owner: int
    id: int


class Modifier(Value, frozen=True, kw_only=True, omit_defaults=True):
    """A `Modifier` is a change to the scores, the element or the armour piercing of an attack or a defence.

    If `strike` is set, the modifier is a reaction: it counts on that strike alone, after the division by the number of
    strikes. In an action, a modifier with `skill` stands for that skill as its owner's sheet has it, and costs a use.
    """

    name: Name | None = None
    values: dict[Modifiable, Total] = {}
    element: Element | None = None
    strike: Strikes | None = None
    skill: SkillOf | None = None
    pierce: Percent = 0
    body_element: Element | None = None

    @property
    def changes_something(self) -> bool:
        return bool(self.values or self.element or self.pierce or self.body_element)


class Role(Enum):
    """A `Role` says whose effect is acting on a strike, such as the defender's, which limits the scores it changes."""

    # These first two are the roles of each combatant's passive skills and statuses.
    ATTACKER = auto()
    DEFENDER = auto()
    # This is the role of the weapon, a skill declared with the attack, or a reaction by anyone but the target.
    DECLARED = auto()
    TARGETS_REACTION = auto()


class Circumstances(NamedTuple):
    """`Circumstances` holds a strike's kind of attack and its target, against which an effect's condition is tested."""

    kind: Kind
    target: Combatant

    def meet(self, only: Only) -> bool:
        has = only.target_has is None or any(each.name == only.target_has for each in self.target.statuses)
        return has and only.kind in (None, self.kind)


class Source(NamedTuple):
    """A `Source` is a skill, a weapon or a status that bears on a strike, with its effects and its role."""

    name: str
    effects: tuple[StrikeEffect, ...]
    role: Role
    strike: int | None = None


_SCORES_OF = {Role.ATTACKER: ATTACKERS_SCORES, Role.DEFENDER: DEFENDERS_SCORES}


def _condition_is_met(effect: StrikeEffect, circumstances: Circumstances | None) -> bool:
    """Return whether an effect's condition is met. Outside a strike, only an effect with no condition counts."""
    if effect.only is None or effect.only == Only():
        return True
    return circumstances is not None and circumstances.meet(effect.only)


def _combined_modifier(source: Source, effects: Iterable[StrikeEffect]) -> Modifier:
    values: dict[Modifiable, int] = {}
    element = body_element = None
    pierce, scores = 0, _SCORES_OF.get(source.role, ATTACKERS_SCORES + DEFENDERS_SCORES)
    for effect in effects:
        if isinstance(effect, Modify):
            values |= {key: values.get(key, 0) + amount for key, amount in effect.modifiers.items() if key in scores}
        elif isinstance(effect, GrantElement) and effect.of is ElementOf.BODY:
            body_element = effect.element if source.role in (Role.DEFENDER, Role.TARGETS_REACTION) else None
        elif source.role is not Role.DEFENDER and isinstance(effect, GrantElement):
            element = effect.element
        elif source.role is not Role.DEFENDER and not isinstance(effect, GrantElement):
            pierce = max(pierce, effect.percent)
    return Modifier(
        name=source.name, values=values, element=element, strike=source.strike, pierce=pierce, body_element=body_element
    )


def modifiers_from(sources: Iterable[Source], circumstances: Circumstances | None) -> list[Modifier]:
    summed = (
        _combined_modifier(each, (e for e in each.effects if _condition_is_met(e, circumstances)))
        for each in sources
        if each.effects
    )
    return [modifier for modifier in summed if modifier.changes_something]


def unmet_modifiers(source: Source, circumstances: Circumstances) -> Iterator[tuple[Modifier, Only]]:
    """Yield each modifier that a source would give but for its condition, with the unmet part of that condition."""
    for effect in source.effects:
        only = effect.only
        if (
            only
            and not circumstances.meet(only)
            and (modifier := _combined_modifier(source, [effect])).changes_something
        ):
            wrong_kind = only.kind not in (None, circumstances.kind)
            yield modifier, Only(kind=only.kind) if wrong_kind else Only(target_has=only.target_has)


def standing(combatant: Combatant, role: Role) -> list[Source]:
    """Return a combatant's passive skills and then their statuses, each as a `Source` of effects on a strike."""
    sources = []
    for skill in combatant.sheet.skills:
        if skill.timing is Timing.PASSIVE:
            sources.append(Source(skill.name, skill.strike_effects, role))
    for status in combatant.statuses:
        sources.append(Source(status.name, status.strike_effects, role))
    return sources


def standing_defences(combatant: Combatant) -> list[Modifier]:
    """Return the defensive modifiers that a combatant's passive skills and statuses give without any condition.

    These modifiers count against every strike, and on a resist roll outside a strike.
    """
    return modifiers_from(standing(combatant, Role.DEFENDER), None)


def standing_modifier(combatant: Combatant, score: Modifiable) -> int:
    """Return what a combatant's passive skills and statuses add to a score that no strike uses, such as move."""
    amount = 0
    for source in standing(combatant, Role.ATTACKER):
        for effect in source.effects:
            amount += (
                effect.modifiers.get(score, 0) if isinstance(effect, Modify) and _condition_is_met(effect, None) else 0
            )
    return amount


def total(modifiers: Iterable[Modifier], score: Modifiable) -> int:
    amount = 0
    for each in modifiers:
        amount += each.values.get(score, 0)
    return amount


def divided(base: int, score: Modifiable, divisor: int, modifiers: Iterable[Modifier]) -> int:
    """Return a score divided by `divisor`, such as the number of strikes, and rounded down.

    Ordinary modifiers are added before the division, and reactions after it.
    """
    before = after = 0
    for each in modifiers:
        if each.strike is None:
            before += each.values.get(score, 0)
        else:
            after += each.values.get(score, 0)
    return (base + before) // divisor + after


def body_element(modifiers: Iterable[Modifier], own: Element | None) -> Element | None:
    """Return the element, such as fire, of a struck body location: the last that a modifier grants, or else `own`."""
    for each in modifiers:
        own = each.body_element or own
    return own
