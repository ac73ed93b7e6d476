"""This module starts and edits a correction in the draft, including its dice. Nothing here changes the history."""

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
from core.dice.steps import Ask, advance
from core.draft.dice_list import slot_for
from core.draft.model import Amending, Correcting, Draft, InCorrection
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


def _begin_correction(history: History, draft: Draft, mode: InCorrection, entry: HistoryEntry) -> Draft:
    """Return the draft with a new correction started, and with any other unfinished input set aside."""
    # A new correction replaces an open correction, or else leaving the second would lead back into the first.
    # It also replaces an untouched attack that followed from the entry being corrected.
    follows = is_an_untouched_offer(draft.mode)
    gives_way = isinstance(draft.mode, Amending | Correcting) or (follows and entry.index == latest_action(history))
    return reconciled(history, with_mode(draft if gives_way else set_aside(history.state, draft), mode))


def begin_amending(history: History, draft: Draft, number: int, member: int | None = None) -> Draft:
    """Return the draft with an amendment of an entry started, and with the entry's choices and dice filled in.

    `number` is the entry's number. With `member`, only that mob member's attack is amended.
    """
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
    return _with_owners_noted(history, _begin_correction(history, draft, mode, entry))


def _with_owners_noted(history: History, draft: Draft) -> Draft:
    """Return an amendment with a note of whose each recorded die is, so that a face stays with its player."""
    state, mode = history.state, draft.mode
    shown = shown_in(history, draft)
    if not (isinstance(mode, Amending | Correcting) and state.called_dice.is_in_use and shown.command) or shown.fault:
        return draft
    recorded = advance(shown.command.steps(state.game, shown.scene), lambda ask: mode.dice.answers.get(ask.key))
    slots = [slot_for(ask, face, shown.scene, state.called_dice) for ask, face in recorded.answered]
    return replace(draft, mode=replace(mode, dice=mode.dice.with_recorded(slots)))


def amend_die(history: History, draft: Draft, entry: HistoryEntry, ask: Ask) -> Draft:
    """Start amending an entry with one of its dice cleared, so that the GM can type that die again.

    If the die belongs to a member of a mob, only that member's attack is amended.
    """
    draft = begin_amending(history, draft, entry.number, ask.part or None)
    assert isinstance(draft.mode, Amending | Correcting)
    return replace(draft, mode=replace(draft.mode, dice=draft.mode.dice.forgetting(replace(ask, part=0))))


def begin_striking_or_restoring(history: History, draft: Draft, number: int, member: int | None = None) -> Draft:
    """Start striking out an entry or one mob member's attack, or start restoring it if it is already struck out."""
    restores = is_struck(require_correctable(history, number), member)
    kind = CorrectionKind.RESTORE if restores else CorrectionKind.STRIKE_OUT
    entry = require_possible(history, Correction(kind, number, member))
    return _begin_correction(history, draft, Correcting(kind=kind, entry=number, member=member), entry)


def propose(history: History, draft: Draft, command: Command, fault: str = "") -> Draft:
    """Return the draft with `command` as the replacement for the command that is being amended.

    A `fault` says what is wrong with the GM's input, and keeps the amendment from being committed.
    """
    if not (isinstance(draft.mode, Correcting) and draft.mode.command):
        raise InputError(_("That entry is no longer being amended."))
    return with_mode(draft, replace(draft.mode, command=command, fault=fault))


def move_to(history: History, draft: Draft, who: int, square: Square) -> Draft:
    """Return the draft with a new destination for a combatant in the move or placement that is being amended."""
    match draft.mode:
        case Correcting(command=Act(action=Move() as move)):
            return propose(history, draft, Act(Move(to={**move.to, who: square})))
        case Correcting(command=Place() as placing):
            return propose(history, draft, Place({**placing.at, who: square}))
    raise InputError(_("The map shows the fight as it was. To move someone then, amend their move in the log."))


def decide(history: History, draft: Draft, key: str, *, alternative: bool) -> Draft:
    """Return the draft with the GM's answer to one of a correction's conflicts, such as to keep or strike an attack.

    `alternative` is false for the conflict's default option, and true for the other option.
    """
    if not isinstance(mode := draft.mode, Amending | Correcting):
        return draft
    others = tuple(each for each in mode.alternatives if each != key)
    return replace(draft, mode=replace(mode, alternatives=(*others, key) if alternative else others))


def type_awaited_die(history: History, draft: Draft) -> Draft:
    """Return the draft without its note of the die typed last in a correction, so that typing starts afresh.

    The next digit then goes to the awaited die or, if no die is awaited, over the first die.
    """
    return (
        replace(draft, mode=replace(draft.mode, typed_last=""))
        if isinstance(draft.mode, Amending | Correcting)
        else draft
    )
