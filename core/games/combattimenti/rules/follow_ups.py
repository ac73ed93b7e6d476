"""What may come at once after a blow or a flight."""

from core.games.combattimenti.events import Attacked, Ending, Fled, Result
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.sheet import Kind, Weapon
from core.model.events import Event


def _both_fighting(scene: Scene, event: Event) -> bool:
    return all(who in scene and scene.fighting(who) for who in event.involved)


def may_flee(scene: Scene, event: Attacked) -> bool:
    return _both_fighting(scene, event)


def may_counter(scene: Scene, event: Attacked) -> bool:
    """One who was wounded by a hit strikes back only on their own turn."""
    unshaken = event.result is not Result.HIT or not event.damage
    return unshaken and _both_fighting(scene, event) and bool(scene[event.action.target].sheet.attacks)


def pursuers_weapons(scene: Scene, event: Fled) -> list[Weapon]:
    """A pursuer who has caught up strikes, and one who is left behind may shoot."""
    if event.gap is None or event.let_go or not _both_fighting(scene, event):
        return []
    sheet = scene[event.action.pursuer].sheet
    if event.ending is Ending.AWAY:
        return [sheet.missile] if sheet.missile else []
    return [each for each in sheet.attacks if each.kind is not Kind.RANGED]
