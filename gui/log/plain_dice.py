"""Asking for dice that belong to no rule."""

from core.draft import transitions
from core.errors import within
from core.events import DiceRolled
from core.i18n import _
from core.plain_dice import Formula
from core.session.commands.turns import RollDice
from gui.controller import Controller
from gui.widgets.editors import FormulaEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question


def ask_dice(controller: Controller) -> None:
    def take_up(values: Values) -> None:
        with within("formula"):
            command = RollDice(Formula.as_typed(values["formula"]))
        controller.change_draft(transitions.begin_rolling, command)

    def roll(values: Values) -> None:
        take_up(values)
        controller.confirm()

    events = (entry.events[0] for entry in reversed(controller.history.done))
    last = next((str(event.formula) for event in events if isinstance(event, DiceRolled)), "")
    fields = [Field("formula", _("They go into the log."), FormulaEditor("d+-", "2d6+3", several_numbers=True))]
    others = {_("Type the faces"): take_up}
    controller.ask(Question(_("Dice"), fields, roll, {"formula": last}, verb=_("Roll"), other_replies=others))
