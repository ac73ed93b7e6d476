"""This module keeps what is typed into a form until the GM saves or discards it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from core.base.codec import convert, decode, encode
from core.base.errors import InputError
from core.base.i18n import _
from core.storage.kept_forms import KeptForm, KeptForms, Subject
from gui.widgets.boxes import row
from gui.widgets.button import Button, Chip
from gui.widgets.text import Label

# A form's content maps each field to its input, as plain data for JSON. The input need not be valid.
FormContent = dict[str, Any]


class Retypable(Protocol):
    """A `Retypable` is a field or form whose content can be stored and restored, even while the content is invalid."""

    def typed(self) -> Any:
        """Return the present content as plain data for JSON."""

    def retype(self, typed: Any) -> None:
        """Restore content that `typed` returned, as though the GM had entered it. Raise `InputError` on other data."""


class FormStores(Protocol):
    """A `FormStores` is the part of the open session that stores unfinished forms and tells the GM about them."""

    def forms_for(self, subject: Subject) -> KeptForms: ...

    def notify_forms_changed(self, remark: str = "") -> None: ...


def as_plain(value: object) -> Any:
    """Convert a value, such as a struct, to plain data for JSON."""
    return decode(encode(value), Any)


def from_plain(plain: object, kind: Any) -> Any:
    """Convert plain JSON data to a value of the type `kind`. Raise `InputError` if the data does not fit."""
    return decode(encode(plain), kind)


def note_edit(widget: QObject) -> None:
    """Report an edit in a widget to the `FormKeeper` of the form around the widget, if the form has a keeper."""
    holder: QObject | None = widget
    while holder:
        if keeper := holder.findChild(FormKeeper, options=Qt.FindChildOption.FindDirectChildrenOnly):
            keeper.keep_soon()
            return
        holder = holder.parent()


class LineEditor(QLineEdit):
    """A `LineEditor` is a one-line field whose unsaved text a `FormKeeper` can keep."""

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholderText=placeholder)
        self.textEdited.connect(self._note_edit)

    def _note_edit(self) -> None:
        note_edit(self)

    def typed(self) -> object:
        return self.text()

    def retype(self, typed: object) -> None:
        self.setText(convert(typed, str))


class FormKeeper(QWidget):
    """A `FormKeeper` stores each edit to a form, and restores the edits when the form is next opened.

    Only edited fields are stored, so the other fields show up-to-date data. As a widget, the keeper is the button that
    discards the edits or brings them back, and is hidden while there are none. The keeper must be a direct child of the
    dialog or popover, which must also place the keeper's `remark` label.
    """

    edited = Signal()

    def __init__(self, session: FormStores, form: Retypable, context: Callable[[], FormContent] = dict) -> None:
        """Prepare to store the edits to `form`. Nothing is stored until `begin` is called.

        `context` returns data that is stored beside the edits, as `KeptForm.opened`, and is needed to restore them: for
        example, the ids of the combatants who are to get a status.
        """
        super().__init__()
        self._session, self._form, self._context = session, form, context
        self._subject: Subject | None = None
        # The GM sees the unfinished form under this title.
        self.title = ""
        # These are all the fields as they were before any edit, and the edited fields as they were last stored.
        self._unedited: FormContent = {}
        self._written: FormContent = {}
        self._keep_timer = QTimer(self, singleShot=True, interval=0)
        self._keep_timer.timeout.connect(self._keep)
        self._keep_timer.timeout.connect(self.edited)
        # These are the edits that the GM has just discarded. They can be brought back until the next edit.
        self._discarded: FormContent = {}
        self._button = Button(Chip(""))
        self.setLayout(row(self._button))
        self.remark = Label("", "accent", 13, wrap=True)
        self.remark.hide()
        self.hide()

    def _show_remark(self, text: str) -> None:
        self.remark.say(text)
        self.remark.setVisible(bool(text))

    def begin(self, subject: Subject, title: str) -> KeptForm | None:
        """Start storing a form's edits under `subject`, and refill the form with any edits stored there earlier.

        The form's content before that counts as unedited. Return the earlier edits as a `KeptForm`, or None.
        """
        self._subject, self.title, self._unedited, self._discarded = subject, title, self._form.typed(), {}
        forms = self._session.forms_for(subject)
        kept, is_damaged = forms.get(subject), forms.take_damaged_count() > 0
        try:
            if kept:
                self._form.retype(kept.edits)
        except InputError:
            kept, is_damaged = None, True
            self._discard({})
        self._written = kept.edits if kept else {}
        self._keep()
        if is_damaged:
            self._show_remark(_("What you had typed here could not be read, and was dropped."))
        else:
            self._show_remark(_("This is what you had typed and not saved.") if self._written else "")
        return kept

    def add_unedited(self, typed: FormContent) -> None:
        """Record the unedited content of fields that the form has gained since `begin`."""
        self._unedited = typed | self._unedited

    def keep_soon(self) -> None:
        """Store the form's edits once the present key or click has been handled, since that may change more fields."""
        self._keep_timer.start()

    def _keep(self, *, even_if_unchanged: bool = False) -> None:
        """Write the form's edited fields to disk if they have changed, or delete the stored edits if none remain."""
        if self._subject is None:
            return
        edits = {key: each for key, each in self._form.typed().items() if each != self._unedited.get(key)}
        forms = self._session.forms_for(self._subject)
        if edits and (even_if_unchanged or edits != self._written):
            forms.put(KeptForm(subject=self._subject, title=self.title, edits=edits, opened=self._context()))
        elif self._written and not edits:
            forms.drop(self._subject)
            self._show_remark("")
        self._written = edits
        if edits:
            self._discarded = {}
            self._button.present(Chip(_("Discard the changes"), partial(self._discard, edits)))
        elif self._discarded:
            self._button.present(Chip(_("Bring back the changes"), self._bring_back))
        self.setVisible(bool(edits or self._discarded))

    def _bring_back(self) -> None:
        self._form.retype(self._discarded)
        self._keep()
        self._session.notify_forms_changed()

    def _discard(self, edits: FormContent) -> None:
        """Put the form back as it was opened, and offer to bring back `edits` if there are any."""
        assert self._subject is not None
        self._discarded = edits
        self._session.forms_for(self._subject).drop(self._subject)
        self._form.retype(self._unedited)
        self._keep()
        self._session.notify_forms_changed()

    def leave(self, *, quietly: bool = False) -> None:
        """Store the form's unsaved edits a last time, because the form is closing or is about to show something else.

        The GM is told that the edits are kept, unless `quietly` is set.
        """
        if self._subject is not None:
            # Another window may have saved the same form, and so deleted the file that holds these edits.
            self._keep(even_if_unchanged=True)
            told = _("“{form}” is not saved. What you typed is kept, for when you open it again.")
            self._subject = None
            self._session.notify_forms_changed(told.format(form=self.title) if self._written and not quietly else "")

    def saved(self) -> None:
        """Delete the form's stored edits and store no more, because the GM has saved the form."""
        if self._subject is not None:
            self._session.forms_for(self._subject).drop(self._subject)
            self._subject = None
            self._session.notify_forms_changed()
