"""This module defines Combattimenti's scene and its state beyond the sheets: turn order, holds and gaps."""

from fractions import Fraction

from core.base.values import Value
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import Sheet
from core.model import actions, fight, scene
from core.model.moment import MomentOf
from core.model.statuses import Status


class Hold(Value, frozen=True, omit_defaults=True):
    """A `Hold` says that the combatant `by` grips or corners another, who must break free before fleeing."""

    by: int
    # This is true if the combatant has their back to a wall, and is not gripped.
    cornered: bool = False


class RoundState(fight.RoundState, frozen=True, kw_only=True):
    order: tuple[int, ...] = ()
    initiative: dict[int, Fraction] = {}
    # This is set if someone has yet to roll as a round opens, so that a newcomer never interrupts a turn.
    rolling: bool = False
    # This holds each fugitive's reflex total, which is used against the next melee attack on them.
    kept_reflex: dict[int, Fraction] = {}
    backs_turned: tuple[int, ...] = ()
    # The key is the held combatant. A hold counts only while both combatants are fighting: see `hold_on`.
    holds: dict[int, Hold] = {}
    # This holds the metres between each fugitive who is away and everyone else.
    gaps: dict[int, Fraction] = {}


Combatant = fight.Combatant[Sheet, Status]
Scene = scene.Scene[Sheet, Status, RoundState, HouseRules]
Outcome = actions.Outcome[Scene]
Moment = MomentOf[Scene]


def hold_on(scene: Scene, who: int) -> Hold | None:
    hold = scene.fight.round_state.holds.get(who)
    return hold if hold and all(each in scene and scene.fighting(each) for each in (who, hold.by)) else None


def gap_of(scene: Scene, who: int) -> Fraction:
    return scene.fight.round_state.gaps.get(who, Fraction(0))


def gap_between(scene: Scene, who: int, other: int) -> Fraction:
    """Return the metres between two combatants, or 0 if neither is away. If both are away, the wider gap counts."""
    return max(gap_of(scene, who), gap_of(scene, other))
