"""This module defines a correction, says which entries can be corrected, and changes the corrected entry."""

from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Answers, advance, key_prefix
from core.model.actions import Action, Attack
from core.session.commands.mob_attack import MobAttack
from core.session.commands.turns import Act, EndTurn
from core.session.decisions import Command, Decision
from core.session.history import CorrectionKind, History, HistoryEntry, Struck

# This prefix marks the key of a die that a later entry needs only because of a correction. No other key has it.
LATER = "@"


class Correction(NamedTuple):
    """A `Correction` is the GM's request to amend, strike out or restore one entry of the history."""

    kind: CorrectionKind
    # `entry` is the entry's number. `member` is the id of a mob's member, if only that member's attack is corrected.
    entry: int
    member: int | None = None
    # In an amendment, this command replaces the entry's command or the member's attack. None changes only the dice.
    command: Command | None = None
    # These are all the dice of the amended command, and any new dice that later entries need.
    dice: Answers = {}
    # These are the keys of the conflicts for which the GM has picked the alternative.
    alternatives: tuple[str, ...] = ()


def decision_of(entry: HistoryEntry) -> Decision:
    """Return the GM's decision behind an entry, or raise `InputError` if the file did not store the decision."""
    if entry.decision is None:
        raise InputError(
            _(
                "This entry cannot be corrected, because the file does not say what you entered. Kyusho 1.7.0 and "
                "earlier did not store that. You can still undo it."
            )
        )
    return entry.decision


def require_correctable(history: History, number: int) -> HistoryEntry:
    """Return the entry with this number, or raise `InputError` with the reason why it cannot be corrected."""
    if number >= len(history.entries):
        raise InputError(_("That entry is no longer in the log."))
    decision = decision_of(entry := history.entries[number])
    if decision.is_automatic or isinstance(decision.command, EndTurn):
        raise InputError(_("This line only follows from the passing of a turn. Correct the entry that caused it."))
    if any(later.decision is None for later in history.done[entry.index :]):
        raise InputError(
            _("This entry cannot be corrected, because the file has a later one whose command Kyusho cannot read.")
        )
    return entry


def members_attack(entry: HistoryEntry, member: int) -> Attack:
    command = decision_of(entry).command
    for attack in command.attacks if isinstance(command, MobAttack) else ():
        if attack.by == member:
            assert isinstance(attack, Attack)
            return attack
    raise InputError(_("That entry is no longer in the log."))


def position_of(entry: HistoryEntry, member: int | None) -> int:
    """Return the position of a mob member's attack among an entry's events, or 0 if `member` is None."""
    attacks = (at for at, event in enumerate(entry.events) if event.is_action and event.actor == member)
    return next(attacks, 0)


def is_struck(entry: HistoryEntry, member: int | None) -> bool:
    return bool(entry.struck or (member and member not in entry.events[0].involved))


def require_possible(history: History, correction: Correction) -> HistoryEntry:
    """Return the entry that a correction is for, or raise `InputError` if the correction cannot be made.

    Only what is struck out can be restored, and only what is not struck out can be amended or struck out.
    """
    entry = require_correctable(history, correction.entry)
    if correction.member:
        members_attack(entry, correction.member)
    is_restored = correction.kind is CorrectionKind.RESTORE
    if is_struck(entry, correction.member) != is_restored:
        raise InputError(_("This is not struck out.") if is_restored else _("This is struck out. Restore it first."))
    return entry


def members_left_out(entry: HistoryEntry) -> list[Attack]:
    """Return the struck-out attacks in a mob's entry. The list is empty if the whole entry is struck out."""
    command = entry.decision.command if entry.decision and not entry.struck else None
    attacks = command.attacks if isinstance(command, MobAttack) else ()
    return [each for each in attacks if each.by not in entry.events[0].involved]


def action_of(entry: HistoryEntry, member: int | None) -> Action | None:
    """Return the action behind an entry or a mob member's attack in it, or None if the command is not an action."""
    command = decision_of(entry).command
    return members_attack(entry, member) if member else command.action if isinstance(command, Act) else None


def dice_of(entry: HistoryEntry, member: int | None) -> dict[str, int]:
    """Return an entry's die faces by key or, with `member`, only that mob member's, keyed as a lone attack's."""
    prefix = key_prefix(member or 0)
    return {key.removeprefix(prefix): face for key, face in entry.answers.items() if key.startswith(prefix)}


def _amended(history: History, entry: HistoryEntry, correction: Correction) -> HistoryEntry:
    decision, prefix = decision_of(entry), key_prefix(correction.member or 0)
    command = correction.command or decision.command
    if isinstance(mob := decision.command, MobAttack) and isinstance(command, Act) and correction.member:
        command = MobAttack(tuple(command.action if each.by == correction.member else each for each in mob.attacks))
    command = command.made_explicit(entry.before, history.next_id)
    answers = {key: face for key, face in entry.answers.items() if not key.startswith(prefix)}
    answers |= {prefix + key: face for key, face in correction.dice.items() if not key.startswith(LATER)}
    if not correction.member:
        # An amendment that the rules refuse raises `InputError` here, so that it is not mistaken for a conflict.
        advance(command.run(entry.before), lambda _ask: None)
    return replace(entry, decision=replace(decision, command=command), answers=answers, corrected=True)


def corrected_entry(history: History, correction: Correction) -> HistoryEntry:
    """Return an entry with a correction applied to its decision. Its events and states are not yet worked out again."""
    entry, member = require_possible(history, correction), correction.member
    decision = decision_of(entry)
    if correction.kind is CorrectionKind.AMEND:
        return _amended(history, entry, correction)
    others = tuple(each for each in decision.struck_members if each != member)
    if correction.kind is CorrectionKind.RESTORE:
        struck = Struck.LAPSED if entry.struck else None
        return replace(entry, decision=replace(decision, struck_members=others), struck=struck)
    if member and entry.events[0].involved != (member,):
        return replace(entry, decision=replace(decision, struck_members=(*others, member)))
    return replace(entry, struck=Struck.BY_THE_GM)
