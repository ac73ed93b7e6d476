"""Where a Fanatic Blood round stands."""

from enum import StrEnum

from core import fight
from core.bodies import Name
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.sheet import Sheet
from core.numbers import Score, Total
from core.sheets import Value


class Phase(StrEnum):
    RESIST = "resist"
    FIRST = "first"
    LONG = "long"
    INITIATIVE = "initiative"
    SIDES = "sides"


class LongAction(Value, frozen=True):
    name: Name
    last_round: Total


class RoundState(Value, frozen=True, kw_only=True, omit_defaults=True):
    phase: Phase = Phase.RESIST
    bonuses: dict[str, Score] = {}
    initiative: dict[str, Total] = {}
    sides: tuple[str, ...] = ()
    # The side whose turns these are, once the phase is `SIDES`.
    side: str | None = None
    long_actions: dict[int, LongAction] = {}


Scene = fight.Scene[Sheet, RoundState, HouseRules]
