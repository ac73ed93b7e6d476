"""The editor of one sheet."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QTabWidget, QWidget

from core.bodies import BodyPlan
from core.codec import convert
from core.errors import InputError, KyushoError
from core.game import Game
from core.i18n import _
from core.sheets import ENEMIES, PARTY, Sheet, side_choices
from gui.game_ui import SHEET_COLUMNS
from gui.games.registry import GAME_UIS
from gui.widgets.boxes import column, scrolling
from gui.widgets.chips import Look
from gui.widgets.dialog import Dialog
from gui.widgets.editors import ChoiceEditor, NoteEditor, TextEditor
from gui.widgets.form import Field, Form, Item, ScoresEditor, Section, Values


class SheetDialog(Dialog):
    """`save` may refuse the sheet with an `InputError`."""

    def __init__(
        self,
        parent: QWidget,
        game: Game,
        bodies: Mapping[str, BodyPlan],
        sides: Sequence[str],
        sheet: Sheet | None,
        save: Callable[[Sheet], object],
    ) -> None:
        super().__init__(parent, sheet.name if sheet else _("New combatant"), 800, 590)
        self._game, self._bodies, self._sides, self._sheet, self._save = game, bodies, sides, sheet, save
        self._body = bodies[sheet.body if sheet else game.bodies[0]]
        self.tabs = QTabWidget()
        self.forms: list[Form] = []
        self.lay_out(self.tabs, grows=self.tabs, main=self.button(_("Save"), self._submit, Look.CHOSEN), draft=True)
        first_side = ENEMIES if PARTY in sides else PARTY
        self._build(asdict(sheet.as_entered()) if sheet else {"side": first_side})
        self.forms[0].fields[0].widget.setFocus()

    def _pages(self) -> dict[str, Sequence[Item]]:
        ui = GAME_UIS[self._game.id]
        sides = side_choices(self._sides)
        self._body_choice = ChoiceEditor({body.id: body.label for body in self._bodies.values()})
        general = [
            Field("name", _("Name"), TextEditor(), 2),
            Field("side", _("Side"), ChoiceEditor(sides, or_typed=True), 2, tip=_("Type a name to make another side.")),
            Field("body", _("Body"), self._body_choice, 2),
            *ui.sheet_fields(self._body),
        ]
        extras: list[Item] = [
            Field("notes", _("Notes"), NoteEditor(), SHEET_COLUMNS),
            Section(_("Counters")),
            Field("counters", "", ScoresEditor(_("+ Counter")), SHEET_COLUMNS),
        ]
        return {_("General"): general, **ui.sheet_tabs(self._body), _("Notes and counters"): extras}

    def _build(self, values: Values) -> None:
        while page := self.tabs.widget(0):
            self.tabs.removeTab(0)
            page.deleteLater()
        self.forms = []
        for title, fields in self._pages().items():
            form = Form(fields, SHEET_COLUMNS)
            form.set_values(values | {"body": self._body.id})
            self.forms.append(form)
            self.tabs.addTab(scrolling(column(form, None, margin=8)), title)
        self._body_choice.activated.connect(lambda: self.attempt(self._change_body))

    def _values(self) -> Values:
        return {key: value for form in self.forms for key, value in form.values().items()}

    def _change_body(self) -> None:
        """The fields for its locations change with it."""
        chosen = self._bodies[self._body_choice.value()]
        self._body_choice.set_value(self._body.id)
        values, self._body = self._values(), chosen
        self._build(values)
        self._body_choice.setFocus()

    def _submit(self) -> None:
        kept = asdict(self._sheet) if self._sheet else {}
        values = kept | self._values()
        # An empty field means the sheet's default, or is an error where it has none.
        entered = {key: value for key, value in values.items() if value is not None}
        self._save(convert(entered, self._game.sheet_type).fitted(self._body))
        self.accept()

    def show_error(self, error: KyushoError) -> None:
        if isinstance(error, InputError):
            for index, form in enumerate(self.forms):
                if form.field_at_fault(error):
                    self.tabs.setCurrentIndex(index)
                    form.show_error(error)
                    return
        super().show_error(error)


def with_edits(current: Sheet, opened: Sheet, edited: Sheet) -> Sheet:
    """The fight goes on while the editor is open, so only the fields that were edited are taken."""
    if current == opened:
        return edited
    before = asdict(opened.as_entered())
    return replace(current, **{key: value for key, value in asdict(edited).items() if value != before[key]})
