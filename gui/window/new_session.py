"""This module holds the dialog that asks for a new session's name, which also names its file and its summary."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError, KyushoError, within
from core.base.i18n import _
from core.base.values import Name
from gui.forms.dialog import Dialog
from gui.forms.editors import TextEditor
from gui.forms.form import Field, Form
from gui.widgets.boxes import column
from gui.widgets.button import Look
from gui.widgets.text import Label


class NewSessionDialog(Dialog):
    def __init__(self, parent: QWidget, suggested: str, remark: str, begin: Callable[[str], object]) -> None:
        super().__init__(parent, _("New session"), 460, 170 if remark else 130)
        self._begin, name = begin, TextEditor()
        self.form = Form([Field("title", _("What is this evening called? The players see the name too."), name)])
        self.form.set_values({"title": suggested})
        page = column(self.form, *([Label(remark, "accent", 13, wrap=True)] if remark else []), None)
        self.lay_out(page, grows=page, main=self.button(_("Begin"), self._submit, Look.CHOSEN), draft=True)
        name.selectAll()
        name.setFocus()

    def _submit(self) -> None:
        with within("title"):
            title = convert(self.form.values()["title"], Name)
        self.accept()
        self._begin(title)

    def show_error(self, error: KyushoError) -> None:
        if isinstance(error, InputError):
            self.form.show_error(error)
        else:
            super().show_error(error)
