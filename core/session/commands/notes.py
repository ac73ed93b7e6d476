"""This module holds the command for a note in the log."""

from core.base.errors import InputError
from core.base.i18n import _
from core.model.events import Noted
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.state import SessionState


class WriteNote(PlainCommand, frozen=True, tag="write_note"):
    text: str
    about: tuple[int, ...] = ()
    # A note is for the GM alone, unless the GM shares it with the players.
    private: bool = True
    kept: bool = False

    def change(self, state: SessionState) -> Change:
        if not self.text.strip():
            raise InputError(_("This must not be empty."), "text")
        about = tuple(state.scene[who].id for who in self.about)
        return Change((Noted(about, text=self.text.strip(), private=self.private, kept=self.kept),), state)
