"""What Fanatic Blood keeps of a fight beside its sheets: statuses, and where the round stands."""

from enum import StrEnum

from core import actions, fight, scene
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.weapon import Element
from core.numbers import Count, Score, Total
from core.values import Name, Value


class Status(fight.Status, frozen=True, kw_only=True):
    element: Element | None = None
    # Each round. Below 0 it regenerates.
    damage: Score = 0
    # Above 0 it is a bad status, which its victim rolls against.
    strength: Count = 0
    eases: bool = True
    eased_by: Count = 0

    @property
    def harmful(self) -> bool:
        return self.rolled_against or self.damage > 0

    @property
    def rolled_against(self) -> bool:
        return self.strength > 0


class Phase(StrEnum):
    RESIST = "resist"
    FIRST = "first"
    LONG = "long"
    INITIATIVE = "initiative"
    SIDES = "sides"


class LongAction(Value, frozen=True):
    name: Name
    last_round: Total


class RoundState(fight.RoundState, frozen=True, kw_only=True):
    phase: Phase = Phase.RESIST
    bonuses: dict[str, Score] = {}
    initiative: dict[str, Total] = {}
    sides: tuple[str, ...] = ()
    # The side whose turns these are, once the phase is `SIDES`.
    side: str | None = None
    long_actions: dict[int, LongAction] = {}


Combatant = fight.Combatant[Sheet, Status]
Scene = scene.Scene[Sheet, Status, RoundState, HouseRules]
Outcome = actions.Outcome[Scene]
