"""Shrugging off bad statuses, and the damage that statuses do."""

from collections.abc import Sequence

from msgspec.structs import replace

from core import limits
from core.bodies import Name
from core.dice import D100, Die, Steps
from core.fight import Event, Fate, Outcome, Status
from core.games.fanatic_blood.round_state import Scene
from core.games.fanatic_blood.rules.adjustments import Cause, change_hp
from core.games.fanatic_blood.rules.strike import Face, defends
from core.numbers import Count, Positive, Total
from core.sheets import Value

_EASING = 5


class ResistRoll(Value, frozen=True):
    who: int
    status: Name
    resist: Total
    strength: Positive
    eased_by: Count
    target: Total
    face: Face
    resisted: bool


class Resisting(Event, frozen=True, tag="resisting"):
    rolls: tuple[ResistRoll, ...]

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(roll.who for roll in self.rolls)


class ResistDie(Die, frozen=True):
    who: int
    status: str
    target: int


def _resist(scene: Scene, victims: Sequence[tuple[int, Status]]) -> Steps[Outcome]:
    rolls = []
    for number, (who, status) in enumerate(victims, 1):
        resist = scene[who].sheet.resist
        target = resist // status.strength + status.eased_by
        face = yield ResistDie("resist status", number, D100, who, status.name, target)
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
        (each.id, status) for each in scene.combatants if each.fighting for status in each.statuses if status.strength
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
            if status.damage and combatant.fate is not Fate.FLED:
                happened, scene = change_hp(scene, [combatant.id], Cause.STATUS, status.damage, status.name)
                events += happened
    return Outcome(tuple(events), scene)
