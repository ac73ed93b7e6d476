"""What the session can ask of Combattimenti."""

from collections.abc import Sequence

from core.combattimenti import attack, flight
from core.combattimenti.attack import Assault, Attacked
from core.combattimenti.flight import Flee
from core.combattimenti.flow import Scene
from core.dice import Steps, without_dice
from core.fight import Event, Outcome, Status
from core.game import give_status


def perform(scene: Scene, action: Assault | Flee) -> Steps[Outcome]:
    return flight.perform(scene, action) if isinstance(action, Flee) else attack.perform(scene, action)


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    return without_dice(give_status(scene, who, status))


def attack_behind(event: Event) -> Assault | None:
    return event.action if isinstance(event, Attacked) else None


def amend(scene: Scene, logged: Attacked, corrected: Attacked) -> Scene:
    return attack.apply(scene, corrected, logged)
