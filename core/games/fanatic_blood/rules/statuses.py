"""This module resolves the rolls to shrug off bad statuses, and the damage that statuses do each round."""

from collections.abc import Sequence

from core.base import limits
from core.base.values import replace
from core.dice.steps import Steps
from core.games.fanatic_blood.actions import Cause, ChangeHitPoints
from core.games.fanatic_blood.events import Resisting
from core.games.fanatic_blood.rules.adjustments import change_hit_points
from core.games.fanatic_blood.rules.recorded import scene_after
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.scene import Outcome, Scene
from core.games.fanatic_blood.status import Status
from core.model.events import Event

_EASING = 5


def _resist(scene: Scene, victims: Sequence[tuple[int, Status]], given: Status | None = None) -> Steps[Outcome]:
    rolls = []
    for who, status in victims:
        rolls.append((yield from Resistance.of(scene, who).roll(status)))
    event = Resisting(tuple(rolls), given)
    return Outcome((event,), scene_after(scene, event))


def inflict_bad(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    return _resist(scene, [(each, status) for each in who], status)


def due_retries(scene: Scene) -> list[tuple[int, Status]]:
    return [
        (each.id, status)
        for each in scene.combatants
        for status in each.statuses
        if status.rolled_against and scene.fighting(each.id)
    ]


def retry(scene: Scene) -> Steps[Outcome]:
    victims = []
    for who, status in due_retries(scene):
        easing = _EASING if status.eases and scene[who].sheet.awakened else 0
        victims.append((who, replace(status, eased_by=min(status.eased_by + easing, limits.NUMBER))))
    return _resist(scene, victims)


def deal_status_damage(scene: Scene) -> Outcome:
    """Return the outcome of the damage or healing that statuses do as a round ends.

    A status such as poison works on a combatant who is down, but not on one who has fled or has yet to come in.
    """
    events: list[Event] = []
    for combatant in list(scene.combatants):
        for status in combatant.statuses:
            if status.damage and combatant.is_present:
                change = ChangeHitPoints(who=(combatant.id,), cause=Cause.STATUS, amount=status.damage)
                happened, scene = change_hit_points(scene, change, status.name)
                events += happened
    return Outcome(tuple(events), scene)
