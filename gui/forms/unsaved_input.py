"""Keeping what is typed into a form until the GM saves or discards it. Every form does so through a `FormKeeper`."""

from collections.abc import Callable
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

# By field, what stands in a form, as plain data for JSON. It need not make a valid value.
FormContent = dict[str, Any]


class Retypable(Protocol):
    """A field or a form whose content can be written down and put back, even while it is not valid."""

    def typed(self) -> Any: ...

    def retype(self, typed: Any) -> None:
        """Put back what `typed` returned, as though the GM had entered it. Anything else raises `InputError`."""


class FormStores(Protocol):
    """What a `FormKeeper` needs of the open session."""

    def forms_for(self, subject: Subject) -> KeptForms: ...

    def tell_of_forms(self, remark: str = "") -> None: ...


def as_plain(value: object) -> Any:
    """Return a typed value as plain data for JSON."""
    return decode(encode(value), Any)


def from_plain(plain: object, kind: Any) -> Any:
    return decode(encode(plain), kind)


def note_edit(widget: QObject) -> None:
    """Tell the keeper of the form that holds this widget, if it has one, that something has changed."""
    holder: QObject | None = widget
    while holder:
        if keeper := holder.findChild(FormKeeper, options=Qt.FindChildOption.FindDirectChildrenOnly):
            keeper.keep_soon()
            return
        holder = holder.parent()


class LineEditor(QLineEdit):
    """A field of one line whose text can be kept."""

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
    """Writes down each edit to a form, and puts the edits back when the form is next opened.

    It keeps only the fields that were edited, so the others show the data as it is by then. As a widget it is the
    button that discards the edits, and is out of sight while there are none. It must be a child of the form's window,
    which also places its `remark`.
    """

    edited = Signal()

    def __init__(self, session: FormStores, form: Retypable, opened: Callable[[], FormContent] = dict) -> None:
        """`opened` returns whatever else the form wants kept with its edits."""
        super().__init__()
        self._session, self._form, self._opened = session, form, opened
        self._subject: Subject | None = None
        # What the GM knows the kept form by.
        self.title = ""
        self._unedited: FormContent = {}
        self._written: FormContent = {}
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._keep)
        self._soon.timeout.connect(self.edited)
        self.setLayout(row(Button(Chip(_("Discard the changes"), self._discard))))
        self.remark = Label("", "accent", 13, wrap=True)
        self.remark.hide()
        self.hide()

    def _say(self, text: str) -> None:
        self.remark.say(text)
        self.remark.setVisible(bool(text))

    def begin(self, subject: Subject, title: str) -> KeptForm | None:
        """Take the form as it stands for unedited, then put back any kept edits and return them."""
        self._subject, self.title, self._unedited = subject, title, self._form.typed()
        forms = self._session.forms_for(subject)
        kept, is_damaged = forms.get(subject), forms.take_damaged_count() > 0
        try:
            if kept:
                self._form.retype(kept.edits)
        except InputError:
            kept, is_damaged = None, True
            self._discard()
        self._written = kept.edits if kept else {}
        self._keep()
        if is_damaged:
            self._say(_("What you had typed here could not be read, and was dropped."))
        else:
            self._say(_("This is what you had typed and not saved.") if self._written else "")
        return kept

    def add_unedited(self, typed: FormContent) -> None:
        """Take note of fields that the form has gained since `begin`."""
        self._unedited = typed | self._unedited

    def keep_soon(self) -> None:
        """Keep the edits once the present key or click has been handled, since it may change other fields too."""
        self._soon.start()

    def _keep(self, *, again: bool = False) -> None:
        if self._subject is None:
            return
        edits = {key: each for key, each in self._form.typed().items() if each != self._unedited.get(key)}
        forms = self._session.forms_for(self._subject)
        if edits and (again or edits != self._written):
            forms.put(KeptForm(subject=self._subject, title=self.title, edits=edits, opened=self._opened()))
        elif self._written and not edits:
            forms.drop(self._subject)
            self._say("")
        self._written = edits
        self.setVisible(bool(edits))

    def _discard(self) -> None:
        assert self._subject is not None
        self._session.forms_for(self._subject).drop(self._subject)
        self._form.retype(self._unedited)
        self._keep()
        self._session.tell_of_forms()

    def leave(self, *, quietly: bool = False) -> None:
        """Stop following a form that is closed or shows something else. Its edits stay kept, and the GM is told."""
        if self._subject is not None:
            # Another window may have saved the same form, and so dropped this one's file.
            self._keep(again=True)
            told = _("“{form}” is not saved. What you typed is kept, for when you open it again.")
            self._subject = None
            self._session.tell_of_forms(told.format(form=self.title) if self._written and not quietly else "")

    def saved(self) -> None:
        if self._subject is not None:
            self._session.forms_for(self._subject).drop(self._subject)
            self._subject = None
            self._session.tell_of_forms()
