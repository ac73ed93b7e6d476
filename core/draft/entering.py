"""This module has the transitions that enter dice: digits, Backspace and Kyusho's own rolls.

No function here rolls a called die, but for `roll_called_die`.
"""

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import D100, Answers, Ask, Roll
from core.draft.dice_list import DiceList, Slot, look_ahead
from core.draft.model import Amending, Correcting, Draft, Idle
from core.draft.next_die import next_die
from core.draft.shown_action import shown_in
from core.draft.transitions import past_the_result, with_dice
from core.draft.typed_dice import TypedDice
from core.session.history import History


def open_dice(history: History, draft: Draft) -> tuple[TypedDice, DiceList]:
    """Return what has been entered for the draft, and the list of its dice. A committed result's list is empty."""
    shown = shown_in(history, draft)
    return shown.dice, DiceList() if shown.result else shown.dice_list(history.state.called_dice)


def with_own_dice_rolled(history: History, draft: Draft, roll: Roll) -> tuple[Draft, Answers | None]:
    """Return the draft with every die rolled that is due and is not called, up to the next choice.

    The command's answers are returned too, or None if it still lacks some.
    """
    shown, state = shown_in(history, draft), history.state
    if shown.command is None or shown.progress is None or shown.result:
        return draft, None
    rolled: list[Slot] = []

    def face_of(slot: Slot) -> int | None:
        face = shown.dice.face_of(slot)
        if face is None and slot.is_due_from_kyusho:
            rolled.append(slot._replace(face=(face := shown.dice.face_to_roll(slot, roll))))
        return face

    progress = shown.progress
    if shown.own_dice.is_due_from_kyusho:
        progress, _dice = look_ahead(
            shown.command.steps(state.game, shown.scene), shown.scene, state.called_dice, face_of
        )
        draft = with_dice(draft, shown.dice.with_rolled(rolled))
    return draft, progress.answers if progress.result else None


def roll_up_to_a_called_die(history: History, draft: Draft, roll: Roll) -> Draft:
    """Return the draft with Kyusho's due dice rolled, if the GM types only the called ones of this action or roll.

    Nothing is rolled while the GM has a die picked, which a roll could take away, nor in a correction, whose new dice
    wait for Enter.
    """
    typed, dice = open_dice(history, draft)
    if not dice.has_called or dice.find(typed.digit_for) or isinstance(draft.mode, Amending | Correcting):
        return draft
    return with_own_dice_rolled(history, draft, roll)[0]


def after_input(history: History, draft: Draft, ask: Ask, dice: TypedDice, roll: Roll) -> Draft:
    """Return the draft with new dice after an input for `ask`, and with Kyusho's dice that then fall due."""
    if isinstance(draft.mode, Amending | Correcting):
        return with_dice(replace(draft, mode=replace(draft.mode, typed_last=ask.key)), dice)
    return with_dice(draft, dice) if dice.digit else roll_up_to_a_called_die(history, with_dice(draft, dice), roll)


def ready_for_dice(history: History, draft: Draft, roll: Roll) -> Draft:
    """Return the draft ready for a typed or pasted die: past any result, and with Kyusho's earlier dice rolled."""
    upcoming = past_the_result(history, draft)
    if upcoming.mode == Idle():
        return draft
    is_sure = next_die(upcoming.mode, *open_dice(history, upcoming)) is not None
    return roll_up_to_a_called_die(history, upcoming, roll) if is_sure else upcoming


def _is_ten_on_a_d100(slot: Slot | None) -> bool:
    return slot is not None and (slot.ask.faces, slot.face) == (D100, 10)


def could_begin_a_called_hundred(history: History, draft: Draft) -> bool:
    """Return whether the last thing typed is a 10 for a called D100, so that one more 0 would spell "100"."""
    typed, dice = open_dice(history, draft)
    last = typed.last_typed(dice)
    return last is not None and last.is_called and _is_ten_on_a_d100(last) and not typed.digit_for


def die_to_enter(history: History, draft: Draft) -> tuple[TypedDice, Slot]:
    typed, dice = open_dice(history, draft)
    if slot := next_die(draft.mode, typed, dice):
        return typed, slot
    if dice.is_due_from_kyusho:
        raise InputError(_("Press Enter first, to see which players must roll."))
    if _is_ten_on_a_d100(typed.last_typed(dice)):
        raise InputError(
            _("No more dice are needed, and the last one is 10. For a hundred, press Backspace and type 00.")
        )
    if dice.slots:
        raise InputError(_("No more dice are needed. To change a die, click it and type."))
    if fault := shown_in(history, draft).fault:
        raise InputError(_("That number was not taken. {fault}").format(fault=fault))
    raise InputError(_("No die is waiting for a number."))


def type_digit(history: History, draft: Draft, digit: int, roll: Roll) -> Draft:
    typed, slot = die_to_enter(history, draft)
    return after_input(history, draft, slot.ask, typed.typing(digit, slot), roll)


def end_die(history: History, draft: Draft, roll: Roll) -> Draft:
    """Return the draft with a half-typed die taken as it stands, so that a lone 1 or 2 is a face of a d20."""
    typed, dice = open_dice(history, draft)
    if not (typed.digit and (slot := dice.find(typed.digit_for))):
        return draft
    return after_input(history, draft, slot.ask, typed.answering(slot, int(typed.digit)), roll)


def keep_typed_dice(history: History, draft: Draft) -> Draft:
    """Return the draft ready for a change of whose dice are called, which must not lose a typed face."""
    typed, dice = open_dice(history, draft)
    return with_dice(draft, typed.with_typed_faces_owned(dice)) if typed.touched and dice.slots else draft


def unpick(history: History, draft: Draft) -> Draft:
    typed, _dice = open_dice(history, draft)
    return with_dice(draft, typed.picking(None)) if typed.digit_for else draft


def drop_digit(history: History, draft: Draft) -> Draft:
    typed, _dice = open_dice(history, draft)
    return with_dice(draft, replace(typed, digit="")) if typed.digit else draft


def erase_last_die(history: History, draft: Draft) -> Draft:
    """Return the draft after Backspace, which erases the digit or die typed last, and none of Kyusho's."""
    typed, dice = open_dice(history, draft)
    if typed.digit and dice.find(typed.digit_for):
        return drop_digit(history, draft)
    last = typed.last_typed(dice)
    return with_dice(draft, typed.forgetting(last.ask)) if last else draft


def pick_die(history: History, draft: Draft, ask: Ask) -> Draft:
    """Return the draft with the next digits going to a die. A typed face is cleared, and one of Kyusho's is not."""
    typed, dice = open_dice(history, draft)
    slot = dice.find(ask.key)
    return with_dice(draft, typed.picking(ask) if slot and typed.is_kyushos_roll(slot) else typed.forgetting(ask))


def pick_die_of(history: History, draft: Draft, who: int) -> Draft | None:
    """Return the draft with a player's first awaited die picked, or None if no die of theirs is awaited."""
    typed, dice = open_dice(history, draft)
    theirs = (each.ask for each in dice.awaited if each.owner == who)
    return with_dice(draft, typed.picking(die)) if (die := next(theirs, None)) else None


def pick_next_players_die(history: History, draft: Draft, offset: int) -> Draft:
    """Return the draft with the first awaited die picked of the player who is `offset` places after the present one."""
    typed, dice = open_dice(history, draft)
    firsts = {each.owner: each.ask for each in reversed(dice.awaited)}
    owners, present = list(dict.fromkeys(each.owner for each in dice.awaited)), next_die(draft.mode, typed, dice)
    place = owners.index(present.owner) + offset if present and present.owner in owners else 0
    return with_dice(draft, typed.picking(firsts[owners[place % len(owners)]])) if owners else draft


def choose_option(history: History, draft: Draft, choice: Ask, option: int, roll: Roll) -> Draft:
    typed, dice = open_dice(history, draft)
    slot = dice.find(choice.key)
    return after_input(history, draft, choice, typed.answering(slot, option), roll) if slot else draft


def roll_called_die(history: History, draft: Draft, roll: Roll) -> Draft:
    """Return the draft with the one called die rolled that digits would go to, because the GM has asked for that."""
    typed, dice = open_dice(history, draft)
    if not ((slot := next_die(draft.mode, typed, dice)) and slot.is_awaited):
        raise InputError(_("No player’s die is awaited."))
    rolled = typed.with_rolled([slot._replace(face=typed.face_to_roll(slot, roll))])
    return after_input(history, draft, slot.ask, rolled.picking(None), roll)
