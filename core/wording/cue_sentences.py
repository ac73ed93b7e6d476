"""This module words a cue as one sentence, such as "When Dragon is at half health or less: Dragon uses Fury"."""

from core.base.i18n import _, listed, ngettext, pgettext
from core.model.cues import (
    ITSELF,
    BringsIn,
    GivesStatus,
    GoesDown,
    HealthFalls,
    LiftsStatus,
    Losses,
    RoundOpens,
    Step,
    UsesSkill,
    Who,
    Withdraws,
)
from core.model.fight_cues import FightCue, named_by, skill_of
from core.model.scene import AnyScene
from core.model.sheets import side_label
from core.wording.phrases import names_by_mob

_HALF = 50


def name_in_a_cue(scene: AnyScene, who: Who, owners: tuple[int, ...] = ()) -> str:
    if not (named := named_by(scene, who, owners)):
        return _("someone who is no longer here")
    return side_label(who.side) if who.side else names_by_mob(map(scene.__getitem__, named))


def trigger_text(scene: AnyScene, found: FightCue) -> str:
    trigger = found.cue.when
    if isinstance(trigger, RoundOpens):
        return _("When round {number} opens").format(number=trigger.round)
    name = name_in_a_cue(scene, trigger.who, found.owners)
    match trigger:
        case HealthFalls() if trigger.percent == _HALF:
            return _("When {name} is at half health or less").format(name=name)
        case HealthFalls():
            return _("When {name} is at {percent}% health or less").format(name=name, percent=trigger.percent)
        case GoesDown():
            return _("When {name} goes down").format(name=name)
        case Losses():
            if trigger.who == ITSELF and (owner := scene[found.owners[0]]):
                name = owner.mob or side_label(owner.side)
            template = ngettext("When {count} of {group} is down", "When {count} of {group} are down", trigger.count)
            return template.format(count=trigger.count, group=name)


def step_text(scene: AnyScene, step: Step, owners: tuple[int, ...] = ()) -> str:
    name, count = name_in_a_cue(scene, step.who, owners), max(len(named_by(scene, step.who, owners)), 1)
    match step:
        case BringsIn() if step.who == ITSELF:
            return _("those who wait on its side come in")
        case BringsIn():
            return ngettext("{names} comes in", "{names} come in", count).format(names=name)
        case GivesStatus():
            template = ngettext("{names} gets {status}", "{names} get {status}", count)
            return template.format(names=name, status=step.status.name)
        case LiftsStatus():
            template = ngettext("{names} loses {status}", "{names} lose {status}", count)
            return template.format(names=name, status=step.status)
        case UsesSkill():
            skill = skill_of(scene, step, owners)
            template = ngettext("{names} uses {skill}", "{names} use {skill}", count)
            return template.format(names=name, skill=skill.name if skill else _("something that has been removed"))
        case Withdraws(fate="fled"):
            return ngettext("{names} flees", "{names} flee", count).format(names=name)
        case Withdraws():
            return ngettext("{names} surrenders", "{names} surrender", count).format(names=name)


def cue_sentence(scene: AnyScene, found: FightCue) -> str:
    cue = found.cue
    if cue.reminder_round and not found.owners:
        return _("Round {number}: {text}").format(number=cue.reminder_round, text=cue.text)
    parts = [step_text(scene, step, found.owners) for step in cue.then]
    parts += [_("“{entry}”").format(entry=cue.text)] if cue.text else []
    return pgettext("a cue", "{when}: {then}").format(when=trigger_text(scene, found), then=listed(parts))
