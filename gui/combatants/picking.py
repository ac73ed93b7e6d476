"""This module decides what a click on a combatant does, whether on their own card, their mob's card or their token."""

from typing import NamedTuple, Self

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent

from core.draft import targeting
from core.draft.model import Attacking
from core.draft.view import View
from gui.controller import Controller


class Click(NamedTuple):
    right: bool = False
    twice: bool = False
    control: bool = False
    shift: bool = False

    @classmethod
    def of(cls, event: QMouseEvent) -> Self:
        return cls(
            right=event.button() == Qt.MouseButton.RightButton,
            twice=event.type() == QEvent.Type.MouseButtonDblClick,
            control=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier),
            shift=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
        )


def assigns_strike(view: View, who: int, click: Click) -> bool:
    """Return whether a click on a combatant changes what is aimed at them, instead of merely selecting them.

    That is so while the GM shares out a volley's strikes, picks a skill's targets, or gives a mob's members targets. A
    left click adds a strike or an attacker, and a right click takes one away.
    """
    # `view.placed` counts the strikes on each target. It is None unless a volley or a skill is being aimed.
    if view.placed is not None and click.right:
        return who in view.placed
    # The game is asked about this combatant, since the volley that a turn starts on takes no click on its own side.
    on_them = view.setup._replace(target=who) if view.setup and who in view.setup.scene else None
    if on_them and not click.right and view.game.drafting.placed_strikes(on_them) is not None:
        # `view.any_time` here means a skill used without an attack, which a plain double click commits instead.
        return not (view.any_time and click.twice and not click.control)
    if view.mob is None or click.control or not view.mob.can_attack(who):
        return False
    return who in view.strikes_on or not click.right


def pick(controller: Controller, who: int, click: Click) -> bool:
    """Handle a click on a combatant: select them, add or remove a strike on them, or commit on a double click.

    Return True if the caller should open the combatant's context menu, which is after a right click that was not
    used to remove a strike or an attacker. Such a click leaves the draft as it is.
    """
    view = controller.view
    if assigns_strike(view, who, click):
        controller.change_draft(targeting.assign, who, -1 if click.right else 1, adding=click.control)
        return False
    if click.right:
        return True
    if not click.twice:
        controller.change_draft(targeting.select, who, adding=click.control)
    # A double click does not commit for an attacker who is unable to act, so that the GM sees the warning first.
    elif isinstance(view.mode, Attacking) and view.action and view.mode.target == who and view.now.able(view.mode.by):
        controller.confirm()
    return False
