"""This module has the form in which the GM writes or changes a cue, as a sentence with a few picks."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from core.base.codec import convert, parametrised
from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.base.numbers import Positive
from core.base.values import replace
from core.model.cues import Cue, CueOf, HealthFalls, Losses, RoundOpens, Trigger, Who
from core.model.fight_cues import FightCue
from core.model.scene import AnyScene
from core.session.commands.cues import AnswerCue, RemoveCue, SetCue, cue_in
from core.session.commands.sheets import EditSheet
from core.session.decisions import Command
from core.storage.kept_forms import FormKind, KeptForm, Subject
from core.wording.phrases import names_by_mob
from gui.controller import Controller
from gui.cues.picks import Picks
from gui.cues.step_editors import steps_editor
from gui.cues.trigger_editor import TriggerEditor
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question

_COLUMNS = 5


def cue_fields(picks: Picks, when: Trigger) -> list[Field]:
    trigger = TriggerEditor(picks, when)
    note = TextEditor(_("Only you see it"), optional=True)
    return [
        Field("when", pgettext("a cue", "When"), trigger, _COLUMNS),
        Field("then", pgettext("a cue", "Then"), steps_editor(picks, trigger), _COLUMNS),
        Field("text", _("A note for you, if any"), note, _COLUMNS),
    ]


def cue_question(picks: Picks, given: Cue, submit: Callable[[Cue], object]) -> Question:
    def reply(values: Values) -> None:
        submit(convert(values | {"id": given.id}, parametrised(CueOf, picks.controller.game.status_type)))

    is_a_reminder = given.reminder_round is not None
    fields = cue_fields(picks, given.when)
    return Question(_("Cue"), fields, reply, asdict(given), _COLUMNS, focus="text" if is_a_reminder else "")


def _likely_trigger(scene: AnyScene, opponent: int | None = None) -> Trigger:
    """Return what a new cue waits for: an opponent's health, the losses of their mob, or else the next round."""
    if opponent is None:
        return RoundOpens(round=scene.fight.round + 1)
    mob = scene.mob_of(opponent) if opponent in scene else [opponent]
    return Losses(who=Who(tuple(mob)), count=len(mob) // 2) if len(mob) > 1 else HealthFalls(who=Who(tuple(mob)))


def _form_for(controller: Controller, cue_id: int, about: Iterable[int]) -> Subject:
    """Return the subject of a cue's unfinished form: the fight, the cue or 0 for a new one, and whom it is about."""
    return Subject(FormKind.CUE, " ".join(map(str, (controller.state.current, cue_id, *about))))


def _ask_new(controller: Controller, when: Trigger, kept_as: Subject) -> None:
    controller.require_no_correction()
    question = cue_question(Picks(controller), CueOf(when=when), lambda cue: controller.do(SetCue(cue)))
    controller.ask(question._replace(kept_as=kept_as))


def ask_new_cue(controller: Controller, selected: Sequence[int]) -> None:
    scene = controller.state.scene
    opponents = [who for who in selected[-1:] if who in scene and not scene[who].in_party]
    _ask_new(controller, _likely_trigger(scene, *opponents), _form_for(controller, 0, opponents))


def _replacing(scene: AnyScene, found: FightCue, cue: Cue | None) -> Command:
    """Return the command that replaces a cue in the fight or on its owners' sheets. None removes the cue."""
    if not found.owners:
        return SetCue(cue) if cue else RemoveCue(found.cue.id)
    first, *others = found.owners
    sheet = scene[first].sheet
    cues = filter(None, (cue if each.id == found.cue.id else each for each in sheet.cues))
    return EditSheet(first, sheet, replace(sheet, cues=tuple(cues)), tuple(others))


def ask_about_cue(controller: Controller, cue_id: int, owners: Sequence[int]) -> None:
    """Open a cue of the fight or of a sheet, for the GM to change, remove or take before it is due."""
    controller.require_no_correction()
    scene = controller.state.scene
    found = cue_in(scene, cue_id, owners)

    def replace_with(cue: Cue | None) -> None:
        controller.do(_replacing(controller.state.scene, cue_in(controller.state.scene, cue_id, owners), cue))

    def save(cue: Cue) -> None:
        if cue != found.cue:
            replace_with(cue)

    def take(values: Values) -> None:
        question.reply(values)
        controller.do_or_roll(AnswerCue.to(found))

    owner = scene[found.owners[0]] if found.owners else None
    question = cue_question(
        Picks(controller, (lambda: owner.sheet.skills_for_cues) if owner else None), found.cue, save
    )
    title = _("Cue on the sheet of {names}").format(names=names_by_mob(scene[who] for who in found.owners))
    controller.ask(
        question._replace(
            title=title if owner else question.title,
            other_replies={_("Take it now"): take},
            other_actions={_("Remove"): lambda: replace_with(None)},
            kept_as=_form_for(controller, cue_id, found.owners),
        )
    )


def reopen_cue(controller: Controller, form: KeptForm) -> None:
    state = controller.state
    if not form.subject.key:
        # This is the stored form of a reminder, which had only a round and a note.
        number = convert(form.edits.get("round") or state.fight.round + 1, Positive)
        return _ask_new(controller, RoundOpens(round=number), form.subject)
    ids = convert(form.subject.key.split(), Annotated[list[int], Meta(min_length=2)])
    fight_id, cue_id, *about = ids
    if (fight := state.fights.get(fight_id)) and fight_id != state.current:
        raise InputError(_("{fight} is not the open fight.").format(fight=fight.name))
    if cue_id:
        return ask_about_cue(controller, cue_id, about)
    return _ask_new(controller, _likely_trigger(state.scene, *about[:1]), form.subject)
