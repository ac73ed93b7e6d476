"""What the session can ask of Combattimenti."""

from collections.abc import Sequence

from core.dice import Steps, without_dice
from core.fight import Event, Outcome, Status
from core.game import give_status
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules import attack, flight
from core.games.combattimenti.rules.attack import AttackAction, Attacked
from core.games.combattimenti.rules.flight import Flee


def perform(scene: Scene, action: AttackAction | Flee) -> Steps[Outcome]:
    return flight.perform(scene, action) if isinstance(action, Flee) else attack.perform(scene, action)


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    return without_dice(give_status(scene, who, status))


def attack_behind(event: Event) -> AttackAction | None:
    return event.action if isinstance(event, Attacked) else None


def amend(scene: Scene, logged: Attacked, corrected: Attacked) -> Scene:
    return attack.apply(scene, corrected, logged)
