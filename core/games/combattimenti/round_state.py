"""Where a Combattimenti fight stands between turns."""

from fractions import Fraction

from core import fight
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import Sheet
from core.sheets import Value


class RoundState(Value, frozen=True, kw_only=True, omit_defaults=True):
    order: tuple[int, ...] = ()
    initiative: dict[int, Fraction] = {}
    # Set as a round opens with someone yet to roll, so that a newcomer never interrupts a turn.
    rolling: bool = False
    # A fugitive's reflex total, which stands against the next melee attack on them.
    kept_reflex: dict[int, Fraction] = {}
    backs_turned: tuple[int, ...] = ()


Scene = fight.Scene[Sheet, RoundState, HouseRules]
