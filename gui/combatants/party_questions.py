"""This module has the pop-up forms for what the party does between fights: a duel, and letting days pass."""

from collections.abc import Callable

from core.base.codec import convert
from core.base.errors import InputError
from core.base.i18n import _, pgettext
from core.narration.recovery import recovery_lines
from core.session.commands.fights import PrepareDuel
from core.session.commands.resting import PassDays
from core.session.state import SessionState
from gui.controller import Controller
from gui.forms.editors import ChoiceEditor, FlagEditor, ShownText
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Question

# The preview has room for this many members. The log lists all.
_MOST_PREVIEWED = 12


def ask_duel(controller: Controller) -> None:
    controller.require_no_correction()
    names = {each.id: each.name for each in controller.state.party}
    if len(names) < 2:
        raise InputError(_("A duel is between two different members of the party."))
    first, second, *_others = dict.fromkeys((*filter(names.__contains__, controller.view.draft.selected), *names))
    fields = [
        Field("first", _("Who"), ChoiceEditor(names)),
        Field("second", pgettext("a duel", "Against"), ChoiceEditor(names)),
        Field(
            "", "", ShownText(_("The duel is a fight of its own. Both stay in the party, and keep their wounds.")), 2
        ),
    ]

    def reply(values: Values) -> None:
        controller.do(PrepareDuel(values["first"], values["second"]))

    controller.ask(Question(_("Duel"), fields, reply, {"first": first, "second": second}, 2, _("Prepare")))


def days_question(state: SessionState, given: PassDays, submit: Callable[[PassDays], object]) -> Question:
    """Return the form that lets days pass, which shows how everyone would stand afterwards as the GM types."""
    days, preview = NumberEditor(None), ShownText()
    treatments = {
        (member.id, location): FlagEditor(
            _("Treated: {name}, {location}").format(
                name=member.name, location=state.bodies[member.sheet.body].label_of(location)
            ),
            checked=location in given.treated.get(member.id, ()),
        )
        for member in state.party
        for location in member.sheet.awaiting_treatment(state.rules)
    }

    def command() -> PassDays:
        treated: dict[int, list[str]] = {}
        for who, location in (key for key, flag in treatments.items() if flag.value()):
            treated.setdefault(who, []).append(location)
        return convert({"days": days.value(), "treated": treated}, PassDays)

    def show_result() -> None:
        try:
            lines = list(recovery_lines(state, command().change(state).state))
        except InputError as error:
            preview.say(error.message)
        else:
            more = ["…"] if len(lines) > _MOST_PREVIEWED else []
            preview.say("\n".join([*(f"{name}: {text}" for name, text in lines[:_MOST_PREVIEWED]), *more]), "text")

    days.set_value(given.days)
    days.textChanged.connect(show_result)
    for flag in treatments.values():
        flag.toggled.connect(show_result)
    show_result()
    ruling = _("Healing by the day is our ruling: see House rules. Uses and counters come back as after a rest.")
    fields = [
        Field("days", _("Days"), days),
        *(Field("", "", flag, 4) for flag in treatments.values()),
        Field("", "", preview, 4),
        Field("", "", ShownText(ruling), 4),
    ]
    return Question(_("Days pass"), fields, lambda _values: submit(command()), columns=4)


def ask_days(controller: Controller) -> None:
    controller.require_no_correction()
    if not controller.state.party:
        raise InputError(_("The party has nobody in it."))
    controller.ask(days_question(controller.state, PassDays(1), controller.do))
