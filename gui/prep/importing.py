"""The preview of a roster, shown before anything is added."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.codec import Picture
from core.errors import KyushoError
from core.i18n import _
from core.roster.sheet_builder import Roster
from core.session.commands.combatants import AddCombatants
from core.sheets import Sheet, side_choices
from core.storage.library import creature_of
from core.values import replace, require_distinct
from gui.controller import Controller
from gui.portraits.pictures import portrait_from, read_picture, usual_crop
from gui.prep.sheet_rows import Listed, SheetListing
from gui.sizes import px
from gui.widgets.button import Look
from gui.widgets.dialog import Dialog
from gui.widgets.editors import ChoiceEditor, FlagEditor
from gui.widgets.text import Label


def _with_portraits(roster: Roster) -> Roster:
    """A picture that cannot be used costs only itself."""

    @cache
    def portrait(read: Callable[[], bytes]) -> Picture:
        image = read_picture(read())
        return portrait_from(image, usual_crop(image))

    entries, warnings = list(roster.entries), list(roster.warnings)
    for index, read in roster.pictures.items():
        sheet, copies = entries[index]
        try:
            entries[index] = replace(sheet, portrait=portrait(read)), copies
        except KyushoError as error:
            warnings.append(_("{name} has no portrait. {reason}").format(name=sheet.name, reason=error))
    return Roster(entries, warnings)


class ImportDialog(Dialog):
    kept_in_library = Signal()

    def __init__(self, parent: QWidget, controller: Controller, source: str, read: Callable[[], Roster]) -> None:
        super().__init__(parent, _("Import: {source}").format(source=source), 960, 480)
        self._controller = controller
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName(_("Warnings"))
        try:
            self._roster = _with_portraits(read())
        except KyushoError as error:
            self.remarks.setPlainText(str(error))
            heading = Label(_("Nothing was imported."), "harm", bold=True)
            self.lay_out(heading, self.remarks, grows=self.remarks)
        else:
            self._preview()

    def _preview(self) -> None:
        state = self._controller.state
        self.listing = SheetListing(self.windowTitle(), state.game)
        self.side = ChoiceEditor({None: _("As listed"), **side_choices(state.fight.sides())})
        self.side.setAccessibleName(_("Side"))
        self.side.setSizeAdjustPolicy(ChoiceEditor.SizeAdjustPolicy.AdjustToContents)
        self.side.currentIndexChanged.connect(self._list_entries)
        self._list_entries()
        self.remarks.setPlainText("\n".join(self._roster.warnings))
        self.remarks.setMaximumHeight(px(110))
        self.hidden = FlagEditor(_("Add as hidden"))
        self.lay_out(
            Label(_("This is what Kyusho understood. Check the names and the numbers."), "quiet", wrap=True),
            self.listing,
            self.remarks,
            grows=self.listing,
            tools=[
                self.button(_("Add to the library"), self._add_to_library),
                Label(_("Side")),
                self.side,
                self.hidden,
            ],
            main=self.button(_("Add to the fight"), self._add_to_fight, Look.CHOSEN),
            draft=True,
        )
        self.remarks.setVisible(bool(self._roster.warnings))

    @property
    def _entries(self) -> list[tuple[Sheet, int]]:
        """A virtual tabletop's file does not tell monsters from the party."""
        return [
            (replace(sheet, side=self.side.value() or sheet.side), copies) for sheet, copies in self._roster.entries
        ]

    def _list_entries(self) -> None:
        state = self._controller.state
        self.listing.present_sheets(
            [
                Listed(sheet, state.bodies, f"{sheet.name} ×{copies}" if copies > 1 else sheet.name)
                for sheet, copies in self._entries
            ]
        )

    def _add_to_fight(self) -> None:
        self._controller.do(AddCombatants(self._entries, hidden=self.hidden.value()))
        self.accept()

    def _add_to_library(self) -> None:
        state, sheets = self._controller.state, [sheet for sheet, _copies in self._entries]
        require_distinct([sheet.name for sheet in sheets], "")
        self._controller.library.put(creature_of(state.game, sheet, state.bodies) for sheet in sheets)
        self._controller.watch_saving()
        self.accept()
        self.kept_in_library.emit()
