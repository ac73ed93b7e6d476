"""This module works out which squares a skill's area covers on the map, and which combatants it catches."""

from core.base.i18n import _
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.weapon import Range, Weapon
from core.grid.areas import Shape, area
from core.grid.footprints import Footprint, distance
from core.grid.sets import Square
from core.model import board
from core.model.choices import AimedArea


def reach_of(weapon: Weapon, skill: Skill | None) -> Range:
    """Return an attack's minimum and maximum range in squares: the weapon's, widened to cover a line or a cone."""
    if skill is None or skill.area is None or skill.area.shape is Shape.BURST:
        return weapon.range
    return min(weapon.range[0], 1), max(weapon.range[1], skill.area.size)


def burst_distance(scene: Scene, by: int, skill: Skill, aimed_at: Square) -> int | None:
    """Return the squares from a caster to the centre of their burst, which count as the distance to all its targets.

    Return None if the skill has no burst, or the caster is not on the map.
    """
    user = board.footprint_of(scene, by)
    if user is None or skill.area is None or skill.area.shape is not Shape.BURST:
        return None
    return distance(user, Footprint(*aimed_at), diagonal=scene.rules.diagonal_steps)


def aimed(scene: Scene, by: int, skill: Skill, aimed_at: Square, reach: Range | None) -> AimedArea | None:
    """Return the squares and the combatants that a skill's area catches when it is aimed at a square.

    An attack spares its user and anyone who is down. Return None if the skill has no area, or its user is not on the
    map.
    """
    if skill.area is None or (user := board.footprint_of(scene, by)) is None:
        return None
    squares = area(skill.area.shape, skill.area.size, user, aimed_at, diagonal=scene.rules.diagonal_steps)
    squares &= board.map_of(scene).squares
    meant = affected(scene, by, skill, Affects.ALLIES if skill.meant_for is Affects.SELF else skill.meant_for)
    inside = board.standing_on(scene, squares)
    targets = [who for who in inside if who in meant]
    spared = [who for who in inside if who not in meant and scene.fighting(who)]
    if skill.use is not Use.BY_ITSELF:
        targets = [who for who in targets if who != by and scene.fighting(who)]
    away, warning = burst_distance(scene, by, skill, aimed_at), ""
    if away is not None and reach and not reach[0] <= away <= reach[1]:
        warning = _("That square is out of range: the distance is {distance}, and the range {nearest}–{farthest}.")
        warning = warning.format(distance=away, nearest=reach[0], farthest=reach[1])
    return AimedArea(squares, targets, spared, warning)
