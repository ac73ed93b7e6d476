"""Whose reaction would help against, or with, which strike."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core.games.fanatic_blood.actions import AttackAction
from core.games.fanatic_blood.effects import Cover, Inflict
from core.games.fanatic_blood.events import LANDED, Result
from core.games.fanatic_blood.keywords import ATTACKERS_SCORES
from core.games.fanatic_blood.modifiers import Circumstances, Modifier, Role, SkillOf, Source, modifiers_from
from core.games.fanatic_blood.rules.declaration import coverer, declared
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.status import Cannot


class Reaction(NamedTuple):
    owner: int
    skill: Skill
    strike: int


def reaction_skills(scene: Scene) -> list[tuple[int, Skill]]:
    """All that can be used now, with their owners."""
    return [
        (each.id, skill)
        for each in scene.combatants
        for skill in each.sheet.skills
        if skill.use is Use.ON_A_STRIKE and each.sheet.can_use(skill) and scene.able(each.id)
    ]


def _idle_scores(scene: Scene, action: AttackAction, target: int) -> set[str]:
    """Those that no roll of this attack would read."""
    weapon, idle = scene[action.by].sheet.weapon(action.weapon), set()
    if weapon.evadable is False or any(Cannot.EVADE in each.cannot for each in scene[target].statuses):
        idle |= {"evade", "parry", "parry_armour"}
    effects = (each for source in declared(scene, action) for each in source.effects)
    if not (weapon.resistible is True or any(isinstance(e, Inflict) and e.status.rolled_against for e in effects)):
        idle.add("resist")
    return idle


def _favours(modifier: Modifier, idle: set[str], *, attacker: bool) -> bool:
    for score, amount in modifier.values.items():
        good_for_attacker = (amount > 0) == (score in ATTACKERS_SCORES)
        if amount and score not in idle and (good_for_attacker == attacker or score == "location"):
            return True
    return bool(modifier.pierce or modifier.element if attacker else modifier.body_element)


def _helps(scene: Scene, action: AttackAction, target: int, owner: int, skill: Skill) -> bool:
    """A reaction is for its owner's own strike or defence, unless the skill says that it affects others."""
    attacking = owner == action.by or (owner != target and scene[owner].side == scene[action.by].side)
    helped = action.by if attacking else target
    if scene[owner].side != scene[helped].side:
        return False
    if skill.has(Cover):
        return owner not in (target, action.by) and scene[owner].side == scene[target].side
    if owner != helped and skill.meant_for is Affects.SELF:
        return False
    source = Source(skill.name, skill.strike_effects, Role.TARGETS_REACTION if owner == target else Role.DECLARED)
    circumstances = Circumstances(scene[action.by].sheet.weapon(action.weapon).kind, scene[target])
    idle = _idle_scores(scene, action, target)
    return any(_favours(each, idle, attacker=attacking) for each in modifiers_from([source], circumstances))


def helpful(
    scene: Scene,
    action: AttackAction,
    skills: list[tuple[int, Skill]],
    first: int = 1,
    ended: Mapping[int, Result] = {},
) -> Iterator[Reaction]:
    """Each of `skills` at the first strike, from `first` on, where it would help.

    Of the strikes that have `ended`, only one that landed leaves the defence anything to do.
    """
    aimed = action.aimed_at
    for owner, skill in skills:
        used = SkillOf(owner, skill.id)
        if skill.left is not None and action.skills_used[used] >= skill.left:
            continue
        for number in range(first, len(aimed) + 1):
            on_it = [each for each in action.modifiers if each.strike == number]
            covering = coverer(scene, on_it) if on_it else None
            target = aimed[number - 1] if covering is None else covering
            too_late = number in ended and ended[number] not in LANDED and scene[owner].side == scene[target].side
            taken = any(each.skill == used for each in on_it) or (covering is not None and skill.has(Cover))
            if not (too_late or taken) and _helps(scene, action, target, owner, skill):
                yield Reaction(owner, skill, number)
                break
