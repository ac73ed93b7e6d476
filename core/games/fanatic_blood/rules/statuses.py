"""Shrugging off bad statuses, and the damage that statuses do."""

from collections.abc import Sequence

from core import limits
from core.dice import D100, Die, Steps
from core.events import Event
from core.games.fanatic_blood.actions import Cause, ChangeHitPoints
from core.games.fanatic_blood.events import Resisting, ResistRoll
from core.games.fanatic_blood.rules.adjustments import change_hit_points
from core.games.fanatic_blood.rules.strike import defends
from core.games.fanatic_blood.scene import Outcome, Scene, Status
from core.scene import Fate
from core.values import replace

_EASING = 5


class ResistDie(Die, frozen=True):
    who: int
    status: str
    target: int


def _resist(scene: Scene, victims: Sequence[tuple[int, Status]]) -> Steps[Outcome]:
    rolls = []
    for who, status in victims:
        resist = scene[who].sheet.resist
        target = resist // status.strength + status.eased_by
        face = yield ResistDie("resist status", f"{status.name} on {who}", D100, who, status.name, target)
        resisted = defends(face, target, scene.rules)
        rolls.append(ResistRoll(who, status.name, resist, status.strength, status.eased_by, target, face, resisted))
        if resisted:
            scene = scene.with_combatant(who, statuses=tuple(each for each in scene[who].statuses if each != status))
        else:
            scene = scene.with_status(who, status)
    return Outcome((Resisting(tuple(rolls)),), scene)


def inflict_bad(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    outcome = yield from _resist(scene, [(each, status) for each in who])
    # Resisting a second dose does not cure the first.
    for each in who:
        if status in scene[each].statuses:
            outcome = outcome._replace(scene=outcome.scene.with_status(each, status))
    return outcome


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
        eased = replace(status, eased_by=min(status.eased_by + easing, limits.NUMBER))
        scene = scene.with_status(who, eased)
        victims.append((who, eased))
    return (yield from _resist(scene, victims))


def deal_damage(scene: Scene) -> Outcome:
    """Poison works on the fallen too, but the fled are beyond the fight's reckoning."""
    events: list[Event] = []
    for combatant in list(scene.combatants):
        for status in combatant.statuses:
            if status.damage and scene.fate(combatant.id) is not Fate.FLED:
                change = ChangeHitPoints(who=(combatant.id,), cause=Cause.STATUS, amount=status.damage)
                happened, scene = change_hit_points(scene, change, status.name)
                events += happened
    return Outcome(tuple(events), scene)
