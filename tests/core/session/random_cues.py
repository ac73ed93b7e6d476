"""Cues and the commands about them, made up at random for the GMs who play at random."""

from core.model import cues
from core.model.cues import Answer, CueOf, Who
from core.model.fight_cues import due_cues, each_cue
from core.session.commands.cues import AnswerCue, KeepWaiting, RemoveCue, SetCue


def any_cue(scene, pick, status, note, *, owner=None):
    """Return a cue of the fight's own or, with `owner`, for that combatant's sheet."""
    everyone = list(scene.fight.combatants)
    one, other = pick(everyone), owner or pick(everyone)
    subject, group, side = Who((one,)), Who(tuple(scene.mob_of(other))), Who(side=scene[one].side)
    if owner:
        subject = group = side = Who()
    triggers = [
        cues.RoundOpens(round=scene.fight.round + pick([1, 1, 2])),
        cues.HealthFalls(who=subject, percent=pick([50, 99])),
        cues.GoesDown(who=subject),
        cues.Losses(who=pick([group, side]), count=1),
    ]
    steps = [
        cues.GivesStatus(who=pick([group, side]), status=status),
        cues.LiftsStatus(who=group, status=next((each.name for each in scene[other].statuses), status.name)),
        cues.Withdraws(who=group, fate=pick(["fled", "surrendered"])),
        *([] if scene[other].in_party else [cues.BringsIn(who=group)] * 2),
        *(cues.UsesSkill(who=group, skill=each.id) for each in scene[other].sheet.skills_for_cues),
    ]
    then = tuple(pick(steps) for _ in range(pick([0, 1, 2, 3])))
    return CueOf(when=pick(triggers), text=note if not then or pick([True, False]) else None, then=then)


def cue_commands(scene, pick, status, note):
    """Return a function for each kind of command. `status` and `note` are functions that make up one of each."""
    return [
        *[lambda: SetCue(any_cue(scene, pick, status(), note()))] * 2,
        lambda: RemoveCue(pick(scene.fight.cues).id),
        lambda: KeepWaiting((pick(scene.fight.combatants),)),
        lambda: AnswerCue.to(pick(each_cue(scene)), pick(Answer)),
        *[lambda: AnswerCue.to(pick(due_cues(scene)))] * 2,
    ]
