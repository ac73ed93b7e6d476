"""Statuses, modifiers and counters: their chips, and the questions that set them."""

from functools import partial

from core.codec import convert
from core.errors import InputError, within
from core.fight import Status
from core.i18n import _
from core.numbers import parse_adjustment, plain, show, whole
from core.session import play, roster
from core.view_models import listed, status_details
from gui.desk import Desk
from gui.game_ui import GameUi
from gui.widgets.chips import Chip, Look
from gui.widgets.editors import ChoiceEditor, NumberEditor, TextEditor
from gui.widgets.form import Field, Section, Values
from gui.widgets.popover import Question

_FOR_ROUNDS = "rounds"
_THIS_ATTACK = "attack"


def condition_chips(desk: Desk, who: int) -> list[Chip]:
    if desk.amending:
        return []
    combatant, controller = desk.scene[who], desk.controller

    def lift(name: str) -> None:
        controller.apply(play.lift_status(controller.state, who, name))

    chips = []
    for status in combatant.statuses:
        text = f"{status.name}: {status_details(status, desk.scene, controller.game.labels.modifier_labels())}"
        look = Look.WARNING if status.strength or status.damage > 0 else Look.ACTIVE
        chips.append(Chip(f"{text}  ×", partial(lift, status.name), look, f"{text}\n{_('Remove')}"))
    chips += (
        Chip(f"{name} {show(value)}", partial(_ask_counter, desk, who, name), Look.PLAIN, combatant.name)
        for name, value in combatant.sheet.counters.items()
    )
    return chips


def _ask_counter(desk: Desk, who: int, name: str) -> None:
    def reply(values: Values) -> None:
        state, typed = desk.controller.state, plain(values["change"])
        with within("change"):
            sign, amount = parse_adjustment(f"={typed}" if typed[:1].isdigit() else typed, _("Type -1, +5 or =20."))
            now = state.scene[who].sheet.counters.get(name, 0)
            value = whole({"-": now - amount, "+": now + amount, "=": amount}[sign])
            desk.controller.apply(roster.set_counter(state, who, name, value))

    fields = [Field("change", _("Type -1, +5 or =20."), TextEditor())]
    desk.ask(Question(f"{desk.scene[who].name} · {name}", fields, reply, {"change": "-1"}))


def _inflict(desk: Desk, who: list[int], status: Status) -> None:
    desk.send_on(lambda state: play.inflict(state, who, status))


def ask_status(desk: Desk, ui: GameUi) -> None:
    who = desk.subjects
    until = {
        each.id: _("until {name}’s turn").format(name=each.name) for each in desk.scene.combatants if each.fighting
    }
    lasts = ChoiceEditor({None: _("until removed"), _FOR_ROUNDS: _("for some rounds"), **until})
    rounds = NumberEditor(1)
    rounds.setEnabled(False)
    lasts.currentIndexChanged.connect(lambda: rounds.setEnabled(lasts.value() == _FOR_ROUNDS))

    def reply(values: Values) -> None:
        duration = values.pop("lasts")
        _inflict(desk, who, convert(values | {"until_turn_of": duration if duration in until else None}, Status))

    modifiers = desk.controller.game.labels.modifier_labels()
    fields = [
        Field("name", _("Status"), TextEditor(), 3),
        Field("lasts", _("Lasts"), lasts, 2),
        Field("rounds", _("Rounds"), rounds, tip=_("This round counts as the first.")),
        *ui.status_fields(),
        Section(),
        *(Field("modifiers", f"± {label}", NumberEditor(None, "0"), entry=score) for score, label in modifiers.items()),
    ]
    desk.ask(Question(listed(desk.scene[each].name for each in who), fields, reply, columns=3))


def ask_modifier(desk: Desk) -> None:
    """One that outlasts the attack is a status, on the attacker or on the target as its score demands."""
    labels = desk.controller.game.labels.modifier_labels()

    def reply(values: Values) -> None:
        score, amount = values["score"], values["amount"]
        name = values["name"] or labels[score].capitalize()
        if not amount:
            raise InputError(_("This must not be empty."), "amount")
        if values["lasts"] == _THIS_ATTACK:
            desk.composer.add_modifier(name, score, amount)
        elif (owner := desk.attacker if score in desk.composer.attackers_scores else desk.target) is None:
            raise InputError(_("This belongs to the target, so pick one first."), "score")
        else:
            _inflict(desk, [owner], Status(name=name, rounds=values["lasts"], modifiers={score: amount}))

    lasting = {} if desk.amending else {1: _("this round"), None: _("until removed")}
    fields = [
        Field("amount", _("Amount"), NumberEditor(None, "+10")),
        Field("score", _("To"), ChoiceEditor(labels), 2),
        Field("name", _("Name"), TextEditor()),
        Field("lasts", _("Lasts"), ChoiceEditor({_THIS_ATTACK: _("this attack"), **lasting}), 2),
    ]
    desk.ask(Question(_("Modifier"), fields, reply, columns=3))
