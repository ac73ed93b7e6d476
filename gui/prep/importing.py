"""The preview of a roster, shown before anything is added."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.errors import KyushoError
from core.i18n import _
from core.roster.sheet_builder import Roster
from core.session.commands.combatants import AddCombatants
from core.sheets import Sheet, side_choices
from core.storage.library import creature_of
from core.values import replace, require_distinct
from gui.controller import Controller
from gui.prep.sheet_rows import sheet_header, sheet_row
from gui.widgets.chips import Look
from gui.widgets.dialog import Dialog, Listing
from gui.widgets.editors import ChoiceEditor, FlagEditor
from gui.widgets.text import Label


class ImportDialog(Dialog):
    kept_in_library = Signal()

    def __init__(self, parent: QWidget, controller: Controller, source: str, read: Callable[[], Roster]) -> None:
        super().__init__(parent, _("Import: {source}").format(source=source), 900, 480)
        self._controller = controller
        self.remarks = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.remarks.setAccessibleName(_("Warnings"))
        try:
            self._roster = read()
        except KyushoError as error:
            self.remarks.setPlainText(str(error))
            heading = Label(_("Nothing was imported."), "harm", bold=True)
            self.lay_out(heading, self.remarks, grows=self.remarks)
        else:
            self._preview()

    def _preview(self) -> None:
        state = self._controller.state
        self.listing = Listing(self.windowTitle(), sheet_header())
        self.side = ChoiceEditor({None: _("As listed"), **side_choices(state.fight.sides())})
        self.side.setAccessibleName(_("Side"))
        self.side.setMinimumWidth(160)
        self.side.currentIndexChanged.connect(self._list_entries)
        self._list_entries()
        self.remarks.setPlainText("\n".join(self._roster.warnings))
        self.remarks.setMaximumHeight(110)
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
        self.listing.present(
            sheet_row(state.game, sheet, state.bodies, f"{sheet.name} ×{copies}" if copies > 1 else sheet.name)
            for sheet, copies in self._entries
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
