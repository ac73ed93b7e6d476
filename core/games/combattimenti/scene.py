"""What Combattimenti keeps of a fight beside its sheets."""

from fractions import Fraction

from core.base.values import Value
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.sheet import Sheet
from core.model import actions, fight, scene
from core.model.moment import MomentOf
from core.model.statuses import Status


class Hold(Value, frozen=True, omit_defaults=True):
    by: int
    # With no grip: the back is to a wall.
    cornered: bool = False


class RoundState(fight.RoundState, frozen=True, kw_only=True):
    order: tuple[int, ...] = ()
    initiative: dict[int, Fraction] = {}
    # Set as a round opens with someone yet to roll, so that a newcomer never interrupts a turn.
    rolling: bool = False
    # A fugitive's reflex total, which stands against the next melee attack on them.
    kept_reflex: dict[int, Fraction] = {}
    backs_turned: tuple[int, ...] = ()
    # By whoever is held. One counts only while both are fighting: see `hold_on`.
    holds: dict[int, Hold] = {}
    # The metres between a fugitive who is away and everyone else.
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
    """Of two who are both away, the wider."""
    return max(gap_of(scene, who), gap_of(scene, other))
