"""This module chooses the actions of Combattimenti's combatants in a simulated fight."""

from collections.abc import Callable, Generator
from functools import cache, partial

from core.base.i18n import _
from core.base.numbers import Number
from core.base.values import replace
from core.dice.steps import D20, Roll, pick
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.events import Attacked
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.attack import plan_blow, usual_attack
from core.games.combattimenti.rules.follow_ups import may_counter
from core.games.combattimenti.scene import Outcome, Scene
from core.games.combattimenti.sheet import Weapon
from core.model.fight_cues import held_back

Turn = Generator[Action, Outcome, None]


def description(scene: Scene) -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, standing, with their hardest-hitting attack at "
        "its usual speed, aimed at the weakest place that can drop them. Defenders keep to their standing choice "
        "of dodge or parry, and counter once a turn when they may. Ammunition runs out, gear stays as it is worn, "
        "and every cue is taken. Left out: running, and any surrender or flight that no cue calls for."
    )


def simplified(scene: Scene) -> Scene:
    return scene.with_fight(round_state=replace(scene.fight.round_state, kept_reflex={}, backs_turned=(), gaps={}))


def without_skills(scene: Scene) -> Scene:
    """Return the scene without statuses. Skills stay, because in Combattimenti they are only scores."""
    return scene.with_fight(combatants={each.id: replace(each, statuses=()) for each in scene.combatants})


def _ranked_attacks(scene: Scene, by: int, target: int, *, counter: bool) -> list[tuple[Weapon, AttackAction]]:
    """Return an attack with each of a combatant's weapons on the target's weakest location, the most forceful first.

    A limb is aimed at only if the body has nothing else, since a wound to a limb drops nobody.
    """

    def twice_mean_force(ranked: tuple[Weapon, AttackAction]) -> Number:
        """Return twice an attack's mean force, from the die's lowest and highest face: force is linear in the die."""
        plan = plan_blow(scene, replace(ranked[1], overrule_cost=True))
        return blow.force(plan, D20[0]) + blow.force(plan, D20[-1])

    defender = scene[target].sheet
    weakest = min(scene.body(target).locations, key=lambda each: (each.limb, defender.resistance_at(each.id)))
    attacks = (
        (weapon, replace(usual_attack(scene, by, target, weapon, weakest.id), counter=counter))
        for weapon in scene[by].sheet.attacks
    )
    return sorted(attacks, key=twice_mean_force, reverse=True)


def aimed_for_a_cue(scene: Scene, by: int, skill_id: int | str, roll: Roll) -> AttackAction | None:
    weapon, foes = scene[by].sheet.weapon(skill_id), scene.foes_of(by)
    if not (foes and scene[by].sheet.can_pay(weapon.spend)):
        return None
    ranked = _ranked_attacks(scene, by, pick(foes, roll), counter=False)
    return next(action for each, action in ranked if each is weapon)


def player(start: Scene) -> Callable[[Scene, int, Roll], Turn]:
    """Return a function that plays a simulated Combattimenti turn: an attack on a random foe, and any counterattack."""
    ranked = cache(partial(_ranked_attacks, without_skills(start)))
    holding_back = {each.id for each in start.combatants if held_back(start, each.id)}

    def hardest(scene: Scene, by: int, target: int, *, counter: bool) -> AttackAction | None:
        held = held_back(scene, by) if by in holding_back else ()
        for weapon, action in ranked(by, target, counter=counter):
            if weapon.id not in held and (not weapon.spend or scene[by].sheet.can_pay(weapon.spend)):
                return action
        return None

    def turn(scene: Scene, by: int, roll: Roll) -> Turn:
        target = pick(scene.foes_of(by), roll)
        if action := hardest(scene, by, target, counter=False):
            (event, *_rest), scene = yield action
            if (
                isinstance(event, Attacked)
                and may_counter(scene, event)
                and (reply := hardest(scene, target, by, counter=True))
            ):
                yield reply

    return turn
