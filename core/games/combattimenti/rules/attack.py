"""This module plans a Combattimenti attack, rolls it and applies the result, including any recoil."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import require_not_negative
from core.base.values import replace
from core.dice.steps import Steps
from core.games.combattimenti.actions import AttackAction, Modifier
from core.games.combattimenti.events import Attacked, Faces, Protection, Recoil, Result, Terms
from core.games.combattimenti.rules import blow, positions
from core.games.combattimenti.rules.adjustments import with_sheets_after
from core.games.combattimenti.rules.blow import Plan
from core.games.combattimenti.scene import Combatant, Outcome, Scene, gap_between
from core.games.combattimenti.sheet import ZERO, Kind, Modifiable, Weapon, opposite_limb, striking_limb
from core.model.actions import outcome_of_damage

ATTACKERS_SCORES: tuple[Modifiable, ...] = ("skill",)
DEFENDERS_SCORES: tuple[Modifiable, ...] = ("reflexes", "toughness")

_RECOIL_ABOVE = Fraction(6, 5)


def standing_modifiers(combatant: Combatant, *scores: Modifiable) -> list[Modifier]:
    """Return what a combatant's gear and statuses add to the given scores."""
    sources: list[tuple[str, Mapping[Any, int]]] = [(each.name, each.modifiers) for each in combatant.sheet.worn]
    sources += ((each.name, each.modifiers) for each in combatant.statuses)
    return [
        Modifier(name, values)
        for name, modifiers in sources
        if (values := {score: modifiers[score] for score in scores if score in modifiers})
    ]


def usual_attack(scene: Scene, by: int, target: int, weapon: Weapon, location: str) -> AttackAction:
    """Return the default attack: made standing, at the weapon's usual speed, against the target's usual defence."""
    return AttackAction(
        by=by,
        weapon=weapon.id,
        target=target,
        location=location,
        speed=weapon.speed,
        distance=(weapon.kind is Kind.RANGED and gap_between(scene, by, target)) or Fraction(1),
        back_turned=weapon.kind is Kind.RANGED and target in scene.fight.round_state.backs_turned,
        defence=scene[target].sheet.defence,
    )


def _check(scene: Scene, action: AttackAction) -> None:
    if action.target == action.by:
        raise InputError(_("A combatant cannot be their own target."), "target")
    scene.body(action.target).location(action.location)
    if action.limb:
        scene.body(action.by).location(action.limb, "limb")
    require_not_negative(action.speed, "speed")
    require_not_negative(action.distance, "distance")
    require_not_negative(action.running, "running")
    require_not_negative(action.overruled_damage or 0, "overruled_damage")


def _ammunition(scene: Scene, action: AttackAction) -> dict[str, int]:
    """Return what an attack takes from its attacker's counters, or raise `InputError` if too little is left."""
    sheet = scene[action.by].sheet
    cost = sheet.weapon(action.weapon).spend
    return {name: sheet.payment(name, amount, overruled=action.overrule_cost) for name, amount in cost.items()}


def plan_blow(scene: Scene, action: AttackAction) -> Plan:
    _check(scene, action)
    attacker, defender = scene[action.by], scene[action.target]
    weapon = attacker.sheet.weapon(action.weapon)
    missile = weapon.kind is Kind.RANGED
    terms = Terms(
        kind=weapon.kind,
        skill=attacker.sheet.skill_for(weapon),
        bonus=weapon.bonus,
        coefficient=weapon.coefficient,
        speed=action.speed,
        running=action.running,
        # A missile takes the speed test at 1 m (a ruling). At its real distance, every missile would be dodged.
        distance=Fraction(1) if missile else action.distance,
        reflexes=defender.sheet.reflexes,
        back_turned=action.back_turned,
        kept_reflex=None if missile else scene.fight.round_state.kept_reflex.get(action.target),
        toughness=defender.sheet.toughness,
        resistance=defender.sheet.resistance_at(action.location),
        gear=tuple(
            Protection(each.name, each.resistance[action.location]) for each in defender.sheet.gear_at(action.location)
        ),
        defence=action.defence,
        modifiers=(
            *standing_modifiers(attacker, *ATTACKERS_SCORES),
            *standing_modifiers(defender, *DEFENDERS_SCORES),
            *action.modifiers,
        ),
        shoots=missile and weapon.shoots,
    )
    recoil, spent = _recoil(scene, action), _ammunition(scene, action)
    return Plan(action, weapon.name, terms, scene.rules, recoil, spent, weapon.phrase)


def limb_used(scene: Scene, action: AttackAction) -> str:
    return action.limb or scene[action.by].sheet.weapon(action.weapon).limb or striking_limb(scene.body(action.by))


def is_fractured(scene: Scene, who: int, limb: str) -> bool:
    return scene[who].sheet.wound_at(limb) >= scene.rules.fracture


def unbroken_limb(scene: Scene, action: AttackAction) -> str | None:
    """Return the id of the opposite limb if an attack's limb is fractured and the opposite is not, or else None."""
    limb = limb_used(scene, action)
    other = opposite_limb(scene.body(action.by), limb) if is_fractured(scene, action.by, limb) else None
    return other if other and not is_fractured(scene, action.by, other) else None


def _recoil(scene: Scene, action: AttackAction) -> Recoil | None:
    """Return the damage that an unarmed blow on a much tougher body would do to the attacker, or None."""
    attacker, defender = scene[action.by].sheet, scene[action.target].sheet
    weapon, body = attacker.weapon(action.weapon), scene.body(action.by)
    if weapon.kind is not Kind.UNARMED or not scene.rules.recoil:
        return None
    own = {location.id: attacker.resistance_at(location.id) for location in body.locations}
    points = defender.constitution - attacker.constitution
    if (
        points <= 0
        or defender.resistance_at(action.location) <= own.get(action.location, max(own.values())) * _RECOIL_ABOVE
    ):
        return None
    limb = limb_used(scene, action)
    return Recoil(limb, points, 100 * points / attacker.resistance_at(limb))


def _attack_event(scene: Scene, plan: Plan, faces: Faces) -> Attacked:
    action = plan.action
    defended = blow.defended(plan, faces.precision, faces.reflex)
    impact = blow.impact(plan, faces.force, faces.toughness)
    landed = defended.result is not Result.DODGED
    damage = impact.damage if landed else ZERO
    if action.overruled_damage is not None:
        damage = action.overruled_damage
    wound = scene[action.target].sheet.wounded(action.location, damage).wound_at(action.location)
    return Attacked(
        action=action,
        weapon_name=plan.weapon_name,
        weapon_phrase=plan.weapon_phrase,
        terms=plan.terms,
        faces=faces,
        precision=defended.precision,
        force=impact.force,
        reflex=defended.reflex,
        dodge_speed=defended.dodge_speed,
        failed_outright=defended.failed_outright,
        result=defended.result,
        parry_factor=impact.parry_factor,
        resistance=impact.resistance,
        ratio=impact.ratio,
        under_floor=impact.under_floor,
        damage=damage,
        wound=wound,
        tier=scene.rules.tier(wound),
        recoil=plan.recoil if landed else None,
        spent=plan.spent,
    )


def scene_after(scene: Scene, event: Attacked) -> Scene:
    """Return the scene after a Combattimenti attack, with its wounds and any recoil applied.

    The target's choice of dodge or parry becomes their default. A reflex total kept from a flight is used up, the
    attacker's back is no longer turned, and the attacker has acted unless this was a counterattack.
    """
    scene, action = positions.scene_after(with_sheets_after(scene, event), event), event.action
    defender = scene[action.target].sheet
    if defender.defence is not action.defence:
        scene = scene.with_combatant(action.target, sheet=replace(defender, defence=action.defence))
    return scene if action.counter else scene.having_acted(action.by)


def perform(plan: Plan, scene: Scene) -> Steps[Outcome]:
    event = _attack_event(scene, plan, (yield from blow.roll_dice(plan)))
    return outcome_of_damage(event, scene, scene_after(scene, event), event.hurt)
