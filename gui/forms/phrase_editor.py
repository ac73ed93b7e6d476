"""This module has the field for a phrase: how a name is written inside a sentence, such as "the dire wolf"."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from core.base.i18n import _
from core.session.names import are_namesakes
from gui.forms.editors import TextEditor
from gui.forms.form import Field


class PhraseEditor(TextEditor):
    """A `PhraseEditor` empties itself when its `name` field is changed, since the phrase would name the old thing.

    The phrase comes back if the name does. One that the GM has just typed stays.
    """

    # This signal carries True when a new name empties the field, and False when the phrase comes back.
    emptied = Signal(bool)

    def __init__(self, example: str, name: QLineEdit | None) -> None:
        super().__init__(example, optional=True)
        self._name = name
        # This holds the phrase that the field was given and the name that it had then, until the GM types a phrase.
        self._given: tuple[str, str] | None = None
        self.textEdited.connect(self._forget_given)
        if name:
            name.textChanged.connect(self._follow_name)

    def set_value(self, value: str | None) -> None:
        super().set_value(value)
        self._given = (self.text(), self._name.text()) if self._name else None

    def retype(self, typed: object) -> None:
        super().retype(typed)
        self.set_value(self.text())

    def belongs_to(self, name: str) -> None:
        """Record the name that the phrase was written for, which the name field may no longer hold."""
        if self._given and self._name:
            self._given = self._given[0], name
            self._follow_name(self._name.text())

    def _forget_given(self) -> None:
        self._given = None

    def _follow_name(self, name: str) -> None:
        if self._given:
            phrase, named = self._given
            if (fitting := phrase if are_namesakes(name, named) else "") != self.text():
                self.setText(fitting)
                self.emptied.emit(not fitting)


def phrase_field(example: str, name: QLineEdit | None) -> Field:
    tip = _("How the name is written inside a sentence, with its article. A proper name needs none.")
    return Field("phrase", _("In a sentence"), PhraseEditor(example, name), 2, tip=tip)


def plural_field(name: QLineEdit) -> Field:
    tip = _("What several of them are called, with no article, as in “three wolves”.")
    return Field("plural", _("Plural, for a mob"), PhraseEditor(_("such as “wolves”"), name), 2, tip=tip)


def weapon_phrase_field(name: QLineEdit) -> Field:
    return phrase_field(_("such as “a sword”"), name)


def status_phrase_field(name: QLineEdit | None = None) -> Field:
    """Return the field for a status's phrase, which is hidden until it has a value or the GM adds it."""
    return phrase_field(_("such as “poison”"), name)._replace(optional=_("has a phrase for sentences"))
