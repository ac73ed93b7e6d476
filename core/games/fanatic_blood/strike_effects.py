"""This module defines the effects that change how a strike is resolved. A skill, weapon or status may have them."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from core.base.numbers import Score
from core.base.values import Name, Value
from core.games.fanatic_blood.keywords import Element, Kind, Modifiable

Percent = Annotated[int, Meta(ge=0, le=100)]


class BaseEffect(Value, frozen=True, kw_only=True, omit_defaults=True, tag_field="do"):
    """`BaseEffect` is the base class of all that a skill, a weapon or a status can do, such as heal or pierce armour.

    Requests, rosters and files all use the same tags and fields for effects.
    """


class Only(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`Only` is the condition under which an effect counts: a kind of attack, or a status on the strike's target.

    Both fields describe the strike, whether the effect is the attacker's or the defender's.
    """

    kind: Kind | None = None
    target_has: Name | None = None


class Modify(BaseEffect, frozen=True, kw_only=True, tag="modify"):
    """`Modify` is the effect that adds to or subtracts from scores, such as accuracy or evade."""

    modifiers: dict[Modifiable, Score]
    only: Only | None = None


class Pierce(BaseEffect, frozen=True, kw_only=True, tag="pierce"):
    """`Pierce` is the effect that makes a strike ignore `percent` of the target's armour."""

    percent: Percent = 100
    only: Only | None = None


class ElementOf(StrEnum):
    ATTACK = "attack"
    BODY = "body"


class GrantElement(BaseEffect, frozen=True, kw_only=True, tag="element"):
    """`GrantElement` is the effect that gives an element, such as fire, to an attack or to the defender's body."""

    element: Element
    of: ElementOf = ElementOf.ATTACK
    only: Only | None = None


StrikeEffect = Modify | Pierce | GrantElement


def as_effects(modifiers: Mapping[Modifiable, int], element: Element | None) -> list[StrikeEffect]:
    """Return the effects that the shorthand fields `modifiers` and `element` of a skill or a status stand for."""
    effects: list[StrikeEffect] = [Modify(modifiers=dict(modifiers))] if modifiers else []
    return [*effects, GrantElement(element=element)] if element else effects


def only_lowers(effects: Iterable[StrikeEffect]) -> bool:
    """Return whether effects lower some score and raise none. A shift of the hit location counts as neither."""
    modifiers = (each.modifiers.items() for each in effects if isinstance(each, Modify))
    amounts = [amount for items in modifiers for score, amount in items if amount and score != "location"]
    return bool(amounts) and max(amounts) < 0
