"""This module holds the warning strip shown while saving fails or another program has replaced the session's file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from core.base.i18n import _
from core.storage.session_file import SessionFile
from gui.widgets.button import Chip, Look
from gui.window.notice import Notice
from gui.window.sessions import SessionManager


class SavingNotice(Notice):
    def __init__(
        self, sessions: SessionManager, attempt: Callable[[Callable[[], object]], None], news_notice: Notice
    ) -> None:
        super().__init__()
        self._sessions, self._attempt, self._news_notice = sessions, attempt, news_notice

    def refresh(self) -> None:
        sessions, controller = self._sessions, self._sessions.controller
        if news := controller and controller.file.take_news():
            self._news_notice.tell(news)
            sessions.moved.emit()
        if failure := sessions.unsaved(quitting=True):
            text = _("Not saved. {reason} Kyusho keeps everything in memory, and keeps trying.").format(reason=failure)
            save_as = Chip(_("Save as…"), partial(self._attempt, sessions.save_as), Look.CHOSEN)
            self.tell(text, *([save_as] if sessions.unsaved() else []), lasting=True)
        elif controller and controller.file.replaced:
            self._offer_both_copies(controller.file, controller.file.replaced)
        else:
            self.hide()

    def _offer_both_copies(self, file: SessionFile, replaced: Path) -> None:
        def keep_this_copy() -> None:
            other = file.take_back_name(replaced)
            self._sessions.moved.emit()
            self.refresh()
            self._news_notice.tell(_("The other copy is kept as “{name}”.").format(name=other.name))

        text = _(
            "Another program, perhaps a sync, has replaced “{name}”. Both copies are kept: "
            "what you see here is saved as “{copy}”."
        ).format(name=replaced.name, copy=file.path.name)
        if file.actions_in_other_copy is not None:
            counts = _("Actions in this copy: {here}. In the other: {there}.")
            text += " " + counts.format(here=len(file.history.undo_steps), there=file.actions_in_other_copy)
        self.tell(
            text,
            Chip(_("Go on with this copy"), partial(self._attempt, keep_this_copy), Look.CHOSEN),
            Chip(_("Open the other copy"), partial(self._attempt, partial(self._sessions.open, replaced))),
            lasting=True,
        )
