"""These transitions take up a correction, change it, and type over its dice. None of them changes the history."""

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.corrections.correction import (
    Correction,
    action_of,
    decision_of,
    dice_of,
    is_struck,
    position_of,
    require_correctable,
    require_possible,
)
from core.corrections.subjects import without_the_absent
from core.dice.steps import Ask, Die, Progress
from core.draft.model import Amending, Correcting, Draft, InCorrection, Mode
from core.draft.offers import latest_action
from core.draft.reconcile import is_an_untouched_offer, reconciled, set_aside, with_mode
from core.draft.shown_action import shown_in
from core.draft.typed_dice import TypedDice
from core.grid.sets import Square
from core.model.actions import Check, Move
from core.session.commands.maps import Place
from core.session.commands.turns import Act
from core.session.decisions import Command
from core.session.history import CorrectionKind, History, HistoryEntry


def _taking_up(history: History, draft: Draft, mode: InCorrection, entry: HistoryEntry) -> Draft:
    # One correction gives way to the next, or leaving the second would lead back into the first.
    # So does an attack that was made ready by what is now to be changed.
    follows = is_an_untouched_offer(draft.mode)
    gives_way = isinstance(draft.mode, Amending | Correcting) or (follows and entry.index == latest_action(history))
    return reconciled(history, with_mode(draft if gives_way else set_aside(history.state, draft), mode))


def begin_amending(history: History, draft: Draft, number: int, member: int | None = None) -> Draft:
    """Put an entry, or one member's attack in it, back in hand with all that the GM had entered for it."""
    entry = require_possible(history, Correction(CorrectionKind.AMEND, number, member))
    game, dice, action = history.state.game, TypedDice(dice_of(entry, member)), action_of(entry, member)
    position = position_of(entry, member)
    if action and action.actor and not isinstance(action, Check) and game.rules.action_behind(entry.events[position]):
        choices = game.drafting.choices_behind(entry.scene_before(position), action)
        mode: InCorrection = Amending(
            entry=number, member=member, by=action.actor, target=action.targets[0], choices=choices, dice=dice
        )
    else:
        command = without_the_absent(decision_of(entry).command, entry.before)
        mode = Correcting(kind=CorrectionKind.AMEND, entry=number, command=command, dice=dice)
    return _taking_up(history, draft, mode, entry)


def amend_die(history: History, draft: Draft, entry: HistoryEntry, ask: Ask) -> Draft:
    """Open one die of a result again. A mob's dice are kept under their members."""
    draft = begin_amending(history, draft, entry.number, ask.part or None)
    assert isinstance(draft.mode, Amending | Correcting)
    return replace(draft, mode=replace(draft.mode, dice=draft.mode.dice.forgetting(replace(ask, part=0))))


def begin_striking_or_restoring(history: History, draft: Draft, number: int, member: int | None = None) -> Draft:
    """Take up striking an entry or one member's attack out or, if it is struck out already, restoring it."""
    restores = is_struck(require_correctable(history, number), member)
    kind = CorrectionKind.RESTORE if restores else CorrectionKind.STRIKE_OUT
    entry = require_possible(history, Correction(kind, number, member))
    return _taking_up(history, draft, Correcting(kind=kind, entry=number, member=member), entry)


def propose(history: History, draft: Draft, command: Command, fault: str = "") -> Draft:
    """Put another command in place of the one that is being amended. With a `fault`, it cannot be committed."""
    if not (isinstance(draft.mode, Correcting) and draft.mode.command):
        raise InputError(_("That entry is no longer being amended."))
    return with_mode(draft, replace(draft.mode, command=command, fault=fault))


def move_to(history: History, draft: Draft, who: int, square: Square) -> Draft:
    """Give someone another square in the move or the placing that is being amended."""
    match draft.mode:
        case Correcting(command=Act(action=Move() as move)):
            return propose(history, draft, Act(Move(to={**move.to, who: square})))
        case Correcting(command=Place() as placing):
            return propose(history, draft, Place({**placing.at, who: square}))
    raise InputError(_("The map shows the fight as it was. To move someone then, amend their move in the log."))


def decide(history: History, draft: Draft, key: str, *, alternative: bool) -> Draft:
    """Pick the default or the alternative for one conflict."""
    if not isinstance(mode := draft.mode, Amending | Correcting):
        return draft
    others = tuple(each for each in mode.alternatives if each != key)
    return replace(draft, mode=replace(mode, alternatives=(*others, key) if alternative else others))


def die_to_type(mode: Mode, stream: Progress[object] | None) -> Ask | None:
    """Return the die that the next digit goes to.

    In a correction the GM can type over the dice in a row, so that is the one after the die that they typed last.
    """
    if stream is None or not isinstance(mode, Amending | Correcting):
        return stream and stream.wanted
    dice = [ask for ask, _face in stream.answered if isinstance(ask, Die)]
    keys = [ask.key for ask in dice]
    if mode.typed_last in keys:
        return next(iter(dice[keys.index(mode.typed_last) + 1 :]), stream.wanted)
    return stream.wanted or next(iter(dice), None)


def ready_to_type_over(history: History, draft: Draft) -> Draft:
    """Open the die that the next digit of a correction goes to, and keep all the others."""
    mode, stream = draft.mode, shown_in(history, draft).dice_stream
    if not isinstance(mode, Amending | Correcting) or not isinstance(die := die_to_type(mode, stream), Die):
        return draft
    dice = mode.dice if stream and die is stream.wanted else mode.dice.forgetting(die)
    return replace(draft, mode=replace(mode, dice=dice, typed_last=die.key))


def type_awaited_die(history: History, draft: Draft) -> Draft:
    """Send the next digit of a correction to the die that is awaited, and not to the one after the last typed."""
    return (
        replace(draft, mode=replace(draft.mode, typed_last=""))
        if isinstance(draft.mode, Amending | Correcting)
        else draft
    )
