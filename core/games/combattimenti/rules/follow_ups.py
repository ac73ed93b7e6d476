"""What may come at once after a blow or a flight, and the attack with which a combatant would begin."""

from fractions import Fraction
from typing import NamedTuple

from core.fight import Event
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules.attack import AttackAction, Attacked, finds_back_turned
from core.games.combattimenti.rules.flight import Ending, Fled
from core.games.combattimenti.sheet import Kind, Weapon


class Opening(NamedTuple):
    """`by` has just been attacked, and may flee or, if `may_counter`, strike back."""

    by: int
    against: int
    may_counter: bool


class Pursuit(NamedTuple):
    """`by` may attack a fugitive with one of `weapons`."""

    by: int
    against: int
    weapons: list[Weapon]
    distance: Fraction


def _both_fighting(scene: Scene, event: Event) -> bool:
    return all(who in scene.fight.combatants and scene[who].fighting for who in event.involved)


def opening_after(scene: Scene, event: Event) -> Opening | None:
    if not isinstance(event, Attacked) or not _both_fighting(scene, event):
        return None
    armed = bool(scene[event.action.target].sheet.attacks)
    return Opening(event.action.target, event.action.by, event.allows_counter and armed)


def pursuit_after(scene: Scene, event: Event) -> Pursuit | None:
    """A pursuer who has caught up strikes, and one who is left behind may shoot."""
    if not isinstance(event, Fled) or event.gap is None or not _both_fighting(scene, event):
        return None
    shooting = event.ending is Ending.AWAY
    attacks = scene[event.action.pursuer].sheet.attacks
    weapons = [attack for attack in attacks if (attack.kind is Kind.RANGED) == shooting]
    if not weapons:
        return None
    return Pursuit(event.action.pursuer, event.action.by, weapons, event.gap if shooting else Fraction(1))


def usual_attack(scene: Scene, by: int, target: int, attack: Weapon, location: str) -> AttackAction:
    """Standing, at the attack's own speed, against the target's standing choice of defence."""
    return AttackAction(
        by=by,
        weapon=attack.name,
        target=target,
        location=location,
        speed=attack.speed,
        back_turned=finds_back_turned(scene, attack.kind, target),
        defence=scene[target].sheet.defence,
    )
