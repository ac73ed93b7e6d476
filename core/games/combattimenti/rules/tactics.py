"""How Combattimenti combatants fight when no GM decides."""

from core.dice import D20
from core.events import Event
from core.games.combattimenti.actions import AttackAction
from core.games.combattimenti.events import Attacked
from core.games.combattimenti.rules import blow
from core.games.combattimenti.rules.attack import plan_blow, usual_attack
from core.games.combattimenti.rules.follow_ups import may_counter
from core.games.combattimenti.scene import Scene
from core.i18n import _
from core.numbers import Number
from core.values import replace


def description() -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, standing, with their hardest-hitting attack at "
        "its usual speed, aimed at the weakest place that can drop them. Defenders keep to their standing choice "
        "of dodge or parry, and counter once a turn when they may. Left out: statuses, running, surrender and flight."
    )


def simplified(scene: Scene) -> Scene:
    return scene.with_fight(round_state=replace(scene.fight.round_state, kept_reflex={}, backs_turned=()))


def attack(scene: Scene, by: int, target: int, *, counter: bool) -> AttackAction | None:
    def hardness(action: AttackAction) -> Number:
        """Force is linear in the die, so the two ends stand for its mean."""
        plan = plan_blow(scene, action)
        return blow.force(plan, D20[0]) + blow.force(plan, D20[-1])

    defender = scene[target].sheet
    weakest = min(scene.body(target).locations, key=lambda each: (each.limb, defender.resistance_at(each.id)))
    attacks = (usual_attack(scene, by, target, weapon, weakest.id) for weapon in scene[by].sheet.attacks)
    hardest = max(attacks, key=hardness, default=None)
    return hardest and replace(hardest, counter=counter)


def counters(scene: Scene, event: Event) -> bool:
    return isinstance(event, Attacked) and may_counter(scene, event)
