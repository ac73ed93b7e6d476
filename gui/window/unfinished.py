"""This module lists the forms that the GM left unfinished, as chips under the cards."""

from collections.abc import Callable, Mapping
from functools import partial

from core.base.i18n import _
from core.storage.kept_forms import FormKind, KeptForm, Subject
from gui.controller import Controller
from gui.widgets.boxes import on_screen
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar

# `Openers` maps each kind of form to the function that opens such a form again.
Openers = Mapping[FormKind, Callable[[KeptForm], object]]


class UnfinishedBar(ChipBar):
    """An `UnfinishedBar` shows a chip for each unfinished form, from which the GM can reopen or discard the form.

    A form that holds only a name has no opener and is not listed. Its text comes back when the name is next asked for.
    """

    def __init__(self, controller: Controller, openers: Openers) -> None:
        super().__init__(24)
        self._controller, self._openers = controller, openers
        self.chosen.connect(controller.attempt)
        controller.forms_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        forms = (each for each in self._controller.kept_forms() if each.subject.kind in self._openers)
        label = _("Unfinished: {form}")
        self.present([Chip(label.format(form=each.title), partial(self._offer, each), Look.OFFERED) for each in forms])

    def _offer(self, form: KeptForm) -> None:
        go_on = Chip(_("Go on with it"), partial(self._openers[form.subject.kind], form))
        self.offer([go_on, Chip(_("Discard the changes"), partial(self._discard, form.subject))], on_screen(self))

    def _discard(self, subject: Subject) -> None:
        self._controller.forms_for(subject).drop(subject)
        self.refresh()
