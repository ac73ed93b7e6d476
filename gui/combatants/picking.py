"""This module decides what a click on a combatant does, whether on their own card, their mob's card or their token."""

from typing import NamedTuple, Self

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent

from core.draft import targeting, transitions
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
    """Return whether a click on a combatant assigns them a strike or an attacker from a mob, or takes one away."""
    if view.placed is not None:
        return not (view.any_time and click.twice and not click.control)
    if view.mob is None or click.control or not view.mob.can_attack(who):
        return False
    return who in view.strikes_on or not click.right


def pick(controller: Controller, who: int, click: Click) -> bool:
    """Handle a click on a combatant: select them, assign them a strike or, on a double click, commit the attack.

    Return whether the click asks for the combatant's context menu.
    """
    view = controller.view
    if assigns_strike(view, who, click):
        controller.change_draft(targeting.assign, who, -1 if click.right else 1, adding=click.control)
        return False
    if click.right:
        if who not in view.draft.selected:
            controller.change_draft(transitions.pick, who)
    elif not click.twice:
        controller.change_draft(transitions.pick, who, adding=click.control)
    # A double click does not commit for an attacker who is unable to act, so that the GM sees the warning first.
    elif isinstance(view.mode, Attacking) and view.action and view.mode.target == who and view.now.able(view.mode.by):
        controller.confirm()
    return click.right
