"""This module switches the dice of a side or of some combatants between being called and being rolled by Kyusho."""

from core.session.commands.setup import CallDice, CallSidesDice
from gui.controller import Controller


def are_called(controller: Controller, who: tuple[int, ...]) -> bool:
    state = controller.state
    return bool(who) and all(state.called_dice.of_combatant(state.scene[each]) for each in who)


def switch_dice(controller: Controller, who: tuple[int, ...]) -> None:
    controller.do(CallDice(who, called=not are_called(controller, who)))


def switch_sides_dice(controller: Controller, side: str) -> None:
    state = controller.state
    controller.do(CallSidesDice(side, called=not state.called_dice.of_side(side, state.scene)))
