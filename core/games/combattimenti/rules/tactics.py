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

Turn = Generator[Action, Outcome, None]


def description(scene: Scene) -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, standing, with their hardest-hitting attack at "
        "its usual speed, aimed at the weakest place that can drop them. Defenders keep to their standing choice "
        "of dodge or parry, and counter once a turn when they may. Left out: running, surrender and flight."
    )


def simplified(scene: Scene) -> Scene:
    return scene.with_fight(round_state=replace(scene.fight.round_state, kept_reflex={}, backs_turned=(), gaps={}))


def without_skills(scene: Scene) -> Scene:
    """Return the scene without statuses. Skills stay, because in Combattimenti they are only scores."""
    return scene.with_fight(combatants={each.id: replace(each, statuses=()) for each in scene.combatants})


def attack(scene: Scene, by: int, target: int, *, counter: bool) -> AttackAction | None:
    """Return a combatant's most forceful attack on the target's least resistant body location, or None if weaponless.

    A limb is aimed at only if the body has nothing else, since a wound to a limb drops nobody.
    """

    def twice_mean_force(action: AttackAction) -> Number:
        """Return twice an attack's mean force, from the die's lowest and highest face: force is linear in the die."""
        plan = plan_blow(scene, action)
        return blow.force(plan, D20[0]) + blow.force(plan, D20[-1])

    defender = scene[target].sheet
    weakest = min(scene.body(target).locations, key=lambda each: (each.limb, defender.resistance_at(each.id)))
    attacks = (usual_attack(scene, by, target, weapon, weakest.id) for weapon in scene[by].sheet.attacks)
    hardest = max(attacks, key=twice_mean_force, default=None)
    return hardest and replace(hardest, counter=counter)


def player(start: Scene) -> Callable[[Scene, int, Roll], Turn]:
    """Return a function that plays a simulated Combattimenti turn: an attack on a random foe, and any counterattack."""
    hardest = cache(partial(attack, without_skills(start)))

    def turn(scene: Scene, by: int, roll: Roll) -> Turn:
        target = pick(scene.foes_of(by), roll)
        if action := hardest(by, target, counter=False):
            (event, *_rest), scene = yield action
            if (
                isinstance(event, Attacked)
                and may_counter(scene, event)
                and (reply := hardest(target, by, counter=True))
            ):
                yield reply

    return turn
