"""This module decides who may act out of turn in Combattimenti: to counter, to flee, or to attack a fugitive."""

from core.games.combattimenti.events import Attacked, Ending, Fled, Result
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.sheet import Kind, Weapon
from core.model.events import Event


def _both_fighting(scene: Scene, event: Event) -> bool:
    return all(who in scene and scene.fighting(who) for who in event.involved)


def may_flee(scene: Scene, event: Attacked) -> bool:
    return _both_fighting(scene, event)


def may_counter(scene: Scene, event: Attacked) -> bool:
    """Return whether an attack's target may counterattack: both still fight, and the target has a usable weapon.

    A target who was damaged by an unparried hit may not.
    """
    unshaken = event.result is not Result.HIT or not event.damage
    return unshaken and _both_fighting(scene, event) and bool(scene[event.action.target].sheet.loaded_weapons)


def pursuers_weapons(scene: Scene, event: Fled) -> list[Weapon]:
    """Return the weapons with which the pursuer may attack straight after a flight.

    A pursuer who has caught up strikes in melee, and a pursuer who stays behind may shoot.
    """
    if event.gap is None or event.let_go or not _both_fighting(scene, event):
        return []
    sheet = scene[event.action.pursuer].sheet
    if event.ending is Ending.AWAY:
        return [sheet.missile] if sheet.missile else []
    return [each for each in sheet.loaded_weapons if each.kind is not Kind.RANGED]
