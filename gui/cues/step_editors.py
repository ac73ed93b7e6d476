"""This module edits the second half of a cue: the list of steps that follow when the GM takes it."""

from typing import Any

from PySide6.QtWidgets import QWidget

from core.base.codec import convert, parametrised
from core.base.i18n import _, pgettext
from core.base.values import Name, replace
from core.model.cues import ITSELF, BringsIn, GivesStatus, LiftsStatus, Step, UsesSkill, Who, Withdraws
from core.model.fight import Stage
from core.model.scene import AnyScene
from core.model.statuses import Status
from core.wording.cue_sentences import step_text
from gui.cues.picks import Picks, WhoEditor
from gui.cues.trigger_editor import TriggerEditor
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Item
from gui.forms.inline_form import WHOLE_LINE
from gui.forms.list_editor import RecordList
from gui.forms.phrase_editor import status_phrase_field
from gui.forms.record_editor import RecordEditor
from gui.games.registry import GAME_UIS
from gui.style.sizes import px
from gui.widgets.boxes import column, row
from gui.widgets.text import Label

# The menu of steps names at most this many skills, and this many groups to bring in. A step's own lists have all.
_MOST_IN_THE_MENU = 8


def _status_names(picks: Picks) -> ChoiceEditor:
    names = ChoiceEditor({name: name for name in picks.statuses()}, or_typed=True)
    names.setMinimumWidth(px(150))
    return names


class _StatusField(QWidget):
    """A `_StatusField` has a status's name, picked from the known statuses or typed, above its other fields."""

    def __init__(self, picks: Picks) -> None:
        super().__init__()
        self._known, self._name = picks.statuses(), _status_names(picks)
        phrase = status_phrase_field(self._name.lineEdit())
        self._details = GAME_UIS[picks.controller.game.id].editors().status_editor(picks.controller, [phrase])
        self._name.setAccessibleName(_("Status"))
        self.setLayout(column(row(self._name, None), self._details, spacing=4))
        self.setFocusProxy(self._name)
        self._blank = picks.controller.game.status_type
        # This is the fields' content while they show a known status unchanged.
        self._shown_preset: object = None
        self._given: tuple[Status | None, object] = None, None
        self._name.textActivated.connect(self._show_preset)
        self._name.editTextChanged.connect(self._follow_name)

    def _show_preset(self, name: str) -> None:
        if name in self._known:
            self._details.set_value(self._known[name])
            self._shown_preset = self._details.typed()

    def _follow_name(self, name: str) -> None:
        """Clear the fields for a name of the GM's own, unless they hold more than a known status's numbers."""
        if name not in self._known and self._details.typed() == self._shown_preset:
            self._details.set_value(self._blank(name=name or "?"))
            self._shown_preset = None

    def value(self) -> Status:
        # The fields write a status in one form only, so an untouched status keeps the form that it came in.
        given, typed = self._given
        details = given if given and self._details.typed() == typed else self._details.value()
        status: Status = replace(details, name=convert(self._name.value(), Name))
        return status

    def set_value(self, status: Status) -> None:
        self._name.set_value(status.name)
        self._details.set_value(status)
        self._given = status, self._details.typed()
        self._shown_preset = self._details.typed() if status == self._known.get(status.name) else None

    def typed(self) -> list[object]:
        return [self._name.typed(), self._details.typed()]

    def retype(self, typed: object) -> None:
        name, details = convert(typed, tuple[object, object])
        self._name.retype(name)
        self._details.retype(details)


class _SkillEditor(RecordEditor[UsesSkill]):
    def __init__(self, picks: Picks, step: UsesSkill) -> None:
        self._picks, self._step, self._skill = picks, step, ChoiceEditor({})
        self._who = WhoEditor(picks.scene, [each for each in picks.anyone() if picks.skills_of(each) and not each.side])
        self._who.set_value(step.who)
        who = [] if picks.is_on_a_sheet else [Field("who", "", self._who)]
        label = _("It uses") if picks.is_on_a_sheet else pgettext("a cue", "uses")
        tip = _("They hold it back until the cue is taken.")
        super().__init__(UsesSkill, [*who, Field("skill", label, self._skill, tip=tip)])
        self._who.currentIndexChanged.connect(self._follow_who)
        self._follow_who()

    def _follow_who(self) -> None:
        who = ITSELF if self._picks.is_on_a_sheet else self._who.value()
        skills: dict[int | str, str] = dict(self._picks.skills_of(who).items())
        if who == self._step.who:
            # A removed skill stays picked, so that no other skill takes its place unasked.
            skills.setdefault(self._step.skill, _("something that has been removed"))
        self._skill.set_options(skills)


def _editor_for(picks: Picks, step: Step) -> RecordEditor[Any]:
    if isinstance(step, UsesSkill):
        return _SkillEditor(picks, step)
    options = picks.outsiders() if isinstance(step, BringsIn) else picks.anyone()
    on_a_sheet, choice = picks.is_on_a_sheet, WhoEditor(picks.scene, options)
    who: list[Item] = [] if on_a_sheet else [Field("who", "", choice)]
    match step:
        case BringsIn() if on_a_sheet:
            return RecordEditor(BringsIn, [], [Label(_("It calls those who wait on its side"), "quiet", 13)])
        case BringsIn():
            tip = _("They wait out of the fight, and secret from the players, until the cue is taken.")
            return RecordEditor(BringsIn, [Field("who", _("Bring in"), choice, tip=tip)])
        case GivesStatus():
            label = _("It gets") if on_a_sheet else pgettext("a cue", "gets")
            kind = parametrised(GivesStatus, picks.controller.game.status_type)
            return RecordEditor(kind, [*who, Field("status", label, _StatusField(picks), WHOLE_LINE)])
        case LiftsStatus():
            label = _("It loses") if on_a_sheet else pgettext("a cue", "loses")
            return RecordEditor(LiftsStatus, [*who, Field("status", label, _status_names(picks))])
        case Withdraws():
            fates = ChoiceEditor({"fled": pgettext("a cue", "flees"), "surrendered": pgettext("a cue", "surrenders")})
            return RecordEditor(Withdraws, [*who, Field("fate", "", fates)])


def _is_unseen(scene: AnyScene, who: Who) -> bool:
    return scene.fight.stage is Stage.PREPARED or scene[who.ids[0]].hidden


def _blanks(picks: Picks, subject: Who, leaving: Who) -> dict[str, Step]:
    """Return the steps that the GM can add, by menu label. The likeliest come ready-made, about `subject`.

    Those who flee or surrender are `leaving` at first.
    """
    scene, blanks = picks.scene, dict[str, Step]()
    if picks.is_on_a_sheet:
        for skill, name in picks.skills_of(ITSELF).items():
            blanks[_("It uses {skill}").format(skill=name)] = UsesSkill(skill=skill)
        blanks[_("It calls those who wait on its side")] = BringsIn()
    elif subject == ITSELF:
        return {}
    else:
        users = [each for each in (subject, *picks.outsiders()) if picks.skills_of(each) and not each.side]
        uses = [UsesSkill(who=who, skill=skill) for who in users[:1] for skill in picks.skills_of(who)]
        arrivals = [BringsIn(who=who) for who in picks.outsiders() if who != subject and _is_unseen(scene, who)]
        ready: list[Step] = [*uses[:_MOST_IN_THE_MENU], *arrivals[:_MOST_IN_THE_MENU]]
        blanks |= {step_text(scene, step): step for step in ready}
        blanks |= {_("Bring someone in"): BringsIn(who=who) for who in picks.outsiders()[:1] if not arrivals}
    status = next(iter(picks.statuses().values()))
    return blanks | {
        _("Give a status"): GivesStatus(who=subject, status=status),
        _("Lift a status"): LiftsStatus(who=subject, status=status.name),
        pgettext("a cue", "Flee"): Withdraws(who=leaving, fate="fled"),
        pgettext("a cue", "Surrender"): Withdraws(who=leaving, fate="surrendered"),
    }


def steps_editor(picks: Picks, trigger: TriggerEditor) -> RecordList[Step]:
    """Return the list of a cue's steps, whose menu follows whom the cue's `trigger` is about at present."""
    kinds = (
        BringsIn | parametrised(GivesStatus, picks.controller.game.status_type) | LiftsStatus | UsesSkill | Withdraws
    )
    steps = RecordList[Step](
        kinds,
        lambda step: _editor_for(picks, step),
        lambda: _blanks(picks, trigger.subject(), trigger.likely_to_leave()),
    )
    steps.end_with_add_button(_("+ What happens"))
    return steps
