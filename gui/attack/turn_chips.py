"""This module makes four chips for a turn: cancel, move into reach, spread a mob's attacks, reveal a hidden actor."""

from functools import partial

from core.base.i18n import _
from core.draft import on_map, targeting, transitions
from core.draft.view import View
from core.session.commands.combatants import SetHidden
from gui.controller import Controller
from gui.widgets.button import Chip, Look


def close_in(controller: Controller) -> None:
    controller.act(on_map.closing_in(controller.view))


def turn_chips(view: View, controller: Controller) -> list[Chip]:
    chips = []
    if view.result is None and (view.correcting or view.any_time or view.out_of_turn):
        chips.append(Chip(_("Leave it"), partial(controller.change_draft, transitions.abandon), Look.PLAIN, key="Esc"))
    if on_map.can_close_in(view):
        tip = _("Moves toward the target, or the nearest enemy, until that is in reach")
        chips.append(Chip(_("Close in"), partial(close_in, controller), Look.PLAIN, tip, "I"))
    if (mob := view.mob) and mob.can_spread:
        text = _("Each on the nearest") if view.actor in view.now.fight.places else _("Spread evenly")
        if mob.targets and mob.idle:
            text = _("Spread the other {count}").format(count=len(mob.idle))
        tip = _("Over all enemies in view, or over those selected with Ctrl-click")
        chips.append(Chip(text, partial(controller.change_draft, targeting.spread), Look.PLAIN, tip, "W"))
    acting = view.now.mob_of(view.actor) if view.actor and not view.correcting else []
    if hidden := tuple(who for who in acting if view.now[who].hidden and view.now.fighting(who)):
        tip = _("The players’ screen shows nothing of what someone hidden does")
        chips.append(Chip(_("Reveal"), partial(controller.do, SetHidden(hidden, hidden=False)), Look.PLAIN, tip))
    return chips
