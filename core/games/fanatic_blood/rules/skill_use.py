"""A skill that is used by itself."""

from collections.abc import Callable

from core.actions import Outcome
from core.dice import Steps
from core.errors import InputError
from core.fight import Withdrawal
from core.games.fanatic_blood.actions import UseSkill
from core.games.fanatic_blood.effects import Cover
from core.games.fanatic_blood.events import Consequence, SkillUsed
from core.games.fanatic_blood.modifiers import SkillOf
from core.games.fanatic_blood.rules.consequences import work_through
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.recorded import scene_after
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.i18n import _
from core.values import require_distinct


def affected(scene: Scene, by: int, affects: Affects) -> list[int]:
    """All whom such a skill is meant for. A fallen ally can still be helped, and a fallen enemy is let be."""
    if affects is Affects.SELF:
        return [by]
    side = scene[by].side
    foes = [] if affects is Affects.ALLIES else scene.foes_of(by)
    allies = [] if affects is Affects.ENEMIES else scene.fight.members(side)
    return [each.id for each in allies if each.withdrawn is not Withdrawal.FLED] + foes


def _check(skill: Skill) -> None:
    if skill.use is Use.ALWAYS:
        raise InputError(_("{skill} is passive, and counts without being used.").format(skill=skill.name), "skill")
    if skill.use is Use.AS_AN_ATTACK or skill.has(Cover):
        raise InputError(_("{skill} needs an attack.").format(skill=skill.name), "skill")


def prepare(scene: Scene, action: UseSkill) -> Callable[[Scene], Steps[Outcome[Scene]]]:
    skill = scene[action.by].sheet.skill(action.skill)
    _check(skill)
    require_distinct([scene[who].name for who in action.on], "targets", "")
    paid, effects = payments(scene, {SkillOf(action.by, skill.id): 1}), skill.effects_by_itself
    resistances = [Resistance.of(scene, who) for who in action.on]

    def use(scene: Scene) -> Steps[Outcome[Scene]]:
        consequences: list[Consequence] = []
        for resistance in resistances:
            target = scene[resistance.who]
            consequences += yield from work_through(effects, target.sheet, target.statuses, resistance)
        event = SkillUsed(action.by, skill.id, skill.name, action.on, consequences=tuple(consequences), payments=paid)
        scene = scene_after(scene, event)
        return Outcome((event,), scene.having_acted(action.by) if skill.takes_the_turn else scene)

    return use
