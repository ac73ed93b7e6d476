"""This module holds the commands for notes and reminders."""

from core.base import limits
from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import require_at_most
from core.model.events import Noted, ReminderDropped, ReminderSet
from core.model.fight import Reminder
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.state import SessionState


class WriteNote(PlainCommand, frozen=True, tag="write_note"):
    text: str
    about: tuple[int, ...] = ()
    # A note is for the GM alone, unless the GM shares it with the players.
    private: bool = True

    def change(self, state: SessionState) -> Change:
        if not self.text.strip():
            raise InputError(_("This must not be empty."), "text")
        about = tuple(state.scene[who].id for who in self.about)
        return Change((Noted(about, text=self.text.strip(), private=self.private),), state)


class SetReminder(PlainCommand, frozen=True, tag="set_reminder"):
    reminder: Reminder

    def change(self, state: SessionState) -> Change:
        new = validated(self.reminder)
        reminders = tuple(sorted({*state.fight.reminders, new}, key=lambda each: (each.round, each.text)))
        require_at_most(len(reminders), limits.LIST_LENGTH, "text")
        scene = state.scene.with_fight(reminders=reminders)
        return Change((ReminderSet(text=new.text, number=new.round),), state.with_scene(scene))


class DropReminder(PlainCommand, frozen=True, tag="drop_reminder"):
    reminder: Reminder

    def change(self, state: SessionState) -> Change:
        if self.reminder not in state.fight.reminders:
            raise InputError(_("This fight has no such reminder."))
        scene = state.scene.with_fight(reminders=tuple(each for each in state.fight.reminders if each != self.reminder))
        return Change((ReminderDropped(text=self.reminder.text),), state.with_scene(scene))
