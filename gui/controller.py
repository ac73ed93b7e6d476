"""This module holds the `Controller`, which is the window's only way to reach a session.

The controller passes commands and changes to the draft on to the session, and then signals the panels to refresh.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec

from PySide6.QtCore import QObject, QRect, QTimer, Signal

from core.base.errors import InputError, KyushoError
from core.base.i18n import _, join_sentences, listed
from core.corrections.consequences import state_changes
from core.dice.replies import RepliedDie
from core.dice.steps import Ask, Roll, show_face
from core.draft import entering, transitions
from core.draft.dice_list import Slot
from core.draft.model import Amending, Correcting
from core.draft.session import Transition
from core.draft.view import View
from core.games.api.game import Game
from core.model.actions import Action
from core.model.choices import Choices
from core.model.evenings import Evening
from core.model.statuses import Status
from core.narration.log import side_effects, undo_title
from core.session.commands.cues import AnswerCue
from core.session.commands.turns import Act, GiveStatus
from core.session.decisions import Command
from core.session.history import History, Revision
from core.session.state import SessionState
from core.storage.kept_forms import FormKind, KeptForm, KeptForms, Subject
from core.storage.library import Library, Outcome
from core.storage.session_file import SessionFile
from core.wording.phrases import owner_name
from gui.jobs import Job, Work
from gui.style.theme import Ink

if TYPE_CHECKING:
    from gui.forms.popover import Question

P = ParamSpec("P")

_RETRY_MILLISECONDS = 3000
_MOST_CHANGES_REMARKED = 3


def _named_face(slot: Slot) -> str:
    return f"{owner_name(slot.scene, slot.ask)} {show_face(slot.ask.faces, slot.face or 0)}"


class Controller(QObject):
    # This signal fires when the session's history has changed, as after a command, an undo or a redo.
    changed = Signal()
    # This signal fires when the history, the draft or the message beside the dice has changed.
    view_changed = Signal()
    # This signal fires whenever the session or the library may have become saved or unsaved.
    saving_changed = Signal()
    # This signal fires as the replay of the entries that follow a correction begins, makes progress and ends.
    correction_advanced = Signal()
    # This signal fires when the GM has given a command, undone or redone one, or changed the draft.
    acted = Signal()
    # This signal fires when a form has been left unfinished, saved or discarded.
    forms_changed = Signal()
    # This signal fires when an earlier evening of the campaign has been added, refreshed, left out or put back.
    campaign_changed = Signal()
    # This signal carries the `Outcome` of a change to the library.
    library_changed = Signal(object)
    # This signal carries a `Question` for the GM, and the rectangle on the screen to show it at, or None.
    asked = Signal(object, object)

    def __init__(self, file: SessionFile, library: Library, roll: Roll) -> None:
        super().__init__()
        self.file, self.library, self._roll = file, library, roll
        self._library_forms = KeptForms.of_library(self.game.id)
        # The remark is a short message, with its colour, that shows beside the dice until the next change.
        self.remark: tuple[str, Ink] | None = None
        # During `attempt`, this is the rectangle on the screen at which a question would open.
        self._anchor: QRect | None = None
        # This timer runs only while something is unsaved, so that an idle window never wakes.
        self._retry = QTimer(self, interval=_RETRY_MILLISECONDS, singleShot=True)
        self._retry.timeout.connect(self.retry)
        self._correction = Job(self, self.attempt)
        self._correction.advanced.connect(self.correction_advanced)
        self._follow_correction()
        self.watch_saving()

    @property
    def history(self) -> History:
        return self.file.history

    @property
    def state(self) -> SessionState:
        return self.history.state

    @property
    def game(self) -> Game:
        return self.state.game

    @property
    def view(self) -> View:
        return self.file.view

    def _work_on_correction(self) -> Work[None]:
        yield from self.file.work_on_correction()
        self.view_changed.emit()

    def _follow_correction(self) -> None:
        if isinstance(self.file.draft.mode, Amending | Correcting) and self.view.rerun and self.view.rerun.is_working:
            self._correction.start(self._work_on_correction())
        else:
            self._correction.cancel()

    def forget_view(self) -> None:
        """Discard the cached `View` that the panels show, so that its text is built again in the current language."""
        self.file.forget_view()
        self._follow_correction()

    def _remark_on(self, step: Revision, before: SessionState) -> str:
        if step.kind is None:
            return join_sentences(list(side_effects(step.entry)))
        changes = islice(state_changes(before, self.state), _MOST_CHANGES_REMARKED)
        return join_sentences([_("{correction}.").format(correction=undo_title(step)), *changes])

    def _run_and_notify(self, run: Callable[P, object], *arguments: P.args, **options: P.kwargs) -> None:
        steps, before = self.history.undo_steps, self.state
        count = len(steps)
        run(*arguments, **options)
        self.acted.emit()
        remark = self._remark_on(steps[-1], before) if len(steps) > count else ""
        self.remark = (remark, "accent") if remark else None
        if len(steps) != count:
            self.changed.emit()
            self.watch_saving()
        self._follow_correction()
        self.view_changed.emit()

    def do(self, command: Command) -> None:
        self._run_and_notify(self.file.do, command)

    def act(self, action: Action) -> None:
        self.do(Act(action))

    def do_or_roll(self, command: GiveStatus[Status] | AnswerCue) -> None:
        self._run_and_notify(self.file.do_or_roll, command)

    def require_no_correction(self) -> None:
        if self.view.correcting:
            raise InputError(_("Finish the correction first, or leave it with Esc."))

    def confirm(self) -> None:
        was_correcting, count = self.view.correcting, len(self.history.undo_steps)
        self._run_and_notify(self.file.confirm, self._roll)
        if was_correcting and not self.view.correcting and len(self.history.undo_steps) == count:
            self.tell(_("Nothing was changed."), "accent")

    def type_dice(self, text: str) -> None:
        self._run_and_notify(self.file.type_dice, text, self._roll)

    def choose_option(self, choice: Ask, option: int) -> None:
        self.change_draft(entering.choose_option, choice, option, self._roll)

    def roll_called_die(self) -> None:
        die = self.view.next_die
        self.change_draft(entering.roll_called_die, self._roll)
        if rolled := die and self.view.dice_list.find(die.ask.key):
            self.tell(_("Rolled by Kyusho: {die}. Backspace takes it back.").format(die=_named_face(rolled)), "accent")

    def paste_reply(self, reply: Sequence[RepliedDie]) -> None:
        filled: list[Slot] = []
        self._run_and_notify(lambda: filled.extend(self.file.paste_reply(reply, self._roll)))
        dice = map(_named_face, filled)
        self.tell(_("Filled in from the reply, for you to check: {dice}.").format(dice=listed(dice)), "good")

    def retype(self, ask: Ask) -> None:
        self._run_and_notify(self.file.retype, ask)

    def undo(self) -> None:
        waiting = len(self.file.draft.interrupted)
        self._run_and_notify(self.file.undo)
        undone = self.history.redo_steps[-1]
        if any(each.mode.dice.touched for each in self.file.draft.interrupted[waiting:]):
            self.tell(
                _("The dice that you had entered are kept, and Redo brings them back. Backspace erases one."), "accent"
            )
        elif undone.kind is None and undone.entry.answers and self.state.called_dice.is_in_use:
            self.tell(_("Undone, with its dice. To change only a target or a die, use Redo and then Amend."), "accent")

    def redo(self) -> None:
        self._run_and_notify(self.file.redo)

    def change_draft(self, transition: Transition[P], *arguments: P.args, **options: P.kwargs) -> None:
        self._run_and_notify(lambda: self.file.change_draft(transition, *arguments, **options))

    def suggest(self) -> None:
        self._run_and_notify(self.file.suggest)

    def choose(self, choices: Choices) -> None:
        before = self.view
        self.change_draft(transitions.choose, choices)
        if before.dice.last_typed(before.dice_list) and not self.view.dice.last_typed(self.view.dice_list):
            self.tell(_("This takes other dice. Those that you typed come back if you switch back."), "accent")

    def tell(self, text: str, ink: Ink) -> None:
        """Show the GM a short message beside the dice, in the colour `ink`, until the history or the draft changes."""
        self.remark = text, ink
        self.view_changed.emit()

    def clear_remark(self) -> None:
        self.remark = None
        self.view_changed.emit()

    def attempt(self, run: Callable[[], object], anchor: QRect | None = None) -> None:
        """Call `run`. If it raises a `KyushoError`, catch the error and show its message beside the dice.

        If `run` asks the GM a question, the question opens at `anchor`, a rectangle on the screen.
        """
        self._anchor = anchor
        try:
            run()
        except KyushoError as error:
            self.tell(error.message if isinstance(error, InputError) else str(error), "harm")
        finally:
            self._anchor = None

    def ask(self, question: "Question") -> None:
        self.asked.emit(question, self._anchor)

    def forms_for(self, subject: Subject) -> KeptForms:
        """Return the store that keeps a form's unsaved input, which is either the session's or the library's.

        A library creature's form and an import's are kept with the library, so that any session can reopen them.
        """
        return self._library_forms if subject.kind in (FormKind.CREATURE, FormKind.IMPORT) else self.file.forms

    def kept_forms(self) -> list[KeptForm]:
        return [*self.file.forms.all(), *self._library_forms.all()]

    def take_damaged_forms_count(self) -> int:
        return self.file.forms.take_damaged_count() + self._library_forms.take_damaged_count()

    def notify_forms_changed(self, remark: str = "") -> None:
        self.forms_changed.emit()
        if remark:
            self.tell(remark, "accent")

    def notify_library_changed(self, outcome: Outcome) -> None:
        self.watch_saving()
        self.library_changed.emit(outcome)

    def set_earlier_evenings(self, earlier: tuple[Evening, ...]) -> None:
        self.file.set_earlier_evenings(earlier)
        self.watch_saving()
        self.campaign_changed.emit()

    def retry(self, *, leaving: bool = False) -> None:
        self.file.ensure_saved(leaving=leaving)
        if self.library.has_unsaved:
            self.library.sync()
        self.watch_saving()

    def save_as(self, path: Path) -> None:
        self.file.save_as(path)
        self.watch_saving()

    def close(self) -> None:
        self._retry.stop()
        self._correction.cancel()
        self.file.close()

    def watch_saving(self) -> None:
        """Schedule another attempt to save if the session or the library is unsaved. Always emit `saving_changed`."""
        if self.file.failure or self.library.has_unsaved:
            self._retry.start()
        self.saving_changed.emit()
