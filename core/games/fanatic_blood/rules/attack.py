"""This module resolves an attack or a volley: it rolls every strike, and then applies effects such as statuses."""

from core.dice.steps import Steps
from core.games.fanatic_blood.events import Attacked, Consequence, Strike
from core.games.fanatic_blood.rules.consequences import applicable_effects, apply_effects, healing
from core.games.fanatic_blood.rules.costs import refills
from core.games.fanatic_blood.rules.planning import AttackPlan
from core.games.fanatic_blood.rules.recorded import scene_after
from core.games.fanatic_blood.rules.strike import roll_strike
from core.games.fanatic_blood.scene import Scene
from core.model.actions import Outcome, outcome_of_damage
from core.model.statuses import after_damage


def leaves_down(scene: Scene, who: int, damage: int) -> bool:
    lethal = scene.lethal_damage(who, scene[who].sheet.damage_to_drop)
    return lethal is not None and damage >= lethal


def _effects_on_targets(scene: Scene, plan: AttackPlan, strikes: list[Strike]) -> Steps[list[Consequence]]:
    consequences: list[Consequence] = []
    for who in plan.resistances:
        landed = [each for each in strikes if each.terms.target == who and (each.landing or each.damage)]
        damage = sum(each.damage for each in landed)
        if landed and not leaves_down(scene, who, damage):
            sheet, effects = scene[who].sheet.damaged(damage), applicable_effects(plan.effects, hurt=damage > 0)
            statuses = after_damage(scene[who].statuses) if damage else scene[who].statuses
            consequences += yield from apply_effects(effects, sheet, statuses, plan.resistance_of(who, hurt=damage > 0))
    return consequences


def perform(plan: AttackPlan, scene: Scene) -> Steps[Outcome[Scene]]:
    action, weapon, strikes = plan.action, plan.strikes[0].weapon, []
    for strike in plan.strikes:
        strikes.append((yield from roll_strike(strike, action.overruled_damage.get(strike.number))))
    consequences = (yield from _effects_on_targets(scene, plan, strikes)) if plan.effects else []
    if plan.drains:
        damage = sum(each.damage for each in strikes)
        if drained := sum(damage * drain.percent // 100 for drain in plan.drains):
            consequences.append(healing(scene[action.by].sheet, action.by, drained, by_draining=True))
    if plan.refills:
        consequences += refills(scene, plan.refills, plan.payments)
    event = Attacked(
        action,
        weapon.name,
        weapon.kind,
        tuple(strikes),
        tuple(consequences),
        plan.payments,
        plan.skill_name,
        weapon.phrase,
    )
    return outcome_of_damage(event, scene, scene_after(scene, event).having_acted(action.by), event.hurt)
