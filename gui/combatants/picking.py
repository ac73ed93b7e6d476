"""What a click on a combatant does, whether on their card, their pip or their token."""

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


def assigns(view: View, who: int, click: Click) -> bool:
    """Whether it gives them a strike or a mob's member, or takes one off."""
    if view.placed is not None:
        return not (view.any_time and click.twice and not click.control)
    if view.mob is None or click.control or not view.mob.can_attack(who):
        return False
    return who in view.strikes_on or not click.right


def pick(controller: Controller, who: int, click: Click) -> bool:
    """Tells whether the click asks for their menu."""
    view = controller.view
    if assigns(view, who, click):
        controller.change_draft(targeting.assign, who, -1 if click.right else 1, adding=click.control)
        return False
    if click.right:
        if who not in view.draft.selected:
            controller.change_draft(transitions.pick, who)
    elif not click.twice:
        controller.change_draft(transitions.pick, who, adding=click.control)
    # One who is unable to act gets their warning first.
    elif isinstance(view.mode, Attacking) and view.action and view.mode.target == who and view.now.able(view.mode.by):
        controller.confirm()
    return click.right
