"""This module has Combattimenti's pop-up forms for an attack's speed and distance, overruled damage, and checks."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import asdict

from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.draft import transitions
from core.draft.view import ViewOf
from core.games.combattimenti import choices
from core.games.combattimenti.actions import Action, AttackAction, Check
from core.games.combattimenti.choices import Choices, Setup
from core.games.combattimenti.scene import Scene
from core.games.combattimenti.text.labels import ability_label
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Question
from gui.games.composer import who_rolls_field

View = ViewOf[Scene, Choices, Action]


def drafted_attack(view: View) -> AttackAction | None:
    """Return the Combattimenti attack being prepared, or None. While a result is shown, return the next attack."""
    action = choices.action(view.setup) if view.setup else None
    return action if isinstance(action, AttackAction) else None


def ask_motion(view: View, controller: Controller, first: str = "speed") -> None:
    if (setup := view.setup) is None or (action := drafted_attack(view)) is None:
        return

    def reply(values: Values) -> None:
        # A distance that the GM left alone goes on following the gap to the target.
        distance = setup.choices.distance if values["distance"] == action.distance else values["distance"]
        chosen = replace(setup.choices, speed=values["speed"], distance=distance, running=values["running"])
        controller.choose(choices.checked(setup, chosen))

    def preview(read: Callable[[], Values]) -> None:
        # A half-typed number is no fault yet. Enter says what is wrong with it.
        with suppress(InputError):
            reply(read())

    fields = [
        Field("speed", _("Attack speed, m/s"), NumberEditor(decimals=True)),
        Field("distance", _("Distance, m"), NumberEditor(1, decimals=True)),
        Field("running", _("Running at, m/s"), NumberEditor(decimals=True)),
    ]
    fields.sort(key=lambda field: field.key != first)
    title = setup.scene[setup.by].sheet.weapon(action.weapon).name
    controller.ask(Question(title, fields, reply, asdict(action), 3, on_edit=preview))


def ask_damage(controller: Controller, setup: Setup) -> None:
    def reply(values: Values) -> None:
        controller.choose(choices.checked(setup, replace(setup.choices, overruled_damage=values["overruled_damage"])))

    fields = [Field("overruled_damage", _("Damage, %"), NumberEditor(None, _("as rolled"), decimals=True))]
    controller.ask(Question(_("Overrule damage"), fields, reply, asdict(setup.choices)))


def ask_check(view: View, controller: Controller) -> None:
    def take_up(check: Check) -> None:
        controller.change_draft(transitions.begin_check_or_skill, check.who[0], Choices(check=check), view.subjects)

    controller.ask(check_question(view, view.subjects, take_up))


def check_question(view: View, who: tuple[int, ...], submit: Callable[[Check], object]) -> Question:
    def reply(values: Values) -> None:
        submit(convert(values, Check))

    abilities = {
        name: ability_label(name)
        for each in (*who, *view.now.fight.combatants)
        for name in view.now[each].sheet.checkable
    }
    others = {each.id: _("{name}’s roll").format(name=each.name) for each in view.now.combatants if each.id not in who}
    opponent, number = ChoiceEditor({None: _("a number"), **others}), NumberEditor(None)
    opponent.currentIndexChanged.connect(lambda: number.setEnabled(opponent.value() is None))
    fields = [
        Field("ability", _("Score or skill"), ChoiceEditor(abilities), 2),
        Field("modifier", _("Modifier"), NumberEditor()),
        Field("opponent", _("Against"), opponent, 2),
        Field("against", _("To reach"), number),
        who_rolls_field(view, who),
    ]
    return Question(_("Check"), fields, reply, columns=3)
