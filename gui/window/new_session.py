"""This module holds the dialog that asks for a new session's name, and whether the players roll their own dice."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError, KyushoError, within
from core.base.i18n import _
from core.base.values import Name
from gui.forms.dialog import Dialog
from gui.forms.editors import FlagEditor, TextEditor
from gui.forms.form import Field, Form
from gui.widgets.boxes import column
from gui.widgets.button import Look
from gui.widgets.text import Label


class Beginning(NamedTuple):
    title: str
    party_rolls: bool


class NewSessionDialog(Dialog):
    def __init__(
        self, parent: QWidget, suggested: Beginning, remark: str, begin: Callable[[Beginning], object]
    ) -> None:
        super().__init__(parent, _("New session"), 460, 210 if remark else 170)
        self._begin, name = begin, TextEditor()
        fields = [
            Field("title", _("What is this evening called? The players see the name too."), name),
            Field("party_rolls", "", FlagEditor(_("The players roll their own dice, and I type them in"))),
        ]
        self.form = Form(fields, 1)
        self.form.set_values(suggested._asdict())
        page = column(self.form, *([Label(remark, "accent", 13, wrap=True)] if remark else []), None)
        self.lay_out(page, grows=page, main=self.button(_("Begin"), self._submit, Look.CHOSEN), draft=True)
        name.selectAll()
        name.setFocus()

    def _submit(self) -> None:
        with within("title"):
            title = convert(self.form.values()["title"], Name)
        self.accept()
        self._begin(Beginning(title, self.form.values()["party_rolls"]))

    def show_error(self, error: KyushoError) -> None:
        if isinstance(error, InputError):
            self.form.show_error(error)
        else:
            super().show_error(error)
