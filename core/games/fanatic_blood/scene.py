"""This module defines Fanatic Blood's scene and its round state: the phase, initiative and long actions."""

from enum import StrEnum

from core.base.numbers import Score, Total
from core.base.values import Name, Value
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.status import Status
from core.model import actions, fight, scene
from core.model.moment import MomentOf


class Phase(StrEnum):
    """A `Phase` is a part of a Fanatic Blood round.

    In order, they are: retries against bad statuses, skills with the timing "first", turns for combatants in a long
    action, the initiative roll, and each side's turns.
    """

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
    # This is the side that is taking its turns, once the phase is `SIDES`.
    side: str | None = None
    long_actions: dict[int, LongAction] = {}


Combatant = fight.Combatant[Sheet, Status]
Scene = scene.Scene[Sheet, Status, RoundState, HouseRules]
Outcome = actions.Outcome[Scene]
Moment = MomentOf[Scene]
