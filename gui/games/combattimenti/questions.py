"""The small questions that a Combattimenti fight raises."""

from collections.abc import Callable

from msgspec.structs import asdict

from core.errors import within
from core.games.combattimenti.rules import adjustments
from core.games.combattimenti.rules.attack import AttackAction
from core.i18n import _
from core.view_models import listed
from gui.desk import Desk
from gui.widgets.editors import ChoiceEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question


def wound_question(desk: Desk, who: list[int], sign: str, location: str | None = None) -> Question:
    controller, body = desk.controller, desk.scene.body(who[0])

    def reply(values: Values) -> None:
        with within("change"):
            controller.settle(
                adjustments.change_wound_as_typed(controller.scene, who, values["location"], values["change"])
            )

    places = {None: _("Every wound")} | {each.id: each.label for each in body.locations}
    fields = [
        Field("change", _("Type +20 to worsen a wound, -20 to heal it or =50 to set it."), TextEditor()),
        Field("location", _("Location"), ChoiceEditor(places)),
    ]
    return Question(
        listed(desk.scene[each].name for each in who), fields, reply, {"change": sign, "location": location}
    )


def harm_question(desk: Desk, sign: str) -> Question:
    location = None if sign == "-" else desk.composer.aimed_location()
    return wound_question(desk, desk.subjects, sign, location)


def ask_motion(desk: Desk, action: AttackAction, first: str, declare: Callable[..., None]) -> None:
    fields = [
        Field("speed", _("Attack speed, m/s"), NumberEditor(decimals=True)),
        Field("distance", _("Distance, m"), NumberEditor(1, decimals=True)),
        Field("running", _("Running at, m/s"), NumberEditor(decimals=True)),
    ]
    fields.sort(key=lambda field: field.key != first)
    desk.ask(Question(action.weapon, fields, lambda values: declare(**values), asdict(action), 3))


def ask_damage(desk: Desk, action: AttackAction, declare: Callable[..., None]) -> None:
    fields = [Field("overruled_damage", _("Damage, %"), NumberEditor(None, _("as rolled"), decimals=True))]
    desk.ask(Question(_("Overrule damage"), fields, lambda values: declare(**values), asdict(action)))
