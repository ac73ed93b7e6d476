"""This module edits what a weapon or a skill takes from its user's counters."""

from core.base.errors import InputError
from core.base.i18n import _
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Values
from gui.forms.inline_form import WHOLE_LINE, InlineForm
from gui.forms.number_editors import NumberEditor


class CostEditor(InlineForm):
    """A `CostEditor` edits what a weapon or a skill costs to use: an amount of one counter, such as mana or arrows.

    A roster may have given further counters, which are kept unchanged.
    """

    def __init__(self) -> None:
        counter = TextEditor(_("counter"))
        tip = _("One of the sheet’s counters, which are under “Notes and counters”.")
        super().__init__([Field("amount", _("spends"), NumberEditor(1)), Field("counter", "", counter, 2, tip=tip)])
        self._others: dict[str, int] = {}
        self.setFocusProxy(counter)

    def value(self) -> Values:
        values = self.values()
        return ({values["counter"]: values["amount"]} if values["counter"] else {}) | self._others

    def set_value(self, cost: dict[str, int]) -> None:
        counter, amount = next(iter(cost.items()), ("", 1))
        self._others = {name: each for name, each in cost.items() if name != counter}
        self.set_values({"counter": counter, "amount": amount})

    def show_error(self, error: InputError) -> None:
        """Show an error on the cost's amount or on its counter.

        `error.field` is "amount" or empty for a wrong amount. Any other value names a counter that the sheet lacks.
        """
        if error.field in ("amount", ""):
            super().show_error(InputError(error.message, "amount"))
        else:
            super().show_error(InputError(f"{error.message} {_('Add it under “Notes and counters”.')}", "counter"))


def cost_field() -> Field:
    return Field("spend", "", CostEditor(), WHOLE_LINE, optional=_("Cost: mana, arrows or another counter"))
