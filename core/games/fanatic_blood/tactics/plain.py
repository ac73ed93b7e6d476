"""This module takes the skills and the statuses out of a Fanatic Blood fight, for a forecast to compare it with."""

from core.base.values import replace
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.weapon import Weapon


def _plain_sheet(sheet: Sheet) -> Sheet:
    """Return the sheet without skills, and with its weapons stripped of effects and costs.

    A weapon that is built into a skill stays as a plain attack, unless the skill is a volley or has limited uses. A
    magic weapon that a skill names is removed.
    """

    def is_unlimited(weapon: Weapon) -> bool:
        skills = sheet.skills_casting(weapon)
        return not skills or any(each.uses is None and not each.is_volley for each in skills)

    free = filter(is_unlimited, (*sheet.attacks, *(skill.weapon for skill in sheet.skills if skill.weapon)))
    return replace(sheet, skills=(), attacks=tuple(replace(each, effects=(), spend={}) for each in free))


def without_skills(scene: Scene) -> Scene:
    plain = {each.id: replace(each, sheet=_plain_sheet(each.sheet), statuses=()) for each in scene.combatants}
    return scene.with_fight(combatants=plain)
