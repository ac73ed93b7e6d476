"""What Combattimenti keeps of a fight beside its sheets."""

from fractions import Fraction

from core import actions, fight, scene
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import Sheet
from core.statuses import Status


class RoundState(fight.RoundState, frozen=True, kw_only=True):
    order: tuple[int, ...] = ()
    initiative: dict[int, Fraction] = {}
    # Set as a round opens with someone yet to roll, so that a newcomer never interrupts a turn.
    rolling: bool = False
    # A fugitive's reflex total, which stands against the next melee attack on them.
    kept_reflex: dict[int, Fraction] = {}
    backs_turned: tuple[int, ...] = ()


Combatant = fight.Combatant[Sheet, Status]
Scene = scene.Scene[Sheet, Status, RoundState, HouseRules]
Outcome = actions.Outcome[Scene]
