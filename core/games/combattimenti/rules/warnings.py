"""This module warns of a doubtful Combattimenti action, such as one out of reach, or an attack that cannot hurt."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, isqrt

from core.base.i18n import _
from core.base.numbers import show
from core.dice.steps import D20
from core.games.combattimenti.actions import Action, AttackAction, Grapple
from core.games.combattimenti.events import Result
from core.games.combattimenti.rules import attack, blow
from core.games.combattimenti.scene import Scene, gap_between, gap_of
from core.games.combattimenti.sheet import HARMLESS_BELOW, USUAL_RESISTANCE, Kind, Weapon
from core.wording.phrases import held_back_text

_UNUSUAL_SPEED = Fraction(3, 2)


def _speed_to_wound(total: Fraction, coefficient: Fraction, resistance: Fraction) -> Fraction | None:
    """Return the least speed in m/s, rounded up to a tenth, at which a blow does damage, or None if no speed would.

    `total` is the force die plus the attacker's skill.
    """
    force_at_a_tenth = blow.force_of(total, coefficient, Fraction(1, 10))
    if force_at_a_tenth <= 0:
        return None
    return Fraction(isqrt(ceil(resistance * HARMLESS_BELOW / 100 / force_at_a_tenth) - 1) + 1, 10)


def why_useless(weapon: Weapon, skill: Fraction) -> str:
    """Return a warning if a weapon is too weak or too slow to wound ordinary resistance on its best roll, or ""."""
    if not weapon.coefficient:
        return _("It can do nothing: its coefficient is 0.")
    needed = _speed_to_wound(D20[-1] + skill, weapon.coefficient, USUAL_RESISTANCE)
    if needed is None or weapon.speed >= needed:
        return ""
    return _("It can do nothing at {speed} m/s: a wound takes {needed} m/s.").format(
        speed=show(weapon.speed), needed=show(needed)
    )


def why_hopeless(scene: Scene, action: Action) -> str:
    if not isinstance(action, AttackAction):
        return ""
    plan, name = attack.plan_blow(scene, action), scene[action.target].name
    terms = plan.terms
    best = blow.defended(plan, D20[-1] if terms.tests_precision else None, D20[0])
    if best.failed_outright:
        reason = _("This attack cannot hit: its best precision, {precision}, is under {name}’s worst reflex, {reflex}.")
        return reason.format(precision=show(best.precision or 0), name=name, reflex=show(best.reflex))
    if best.result is not Result.HIT:
        if best.result is Result.PARRIED:
            reason = _("{name} always parries {speed} m/s. A clean hit takes more than {needed} m/s.")
        else:
            reason = _("This attack cannot hit: {name} always dodges {speed} m/s. It takes more than {needed} m/s.")
        return reason.format(name=name, speed=show(terms.speed), needed=show(best.dodge_speed))
    needed = _speed_to_wound(D20[-1] + terms.skill + terms.modifier("skill"), terms.coefficient, terms.resistance)
    if needed and terms.speed < needed and action.overruled_damage is None:
        return _("This attack cannot do any damage there. It takes {needed} m/s.").format(needed=show(needed))
    return ""


def gap_warnings(scene: Scene, by: int, target: int) -> Iterator[str]:
    """Yield an "out of reach" warning if either of two combatants has fled some metres away."""
    if gap := gap_between(scene, by, target):
        away = max((target, by), key=lambda who: gap_of(scene, who))
        yield _("{name} is {gap} m away, out of reach.").format(name=scene[away].name, gap=show(gap))


def _attack_warnings(scene: Scene, action: AttackAction) -> Iterator[str]:
    weapon, limb = scene[action.by].sheet.weapon(action.weapon), attack.limb_used(scene, action)
    if weapon.kind is not Kind.RANGED:
        yield from gap_warnings(scene, action.by, action.target)
    if attack.is_fractured(scene, action.by, limb) and scene.body(action.by).location(limb).limb:
        yield _("{name} would strike with a fractured limb: {limb}.").format(
            name=scene[action.by].name, limb=scene.body(action.by).label_of(limb)
        )
    yield from filter(None, [held_back_text(scene, action.by, [weapon])])
    if weapon.speed and action.speed > weapon.speed * _UNUSUAL_SPEED:
        yield _("{speed} m/s is far above this attack’s usual {usual} m/s.").format(
            speed=show(action.speed), usual=show(weapon.speed)
        )


def warnings(scene: Scene, action: Action) -> list[str]:
    if isinstance(action, Grapple):
        is_an_ally = scene[action.by].side == scene[action.target].side and not action.breaking_free
        own_side = [_("{name} is on the same side.").format(name=scene[action.target].name)] if is_an_ally else []
        return [*gap_warnings(scene, action.by, action.target), *own_side]
    return list(_attack_warnings(scene, action)) if isinstance(action, AttackAction) else []
