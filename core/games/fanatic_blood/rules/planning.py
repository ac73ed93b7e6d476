"""This module works out a Fanatic Blood attack before its dice: each strike's target numbers, effects and cost."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.games.fanatic_blood.actions import Aim, AttackAction
from core.games.fanatic_blood.effects import Drain, Refill, TargetEffect
from core.games.fanatic_blood.events import Payment, Terms
from core.games.fanatic_blood.keywords import Kind
from core.games.fanatic_blood.modifiers import (
    Circumstances,
    Modifier,
    Role,
    Source,
    divided,
    modifiers_from,
    standing,
    total,
)
from core.games.fanatic_blood.rules import declaration
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.rules.strike import Plan
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.status import Cannot
from core.games.fanatic_blood.weapon import Weapon

_SHIFT_PER_SIZE = 3


class AttackPlan(NamedTuple):
    action: AttackAction
    skill_name: str | None
    strikes: list[Plan]
    # The weapon's effects come first, and then those of the declared skills in order.
    effects: list[TargetEffect]
    drains: list[Drain]
    # The keys are the ids of the targets, in the order in which they are first struck.
    resistances: dict[int, Resistance]
    # These apply to a target whom the attack has hurt, and who has therefore lost any status such as sleep.
    resistances_once_hurt: dict[int, Resistance]
    payments: tuple[Payment, ...]
    # Each refill comes with the id of its user.
    refills: list[tuple[int, Refill]]

    def resistance_of(self, who: int, *, hurt: bool) -> Resistance:
        return (self.resistances_once_hurt if hurt else self.resistances)[who]


def sources(scene: Scene, action: AttackAction, target: int, reactions: Sequence[Modifier] = ()) -> list[Source]:
    """Return the weapon, skills and statuses that bear on a strike at `target`.

    The order matters: if two sources grant an element, the later source wins.
    """
    weapon, *skills = (
        Source(each.name, each.strike_effects, Role.DECLARED) for each in declaration.declared(scene, action)
    )
    found = [weapon, *standing(scene[action.by], Role.ATTACKER), *standing(scene[target], Role.DEFENDER), *skills]
    for reaction in reactions:
        if reaction.skill and (skill := declaration.skill_behind(scene, reaction)):
            role = Role.TARGETS_REACTION if reaction.skill.owner == target else Role.DECLARED
            found.append(Source(skill.name, skill.strike_effects, role, reaction.strike))
    return found


def _modifiers(
    scene: Scene, action: AttackAction, weapon: Weapon, target: int, reactions: Sequence[Modifier]
) -> list[Modifier]:
    typed = (each for each in action.modifiers if each.strike is None or each in reactions)
    found = modifiers_from(sources(scene, action, target, reactions), Circumstances(weapon.kind, scene[target]))
    return found + [each for each in typed if each.skill is None and each.changes_something]


def _with_accuracy_of(aimed: list[Modifier], taken: list[Modifier]) -> list[Modifier]:
    """Return the modifiers of a strike that one combatant takes in another's place (a cover).

    Accuracy comes from `aimed`, the modifiers against the original target, so that cover does not change the chance to
    hit. Everything else comes from `taken`, the modifiers against the coverer.
    """
    accuracy = [
        Modifier(name=each.name, values={"accuracy": each.values["accuracy"]}, strike=each.strike)
        for each in aimed
        if "accuracy" in each.values
    ]
    others = (replace(each, values={k: v for k, v in each.values.items() if k != "accuracy"}) for each in taken)
    return accuracy + [each for each in others if each.changes_something]


def _terms(scene: Scene, action: AttackAction, weapon: Weapon, aim: Aim, reactions: Sequence[Modifier]) -> Terms:
    modifiers = _modifiers(scene, action, weapon, aim.target, reactions)
    target, evade_divisor = aim.target, sum(each.strikes for each in action.aims if each.target == aim.target)
    if (coverer := declaration.coverer(scene, reactions)) is not None:
        if coverer in (aim.target, action.by):
            raise InputError(_("Neither the attacker nor the target of a strike can cover it."), "reactions")
        if action.location is not None:
            scene.body(coverer).location(action.location)
        modifiers = _with_accuracy_of(modifiers, _modifiers(scene, action, weapon, coverer, reactions))
        target, evade_divisor = coverer, 1
    attacker, defender = scene[action.by].sheet, scene[target].sheet
    flies = weapon.kind is Kind.RANGED or weapon.projectile is True
    penalty = scene.rules.distance_penalty * aim.distance // 1 if flies else 0
    accuracy_divisor = 1 if action.volley else action.strikes
    evade_target = divided(defender.evade, "evade", evade_divisor, modifiers)
    close = weapon.kind is Kind.MELEE or aim.distance <= 1
    return Terms(
        target=target,
        accuracy=weapon.accuracy,
        distance_penalty=penalty,
        accuracy_divisor=accuracy_divisor,
        hit_target=divided(weapon.accuracy - penalty, "accuracy", accuracy_divisor, modifiers),
        evade=defender.evade,
        evade_divisor=evade_divisor,
        evade_target=evade_target,
        parry=defender.parry,
        parry_target=evade_target + defender.parry + total(modifiers, "parry"),
        resist_target=defender.resist + total(modifiers, "resist"),
        power=weapon.power,
        size_shift=_SHIFT_PER_SIZE * (defender.size - attacker.size) if close else 0,
        called=action.location,
        modifiers=tuple(modifiers),
        covered=None if coverer is None else aim.target,
        helpless=next((each.name for each in scene[target].statuses if Cannot.EVADE in each.cannot), None),
    )


def _plan_strikes(scene: Scene, action: AttackAction, weapon: Weapon) -> list[Plan]:
    plans: list[Plan] = []
    aimed_at = action.aimed_at
    for aim in action.aims:
        usual = _terms(scene, action, weapon, aim, ())
        for number in range(len(plans) + 1, len(plans) + aim.strikes + 1):
            reactions = [each for each in action.modifiers if each.strike == number]
            terms = _terms(scene, action, weapon, aim, reactions) if reactions else usual
            # A volley's dice are keyed by target, so they stay put as strikes are added or removed. Another attack's
            # dice are keyed by strike number, so they carry over to a new target.
            subject = f"{aimed_at[:number].count(aim.target)} on {aim.target}" if action.volley else number
            defender, body = scene[terms.target].sheet, scene.body(terms.target)
            plans.append(Plan(number, subject, action.by, terms, weapon, defender, body, scene.rules, action.volley))
    return plans


def _resistances(scene: Scene, strikes: list[Plan]) -> dict[int, Resistance]:
    """Return, by target id, the resist score and modifiers with which to roll against the statuses an attack gives.

    A reaction counts on one roll only, so it helps against a status only if its strike has no resist roll of its own.
    """
    modifiers: dict[int, list[Modifier]] = {}
    for plan in strikes:
        terms = plan.terms
        counted = modifiers.setdefault(terms.target, [each for each in terms.modifiers if each.strike is None])
        counted += (each for each in terms.modifiers if each.strike and plan.weapon.resistible is not True)
    return {who: Resistance.of(scene, who, counted) for who, counted in modifiers.items()}


def _refills(scene: Scene, action: AttackAction, weapon: Weapon) -> list[tuple[int, Refill]]:
    found = [(action.by, each) for each in weapon.effects if isinstance(each, Refill)]
    for modifier in action.modifiers:
        if modifier.skill and (skill := declaration.skill_behind(scene, modifier)):
            found += ((modifier.skill.owner, each) for each in skill.refills)
    return found


def plan_attack(scene: Scene, action: AttackAction) -> AttackPlan:
    weapon = scene[action.by].sheet.weapon(action.weapon)
    declaration.check(scene, action, weapon)
    strikes, skill = _plan_strikes(scene, action, weapon), declaration.attacking_skill(scene, action)
    effects = [each for source in declaration.declared(scene, action) for each in source.effects]
    resistances = _resistances(scene, strikes)
    once_hurt = reduce(Scene.after_damage_to, resistances, scene)
    return AttackPlan(
        action=action,
        skill_name=skill.name if skill else None,
        strikes=strikes,
        effects=[each for each in effects if isinstance(each, TargetEffect)],
        drains=[each for each in effects if isinstance(each, Drain)],
        resistances=resistances,
        resistances_once_hurt=(
            resistances if once_hurt is scene else _resistances(once_hurt, _plan_strikes(once_hurt, action, weapon))
        ),
        refills=_refills(scene, action, weapon),
        payments=payments(scene, action.skills_used, [(action.by, weapon.spend)], overruled=action.overrule_cost),
    )
