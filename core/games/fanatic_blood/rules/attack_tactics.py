"""This module picks the weapon, the skills and the targets of an attack in a simulated fight."""

from collections import Counter
from typing import NamedTuple

from core.base import limits
from core.dice.steps import Roll, pick
from core.games.fanatic_blood.actions import Aim, AttackAction, skill_modifier
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules import areas
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill, Timing, Use
from core.games.fanatic_blood.weapon import Range, Weapon
from core.grid.sets import Square
from core.model import board

# This is how many combatants an area is assumed to catch where the map does not decide.
CAUGHT_IN_AN_AREA = 3


def pick_several(candidates: list[int], count: int, roll: Roll) -> list[int]:
    left = list(candidates)
    return [left.pop(roll(range(len(left)))) for _each in range(min(count, len(left)))]


def _strikes(skill: Skill | None, foes: int) -> int:
    """Return how many strikes a skill's volley is expected to make, for ranking attacks.

    Any other attack counts as 1, because its strikes divide its accuracy between them.
    """
    if skill is None or not skill.is_volley:
        return 1
    caught = foes if skill.everyone else min(foes, CAUGHT_IN_AN_AREA)
    return min(caught, skill.volley or caught) if skill.everyone or skill.area else skill.volley


def _worth(weapon: Weapon) -> int:
    return max(weapon.accuracy, 0) * weapon.power


class AttackMethod(NamedTuple):
    """An `AttackMethod` is one way for a simulated combatant to attack: a weapon and the skills used with it."""

    weapon: Weapon
    volley: Skill | None
    modifiers: tuple[Modifier, ...]
    # This caches the single-target attacks made in this way, by the target and its distance on the map.
    attacks: dict[tuple[int, int | None], AttackAction]

    @property
    def reach(self) -> Range:
        return areas.reach_of(self.weapon, self.volley)


def ranked_attacks(sheet: Sheet, foes: int) -> list[tuple[Weapon, Skill | None]]:
    """Return a sheet's usable attacks as (weapon, skill or None), with the highest accuracy × power first.

    A volley's worth is multiplied by the number of strikes that it is expected to make.
    """
    best_weapon, *others = sorted(filter(sheet.can_wield, sheet.weapons), key=_worth, reverse=True)
    found = [(best_weapon, sheet.skill_owning(best_weapon))]
    for skill in sheet.skills:
        if skill.use is Use.AS_AN_ATTACK and sheet.can_use(skill):
            weapon = sheet.weapon_of(skill) or (sheet.unarmed if found[0][1] else best_weapon)
            found += [(weapon, skill)] if sheet.can_pay(weapon.spend, skill.spend) else []
    # Skills come first so that they win ties, because a skill has effects to add.
    found = [*reversed(found), *((each, sheet.skill_owning(each)) for each in others)]
    return sorted(found, key=lambda each: _worth(each[0]) * _strikes(each[1], foes), reverse=True)


def attack_method_of(sheet: Sheet, by: int, weapon: Weapon, leading: Skill | None) -> AttackMethod:
    """Return the `AttackMethod` for a weapon, with every skill that the attacker may add and can pay for."""
    skills = [leading] if leading else []
    volley = leading if leading and leading.is_volley else None
    several_strikes = weapon.strikes > 1 and not volley
    for skill in sheet.skills:
        second_main = skill.timing is Timing.MAIN and (
            several_strikes or any(each.timing is Timing.MAIN for each in skills)
        )
        if skill.use is Use.ON_AN_ATTACK and sheet.can_use(skill) and not second_main:
            skills += [skill] if sheet.can_pay(weapon.spend, *(each.spend for each in (*skills, skill))) else []
    return AttackMethod(weapon, volley, tuple(skill_modifier(by, each) for each in skills), {})


def best_area(
    scene: Scene, by: int, skill: Skill, wanted: list[int], reach: Range | None
) -> tuple[Square, list[int]] | None:
    """Return the best square at which to aim a skill's area, and the ids of the combatants whom it catches there.

    The area is aimed at each of the `wanted` combatants in turn. It scores 1 for each of them that it catches, and -1
    for any other target. Return None if no square scores above 0.
    """
    best, most = None, 0
    for footprint in filter(None, (board.footprint_of(scene, who) for who in wanted)):
        square = footprint.nearest_to(scene.fight.places[by])
        aimed = areas.aimed(scene, by, skill, square, reach)
        if aimed is None or aimed.warning or len(aimed.targets) > (skill.volley or limits.STRIKES):
            continue
        if (worth := sum(1 if who in wanted else -1 for who in aimed.targets)) > most:
            best, most = (square, aimed.targets), worth
    return best


def _aim(method: AttackMethod, target: int, strikes: int, measured: int | None) -> Aim:
    return Aim(target, strikes, measured or method.weapon.nearest_in_range(1), given=measured is not None)


def _volley(
    scene: Scene, by: int, method: AttackMethod, skill: Skill, foes: list[int], roll: Roll
) -> AttackAction | None:
    to_burst = None
    if skill.area and by in scene.fight.places and any(who in scene.fight.places for who in foes):
        if (aimed := best_area(scene, by, skill, scene.foes_of(by), method.reach)) is None:
            return None
        to_burst, targets = areas.burst_distance(scene, by, skill, aimed[0]), aimed[1]
    else:
        strikes, apart = _strikes(skill, len(foes)), skill.area or skill.everyone
        targets = sorted(pick_several(foes, strikes, roll) if apart else (pick(foes, roll) for _each in range(strikes)))
    aims = (
        _aim(method, who, count, to_burst or board.distance_between(scene, by, who))
        for who, count in Counter(targets).items()
    )
    return AttackAction(by=by, weapon=method.weapon.id, aims=tuple(aims), volley=True, modifiers=method.modifiers)


def attack_with(scene: Scene, by: int, method: AttackMethod, foes: list[int], roll: Roll) -> AttackAction | None:
    """Return a simulated attack on one or more of `foes`, or None if an area skill has no square worth aiming at.

    All of `foes` must be in reach.
    """
    if method.volley:
        return _volley(scene, by, method, method.volley, foes, roll)
    target = pick(foes, roll)
    key = target, board.distance_between(scene, by, target) if scene.fight.map else None
    if key not in method.attacks:
        aim = _aim(method, target, method.weapon.strikes, key[1])
        method.attacks[key] = AttackAction(by=by, weapon=method.weapon.id, aims=(aim,), modifiers=method.modifiers)
    return method.attacks[key]
