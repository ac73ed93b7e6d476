"""This module tells the GM how the combatants of a simulated Combattimenti fight play."""

from core.base.i18n import _
from core.games.combattimenti.scene import Scene

# Two combatants who nearly always dodge each other would otherwise counter for ever.
MOST_COUNTERS = 12


def description(scene: Scene) -> str:
    return _(
        "Each combatant picks a target by their temperament. They then take the weapon and the location that would "
        "drop it soonest by the exact odds, standing and at the weapon’s usual speed. Defenders dodge, unless a "
        "parry’s recoil is worth more, and counter whenever they may, up to {count} times in a turn. Ammunition runs "
        "out, gear stays as it is worn, and every cue is taken. Left out: running, grabs, and any surrender or flight "
        "that no cue calls for."
    ).format(count=MOST_COUNTERS)
