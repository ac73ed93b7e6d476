"""This module takes out of a Combattimenti fight what a forecast does not play, or is asked to leave out."""

from core.base.values import replace
from core.games.combattimenti.scene import Scene


def simplified(scene: Scene) -> Scene:
    return scene.with_fight(round_state=replace(scene.fight.round_state, kept_reflex={}, backs_turned=(), gaps={}))


def without_skills(scene: Scene) -> Scene:
    """Return the scene without statuses. Skills stay, because in Combattimenti they are only scores."""
    return scene.with_fight(combatants={each.id: replace(each, statuses=()) for each in scene.combatants})
