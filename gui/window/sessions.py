"""This module begins, opens, recovers, moves and closes the session that the window shows."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from core.base.errors import FileError
from core.base.i18n import _, listed_briefly, ngettext
from core.base.values import replace
from core.dice.steps import Roll
from core.games.api.game import Game
from core.games.built_in_bodies import bodies_for
from core.model.sheets import PARTY
from core.report.dates import date_text
from core.session.commands import fights
from core.session.commands.setup import CallSidesDice
from core.session.state import SessionState, new_session
from core.storage.database import InUseError
from core.storage.home import data_folder, file_stem
from core.storage.library import Library
from core.storage.recovery import RecoveryCopy
from core.storage.session_file import SessionFile, copies_of_session
from core.storage.session_paths import SUFFIX
from gui.controller import Controller
from gui.forms.dialog import finish_exports
from gui.widgets.file_dialogs import file_to_open, file_to_save


class RecoverableError(FileError):
    """A `RecoverableError` says that a session cannot be opened, and lists the copies that can be recovered."""

    def __init__(self, message: str, path: Path, copies: list[RecoveryCopy]) -> None:
        super().__init__(message)
        self.path, self.copies = path, copies


def losses_on_opening(controller: Controller) -> str:
    """Return a message on what a session just opened has lost (its draft, unsaved forms or actions), or ""."""
    losses = []
    if controller.file.draft_was_damaged:
        losses.append(_("The half-entered action could not be read, and was dropped. The session is whole."))
    if count := controller.take_damaged_forms_count():
        told = ngettext(
            "{count} form that you had not saved could not be read, and was dropped. The session is whole.",
            "{count} forms that you had not saved could not be read, and were dropped. The session is whole.",
            count,
        )
        losses.append(told.format(count=count))
    if count := controller.file.actions_missing:
        told = ngettext(
            "This file lacks {count} action that was last saved on this computer. A backup has it.",
            "This file lacks {count} actions that were last saved on this computer. A backup has them.",
            count,
        )
        losses.append(told.format(count=count))
    return "\n".join(losses)


class SessionManager(QObject):
    # This signal fires when another session has been opened, or the session has been closed.
    switched = Signal()
    # This signal fires when the open session's file may have a new path, as after Save as.
    moved = Signal()
    # This signal fires when a session has been recovered from a backup, and carries a sentence for the GM.
    recovered = Signal(str)

    def __init__(self, window: QWidget, roll: Roll) -> None:
        super().__init__(window)
        self._window, self._roll = window, roll
        self.library = Library()
        self.controller: Controller | None = None

    @property
    def path(self) -> Path | None:
        return self.controller.file.path if self.controller else None

    def _switch_to(self, file: SessionFile | None) -> None:
        if self.controller:
            self.controller.close()
        self.controller = Controller(file, self.library, self._roll) if file else None
        self.switched.emit()

    def _name_and_begin(
        self, start: Callable[[], SessionState], remark: str = "", previous: SessionFile | None = None
    ) -> None:
        """Ask the GM for a name, and then begin a new session from the state that `start` returns.

        A `previous` session's campaign and unfinished forms carry over to the new session.
        """
        from core.campaign.keeping import next_campaign
        from gui.window.new_session import Beginning, NewSessionDialog

        def begin(answers: Beginning) -> None:
            if self.may_leave():
                state = replace(start(), title=answers.title)
                # A single character's own choice carries over, unless the GM has changed it for the whole party.
                if state.called_dice.sides.get(PARTY) is not answers.party_rolls:
                    state = CallSidesDice(PARTY, answers.party_rolls).change(state).state
                campaign = next_campaign(previous.evening()) if previous else None
                self._switch_to(file := SessionFile.begin(state, campaign))
                # Switching closed any forms that were still open, so their input is kept by this point.
                if previous and self.controller:
                    file.take_forms_from(previous.forms)
                    self.controller.notify_forms_changed()

        suggested = Beginning(date_text(date.today()), start().called_dice.sides.get(PARTY, True))
        NewSessionDialog(self._window, suggested, remark, begin).show()

    def begin_empty(self, game: Game) -> None:
        self._name_and_begin(lambda: new_session(game, bodies_for(game), date.today()))

    def begin_sample(self, game: Game) -> None:
        from core.simulation import samples

        if self.may_leave():
            file = SessionFile.begin(samples.sample_session(game, date.today()))
            for command in samples.OPENING:
                file.do(command, roll=self._roll)
            self._switch_to(file)

    def begin_with_same_party(self, *, rested: bool) -> None:
        from core.narration.carrying_over import carried_over

        if controller := self.controller:
            state = controller.state
            names = listed_briefly([state.fights[each].name for each in fights.unfinished_fights(state)], 3)
            remark = _("Not finished, so it comes along: {names}").format(names=names) if names else ""
            start = partial(carried_over, controller.history, date.today(), rested=rested)
            self._name_and_begin(start, remark, controller.file)

    def open(self, path: Path) -> None:
        if self.path != path.resolve() and self.may_leave():
            try:
                file = SessionFile.open(path)
            except FileError as error:
                if isinstance(error, InUseError) or not (copies := copies_of_session(path)):
                    raise
                raise RecoverableError(str(error), path, copies) from error
            self._switch_to(file)

    def choose_and_open(self) -> None:
        folder = self.controller.file.path.parent if self.controller else data_folder() / "sessions"
        if path := file_to_open(self._window, _("Open a session"), f"{_('Kyusho sessions')} (*{SUFFIX})", folder):
            self.open(path)

    def _recover(self, copy: Path) -> None:
        if self.may_leave():
            self._switch_to(file := SessionFile.recover(copy))
            count = len(file.history.undo_steps)
            told = ngettext("Recovered {count} action, as “{name}”.", "Recovered {count} actions, as “{name}”.", count)
            self.recovered.emit(told.format(count=count, name=file.path.name))

    def show_backups(self) -> None:
        from gui.backups import session_backups

        if file := self.controller and self.controller.file:
            session_backups(self._window, file.path, file.copies(), self._recover, is_open=True).show()

    def show_backups_of(self, refused: RecoverableError) -> None:
        from gui.backups import session_backups

        session_backups(self._window, refused.path, refused.copies, self._recover, is_open=False).show()

    def check_files(self) -> None:
        """Check whether another program has moved or changed the session's or the library's file, and retry saving."""
        self.library.look_for_loss()
        if self.controller:
            self.controller.retry()

    def save(self) -> None:
        """Handle the Save command: retry any failed save and, if the session is saved, tell the GM in which file.

        There is nothing else to do, because every action is saved as it happens.
        """
        if controller := self.controller:
            controller.retry()
            if not controller.file.failure:
                told = _("Every action is saved as it happens, in “{name}”.")
                controller.tell(
                    told.format(name=Path(controller.file.path.parent.name, controller.file.path.name)), "good"
                )

    def save_as(self) -> None:
        if self.controller:
            name = file_stem(self.controller.state.title) + SUFFIX
            if path := file_to_save(self._window, _("Save the session as"), _("Kyusho sessions"), name):
                self.controller.save_as(path)
                self.moved.emit()
                self.save()

    def close(self) -> None:
        if self.may_leave():
            self._switch_to(None)

    def unsaved(self, *, quitting: bool = False) -> FileError | None:
        """Return the error of a failed save whose changes would be lost by closing the session, or None if none.

        The library stays in memory from one session to the next, so its unsaved changes count only when `quitting`.
        """
        failure = self.controller and self.controller.file.failure
        return failure or (self.library.failure if quitting and self.library.has_unsaved else None)

    def may_leave(self, *, quitting: bool = False) -> bool:
        """Try to save the session, and return whether it may be closed. If saving fails, ask the GM what to do.

        Kyusho asks here because undo cannot bring such changes back. Also return False if an export under way fails, or
        if the GM has yet to read a message about the file, such as that another program has deleted or replaced it.
        """
        if not finish_exports(self._window):
            return False
        if self.controller:
            file, path = self.controller.file, self.controller.file.path
            file.ensure_saved(leaving=True)
            # Saving may reveal that something happened to the file, which the GM must read before leaving.
            has_news = file.has_news or file.path != path
            self.controller.retry(leaving=True)
            if has_news:
                return False
        if not (failure := self.unsaved(quitting=quitting)):
            return True
        buttons = QMessageBox.StandardButton
        text = _("The latest changes are not saved, and will be lost.") + f"\n\n{failure}"
        warning = QMessageBox(
            QMessageBox.Icon.Warning, _("Not saved"), text, buttons.Discard | buttons.Cancel, self._window
        )
        warning.setTextFormat(Qt.TextFormat.PlainText)
        warning.setDefaultButton(buttons.Cancel)
        save_as = warning.addButton(_("Save as…"), QMessageBox.ButtonRole.AcceptRole) if self.unsaved() else None
        discard = warning.exec() == buttons.Discard
        if save_as and warning.clickedButton() is save_as:
            self.save_as()
        return discard or not self.unsaved(quitting=quitting)
