"""This module defines a session in play, which keeps the history and the GM's draft in step with each other."""

from collections.abc import Callable, Iterator, Sequence
from typing import Concatenate, ParamSpec

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.corrections.conflict_texts import conflicts_in_words, given_a_turn
from core.corrections.rerun import Rerun
from core.dice.replies import RepliedDie
from core.dice.steps import Answers, Ask, Choice, Die, Roll, advance
from core.draft import correcting, entering, pasting, reconcile, transitions
from core.draft.dice_list import Slot
from core.draft.model import Amending, Attacking, Correcting, Draft, DraftOf, ShowingResult
from core.draft.suggesting import Suggestion, suggestion_for
from core.draft.view import NextStep, View, view_of
from core.model.statuses import Status
from core.session.commands.cues import AnswerCue
from core.session.commands.fights import EndFight, StartFight, opening_the_next_fight
from core.session.commands.setup import CallDice, CallSidesDice
from core.session.commands.turns import EndTurn, GiveStatus
from core.session.decisions import Command
from core.session.history import History, HistoryEntry, Revision
from core.wording.phrases import owner_name

P = ParamSpec("P")
Transition = Callable[Concatenate[History, Draft, P], Draft]
Follow = Callable[[History, Draft, HistoryEntry], Draft]
_PLAIN_STEPS: dict[NextStep, Command] = {
    NextStep.END_TURN: EndTurn(),
    NextStep.END_FIGHT: EndFight(),
    NextStep.START_FIGHT: StartFight(),
}


class Session:
    """A `Session` holds the history and the draft in memory, and carries out the GM's commands on both.

    `SessionFile` adds saving, by overriding `require_room` and the three `save_` methods.
    """

    def __init__(self, history: History, draft: Draft | None = None) -> None:
        self.history = history
        self._view: View | None = None
        self._suggestion: Suggestion | None = None
        self.draft = reconcile.reconciled(history, draft or DraftOf())

    def require_room(self, entries_to_rerun: int = 0) -> None:
        """Raise `InputError` if the session's file is too full for another command or correction.

        A session that is only in memory is never too full.
        """

    def save_step(self, step: Revision) -> None:
        """Store a command or a correction that has just been added to the history."""

    def save_undo_or_redo(self, *, back: bool) -> None:
        """Store the fact that a command or a correction has just been undone (if `back` is true) or redone."""

    def save_draft(self) -> None:
        """Store the draft, which has just changed."""

    @property
    def view(self) -> View:
        # Every change to the history creates a new draft object, so the draft alone tells whether the view is current.
        if self._view is None or self._view.draft is not self.draft:
            self._view = view_of(self.history, self.draft, self._view, self._suggestion)
        return self._view

    def forget_view(self) -> None:
        """Drop the cached view and the history's cache, whose texts are outdated after a change of language."""
        self._view = self._suggestion = None
        self.history.cache.clear()

    def _set_draft(self, draft: Draft) -> None:
        if draft != self.draft:
            self.draft = draft
            self.save_draft()

    def _run(self, command: Command, answers: Answers | None, roll: Roll | None, follow: Follow) -> HistoryEntry:
        self.require_room()
        entry = self.history.do(command, answers, roll)
        self.draft = replace(follow(self.history, self.draft, entry), fresh=entry.index)
        self.save_step(self.history.undo_steps[-1])
        return entry

    def _undo_or_redo(self, *, back: bool) -> None:
        before = self.history.state
        step = self.history.undo() if back else self.history.redo()
        self.draft = reconcile.after_undo_or_redo(
            self.history, replace(self.draft, fresh=None), step, before, back=back
        )
        self.save_undo_or_redo(back=back)

    def _correct(self, step: Revision, given_a_turn: Sequence[int]) -> None:
        self.require_room(len(step.added))
        self.history.apply(step)
        self.draft = reconcile.after_correction(self.history, self.draft, step, given_a_turn)
        self.save_step(step)

    def _leave_idle_correction(self) -> None:
        """Close an open correction that changes nothing, or raise `InputError` if any other correction is open."""
        if isinstance(self.draft.mode, Amending | Correcting):
            rerun = self.view.rerun
            if not (rerun and rerun.is_finished and rerun.revision is None):
                raise InputError(_("Finish the correction first, or leave it with Esc."))
            self.change_draft(transitions.abandon)

    def _require_no_players_dice_at_stake(self) -> None:
        """Raise `InputError` if ending the turn would drop an action for which dice have been called or are awaited."""
        mode = self.draft.mode
        if (
            isinstance(mode, Attacking)
            and mode.dice.touched
            and mode.owed_since is None
            and self.view.dice_list.has_called
        ):
            raise InputError(_("These dice have not been applied. Finish with Enter, or drop them with Esc."))

    def do(self, command: Command, answers: Answers | None = None, roll: Roll | None = None) -> HistoryEntry:
        if isinstance(command, EndTurn):
            self._leave_idle_correction()
            self._require_no_players_dice_at_stake()
        elif isinstance(command, CallDice | CallSidesDice):
            self.change_draft(entering.keep_typed_dice)
        elif (suggested := self._suggestion) and suggested.draft is self.draft and suggested.is_walk(command):
            # Any other move would end an action out of turn, but this one is part of the action.
            entry = self._run(command, answers, roll, lambda _history, draft, _entry: draft)
            self._suggestion = Suggestion(self.draft, suggested.reason)
            return entry
        return self._run(command, answers, roll, reconcile.after_command)

    def suggest(self) -> None:
        """Fill in the draft with what the tactics would do next. The view has the reason until the draft changes."""
        suggestion = suggestion_for(self.history, replace(self.draft, fresh=None), self._suggestion)
        self._set_draft(suggestion.draft)
        self._suggestion, self._view = suggestion._replace(draft=self.draft), None

    def undo(self) -> None:
        self._leave_idle_correction()
        self._undo_or_redo(back=True)

    def redo(self) -> None:
        self._leave_idle_correction()
        self._undo_or_redo(back=False)

    def change_draft(self, transition: Transition[P], *arguments: P.args, **options: P.kwargs) -> None:
        self._set_draft(transition(self.history, replace(self.draft, fresh=None), *arguments, **options))

    def do_or_roll(self, command: GiveStatus[Status] | AnswerCue) -> None:
        """Give a status or answer a cue at once or, if that needs dice to resist, start that roll in the draft."""
        if isinstance(command, AnswerCue):
            self._leave_idle_correction()
        if advance(command.run(self.history.state), lambda _ask: None).result:
            self.do(command)
        else:
            self.change_draft(transitions.begin_rolling, command)

    def retype(self, ask: Ask) -> None:
        """Start amending the result that is shown, with one die cleared so that the GM can type it again."""
        assert isinstance(self.draft.mode, ShowingResult)
        self.change_draft(correcting.amend_die, self.history.done[self.draft.mode.entry], ask)

    def work_on_correction(self) -> Iterator[None]:
        """Work out the rest of a long correction, and yield after each entry so that the window stays responsive."""
        if (rerun := self.view.rerun) and rerun.is_working:
            while rerun.is_working:
                rerun.take_a_step()
                yield
            self._show_progress_of(rerun)

    def _show_progress_of(self, rerun: Rerun) -> None:
        """Copy the dice that a correction's rerun has rolled into the draft, and drop the outdated view."""
        dice = self.view.dice
        new = (each for each in rerun.new_dice if isinstance(each.ask, Die) and each.ask.key not in dice.answers)
        dice = dice.with_rolled([Slot(*each) for each in new])
        self._set_draft(transitions.with_dice(self.draft, replace(dice, answers=dict(rerun.correction.dice))))
        self._view = None

    def _keeping_only_whole_dice(self, transition: Transition[P], *arguments: P.args, **options: P.kwargs) -> None:
        """Change the draft by a typed character. If that makes an impossible face, drop its first digit too."""
        try:
            self.change_draft(transition, *arguments, **options)
        except InputError:
            self.change_draft(entering.drop_digit)
            raise

    def type_dice(self, text: str, roll: Roll) -> None:
        """Enter typed characters: each digit goes to a die, and anything else, such as a space, ends the die."""
        for character in text:
            if character.isdecimal():
                # Kyusho's dice are kept even if they leave the digit no die to go to, or they could be rolled again.
                self.change_draft(entering.ready_for_dice, roll)
                self._keeping_only_whole_dice(entering.type_digit, int(character), roll)
            else:
                self._keeping_only_whole_dice(entering.end_die, roll)

    def paste_reply(self, replied: Sequence[RepliedDie], roll: Roll) -> list[Slot]:
        """Fill in the dice of a player's reply, all or none, and return the slots that they went to."""
        self.change_draft(entering.ready_for_dice, roll)
        draft, filled = pasting.with_reply(self.history, self.draft, replied, roll)
        self._set_draft(draft)
        return filled

    def _require_no_called_die(self) -> None:
        if die := self.view.called_die:
            problem = _("This die is {name}’s to roll. Type it, or press Shift+Enter to have it rolled.")
            raise InputError(problem.format(name=owner_name(die.scene, die.ask)))

    def _with_the_rest_entered(self, roll: Roll) -> tuple[Draft, Answers | None]:
        """Return the draft after Enter has ended a half-typed die, or else rolled all that is Kyusho's to roll.

        An awaited choice takes its default. Rolling stops at the next choice, which the GM should see first. The
        command's answers are returned too, if it has them all.
        """
        view, history = self.view, self.history
        if view.half_typed:
            self._keeping_only_whole_dice(entering.end_die, roll)
            progress = self.view.progress
            return self.draft, progress.answers if progress and progress.result else None
        draft = replace(self.draft, fresh=None)
        if view.progress and isinstance(view.progress.wanted, Choice):
            draft = entering.choose_option(history, draft, view.progress.wanted, 0, roll)
        return entering.with_own_dice_rolled(history, entering.unpick(history, draft), roll)

    def _roll_for_correction(self, roll: Roll) -> None:
        shown = self.view
        self._set_draft(self._with_the_rest_entered(roll)[0])
        rerun, dice = self.view.rerun, self.view.dice
        # A choice takes its default only once the GM has seen it.
        if (
            rerun
            and rerun.awaited
            and not shown.half_typed
            and (rerun is shown.rerun or isinstance(rerun.awaited.ask, Die))
        ):
            rerun.roll_the_rest(lambda die: dice.face_to_roll(Slot(die, None, shown.scene), roll))
            rerun.take_some_steps()
            self._show_progress_of(rerun)

    def _confirm_correction(self, roll: Roll) -> None:
        """Roll a correction's missing dice and commit it, or just close it if it changes nothing.

        The correction stays open if it needs more input or time, or has caused a conflict that the GM has not yet seen.
        """
        shown = self.view.rerun
        if shown and shown.is_working:
            raise InputError(_("Kyusho is still working out what follows from this. Esc cancels it."))
        if self.view.fault:
            raise InputError(self.view.fault)
        seen = {each.key for each in conflicts_in_words(shown)} if shown else set()
        self._roll_for_correction(roll)
        rerun = self.view.rerun
        if not (rerun and rerun.is_finished):
            return
        if rerun.revision is None:
            self.change_draft(transitions.abandon)
        elif seen.issuperset(each.key for each in conflicts_in_words(rerun)):
            self._correct(rerun.revision, given_a_turn(rerun))

    def confirm(self, roll: Roll) -> None:
        """Do what the Enter key does: take the view's `next_step`, such as committing an attack or ending the turn.

        Enter never rolls a called die, because the press may have been meant for the step before.
        """
        view = self.view
        is_attacking = view.takes_dice and not view.correcting
        if is_attacking and view.setup and (unfinished := view.game.drafting.why_unfinished(view.setup)):
            raise InputError(unfinished)
        self._require_no_called_die()
        if view.next_step in _PLAIN_STEPS:
            self.do(_PLAIN_STEPS[view.next_step])
        elif view.next_step is NextStep.OPEN_NEXT_FIGHT:
            self.do(opening_the_next_fight(self.history.state))
        elif view.next_step is NextStep.DECLINE_OFFERS:
            self.change_draft(transitions.decline_offers)
        elif view.next_step is NextStep.RESUME:
            self.change_draft(reconcile.resumed)
        elif view.next_step is NextStep.CORRECT:
            self._confirm_correction(roll)
        elif view.takes_dice and view.command:
            draft, answers = self._with_the_rest_entered(roll)
            if answers is None:
                self._set_draft(draft)
            else:
                self._run(view.command, answers, None, reconcile.after_commit)
