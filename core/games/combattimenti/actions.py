"""This module defines the actions that can be taken in Combattimenti."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Self

from core.base.i18n import _
from core.base.numbers import Score, parse_adjustment, require_not_negative, show_exact
from core.base.values import SHORT_LIST, Name, Value
from core.games.combattimenti.scene import Hold
from core.games.combattimenti.sheet import ZERO, Defence, Modifiable
from core.model import actions


class Modifier(Value, frozen=True):
    name: Name
    values: dict[Modifiable, Score]


class AttackAction(actions.Attack, frozen=True, kw_only=True, tag="attack"):
    weapon: int
    target: int
    location: Name
    # `speed` is the blow's speed in m/s, and `distance` is in metres.
    speed: Fraction
    distance: Fraction = Fraction(1)
    # This is the attacker's running speed, which is subtracted from precision. It is 0 for a standing attack.
    running: Fraction = ZERO
    back_turned: bool = False
    defence: Defence = Defence.DODGE
    # This is true for a counterattack, which does not use up the attacker's turn.
    counter: bool = False
    modifiers: Annotated[tuple[Modifier, ...], SHORT_LIST] = ()
    overruled_damage: Fraction | None = None
    # This is the limb that strikes, if it is not the weapon's usual limb.
    limb: Name | None = None
    # This is true if the GM allows the attack without enough ammunition. The attack then spends what is left.
    overrule_cost: bool = False

    @property
    def targets(self) -> list[int]:
        return [self.target]


class Flee(actions.Action, frozen=True, kw_only=True, tag="flee"):
    """`Flee` is the action of running from a pursuer, or of chasing a fugitive. In both cases `by` is the fugitive."""

    by: int
    pursuer: int
    held: bool = False
    # This is true if the action is the pursuer's: a chase after a fugitive who is already away.
    chasing: bool = False

    @property
    def actor(self) -> int:
        return self.pursuer if self.chasing else self.by

    @property
    def targets(self) -> list[int]:
        return [self.by if self.chasing else self.pursuer]


class Grapple(actions.Action, frozen=True, kw_only=True, tag="grapple"):
    """A `Grapple` is an attempt to grab a combatant or, with `breaking_free`, to get out of a hold without running."""

    by: int
    target: int
    breaking_free: bool = False

    @property
    def actor(self) -> int:
        return self.by

    @property
    def targets(self) -> list[int]:
        return [self.target]


class SetHold(actions.Action, frozen=True, kw_only=True, tag="set_hold"):
    """`SetHold` is the GM's action of marking a combatant as held or cornered or, if `hold` is None, as free."""

    who: int
    hold: Hold | None


class ComeBack(actions.Action, frozen=True, kw_only=True, tag="come_back"):
    """`ComeBack` is the action that brings a fugitive back within reach, and ends their turned back."""

    who: int


class Check(actions.Check, frozen=True, kw_only=True, tag="check"):
    """A Combattimenti `Check` is a d20 plus a score or a skill, against a fixed number or an opponent's roll."""

    against: Score | None = None
    opponent: int | None = None

    @property
    def involved(self) -> tuple[int, ...]:
        return self.who if self.opponent is None else (*self.who, self.opponent)


class Treatment(StrEnum):
    WORSEN = "worsen"
    HEAL = "heal"
    SET = "set"


class ChangeWounds(actions.Action, frozen=True, kw_only=True, tag="change_wounds"):
    who: tuple[int, ...]
    # None means every location that has a wound.
    location: Name | None
    treatment: Treatment
    amount: Fraction

    @property
    def typed(self) -> str:
        """Return the text that the GM would type for this change to a wound, such as "+20"."""
        sign = {Treatment.WORSEN: "+", Treatment.HEAL: "-", Treatment.SET: "="}[self.treatment]
        return sign + show_exact(self.amount)

    @classmethod
    def as_typed(cls, who: tuple[int, ...], location: str | None, text: str) -> Self:
        sign, amount = parse_adjustment(text, _("Type +20 to worsen a wound, -20 to heal it or =50 to set it."))
        require_not_negative(amount, "")
        treatment = {"+": Treatment.WORSEN, "-": Treatment.HEAL, "=": Treatment.SET}[sign]
        return cls(who=who, location=location, treatment=treatment, amount=amount)


class SetWorn(actions.Action, frozen=True, kw_only=True, tag="set_worn"):
    """`SetWorn` is the action of putting a piece of gear on or taking it off. It does not use up a turn."""

    wearer: int
    gear: int
    worn: bool


class MoveInOrder(actions.Action, frozen=True, kw_only=True, tag="move_in_order"):
    who: int
    # This is how many turns later in the order the combatant acts. A negative number makes them act earlier.
    places: int


Action = AttackAction | Flee | Grapple | SetHold | ComeBack | Check | ChangeWounds | SetWorn | MoveInOrder
