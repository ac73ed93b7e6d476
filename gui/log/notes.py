"""This module asks the GM for the text of a note, whether the players may read it, and whether to keep it."""

from collections.abc import Callable

from core.base.i18n import _
from core.model.fight import STAGES_WITH_SHARED_NOTES, Stage
from core.session.commands.notes import WriteNote
from core.storage.kept_forms import FormKind, Subject
from gui.forms.editors import FlagEditor, TextEditor
from gui.forms.form import Field, Values
from gui.forms.popover import Question


def note_question(stage: Stage, given: WriteNote, submit: Callable[[WriteNote], object]) -> Question:
    """Return the form for writing a note in the log, filled in from `given`.

    If the note is about combatants, they have fumbled, and the form asks what went wrong.
    """

    def reply(values: Values) -> None:
        submit(WriteNote(values["text"], given.about, private=not values.get("shared"), kept=values["kept"]))

    if stage in STAGES_WITH_SHARED_NOTES:
        label = _("What went wrong?") if given.about else _("It goes into your log and your summary.")
        shared = [Field("shared", "", FlagEditor(_("Share it with the players")), 3)]
    else:
        label, shared = _("While the fight is not being played, a note is for you alone."), []
    kept = Field("kept", "", FlagEditor(_("Keep it for later evenings")), 3)
    fields = [Field("text", label, TextEditor(), 3), *shared, kept]
    values = {"text": given.text, "shared": not given.private, "kept": given.kept}
    return Question(_("Note"), fields, reply, values, columns=3, kept_as=Subject(FormKind.NOTE))
