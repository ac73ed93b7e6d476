"""This module tells the GM how the combatants of a simulated Fanatic Blood fight play."""

from core.base.i18n import _
from core.games.fanatic_blood.scene import Scene


def description(scene: Scene) -> str:
    usual = _(
        "Each combatant picks a target by their temperament. They then take the weapon, the number of strikes and the "
        "skills that would drop it soonest by the exact odds, unless a volley, a status or a reload does more. "
        "A use is spent only where it changes the odds, and no attack is made that could drop an ally. "
        "Healers heal those at half their hit points or less. An area catches up to three. The winner of initiative "
        "goes first, and every cue is taken. Left out: long actions, and any surrender or flight that no cue calls for."
    )
    on_the_map = _(
        "Those on the map go by its distances instead. They walk at their own move, round walls and enemies, and pick "
        "no target behind a wall. An area is aimed where it does most."
    )
    return f"{usual} {on_the_map}" if scene.fight.places else usual
