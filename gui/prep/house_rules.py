"""This module holds the dialog for changing the house rules, which are Kyusho's rulings where a game is silent."""

import re
from typing import Any

from PySide6.QtWidgets import QWidget

from core.base.codec import convert
from core.base.errors import InputError, KyushoError
from core.base.i18n import _
from core.base.merging import merged
from core.base.numbers import decimal_mark, parse_number, plain
from core.narration.log import rule_value
from core.session.commands.setup import SetHouseRules
from core.storage.kept_forms import FormKind, Subject
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import Editor, FlagEditor
from gui.forms.form import Field, Form, Item, Section
from gui.forms.keypad import KeypadLineEdit
from gui.forms.number_editors import NumberEditor
from gui.forms.unsaved_input import FormKeeper, note_edit
from gui.widgets.boxes import column, scrolling
from gui.widgets.button import Look
from gui.widgets.text import Label


class _NumbersEditor(KeypadLineEdit):
    def __init__(self) -> None:
        super().__init__("/" + decimal_mark(), several_numbers=True)

    def value(self) -> Any:
        parts = re.split(r"\s*[/;]\s*|,?\s+", plain(self.text()))
        return [parse_number(part, decimal=decimal_mark()) for part in parts]

    def set_value(self, value: Any) -> None:
        self.setText(rule_value(value))


def _editor(usual: Any, label: str) -> Editor:
    if isinstance(usual, bool):
        return FlagEditor(label)
    return _NumbersEditor() if isinstance(usual, tuple) else NumberEditor(usual, decimals=not isinstance(usual, int))


class HouseRulesDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("House rules"), 640, 620)
        self._controller, game = controller, controller.game
        items: list[Item] = []
        for note in game.labels.rule_notes():
            usual = getattr(game.house_rules_type(), note.key)
            explanation = _("{explanation} Default: {value}.").format(
                explanation=note.explanation, value=rule_value(usual)
            )
            items += (Section(note.label), Field(note.key, explanation, _editor(usual, note.label)))
        self.form = Form(items)
        self._opened = controller.state.rules
        self.form.set_values(self._opened)
        self.keeper = FormKeeper(controller, self.form)
        page = scrolling(column(self.form, None))
        hint = _("These are Kyusho’s rulings where the game’s text is silent. A change applies from now on.")
        self.lay_out(
            Label(hint, "quiet", 13, wrap=True),
            page,
            grows=page,
            tools=[self.button(_("Defaults"), self._show_defaults)],
            main=self.button(_("Save"), self._save, Look.CHOSEN),
            draft=True,
        )
        self.keeper.begin(Subject(FormKind.HOUSE_RULES), self.windowTitle())

    def _show_defaults(self) -> None:
        self.form.set_values(self._controller.game.house_rules_type())
        note_edit(self)

    def _save(self) -> None:
        state = self._controller.state
        rules = merged(state.rules, self._opened, convert(self.form.values(), state.game.house_rules_type))
        if rules != state.rules:
            self._controller.do(SetHouseRules(rules))
        self.accept()

    def show_error(self, error: KyushoError) -> None:
        if isinstance(error, InputError):
            self.form.show_error(error)
        else:
            super().show_error(error)
