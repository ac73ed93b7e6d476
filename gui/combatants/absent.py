"""This module lists, under the cards, the members of the party who take no part in this fight."""

from functools import partial

from core.base.i18n import _
from core.session.commands.combatants import BringBack, LeaveParty
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar


def ask_about_absent(controller: Controller, who: int | None = None) -> None:
    def leave(values: Values) -> None:
        controller.do(LeaveParty((values["who"],)))

    choice = ChoiceEditor({each.id: each.name for each in controller.state.away.values()})
    question = Question(
        _("Absent from this fight"),
        [Field("who", _("They are still in the party, and in its other fights."), choice)],
        lambda values: controller.do(BringBack(values["who"])),
        {"who": who},
        verb=_("Bring back"),
        other_replies={_("Leave the party"): leave},
    )
    controller.ask(question)


class AbsentBar(ChipBar):
    def __init__(self, controller: Controller) -> None:
        super().__init__(24)
        self._controller = controller
        self.chosen.connect(controller.attempt)
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        ask = partial(ask_about_absent, self._controller)
        self.present(
            [
                Chip(_("Absent: {name}").format(name=each.name), partial(ask, each.id), Look.OFFERED)
                for each in self._controller.state.away.values()
            ]
        )
