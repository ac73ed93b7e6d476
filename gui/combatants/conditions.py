"""This module makes the chips for a combatant's statuses and counters, and the forms for counters and modifiers."""

from collections.abc import Callable
from functools import partial

from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.values import replace
from core.model.scene import AnyScene
from core.session.commands.combatants import ChangeCounter
from core.session.commands.turns import GiveStatus, LiftStatus
from core.wording.phrases import counter_text, status_details
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor, FormulaEditor, TextEditor
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Question
from gui.games.registry import GAME_UIS
from gui.widgets.button import Chip, Look

_LONGEST_CHIP = 44
_THIS_ATTACK = "attack"


def condition_chips(controller: Controller, who: int | None) -> list[Chip]:
    if who is None or controller.view.correcting:
        return []
    scene, chips = (
        controller.state.scene,
        GAME_UIS[controller.game.id].composer.position_chips(controller.view, controller, who),
    )
    combatant = scene[who]
    for status in combatant.statuses:
        text = f"{status.name}: {status_details(status, scene, controller.game.labels.status_effects(status))}"
        lift, look = (
            partial(controller.do, LiftStatus(who, status.name)),
            Look.WARNING if status.harmful else Look.ACTIVE,
        )
        # The chip may have room for only the status's name. Its tooltip has the full text.
        shown = text if len(combatant.statuses) == 1 and len(text) <= _LONGEST_CHIP else status.name
        chips.append(Chip(f"{shown}  ×", lift, look, f"{text}\n{_('Remove')}"))
    chips += (
        Chip(counter_text(combatant.sheet, name), partial(_ask_counter, controller, who, name), tip=combatant.name)
        for name in combatant.sheet.counters
    )
    return chips


def counter_question(scene: AnyScene, given: ChangeCounter, submit: Callable[[ChangeCounter], object]) -> Question:
    def reply(values: Values) -> None:
        with within("change"):
            submit(replace(given, typed=values["change"]))

    fields = [Field("change", _("Type -1, +5 or =20."), FormulaEditor("-+="))]
    most = scene[given.who].sheet.counter_limits.get(given.name)
    fill = {_("Fill it"): lambda: submit(replace(given, typed=f"={most}"))} if most else {}
    title = f"{scene[given.who].name} · {given.name}"
    return Question(title, fields, reply, {"change": given.typed}, other_actions=fill)


def _ask_counter(controller: Controller, who: int, name: str) -> None:
    controller.ask(counter_question(controller.state.scene, ChangeCounter(who, name, "-1"), controller.do))


def ask_modifier(controller: Controller) -> None:
    """Ask the GM for a modifier to the attack being prepared.

    A modifier that outlasts the attack becomes a status, on the attacker or the target: whoever's score it changes.
    """
    view, game = controller.view, controller.game
    ui, labels = GAME_UIS[game.id], game.labels.modifier_labels()
    if (setup := view.setup) is None or view.any_time:
        return

    def reply(values: Values) -> None:
        score, amount = values["score"], values["amount"]
        name = values["name"] or labels[score].capitalize()
        if not amount:
            raise InputError(_("This must not be empty."), "amount")
        if values["lasts"] == _THIS_ATTACK:
            controller.choose(ui.composer.with_modifier(view, name, {score: amount}))
        elif (owner := setup.by if score in ui.attackers_scores else setup.target) is None:
            raise InputError(_("This belongs to the target, so pick one first."), "score")
        else:
            status = game.status_type(name=name, rounds=values["lasts"], modifiers={score: amount})
            # The status is meant for this attack. Choosing the same choices again keeps its target for the dice.
            controller.choose(setup.choices)
            controller.do_or_roll(GiveStatus((owner,), status))

    lasting = {} if view.correcting else {1: _("this round"), None: _("until removed")}
    fields = [
        Field("amount", _("Amount"), NumberEditor(None, "+10")),
        Field(
            "score",
            _("To"),
            ChoiceEditor({key: labels[key] for key in (*ui.attackers_scores, *ui.defenders_scores)}),
            2,
        ),
        Field("name", _("Name"), TextEditor()),
        Field("lasts", _("Lasts"), ChoiceEditor({_THIS_ATTACK: _("this attack"), **lasting}), 2),
    ]
    controller.ask(Question(_("Modifier"), fields, reply, columns=3))
