"""This module finds the reaction skills that would help an attack or a defence, and the strike on which they would."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile
from typing import NamedTuple

from core.base.ids import find
from core.base.values import replace
from core.dice.steps import Answered
from core.games.fanatic_blood.actions import AttackAction
from core.games.fanatic_blood.effects import Cover, Inflict
from core.games.fanatic_blood.events import LANDED, Result
from core.games.fanatic_blood.keywords import ATTACKERS_SCORES
from core.games.fanatic_blood.modifiers import Circumstances, Modifier, Role, SkillOf, Source, modifiers_from
from core.games.fanatic_blood.rules.declaration import coverer, declared
from core.games.fanatic_blood.rules.strike import StrikeDie, judged
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Affects, Skill, Use
from core.games.fanatic_blood.status import Cannot

# A hundred defenders who can each cover any of the others would otherwise make ten thousand offers.
_MOST_OFFERS = 60


class Reaction(NamedTuple):
    owner: int
    skill: Skill
    attack: AttackAction
    strike: int


def reaction_skills(scene: Scene) -> list[tuple[int, Skill]]:
    """Return (owner's id, skill) for each usable reaction that changes a strike or takes it in another's place.

    The owner must be able to act and to pay. Reactions that heal, cure, give a status or attack are left out.
    """
    return [
        (each.id, skill)
        for each in scene.combatants
        for skill in each.sheet.skills
        if skill.use is Use.ON_A_STRIKE and each.sheet.can_use(skill) and scene.able(each.id)
    ]


def _score_matters(scene: Scene, action: AttackAction, target: int, score: str) -> bool:
    """Return whether a score can affect an attack. For example, evade cannot if the attack allows no defence roll."""
    weapon = scene[action.by].sheet.weapon(action.weapon)
    if score in ("evade", "parry", "parry_armour"):
        return weapon.evadable is not False and not any(Cannot.EVADE in each.cannot for each in scene[target].statuses)
    if score == "resist" and weapon.resistible is not True:
        effects = (each for source in declared(scene, action) for each in source.effects)
        return any(isinstance(each, Inflict) and each.status.rolled_against for each in effects)
    return True


def _favours(scene: Scene, action: AttackAction, target: int, modifier: Modifier, *, attacker: bool) -> bool:
    for score, amount in modifier.values.items():
        welcome = score == "location" or ((amount > 0) == (score in ATTACKERS_SCORES)) == attacker
        if amount and welcome and _score_matters(scene, action, target, score):
            return True
    return bool(modifier.pierce or modifier.element if attacker else modifier.body_element)


def _helps(scene: Scene, action: AttackAction, target: int, owner: int, skill: Skill) -> bool:
    """Return whether a reaction skill would help its owner's side on a strike at `target`.

    A reaction is for its owner's own attack or defence, unless the skill says that it affects others.
    """
    if owner not in (target, action.by):
        if skill.meant_for is Affects.SELF:
            return False
        side = scene[owner].sheet.side
        if side == scene[target].sheet.side and skill.has(Cover):
            return True
        if side not in (scene[target].sheet.side, scene[action.by].sheet.side):
            return False
    if skill.has(Cover):
        return False
    attacking = owner == action.by or (owner != target and scene[owner].side == scene[action.by].side)
    source = Source(skill.name, skill.strike_effects, Role.TARGETS_REACTION if owner == target else Role.DECLARED)
    circumstances = Circumstances(scene[action.by].sheet.weapon(action.weapon).kind, scene[target])
    modifiers = modifiers_from([source], circumstances)
    return any(_favours(scene, action, target, each, attacker=attacking) for each in modifiers)


def first_strike_helped(
    scene: Scene, action: AttackAction, owner: int, skill: Skill, first: int = 1, ended: Mapping[int, Result] = {}
) -> int | None:
    """Return the number of the first strike, from `first` on, on which a reaction would help, or None.

    `ended` has the results of the strikes that are settled. A settled strike that did not land needs no more defence.
    """
    if skill.meant_for is Affects.SELF and owner != action.by and owner not in action.involved:
        return None
    for number, target in enumerate(action.aimed_at[first - 1 :], first):
        if on_strike := [each for each in action.modifiers if each.strike == number]:
            covering = coverer(scene, on_strike)
            if any(each.skill == SkillOf(owner, skill.id) for each in on_strike) or (covering and skill.has(Cover)):
                continue
            target = covering or target
        too_late = number in ended and ended[number] not in LANDED and scene[owner].side == scene[target].side
        if not too_late and _helps(scene, action, target, owner, skill):
            return number
    return None


def _settled_results(rolled: Iterable[tuple[StrikeDie, int]]) -> dict[int, Result]:
    results = {die.plan.number: judged(die, face) for die, face in rolled}
    return {number: result for number, (result, unsettled) in results.items() if not unsettled}


def current_strike(attacks: Sequence[AttackAction], answered: Answered) -> tuple[int, int]:
    """Return (attacker's id, strike number) for the strike whose die was entered last, or else for the first strike."""
    plans = [ask.plan for ask, _face in answered if isinstance(ask, StrikeDie)]
    return (plans[-1].by, plans[-1].number) if plans else (attacks[0].by, 1)


def skills_used_by(attacks: Iterable[AttackAction]) -> Counter[SkillOf]:
    return Counter(each.skill for attack in attacks for each in attack.modifiers if each.skill)


def helpful_reactions(scene: Scene, attacks: Sequence[AttackAction], answered: Answered) -> list[Reaction]:
    """Return the reactions to offer the GM, each on the first strike where it would help.

    A skill is offered only if it has a use left beyond those that `attacks` already take. Against a mob, a skill is
    offered once for each of the mob's targets. If there are too many offers, those for the later attacks are left out.
    """
    used = skills_used_by(attacks)
    spare = [
        (owner, skill)
        for owner, skill in reaction_skills(scene)
        if skill.left is None or skill.left > used[SkillOf(owner, skill.id)]
    ]
    by, number = current_strike(attacks, answered)
    ended = _settled_results((ask, face) for ask, face in answered if isinstance(ask, StrikeDie) and ask.plan.by == by)
    found: dict[tuple[int, int, int], Reaction] = {}
    for attack in dropwhile(lambda each: each.by != by, attacks):
        first, so_far = (number, ended) if attack.by == by else (1, {})
        target = attack.targets[0]
        for owner, skill in sorted(spare, key=lambda each: each[0] != target) if len(spare) > _MOST_OFFERS else spare:
            key = owner, skill.id, target
            if key not in found and (strike := first_strike_helped(scene, attack, owner, skill, first, so_far)):
                found[key] = Reaction(owner, skill, attack, strike)
                if len(found) == _MOST_OFFERS:
                    return list(found.values())
    return list(found.values())


def without_lapsed(scene: Scene, attack: AttackAction) -> AttackAction:
    """Return an attack without the reactions whose owner can no longer act, or can no longer pay for them."""

    def stands(each: Modifier) -> bool:
        if each.strike is None or each.skill is None:
            return True
        owner = each.skill.owner
        skill = find(scene[owner].sheet.skills, each.skill.id) if owner in scene else None
        return skill is not None and scene.able(owner) and scene[owner].sheet.can_use(skill)

    kept = attack.modifiers if attack.overrule_cost else tuple(filter(stands, attack.modifiers))
    return attack if kept == attack.modifiers else replace(attack, modifiers=kept)
