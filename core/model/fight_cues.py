"""This module works out how the cues of a fight stand: whom they are about, and which of them are due.

Nothing records that a cue is due. That follows from the scene, so undo and corrections need no care for it.
"""

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from core.base.ids import Identified, find
from core.model.cues import (
    ITSELF,
    Answer,
    BringsIn,
    Cue,
    GoesDown,
    HealthFalls,
    Losses,
    RoundOpens,
    Step,
    UsesSkill,
    Who,
    Withdraws,
    answer_key,
)
from core.model.scene import AnyScene, Fate


class CueState(Enum):
    AHEAD = auto()
    DUE = auto()
    PUT_OFF = auto()
    # The cue names a combatant or a skill that is no longer there.
    BROKEN = auto()
    # The cue has been taken or dismissed, or is a reminder whose round has passed.
    OVER = auto()


class FightCue(NamedTuple):
    """A `FightCue` is one cue in a fight. `owners` are those whose sheets have it, and are none for the fight's own.

    The members of a mob who have the same cue share one `FightCue`, so that the GM answers it once.
    """

    cue: Cue
    owners: tuple[int, ...] = ()

    @property
    def keys(self) -> list[str]:
        """Return the cue's keys in `Fight.cue_answers`, one for each owner."""
        return [answer_key(self.cue.id, owner) for owner in self.owners or [None]]


def named_by(scene: AnyScene, who: Who, owners: Iterable[int] = ()) -> list[int]:
    """Return the ids of the combatants in the fight whom a part of a cue is about."""
    if who == ITSELF:
        return list(filter(scene.__contains__, owners))
    if who.side is not None:
        return [each.id for each in scene.fight.members(who.side)]
    return list(filter(scene.__contains__, who.ids))


def is_broken(scene: AnyScene, found: FightCue) -> bool:
    """Return whether a cue names a combatant, a side or a skill that the fight no longer has."""
    cue, owners = found
    if not all(named_by(scene, who, owners) for _path, who in cue.subjects()):
        return True
    return not all(skill_users(scene, step, owners) for step in cue.then if isinstance(step, UsesSkill))


def skill_users(scene: AnyScene, step: UsesSkill, owners: Iterable[int]) -> list[int]:
    """Return the ids of those whom a cue tells to use a skill, and who still have that skill."""
    return [who for who in named_by(scene, step.who, owners) if find(scene[who].sheet.skills_for_cues, step.skill)]


def skill_of(scene: AnyScene, step: UsesSkill, owners: Iterable[int] = ()) -> Identified | None:
    """Return the skill that a step of a cue names, or None if none of its users has that skill any more."""
    users = skill_users(scene, step, owners)
    return find(scene[users[0]].sheet.skills_for_cues, step.skill) if users else None


def affected_by(scene: AnyScene, found: FightCue, step: Step) -> list[int]:
    """Return the ids of the combatants on whom one step of a cue would work now.

    Someone who is down is left out, unless it is their own fall that the cue waits for. Nobody flees or surrenders
    once down, and someone whom a status keeps from acting cannot flee.
    """
    cue, owners = found
    if isinstance(step, BringsIn):
        called = named_by(scene, Who(side=scene[owners[0]].side) if step.who == ITSELF else step.who)
        return [who for who in called if scene.fate(who) is Fate.WAITING]
    named = skill_users(scene, step, owners) if isinstance(step, UsesSkill) else named_by(scene, step.who, owners)
    if isinstance(step, Withdraws):
        return [who for who in named if scene.fighting(who) and not (step.fate == "fled" and scene.stopped_by(who))]
    falling = named_by(scene, cue.when.who, owners) if isinstance(cue.when, GoesDown) else []
    return [who for who in named if scene.fighting(who) or who in falling]


def _counted_for_losses(scene: AnyScene, trigger: Losses, owners: tuple[int, ...]) -> list[int]:
    if trigger.who != ITSELF:
        return named_by(scene, trigger.who)
    owner = scene[owners[0]]
    return scene.mob_of(owner.id) if owner.mob else named_by(scene, Who(side=owner.side))


def trigger_holds(scene: AnyScene, found: FightCue) -> bool:
    """Return whether what a cue waits for has happened. A creature's cue needs that creature to be in the fight."""
    trigger, owners = found.cue.when, found.owners
    if isinstance(trigger, GoesDown):
        falling = named_by(scene, trigger.who, owners)
        return bool(falling) and all(scene.fate(who) is Fate.DOWN for who in falling)
    if not all(who in scene and scene.fighting(who) for who in owners):
        return False
    match trigger:
        case RoundOpens():
            return scene.fight.round >= trigger.round
        case HealthFalls():
            fighting = filter(scene.fighting, named_by(scene, trigger.who, owners))
            left = (scene[who].sheet.health_left(scene.rules, scene.body(who)) for who in fighting)
            return any(100 * each <= trigger.percent for each in left)
        case Losses():
            counted = _counted_for_losses(scene, trigger, owners)
            return sum(scene.fate(who) is Fate.DOWN for who in counted) >= trigger.count


def is_answered(scene: AnyScene, found: FightCue) -> bool:
    """Return whether the GM has taken or dismissed a cue."""
    if not scene.fight.cue_answers:
        return False
    answers = filter(None, map(scene.fight.cue_answers.get, found.keys))
    return any(each.answer is not Answer.PUT_OFF for each in answers)


def is_due(scene: AnyScene, found: FightCue) -> bool:
    """Return whether a cue is due. The quick tests come first, since the forecast asks after every turn."""
    return not is_answered(scene, found) and trigger_holds(scene, found) and state_of(scene, found) is CueState.DUE


def state_of(scene: AnyScene, found: FightCue) -> CueState:
    cue, number = found.cue, scene.fight.round
    put_off = scene.fight.cue_answers.get(found.keys[0])
    # A reminder has been on show for the whole of its round, so it needs no answer.
    if is_answered(scene, found) or (not put_off and number > (cue.reminder_round or number)):
        return CueState.OVER
    if is_broken(scene, found):
        return CueState.BROKEN
    if put_off and put_off.round >= number:
        return CueState.PUT_OFF
    is_useful = trigger_holds(scene, found) and (cue.text or any(affected_by(scene, found, step) for step in cue.then))
    return CueState.DUE if is_useful else CueState.AHEAD


def each_cue(scene: AnyScene) -> Iterator[FightCue]:
    """Yield the fight's own cues, and then the cues on each combatant's sheet, with one owner each."""
    yield from map(FightCue, scene.fight.cues)
    yield from (FightCue(cue, (each.id,)) for each in scene.combatants for cue in each.sheet.cues)


def standing_cues(scene: AnyScene) -> list[tuple[FightCue, CueState]]:
    """Return each cue that is not over with its state. A mob's like cues are joined if they are in the same state."""
    joined: dict[object, tuple[FightCue, CueState]] = {}
    for found in each_cue(scene):
        if (state := state_of(scene, found)) is not CueState.OVER:
            owner = scene[found.owners[0]] if found.owners else None
            key = found.cue.id, state, owner and ((owner.side, owner.mob) if owner.mob else owner.id)
            if key in joined and joined[key][0].cue == found.cue:
                joined[key] = FightCue(found.cue, joined[key][0].owners + found.owners), state
            else:
                joined[found.keys[0] if key in joined else key] = found, state
    return list(joined.values())


def due_cues(scene: AnyScene) -> list[FightCue]:
    return [found for found, state in standing_cues(scene) if state is CueState.DUE]


def held_back(scene: AnyScene, who: int) -> frozenset[int | str]:
    """Return the ids of the skills that a combatant holds back for cues which have not been taken or dismissed."""
    if not (scene.fight.cues or scene[who].sheet.cues):
        return frozenset()
    own = (FightCue(cue, (who,)) for cue in scene[who].sheet.cues)
    return frozenset(
        step.skill
        for found in (*map(FightCue, scene.fight.cues), *own)
        for step in found.cue.then
        if isinstance(step, UsesSkill) and who in named_by(scene, step.who, found.owners)
        if not is_answered(scene, found)
    )


def _is_sure_to_be_offered(scene: AnyScene, found: FightCue, state: CueState) -> bool:
    if state is CueState.AHEAD:
        return isinstance(found.cue.when, RoundOpens) and all(map(scene.fighting, found.owners))
    return state is not CueState.BROKEN


def has_opponents(scene: AnyScene) -> bool:
    """Return whether two sides are fighting, or will be once the reinforcements that need only time have come in."""
    if (is_contested := scene.is_contested) or not any(each.is_waiting for each in scene.combatants):
        return is_contested
    coming = (
        scene[who].side
        for found, state in standing_cues(scene)
        if _is_sure_to_be_offered(scene, found, state)
        for step in found.cue.then
        if isinstance(step, BringsIn)
        for who in affected_by(scene, found, step)
    )
    sides = scene.sides_fighting()
    return bool(sides) and len({*sides, *coming}) > 1


def is_decided(scene: AnyScene) -> bool:
    """Return whether a fight that had two or more sides has no opponents left, either fighting or sure to come."""
    return not has_opponents(scene) and len({each.side for each in scene.combatants if not each.is_waiting}) > 1


def with_newcomers_in_cues(scene: AnyScene, newcomers: Collection[int]) -> AnyScene:
    """Return the scene in which a cue about a whole mob is also about those who have just been added to that mob.

    They wait if the rest of the mob does. Otherwise they are here already, and no cue is to bring them in.
    """
    cues = scene.fight.cues
    for group in scene.by_mob(newcomers):
        if not (earlier := {who for who in scene.mob_of(group[0]) if who not in newcomers}):
            continue
        waits = all(scene[who].is_waiting for who in earlier)
        for who in group if waits else ():
            scene = scene.with_fate(who, Fate.WAITING)
        cues = tuple(each.with_members_added(earlier, group, bringing_in=waits) for each in cues)
    return scene.with_fight(cues=cues)
