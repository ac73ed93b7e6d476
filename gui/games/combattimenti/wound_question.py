"""This module has Combattimenti's pop-up form for setting or healing a wound, by typing or with a slider."""

from collections.abc import Callable
from contextlib import suppress
from math import ceil

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from core.base.errors import InputError, within
from core.base.i18n import _, listed
from core.base.numbers import Number
from core.games.combattimenti.actions import ChangeWounds
from core.games.combattimenti.house_rules import HouseRules
from core.games.combattimenti.rules.adjustments import change_wounds
from core.games.combattimenti.sheet import usual_aim
from core.games.combattimenti.text.labels import damage_text, wound_text
from core.session.commands.sheets import EditSheet
from core.session.decisions import Command
from gui.forms.editors import AdjustmentEditor, ChoiceEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question
from gui.games.combattimenti.questions import View
from gui.widgets.boxes import column
from gui.widgets.text import Label


class WoundSlider(QWidget):
    """A `WoundSlider` sets a wound's percentage, and names the wound's tier, such as light or serious, underneath."""

    moved = Signal(int)

    def __init__(self, rules: HouseRules) -> None:
        super().__init__()
        self._rules, self._location = rules, ""
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(ceil(rules.fracture))
        self.slider.setAccessibleName(_("Wound"))
        self.slider.valueChanged.connect(self._follow)
        self.slider.valueChanged.connect(self.moved)
        self.tier = Label("", "quiet", 13)
        self.setLayout(column(self.slider, self.tier, spacing=2))

    def _follow(self, wound: Number) -> None:
        self.tier.say(wound_text(self._rules, self._location, wound) if wound else _("unhurt"))

    def value(self) -> int:
        return self.slider.value()

    def set_value(self, value: tuple[str, Number]) -> None:
        self._location, wound = value
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(wound))
        self._follow(wound)


def wound_question(
    view: View,
    submit: Callable[[ChangeWounds], object],
    who: tuple[int, ...],
    sign: str,
    location: str | None,
    treat: Callable[[Command], object] | None = None,
) -> Question:
    def reply(values: Values) -> None:
        with within("change"):
            submit(ChangeWounds.as_typed(who, values["location"], values["change"]))

    def heal(values: Values) -> None:
        reply(values | {"change": "=0"})

    def mark_treated(values: Values) -> None:
        places = [values["location"]] if values["location"] in untreated else untreated
        assert treat is not None
        treat(EditSheet(who[0], sheet, sheet.with_treated(places)))

    sheet = view.now[who[0]].sheet
    untreated = sheet.awaiting_treatment(view.now.rules) if len(who) == 1 else []
    wounds, labels = view.now[who[0]].sheet.wounds, view.now.body(who[0]).location_labels
    if not any(view.now[each].sheet.wounds for each in who):
        sign, location = "+" if sign == "-" else sign, location or usual_aim(view.now.body(who[0]))
    locations = {
        key: listed([label, damage_text(wounds[key])]) if key in wounds else label for key, label in labels.items()
    }
    change, location_choice, slider = (
        AdjustmentEditor(may_set_below_zero=False),
        ChoiceEditor({None: _("Every wound"), **locations}),
        WoundSlider(view.now.rules),
    )

    def update_slider() -> None:
        at = location_choice.value() or max(wounds, key=wounds.__getitem__, default="")
        scene = view.now
        with suppress(InputError):
            scene = change_wounds(scene, ChangeWounds.as_typed(who[:1], at, change.text())).scene
        slider.set_value((at, scene[who[0]].sheet.wound_at(at)))

    location_choice.currentIndexChanged.connect(update_slider)
    change.textEdited.connect(update_slider)
    slider.moved.connect(lambda wound: change.set_value(f"={wound}"))
    update_slider()
    fields = [
        Field("change", _("Type +20 to worsen a wound, -20 to heal it or =50 to set it."), change),
        Field("", "", slider),
        Field("location", _("Location"), location_choice),
    ]
    title, values = listed(view.now[each].name for each in who), {"change": sign, "location": location}
    others = {_("Heal it fully"): heal} if wounds else {}
    others |= {_("Mark as treated"): mark_treated} if treat and untreated else {}
    return Question(title, fields, reply, values, other_replies=others)
