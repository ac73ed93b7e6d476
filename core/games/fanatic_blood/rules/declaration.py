"""This module checks that a Fanatic Blood attack is legal: its strikes, range, skills and the reactions to it."""

from collections import Counter
from collections.abc import Sequence

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _, ngettext
from core.games.fanatic_blood.actions import Action, AttackAction, UseSkill
from core.games.fanatic_blood.effects import Cover
from core.games.fanatic_blood.modifiers import Modifier
from core.games.fanatic_blood.rules.areas import reach_of
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Skill, Timing, Use
from core.games.fanatic_blood.weapon import Range, Weapon
from core.wording.phrases import held_back_text


def skill_behind(scene: Scene, modifier: Modifier) -> Skill | None:
    return scene[modifier.skill.owner].sheet.skill(modifier.skill.id) if modifier.skill else None


def declared_skills(scene: Scene, modifiers: Sequence[Modifier]) -> list[Skill]:
    """Return the skills that the attacker uses on the whole attack, in order. Reactions are left out."""
    return [skill for each in modifiers if each.strike is None and (skill := skill_behind(scene, each))]


def declared(scene: Scene, action: AttackAction) -> list[Weapon | Skill]:
    """Return an attack's weapon, followed by the skills that the attacker uses on the whole attack."""
    return [scene[action.by].sheet.weapon(action.weapon), *declared_skills(scene, action.modifiers)]


def attacking_skill(scene: Scene, action: AttackAction) -> Skill | None:
    """Return the skill that is itself the attack, such as a spell or a volley, or None for a plain weapon attack.

    Even a volley may have no such skill, if it came from the command line.
    """
    return next((each for each in declared_skills(scene, action.modifiers) if each.use is Use.AS_AN_ATTACK), None)


def coverer(scene: Scene, reactions: Sequence[Modifier]) -> int | None:
    """Return the id of the combatant whose reaction takes a strike in the target's place, or None."""
    owners = [
        each.skill.owner
        for each in reactions
        if each.skill and (skill := skill_behind(scene, each)) and skill.has(Cover)
    ]
    if len(owners) > 1:
        raise InputError(_("Only one combatant can cover a strike."), "reactions")
    return owners[0] if owners else None


def check_skills(scene: Scene, by: int, weapon: Weapon, modifiers: Sequence[Modifier]) -> None:
    skills = declared_skills(scene, modifiers)
    for skill in skills:
        if skill.use is Use.ALWAYS:
            raise InputError(_("{skill} is passive, and counts without being used.").format(skill=skill.name), "skills")
        if skill.timing is Timing.REACTION and skill.use is not Use.AS_AN_ATTACK:
            raise InputError(_("{skill} is a reaction, and belongs on one strike.").format(skill=skill.name), "skills")
        if (needed := scene[by].sheet.weapon_of(skill)) and needed.id != weapon.id:
            problem = _("{skill} attacks with {weapon}.").format(skill=skill.name, weapon=needed.name)
            raise InputError(problem, "skills")
    for name, times in Counter(skill.name for skill in skills).items():
        if times > 1:
            raise InputError(_("The name “{name}” is used twice.").format(name=name), "skills")
    main = [skill.name for skill in skills if skill.timing is Timing.MAIN]
    if len(main) > 1:
        problem = _("An attack takes one main skill, and both {first} and {second} are main.")
        raise InputError(problem.format(first=main[0], second=main[1]), "skills")


def check_strikes(scene: Scene, action: AttackAction) -> None:
    skill = attacking_skill(scene, action) if action.volley else None
    if skill and action.strikes > skill.volley > 0:
        message = ngettext("{skill} has only {count} strike.", "{skill} has only {count} strikes.", skill.volley)
        raise InputError(message.format(skill=skill.name, count=skill.volley), "strikes")
    most = limits.STRIKES if action.volley else scene[action.by].sheet.weapon(action.weapon).strikes
    if action.strikes > most:
        raise InputError(_("This must be at most {limit}.").format(limit=most), "strikes")
    if action.by in action.targets:
        raise InputError(_("A combatant cannot be their own target."), "target")


def _check_reactions(scene: Scene, action: AttackAction) -> None:
    strikes = action.strikes
    for modifier in action.modifiers:
        if modifier.strike is None:
            continue
        if modifier.strike > strikes:
            raise InputError(_("There is no strike {number}.").format(number=modifier.strike), "reactions")
        if (skill := skill_behind(scene, modifier)) and skill.use is not Use.ON_A_STRIKE:
            problem = _("{skill} is not a reaction that changes a strike.")
            raise InputError(problem.format(skill=skill.name), "reactions")


def range_fault(scene: Scene, target: int, distance: int | None, reach: Range) -> str:
    if distance is None or reach[0] <= distance <= reach[1]:
        return ""
    problem = _("{target} is out of range: the distance is {distance}, and the range {nearest}–{farthest}.")
    return problem.format(target=scene[target].name, distance=distance, nearest=reach[0], farthest=reach[1])


def range_faults(scene: Scene, action: AttackAction) -> list[str]:
    weapon = scene[action.by].sheet.weapon(action.weapon)
    reach = reach_of(weapon, attacking_skill(scene, action) if action.volley else None)
    return [fault for aim in action.aims if (fault := range_fault(scene, aim.target, aim.distance, reach))]


def check(scene: Scene, action: AttackAction, weapon: Weapon) -> None:
    check_strikes(scene, action)
    if not action.overrule_range and (faults := range_faults(scene, action)):
        raise InputError(faults[0], "distance")
    for aim in action.aims:
        if action.location is not None:
            scene.body(aim.target).location(action.location)
    check_skills(scene, action.by, weapon, action.modifiers)
    _check_reactions(scene, action)


def held_back_warning(scene: Scene, action: Action) -> str:
    """Return a sentence if an action uses a skill that its actor holds back for a cue, or else ""."""
    if isinstance(action, UseSkill):
        return held_back_text(scene, action.by, [scene[action.by].sheet.skill(action.skill)])
    if isinstance(action, AttackAction):
        return held_back_text(scene, action.by, declared_skills(scene, action.modifiers))
    return ""


def warnings(scene: Scene, action: AttackAction) -> list[str]:
    found = range_faults(scene, action)
    timings = {skill.timing for skill in declared_skills(scene, action.modifiers) if not skill.weapon}
    if Timing.MAIN in timings and action.strikes > 1 and not action.volley:
        found.append(_("As a rule, an attack with several strikes takes no main-action skill."))
    if action.by in scene.fight.round_state.long_actions:
        found.append(_("{name} is busy with a long action this round.").format(name=scene[action.by].name))
    return found
