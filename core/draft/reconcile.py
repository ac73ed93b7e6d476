"""This module keeps the draft valid as the history changes, and sets aside and resumes interrupted input."""

from collections.abc import Collection, Sequence

from core.base import limits
from core.base.errors import InputError
from core.base.values import replace
from core.corrections.correction import Correction, action_of, decision_of, position_of, require_possible
from core.corrections.objections import refusal_of
from core.corrections.subjects import subjects_of
from core.draft.model import (
    Amending,
    AnyInterrupted,
    Attacking,
    Correcting,
    Draft,
    Idle,
    InCorrection,
    Interrupted,
    Mode,
    Rolling,
    ShowingResult,
    Unfinished,
)
from core.draft.offers import latest_action, offers_in
from core.model.actions import Outcome
from core.model.choices import Choices
from core.model.events import CueAnswered, Event, TurnEnded
from core.model.fight import Stage
from core.session import rounds
from core.session.commands.cues import AnswerCue, skills_to_aim
from core.session.commands.turns import GiveStatus, RollDice, RollForRound
from core.session.history import CorrectionKind, History, HistoryEntry, Revision
from core.session.state import SessionState


def _result_stands(history: History, index: int) -> bool:
    """Return whether an entry's result can still be shown: the entry and its combatants are in the open fight."""
    if index >= len(history.done) or history.done[index].fight_id != history.state.current:
        return False
    return all(who in history.state.scene for who in history.done[index].events[0].involved)


def state_shown(history: History, mode: Mode) -> SessionState:
    """Return the session's present state or, during an amendment, the state in which the amended entry was made."""
    if isinstance(mode, Amending) or (isinstance(mode, Correcting) and mode.command):
        entry = history.entries[mode.entry]
        return entry.before.with_scene(entry.scene_before(position_of(entry, mode.member)))
    return history.state


def _can_be_corrected(history: History, mode: InCorrection) -> bool:
    kind = mode.kind if isinstance(mode, Correcting) else CorrectionKind.AMEND
    try:
        entry = require_possible(history, Correction(kind, mode.entry, mode.member))
    except InputError:
        return False
    if isinstance(mode, Correcting):
        expected = type(decision_of(entry).command) if kind is CorrectionKind.AMEND else type(None)
        return type(mode.command) is expected
    action = action_of(entry, mode.member)
    return bool(action and action.actor == mode.by and (mode.target is None or mode.target in entry.before.scene))


def _is_no_longer_owed(history: History, mode: Mode) -> bool:
    """Return whether the draft's attack makes up a missed turn, and the correction that gave the turn is undone."""
    return isinstance(mode, Attacking) and (mode.owed_since or 0) > len(history.undo_steps)


def _without_undone_turns(history: History, draft: Draft) -> Draft:
    """Return the draft without the waiting missed turns that were given by corrections which have been undone.

    Call this after a new command or correction, which makes it impossible to redo those corrections.
    """

    def was_undone(mode: Mode) -> bool:
        return isinstance(mode, Attacking) and (mode.owed_since or 0) >= len(history.undo_steps)

    return replace(draft, interrupted=tuple(each for each in draft.interrupted if not was_undone(each.mode)))


def _reconciled_mode(history: History, mode: Mode) -> Mode:
    """Return a draft's mode without the combatants who have left the fight, or `Idle` if the mode cannot go on."""
    state, scene = history.state, history.state.scene
    match mode:
        case Attacking() if mode.by in scene and not _is_no_longer_owed(history, mode):
            has_the_turn = state.fight.stage is Stage.RUNNING and (mode.out_of_turn or scene.has_the_turn(mode.by))
            if has_the_turn or mode.any_time:
                return mode if mode.target in scene else replace(mode, target=None)
        case Amending() | Correcting() if _can_be_corrected(history, mode):
            return mode
        case Rolling(pending_roll=GiveStatus() as command):
            if who := tuple(each for each in command.who if each in scene):
                return replace(mode, pending_roll=replace(command, who=who))
        case Rolling(pending_roll=RollDice()):
            return mode
        case Rolling(pending_roll=AnswerCue() as command):
            return Idle() if refusal_of(state, command) else mode
        case Rolling() if rounds.awaits_dice(state.game, scene):
            return mode
        case ShowingResult() if _result_stands(history, mode.entry):
            return mode
    return Idle()


def _holds_input(mode: Unfinished) -> bool:
    """Return whether a mode holds anything worth resuming after an interruption, such as dice or choices."""
    if isinstance(mode, Attacking):
        return mode.dice.touched or mode.choices != type(mode.choices)() or mode.owed_since is not None
    return mode.dice.touched or not (isinstance(mode, Rolling) and isinstance(mode.pending_roll, RollForRound))


def _with_target_reset(mode: Mode, interrupting: Collection[int | None]) -> Mode:
    """Return the draft's attack without its target, if the GM selected that combatant only for another command.

    `interrupting` has the ids of the combatants in the other command, such as a heal. An attack that has dice goes back
    to the target for whom those dice were entered.
    """
    if isinstance(mode, Attacking) and mode.target in interrupting:
        return replace(mode, target=mode.dice_target if mode.dice.touched else None)
    return mode


def set_aside(state: SessionState, draft: Draft, interrupting: Collection[int | None] = ()) -> Draft:
    """Return an idle draft that keeps the GM's unfinished input, if there is any, so that it can be resumed later.

    `interrupting` has the combatants whom the GM selected for the interrupting command, and not as the attack's target.
    """
    mode, interrupted = _with_target_reset(draft.mode, interrupting), draft.interrupted
    # A target who is no part of the interrupting command was picked for the attack, and is worth keeping.
    is_aimed = bool(interrupting) and isinstance(mode, Attacking) and mode.target is not None
    if isinstance(mode, Attacking | Amending | Correcting | Rolling) and (is_aimed or _holds_input(mode)):
        interrupted = (*interrupted, Interrupted(state.current, state.fight.round, mode))[-limits.LIST_LENGTH :]
    return replace(draft, mode=Idle(), interrupted=interrupted)


def with_mode(draft: Draft, mode: Mode) -> Draft:
    """Return the draft in a new mode, with the attack's target or the corrected command's combatants selected.

    In any other mode, such as rolling dice, the selection stays as it is.
    """
    if isinstance(mode, Attacking | Amending):
        return replace(draft, mode=mode, selected=() if mode.target is None else (mode.target,))
    if isinstance(mode, Correcting):
        return replace(draft, mode=mode, selected=subjects_of(mode.command))
    return replace(draft, mode=mode)


def resumed(history: History, draft: Draft) -> Draft:
    """Return the draft with its mode replaced by the latest interrupted input that can go on.

    If there is no such input, the draft asks for the round's dice when those are due, and is otherwise idle.
    """
    state = history.state
    for index, each in reversed(list(enumerate(draft.interrupted))):
        due = each.fight == state.current and (each.round == state.fight.round or not each.belongs_to_its_round)
        if due and (mode := _reconciled_mode(history, each.mode)) != Idle():
            others = draft.interrupted[:index] + draft.interrupted[index + 1 :]
            return _with_selection_present(history, with_mode(replace(draft, interrupted=others), mode))
    awaited = rounds.awaits_dice(state.game, state.scene)
    return replace(draft, mode=Rolling(pending_roll=RollForRound()) if awaited else Idle())


def _with_selection_present(history: History, draft: Draft) -> Draft:
    present = state_shown(history, draft.mode).fight.combatants
    return replace(draft, selected=tuple(who for who in draft.selected if who in present))


def _can_wait(history: History, each: AnyInterrupted) -> bool:
    """Return whether interrupted input should be kept because it may still be resumed."""
    if isinstance(each.mode, Amending | Correcting):
        return each.mode.entry < len(history.entries)
    # Input from a later round than the present round was interrupted by undo, and waits for redo.
    fight = history.state.fights.get(each.fight)
    return fight is not None and (fight.round <= each.round or not each.belongs_to_its_round)


def reconciled(history: History, draft: Draft) -> Draft:
    """Return the draft without the combatants, entries and input that the session no longer has or allows.

    If that leaves the draft idle, resume any interrupted input.
    """
    draft = replace(
        _with_selection_present(history, replace(draft, mode=_reconciled_mode(history, draft.mode))),
        interrupted=tuple(each for each in draft.interrupted if _can_wait(history, each)),
        declined=draft.declined if draft.declined is not None and draft.declined < len(history.done) else None,
        fresh=draft.fresh if draft.fresh == len(history.done) - 1 else None,
    )
    return resumed(history, draft) if draft.mode == Idle() else draft


def _turn(state: SessionState) -> tuple[int, int, int | None, Stage]:
    return state.current, state.fight.round, state.fight.acting, state.fight.stage


def _set_aside_if_turn_moved(history: History, draft: Draft, before: SessionState) -> Draft:
    if _turn(before) != _turn(history.state) and not isinstance(draft.mode, Amending | Correcting):
        draft = replace(set_aside(before, draft, [history.state.fight.acting]), selected=())
    return draft


def is_an_untouched_offer(mode: Mode) -> bool:
    """Return whether the draft holds an action out of turn, such as a counterattack, that has no dice yet.

    A missed turn that is being made up does not count.
    """
    return isinstance(mode, Attacking) and mode.out_of_turn and not (mode.dice.touched or mode.owed_since)


def _renumbered(draft: Draft, step: Revision, *, back: bool) -> Draft:
    """Return the draft with its references to log entries updated, after a correction is made, undone or redone.

    Input that may no longer apply is dropped: another correction of the same entry, and any action out of turn that has
    no dice yet.
    """
    versions = [(old, new) for old, new in step.versions() if old]
    if back:
        versions = [(new, old) for old, new in versions]
    numbers = {old.number: new.number for old, new in versions}
    indices = {old.index: None if new.struck else new.index for old, new in versions if not old.struck}

    def following(mode: Unfinished) -> Unfinished | None:
        if not isinstance(mode, Amending | Correcting):
            return None if is_an_untouched_offer(mode) else mode
        if mode.entry < step.first:
            return mode
        # A draft for the corrected entry itself is dropped, because it was made from the entry's other version.
        has_moved = mode.entry in numbers and mode.entry != (step.entry.number if back else step.first)
        return replace(mode, entry=numbers[mode.entry]) if has_moved else None

    return replace(
        draft,
        mode=Idle() if isinstance(draft.mode, Idle | ShowingResult) else following(draft.mode) or Idle(),
        interrupted=tuple(replace(each, mode=mode) for each in draft.interrupted if (mode := following(each.mode))),
        declined=None if draft.declined is None else indices.get(draft.declined, draft.declined),
    )


def after_undo_or_redo(history: History, draft: Draft, step: Revision, before: SessionState, *, back: bool) -> Draft:
    if step.kind:
        draft = _renumbered(draft, step, back=back)
    if _is_no_longer_owed(history, draft.mode):
        draft = replace(set_aside(before, draft), selected=())
    # An undone entry may have offered the action out of turn, so the action is kept only if it has dice.
    if is_an_untouched_offer(draft.mode):
        draft = replace(draft, mode=Idle())
    if back and isinstance(step.entry.events[0], CueAnswered):
        kept = (each for each in draft.interrupted if not is_an_untouched_offer(each.mode))
        draft = replace(draft, interrupted=tuple(kept))
    draft = _set_aside_if_turn_moved(history, draft, before)
    draft = reconciled(history, draft if back or step.kind else _with_skills_to_aim(history, draft, step.entry))
    if back and step.kind is None and draft.mode == Idle() and history.done:
        # Undoing a pursuer's throw must not cost them the throw.
        attack = _follow_up(history, history.done[-1])
        if attack and attack.by == step.entry.events[0].actor:
            return reconciled(history, with_mode(draft, attack))
    return draft


def _after_other_command(state: SessionState, mode: Attacking[Choices], event: Event) -> Mode:
    """Return the draft's attack unchanged, with its target reset, or as `Idle`, after another command in the turn.

    Selecting a combatant to heal or edit also made them the target, and the next Enter must not attack them by mistake.
    """
    scene, has_acted = state.scene, mode.by in state.fight.acted and not mode.out_of_turn
    if mode.dice.touched:
        return _with_target_reset(mode, event.involved)
    if event.actor == mode.by:
        still_to_come = not (mode.out_of_turn or mode.any_time or has_acted)
        return _with_target_reset(mode, event.involved) if still_to_come else Idle()
    if mode.target is None or mode.target not in event.involved or mode.target not in scene or mode.by not in scene:
        return mode
    if _holds_input(mode) or mode.out_of_turn:
        return replace(mode, target=None) if scene[mode.target].side == scene[mode.by].side else mode
    return Idle() if has_acted or scene[mode.target].side == scene[mode.by].side else mode


def _with_skills_to_aim(history: History, draft: Draft, entry: HistoryEntry) -> Draft:
    """Return the draft with an action out of turn waiting for each skill that a cue has left to the GM to aim."""
    state, waiting = history.state, list[AnyInterrupted]()
    for by, skill in skills_to_aim(Outcome(entry.events, state.scene)):
        if (choices := state.game.drafting.choices_for_a_cue(state.scene, by, skill)) is not None:
            mode = Attacking(by=by, choices=choices, out_of_turn=True)
            waiting.insert(0, Interrupted(state.current, state.fight.round, mode))
    if not waiting:
        return draft
    draft = set_aside(state, draft)
    return replace(draft, interrupted=(*draft.interrupted, *waiting)[-limits.LIST_LENGTH :])


def after_command(history: History, draft: Draft, entry: HistoryEntry) -> Draft:
    """Return the draft brought up to date after a command that did not come from the draft, such as a heal or an edit.

    Ending a turn drops that turn's attack. If the turn moves on in another way, unfinished input is set aside.
    """
    draft, mode, event = _without_undone_turns(history, draft), draft.mode, entry.events[0]
    if isinstance(event, TurnEnded):
        others = (
            each for each in draft.interrupted if not (isinstance(each.mode, Attacking) and each.mode.by in event.who)
        )
        ends = isinstance(mode, Attacking) and mode.owed_since is None
        draft = replace(
            draft, mode=Idle() if ends else mode, interrupted=tuple(others), selected=() if ends else draft.selected
        )
    elif isinstance(mode, Attacking) and _turn(entry.before) == _turn(history.state):
        if (kept := _after_other_command(history.state, mode, event)) != mode:
            draft = with_mode(draft, kept)
    elif isinstance(mode, ShowingResult) and event.actor is not None:
        draft = replace(draft, mode=Idle())
    draft = _set_aside_if_turn_moved(history, draft, entry.before)
    return reconciled(history, _with_skills_to_aim(history, draft, entry))


def _follow_up(history: History, entry: HistoryEntry) -> Attacking[Choices] | None:
    """Return the attack that follows from an entry, such as a pursuer's, if the entry is the turn's latest action."""
    state, is_latest = history.state, entry.index == latest_action(history)
    if is_latest and (offer := state.game.drafting.follow_up(state.scene, entry.events[0], history.actions_of)):
        return Attacking(by=offer.by, target=offer.target, choices=offer.choices, out_of_turn=True)
    return None


def _with_result_shown(history: History, draft: Draft, entry: HistoryEntry) -> Draft:
    """Return the draft showing an entry's result, or preparing the attack that follows from it, such as a pursuer's."""
    attack = _follow_up(history, entry)
    return with_mode(draft, attack) if attack else replace(draft, mode=ShowingResult(entry=entry.index))


def after_commit(history: History, draft: Draft, entry: HistoryEntry) -> Draft:
    """Return the draft after the GM has committed its action or roll. The draft then normally shows the result.

    If more of the round's dice or a pursuer's attack follow, the draft asks for those instead.
    """
    state, is_for_round = history.state, isinstance(decision_of(entry).command, RollForRound)
    draft = _without_undone_turns(history, replace(draft, mode=Idle()))
    draft = _set_aside_if_turn_moved(history, draft, entry.before)
    if not (is_for_round and rounds.awaits_dice(state.game, state.scene)):
        draft = _with_result_shown(history, draft, entry)
    return reconciled(history, _with_skills_to_aim(history, draft, entry))


def after_correction(history: History, draft: Draft, step: Revision, given_a_turn: Sequence[int]) -> Draft:
    """Return the draft with its correction closed after being committed, and any amended roll's result showing.

    The combatants whose ids are in `given_a_turn` make up their missed turns first, and no result is then shown.
    """
    state, draft = history.state, _without_undone_turns(history, draft)
    draft = _renumbered(replace(draft, mode=Idle(), selected=(), fresh=None), step, back=False)
    turns = (
        Attacking(by=who, choices=state.game.choices_type(), out_of_turn=True, owed_since=len(history.undo_steps))
        for who in reversed(given_a_turn)
    )
    waiting = (*draft.interrupted, *(Interrupted(state.current, state.fight.round, each) for each in turns))
    draft = replace(draft, interrupted=waiting[-limits.LIST_LENGTH :])
    has_a_result = step.kind is CorrectionKind.AMEND and step.entry.answers and not step.entry.struck
    # Under an earlier result, the offers after the latest attack would seem to answer that result.
    has_later_offers = step.entry.index != latest_action(history) and offers_in(history, draft)
    if has_a_result and not (given_a_turn or has_later_offers):
        draft = _with_result_shown(history, draft, step.entry)
    return reconciled(history, draft)
