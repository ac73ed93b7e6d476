"""This module resolves a skill that is used by itself, and not as part of an attack."""

from collections.abc import Callable, Iterable, Iterator

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import require_distinct
from core.dice.steps import Steps
from core.games.fanatic_blood.actions import UseSkill
from core.games.fanatic_blood.effects import Cover, Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.events import Consequence, SkillUsed
from core.games.fanatic_blood.modifiers import SkillOf
from core.games.fanatic_blood.rules.consequences import apply_effects
from core.games.fanatic_blood.rules.costs import payments, refills
from core.games.fanatic_blood.rules.recorded import scene_after
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.model.actions import Outcome
from core.model.scene import Fate


def helps_the_fallen(skill: Skill | None) -> bool:
    return skill is not None and skill.use is Use.BY_ITSELF and (bool(skill.heals) or skill.has(Heal, Cure))


def affected(scene: Scene, by: int, skill: Skill | None, affects: Affects) -> list[int]:
    """Return the ids of the combatants in a group, such as the user's allies, on whom a skill can be used.

    Distance is ignored. Only a skill that heals or cures can be used on an ally who has fallen.
    """
    if affects is Affects.SELF:
        return [by]
    side = scene[by].side
    foes = [] if affects is Affects.ALLIES else scene.foes_of(by)
    allies = [] if affects is Affects.ENEMIES else scene.fight.members(side)
    if helps_the_fallen(skill):
        return [each.id for each in allies if each.is_present] + foes
    return [each.id for each in allies if scene.fighting(each.id)] + foes


def effects_on(scene: Scene, who: int, effects: Iterable[TargetEffect]) -> Iterator[TargetEffect]:
    """Yield the skill effects that apply to a target. A fallen target gets no status until a heal raises them."""
    is_down = scene.fate(who) is Fate.DOWN
    for effect in effects:
        if is_down and isinstance(effect, Heal):
            scene = scene.with_sheet(who, scene[who].sheet.healed(effect.amount))
            is_down = scene.fate(who) is Fate.DOWN
        if not (is_down and isinstance(effect, Inflict)):
            yield effect


def cued_action(scene: Scene, by: int, skill_id: int | str, about: int | None) -> UseSkill | None:
    """Return the use of a skill that a cue calls for, or None if it needs aiming or cannot be paid for.

    A skill for one ally goes to the ally whom the cue is `about`, and otherwise to its user.
    """
    sheet = scene[by].sheet
    skill = sheet.skill(skill_id)
    if skill.use is not Use.BY_ITSELF or not sheet.can_use(skill):
        return None
    meant = affected(scene, by, skill, skill.meant_for)
    if skill.everyone:
        return UseSkill(by=by, skill=skill.id, on=tuple(meant)) if meant else None
    if skill.area or skill.meant_for not in (Affects.SELF, Affects.ALLIES):
        return None
    return UseSkill(by=by, skill=skill.id, on=(about if about is not None and about in meant else by,))


def _check(skill: Skill) -> None:
    if skill.use is Use.ALWAYS:
        raise InputError(_("{skill} is passive, and counts without being used.").format(skill=skill.name), "skill")
    if skill.use is Use.AS_AN_ATTACK or skill.has(Cover):
        raise InputError(_("{skill} needs an attack.").format(skill=skill.name), "skill")


def prepare(scene: Scene, action: UseSkill) -> Callable[[Scene], Steps[Outcome[Scene]]]:
    skill = scene[action.by].sheet.skill(action.skill)
    _check(skill)
    require_distinct([scene[who].name for who in action.on], "targets", "")
    paid = payments(scene, {SkillOf(action.by, skill.id): 1}, overruled=action.overrule_cost)
    effects = skill.effects_by_itself
    resistances = [Resistance.of(scene, who) for who in action.on]

    def use(scene: Scene) -> Steps[Outcome[Scene]]:
        consequences: list[Consequence] = []
        for resistance in resistances:
            target = scene[resistance.who]
            reaching = effects_on(scene, target.id, effects)
            consequences += yield from apply_effects(reaching, target.sheet, target.statuses, resistance)
        if skill.refills:
            consequences += refills(scene, ((action.by, each) for each in skill.refills), paid)
        event = SkillUsed(
            action.by,
            skill.id,
            skill.name,
            action.on,
            consequences=tuple(consequences),
            payments=paid,
            overrule_cost=action.overrule_cost,
        )
        scene = scene_after(scene, event)
        return Outcome((event,), scene.having_acted(action.by) if skill.takes_the_turn else scene)

    return use
