"""This module holds the commands that set, remove and answer a fight's cues, and that keep combatants waiting."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Generic

from core.base import limits
from core.base.codec import parametrised, validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import require_at_most
from core.dice.steps import Steps, without_dice
from core.games.api.game import Game
from core.model import fight_cues
from core.model.actions import Outcome
from core.model.cues import (
    Answer,
    BringsIn,
    Cue,
    CueAnswer,
    CueOf,
    GivesStatus,
    LiftsStatus,
    Losses,
    RoundOpens,
    StatusT,
    Step,
    UsesSkill,
    Withdraws,
    cue_with_id,
)
from core.model.events import CameIn, CueAnswered, CueRemoved, CueSet, Event, FateSet, KeptWaiting, StatusEnded
from core.model.fight_cues import FightCue
from core.model.scene import AnyScene, Fate
from core.session.commands.base import DiceCommand, PlainCommand
from core.session.decisions import Change, Command
from core.session.state import SessionState


def _kept_waiting(scene: AnyScene, who: Sequence[int]) -> AnyScene:
    for each in who:
        scene = scene.with_fate(each, Fate.WAITING)
    return scene


class KeepWaiting(PlainCommand, frozen=True, tag="keep_waiting"):
    """This command keeps combatants out of the fight, and secret from the players, until they are brought in."""

    who: tuple[int, ...]

    def change(self, state: SessionState) -> Change:
        return Change((KeptWaiting(self.who),), state.with_scene(_kept_waiting(state.scene, self.who)))


def _skill_id(scene: AnyScene, step: UsesSkill) -> int | str:
    """Return the id of the skill that a step of a cue names, so that the cue follows the skill through a rename."""
    skill = fight_cues.skill_of(scene, step)
    return skill.id if skill else step.skill


def _brought_in_by(scene: AnyScene, cue: Cue | None) -> list[int]:
    steps = (step for step in (cue.then if cue else ()) if isinstance(step, BringsIn))
    return list(dict.fromkeys(who for step in steps for who in fight_cues.named_by(scene, step.who)))


class SetCue(PlainCommand, Generic[StatusT], frozen=True, tag="set_cue"):
    """This command adds a cue to the fight, or replaces the cue that has the same id.

    Those whom the cue is to bring in are kept waiting, unless they are out of the fight or the cue named them before.
    """

    cue: CueOf[StatusT]

    def made_explicit(self, state: SessionState, next_id: int) -> Command:
        answered = (int(key) for key in state.fight.cue_answers if key.isdecimal())
        return SetCue(self.cue.with_id({*answered, *(each.id for each in state.fight.cues)}))

    def change(self, state: SessionState) -> Change:
        scene, cue = state.scene, validated(self.cue.with_id(()), parametrised(CueOf, state.game.status_type))
        cue.check(state.game.labels.modifier_labels(), on_a_sheet=False)
        cue = cue.with_skills_replaced(partial(_skill_id, scene))
        cues = tuple(({each.id: each for each in scene.fight.cues} | {cue.id: cue}).values())
        require_at_most(len(cues), limits.LIST_LENGTH, "text")
        called_before = _brought_in_by(scene, cue_with_id(scene.fight.cues, cue.id))
        waiting = tuple(who for who in _brought_in_by(scene, cue) if scene.fighting(who) and who not in called_before)
        scene = scene.with_fight(cues=cues)
        events = (CueSet(waiting, cue=cue.id), *([KeptWaiting(waiting)] if waiting else []))
        return Change(events, state.with_scene(_kept_waiting(scene, waiting)))


def cue_in(scene: AnyScene, cue_id: int, owners: Sequence[int] = ()) -> FightCue:
    """Return a cue of the fight or, with `owners`, of their sheets. Raise `InputError` if there is no such cue."""
    having = tuple(who for who in owners if who in scene and cue_with_id(scene[who].sheet.cues, cue_id))
    cues = scene[having[0]].sheet.cues if having else () if owners else scene.fight.cues
    if (cue := cue_with_id(cues, cue_id)) is None:
        raise InputError(_("This fight has no such cue."))
    return FightCue(cue, having)


class RemoveCue(PlainCommand, frozen=True, tag="remove_cue"):
    cue: int

    def change(self, state: SessionState) -> Change:
        removed = cue_in(state.scene, self.cue).cue
        scene = state.scene.with_fight(cues=tuple(each for each in state.fight.cues if each is not removed))
        return Change((CueRemoved(cue=self.cue),), state.with_scene(scene))


def _subject_of(scene: AnyScene, found: FightCue) -> int | None:
    """Return the id of the one combatant whose health or fall a cue waits for, or None if there is no such one."""
    trigger = found.cue.when
    named = [] if isinstance(trigger, RoundOpens) else fight_cues.named_by(scene, trigger.who, found.owners)
    return named[0] if len(named) == 1 else None


def _use_skills(game: Game, scene: AnyScene, found: FightCue, step: UsesSkill) -> Steps[Outcome[AnyScene]]:
    events: tuple[Event, ...] = ()
    for who in fight_cues.affected_by(scene, found, step):
        if action := game.rules.cued_action(scene, who, step.skill, _subject_of(scene, found)):
            happened, after = yield from game.rules.prepare(scene, action)(scene)
            # A cue costs nobody their turn.
            events, scene = events + happened, after.with_fight(acted=scene.fight.acted)
        elif game.drafting.choices_for_a_cue(scene, who, step.skill) is not None:
            scene = scene.with_fight(cued_to_act=(*scene.fight.cued_to_act, who))
    return Outcome(events, scene)


def _take_step(game: Game, scene: AnyScene, found: FightCue, step: Step) -> Steps[Outcome[AnyScene]]:
    who = tuple(fight_cues.affected_by(scene, found, step))
    event: Event | None = None
    match step:
        case UsesSkill():
            return _use_skills(game, scene, found, step)
        case GivesStatus() if who:
            return game.rules.inflict(scene, who, step.status)
        case BringsIn():
            event = CameIn(who)
            for each in who:
                scene = scene.with_brought_in(each)
        case LiftsStatus():
            who = tuple(each for each in who if any(one.name == step.status for one in scene[each].statuses))
            event = StatusEnded(who, text=step.status)
            for each in who:
                scene = scene.without_status(each, step.status)
        case Withdraws():
            event = FateSet(who, fate=Fate(step.fate))
            for each in who:
                scene = scene.with_fate(each, Fate(step.fate))
    return without_dice(Outcome((event,) if event and who else (), scene))


class AnswerCue(DiceCommand, frozen=True, tag="answer_cue"):
    """This command takes a cue, puts it off until the next round, or dismisses it. The cue need not be due.

    Taking it asks for any dice to resist a status. A skill that needs aiming is only released: see `skills_to_aim`.
    """

    cue: int
    # These are the combatants whose sheets have the cue. There are none for a cue of the fight's own.
    owners: tuple[int, ...] = ()
    answer: Answer = Answer.TAKEN

    @classmethod
    def to(cls, found: FightCue, answer: Answer = Answer.TAKEN) -> "AnswerCue":
        return cls(found.cue.id, found.owners, answer)

    def found_in(self, scene: AnyScene) -> FightCue:
        """Return the cue to answer. One that a mob shares is about those for whom it is due in this scene.

        After a correction, those may be other members than when the GM answered.
        """
        found = cue_in(scene, self.cue, self.owners)
        if not (found.owners and isinstance(found.cue.when, RoundOpens | Losses)):
            return found
        mob = set(scene.mob_of(found.owners[0]))
        due = (each for each in fight_cues.due_cues(scene) if each.cue == found.cue and mob.intersection(each.owners))
        return next(due, found)

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        found = self.found_in(scene)
        if fight_cues.is_answered(scene, found):
            raise InputError(_("That cue has already been taken or dismissed."))
        if self.answer is Answer.TAKEN and fight_cues.is_broken(scene, found):
            raise InputError(_("That cue names someone or something that is no longer here."))
        answers = dict.fromkeys(found.keys, CueAnswer(self.answer, scene.fight.round))
        events: tuple[Event, ...] = (CueAnswered(cue=self.cue, owners=found.owners, answer=self.answer),)
        scene = scene.with_fight(cue_answers=scene.fight.cue_answers | answers)
        # Newcomers come first, so that the other steps can be about them.
        in_order = sorted(found.cue.then, key=lambda step: not isinstance(step, BringsIn))
        for step in in_order if self.answer is Answer.TAKEN else ():
            happened, scene = yield from _take_step(game, scene, found, step)
            events += happened
        return Outcome(events, scene)


def skills_to_aim(outcome: Outcome[AnyScene]) -> Iterator[tuple[int, int | str]]:
    """Yield a user's id and a skill's id for each skill that the cue just taken has called for but not yet used.

    Such a skill needs a target, which the GM picks in the draft and the forecast picks by its tactics.
    """
    (event, *others), scene = outcome
    if isinstance(event, CueAnswered) and event.answer is Answer.TAKEN:
        found, used = cue_in(scene, event.cue, event.owners), {each.skill_used for each in others}
        for step in (each for each in found.cue.then if isinstance(each, UsesSkill)):
            users = fight_cues.affected_by(scene, found, step)
            yield from ((who, step.skill) for who in users if (who, step.skill) not in used)
