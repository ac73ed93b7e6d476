"""What Enter does next."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from core.dice import Steps
from core.fight import Stage
from core.i18n import _
from core.session import fights, play, rounds
from core.session.amend import amend
from core.session.state import Change

if TYPE_CHECKING:
    from gui.desk import Desk


class Prompt(NamedTuple):
    """It has `steps` if it needs dice, `run` if not, and neither while the GM has yet to choose something."""

    label: str
    hint: str = ""
    steps: Callable[[], Steps[Change]] | None = None
    run: Callable[[], object] | None = None


def _dice_hint() -> str:
    return _("Type your dice, or let Enter roll them.")


def _between_fights(desk: "Desk") -> Prompt:
    controller = desk.controller
    state = controller.state
    if state.fight.stage is Stage.ENDED:
        hint = _("This fight is over. The party keeps its wounds until it rests.")
        return Prompt(_("Next fight"), hint, run=lambda: controller.apply(fights.open_next(state)))
    if not state.fight.combatants:
        return Prompt(_("Start fight"), _("Add the combatants first: by hand, from the library or from a roster file."))
    label = _("Start fight") if state.fight.stage is Stage.PREPARED else _("Resume fight")
    hint = _("Is it too hard? The forecast plays it a thousand times.") if len(state.fight.sides()) > 1 else ""
    return Prompt(label, hint, run=lambda: controller.apply(fights.start(state)))


def _on_a_turn(desk: "Desk") -> Prompt:
    state = desk.controller.state
    fight, acting = state.fight, state.fight.acting
    if desk.offers:
        return Prompt(_("Let it go"), run=desk.let_go)
    if desk.composer.placed() is not None:
        return Prompt(_("Attack"), _("Each click places a strike, and a right click takes one off."))
    if desk.stand_in is None and acting is not None:
        if acting in fight.acted or not fight.combatants[acting].fighting:
            return Prompt(_("End turn"), _("Pick a target to attack again."), run=desk.end_turn)
        if hint := state.game.labels.instead_of_attacking(state.scene, acting):
            return Prompt(_("End turn"), hint, run=desk.end_turn)
    return Prompt(_("Attack"), _("Click a target, then Enter"))


def prompt_for(desk: "Desk") -> Prompt:
    history, action = desk.controller.history, desk.action
    state = history.state
    if desk.errand:
        return Prompt(_("Roll"), _dice_hint(), partial(desk.errand, state))
    if desk.amending:
        hint = _("Click a die to type it again. Esc leaves the attack as it was.")
        return Prompt(_("Amend"), hint, partial(amend, history, desk.amending, action) if action else None)
    if action and desk.armed:
        return Prompt(desk.composer.verb(), _dice_hint(), partial(play.act, state, action))
    if desk.stand_in is None and state.fight.stage is not Stage.RUNNING:
        return _between_fights(desk)
    if desk.stand_in is None and rounds.awaits_dice(state.game, state.scene):
        return Prompt(_("Roll"), _dice_hint(), partial(play.roll_for_round, state))
    return _on_a_turn(desk)
