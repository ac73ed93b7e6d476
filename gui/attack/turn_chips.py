"""This module makes the chips for a turn: cancel, close in, share out a mob's attacks, reveal an actor, suggest."""

from functools import partial

from core.base.codec import convert
from core.base.errors import InputError, within
from core.base.i18n import _
from core.base.numbers import Count
from core.draft import on_map, targeting, transitions
from core.draft.view import View
from core.session.commands.combatants import SetHidden
from gui.controller import Controller
from gui.forms.form import Field, Values
from gui.forms.number_editors import NumberEditor
from gui.forms.popover import Question
from gui.widgets.button import Chip, Look

SUGGEST_KEY = "Z"


def close_in(controller: Controller) -> None:
    controller.act(on_map.closing_in(controller.view))


def mobs_target(view: View) -> int | None:
    """Return the id of the selected combatant, if it is a mob's turn and the mob can attack them."""
    return next((who for who in view.draft.selected[-1:] if view.mob and view.mob.can_attack(who)), None)


def ask_attackers(controller: Controller) -> None:
    view = controller.view
    if (who := mobs_target(view)) is None:
        raise InputError(_("Click whom the mob attacks first."))

    def reply(values: Values) -> None:
        with within("count"):
            count = convert(values["count"], Count)
        controller.change_draft(targeting.set_attackers, who, count)

    fields = [Field("count", _("How many attack {name}?").format(name=view.now[who].name), NumberEditor())]
    controller.ask(Question(_("How many"), fields, reply, {"count": view.strikes_on.get(who, 0)}))


def turn_chips(view: View, controller: Controller) -> list[Chip]:
    chips = []
    if view.result is None and (view.correcting or view.any_time or view.out_of_turn):
        chips.append(Chip(_("Leave it"), partial(controller.change_draft, transitions.abandon), Look.PLAIN, key="Esc"))
    if on_map.can_close_in(view):
        tip = _("Moves toward the target, or the nearest opponent, until that is in reach")
        chips.append(Chip(_("Close in"), partial(close_in, controller), Look.PLAIN, tip, "I"))
    if (mob := view.mob) and mob.can_spread:
        text = _("Each on the nearest") if view.actor in view.now.fight.places else _("Spread evenly")
        if mob.targets and mob.idle:
            text = _("Spread the other {count}").format(count=len(mob.idle))
        tip = _("Over all opponents in view, or over those selected with Ctrl-click")
        chips.append(Chip(text, partial(controller.change_draft, targeting.spread), Look.PLAIN, tip, "W"))
    if mobs_target(view) is not None and view.result is None:
        chips.append(Chip(_("How many…"), partial(ask_attackers, controller), Look.OFFERED, key="Q"))
    acting = view.now.mob_of(view.actor) if view.actor and not view.correcting else []
    if hidden := tuple(who for who in acting if view.now[who].hidden and view.now.fighting(who)):
        tip = _("The players’ screen shows nothing of what someone hidden does")
        chips.append(Chip(_("Reveal"), partial(controller.do, SetHidden(hidden, hidden=False)), Look.PLAIN, tip))
    if acting and not (view.any_time or view.now[acting[0]].in_party):
        tip = _("Fills in what the forecast would have them do, and says why")
        chips.append(Chip(_("Suggest"), controller.suggest, Look.OFFERED, tip, SUGGEST_KEY))
    return chips
