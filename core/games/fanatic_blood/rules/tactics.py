"""How Fanatic Blood combatants fight when no GM decides."""

from core.events import Event
from core.games.fanatic_blood.actions import Aim, AttackAction
from core.games.fanatic_blood.scene import Scene
from core.i18n import _


def description() -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, with all the strikes of the weapon that has "
        "the highest accuracy × power, from its nearest range. The winner of initiative goes first. "
        "Left out: skills, volleys, reactions, healing, statuses, long actions, surrender and flight."
    )


def simplified(scene: Scene) -> Scene:
    """Whoever is busy with a long action has their one turn in its phase, and attacks then."""
    return scene


def attack(scene: Scene, by: int, target: int, *, counter: bool) -> AttackAction:
    weapon = max(scene[by].sheet.weapons, key=lambda each: max(each.accuracy, 0) * each.power)
    return AttackAction(by=by, weapon=weapon.id, aims=(Aim(target, weapon.strikes, weapon.nearest_in_range(1)),))


def counters(scene: Scene, event: Event) -> bool:
    """The game has no counterattack."""
    return False
