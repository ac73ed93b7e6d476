"""This module has the form in which the GM picks a status from a list and gives it to combatants."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _, listed
from core.base.values import replace
from core.model.statuses import Status
from core.narration.known_statuses import shows_a_new_status
from core.session.commands.turns import GiveStatus
from core.storage.kept_forms import FormKind, Subject
from core.wording.phrases import duration_text
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor, FlagEditor
from gui.forms.form import Field, Values
from gui.forms.phrase_editor import status_phrase_field
from gui.forms.popover import Question
from gui.forms.preset_picker import PresetPicker
from gui.forms.presets import Presets, statuses_in_fight
from gui.games.registry import GAME_UIS
from gui.widgets.boxes import column


class StatusPicker(QWidget):
    """A `StatusPicker` shows a searchable list of statuses, above the fields of whichever status is picked."""

    def __init__(self, controller: Controller, presets: Presets[Status], rows: int) -> None:
        super().__init__()
        game, scene = controller.game, controller.view.now

        def sentence(status: Status) -> str:
            return listed(filter(None, [*game.labels.status_effects(status), duration_text(status)]))

        waiting = (each for each in scene.combatants if scene.fighting(each.id))
        turns = ChoiceEditor(
            {None: "–", **{each.id: _("until {name}’s turn").format(name=each.name) for each in waiting}}
        )
        until = Field("until_turn_of", "", turns, optional=_("lasts until someone’s turn"))
        to_its_end = _("until the end of their next turn")
        closing = [
            until,
            Field("until_turn_ends", "", FlagEditor(to_its_end), optional=to_its_end),
            status_phrase_field(),
        ]
        search = _("Type to search, or to name a new status")
        self.picker = PresetPicker(presets, sentence, search, "", rows=rows, takes_enter=False)
        self.editor = GAME_UIS[game.id].editors().status_editor(controller, closing)
        self.keep = FlagEditor(_("Keep it in this list"))
        self.setLayout(column(self.picker, self.editor, self.keep, spacing=6))
        self.setFocusProxy(self.picker)
        self._was_new = False
        # This pair is the status being amended, first as the untouched editor returns it and then as it really is.
        self._amended: tuple[Status, Status] | None = None
        self.picker.moved.connect(self._follow)
        self.picker.search.textChanged.connect(self._hide_unless_picked)
        self._hide_unless_picked()

    def _hide_unless_picked(self) -> None:
        for widget in (self.editor, self.keep):
            widget.setHidden(self.picker.current is None)

    def _follow(self, status: Status, is_new: bool) -> None:
        """Fill the fields from the picked status. A new status keeps its other fields while its name is typed."""
        with suppress(InputError):
            status = replace(self.editor.value(), name=status.name) if is_new and self._was_new else status
        self._was_new = is_new
        self.editor.set_value(status)
        self.keep.set_value(is_new or bool(self.picker.current and self.picker.current.removable))
        self._hide_unless_picked()

    def value(self) -> Status:
        if self.picker.current is None:
            raise InputError(_("Pick a status, or type a new name."))
        status: Status = self.editor.value()
        if self._amended and status == self._amended[0]:
            return self._amended[1]
        if status.until_turn_ends:
            return replace(status, rounds=None, until_turn_of=None)
        return status if status.until_turn_of is None else replace(status, rounds=None)

    def typed(self) -> list[object]:
        fields = [self.editor.typed(), self.keep.typed()] if self.picker.current else [None, False]
        return [self.picker.typed(), *fields]

    def retype(self, typed: object) -> None:
        picked, fields, keep = convert(typed, tuple[object, object, bool])
        self.picker.retype(picked)
        self._hide_unless_picked()
        if fields is not None:
            self.editor.retype(fields)
            self.keep.set_value(keep)

    def set_value(self, status: Status | None) -> None:
        """Fill the status picker with a status being amended, and disable "Keep it in this list". None does nothing."""
        if status:
            self.picker.retype([status.name, status.name])
            self.editor.set_value(status)
            self._amended = self.editor.value(), status
            self.keep.setEnabled(False)
            self.keep.set_value(False)


def status_question(
    controller: Controller,
    who: tuple[int, ...],
    submit: Callable[[GiveStatus[Status]], object],
    given: Status | None = None,
) -> Question:
    scene = controller.view.now
    presets = Presets(controller, controller.game.status_type, lambda: statuses_in_fight(controller.state.scene))
    # An amendment has a shorter list, which leaves room below for its consequences.
    picker = StatusPicker(controller, presets, rows=2 if given else 6)
    is_seen = any(shows_a_new_status(scene, each) for each in who)
    on_the_party = any(scene[each].is_open_to_players for each in who)

    def reply(values: Values) -> None:
        is_secret = not on_the_party and values.get("secret", not is_seen)
        submit(GiveStatus(who, replace(values["status"], secret=is_secret)))
        if picker.keep.value() and given is None:
            presets.keep(replace(values["status"], until_turn_of=None, until_turn_ends=False))

    title = _("Status for {names}").format(names=listed(scene[each].name for each in who))
    fields = [Field("status", "" if is_seen else _("The players will not see this."), picker, 5)]
    if is_seen and not on_the_party:
        fields.append(Field("secret", "", FlagEditor(_("Keep it from the players")), 5))
    values, kept_as = {"status": given, "secret": bool(given and given.secret)}, Subject(FormKind.STATUS)
    return Question(title, fields, reply, values, 5, _("Give"), kept_as=kept_as, kept_with={"who": who})
