"""This module asks the GM for a free roll, such as 2d6+3, which belongs to no rule and only goes into the log."""

from collections.abc import Callable

from core.base.errors import within
from core.base.i18n import _
from core.dice.formula import Formula
from core.draft import transitions
from core.model.events import DiceRolled
from core.session.commands.turns import RollDice
from gui.controller import Controller
from gui.forms.editors import FormulaEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question


def dice_question(formula: str, submit: Callable[[RollDice], object]) -> Question:
    def reply(values: Values) -> None:
        with within("formula"):
            command = RollDice(Formula.as_typed(values["formula"]))
        submit(command)

    fields = [Field("formula", _("They go into the log."), FormulaEditor("d+-", "2d6+3", several_numbers=True))]
    return Question(_("Dice"), fields, reply, {"formula": formula})


def ask_dice(controller: Controller) -> None:
    events = (entry.events[0] for entry in reversed(controller.history.done))
    last = next((str(event.formula) for event in events if isinstance(event, DiceRolled)), "")
    question = dice_question(last, lambda command: controller.change_draft(transitions.begin_rolling, command))

    def roll(values: Values) -> None:
        question.reply(values)
        controller.confirm()

    controller.ask(question._replace(reply=roll, verb=_("Roll"), other_replies={_("Type the faces"): question.reply}))
