"""This module decides which die the GM's next digit goes to."""

from core.dice.steps import Die
from core.draft.dice_list import DiceList, Slot
from core.draft.model import Amending, Correcting, Mode
from core.draft.typed_dice import TypedDice


def _next_called(typed: TypedDice, dice: DiceList) -> Slot | None:
    """Return the called die that is next. A player calls their dice together, so the last player's come first.

    Among those, dice like the last one come first, since "90, 12" for two evades must not answer a resist roll that the
    90 has brought about.
    """
    if awaited := dice.awaited:
        last = typed.last_typed(dice)
        theirs = [each for each in awaited if last and each.owner == last.owner]
        return next((each for each in theirs if last and each.ask.purpose == last.ask.purpose), (theirs or awaited)[0])
    possible = [each for each in dice.slots if each.is_called and each.face is None]
    # Until Kyusho has rolled the attacks, nobody knows which of several defenders will have to roll.
    if len({(each.owner, each.ask.part) for each in possible}) > 1:
        return None
    return next(iter(possible), dice.wanted)


def _next_to_type_over(typed_last: str, dice: DiceList) -> Slot | None:
    """Return the die of a correction that is next, where the GM types over the recorded dice one after another.

    If any of the dice are called, the others are passed over.
    """
    wanted, only_called = dice.wanted, dice.has_called
    entered = [each for each in dice.slots if isinstance(each.ask, Die) and each.face is not None]
    keys = [each.ask.key for each in entered]
    if typed_last in keys:
        entered = entered[keys.index(typed_last) + 1 :]
    elif wanted:
        entered = []
    following = (each for each in entered if each.is_called or not only_called)
    return next(following, None) or next(iter(dice.awaited), wanted)


def next_die(mode: Mode, typed: TypedDice, dice: DiceList) -> Slot | None:
    """Return the slot of the die or choice that the GM's next digit goes to, or None if there is none."""
    if picked := dice.find(typed.digit_for):
        return picked
    if isinstance(mode, Amending | Correcting):
        return _next_to_type_over(mode.typed_last, dice)
    return _next_called(typed, dice) if dice.has_called else dice.wanted
