"""This module holds the library dialog, where the GM searches for creatures, edits them and adds them to the fight."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.base.errors import FileError, InputError
from core.base.i18n import _, join_sentences
from core.model.sheets import PARTY
from core.narration.log import log_entry
from core.roster.search import NameIndex, parse_query
from core.session.commands.combatants import AddCombatants
from core.simulation.samples import example_sheets
from core.storage.library import Outcome
from core.storage.library_records import Creature
from gui.backups import library_backups
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.forms.editors import FlagEditor, TextEditor
from gui.prep.creature_editing import bodies_with, edit_creature
from gui.prep.sheet_rows import SheetListing, SheetRow
from gui.widgets.boxes import row
from gui.widgets.button import Look
from gui.widgets.screen_reader import announce
from gui.widgets.text import Label


def _name_of(creature: Creature) -> str:
    return creature.sheet.name


class LibraryDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Library"), 960, 560)
        self._controller, self._library = controller, controller.library
        self._examples = [Creature(controller.game.id, sheet) for sheet in example_sheets(controller.game)]
        self._creatures: list[Creature] = []
        self._index = NameIndex(self._creatures, _name_of)
        self._found: list[Creature] = []
        enemy = next(each.sheet.name for each in self._examples if each.sheet.side != PARTY)
        self.search = TextEditor(_("Type part of a name. “{name} x6” adds six of them.").format(name=enemy))
        self.told = Label("", "good", 13)
        self.search.setAccessibleName(_("Search"))
        self.hidden = FlagEditor(_("Add as hidden"))
        self.with_examples = FlagEditor(_("Show examples"), checked=True)
        self.listing = SheetListing(
            _("Library"), controller.game, _("No creature to show. Change the search, or make one with New…")
        )
        tell = controller.notify_library_changed
        self._add = self.button("", self._add_to_fight, Look.CHOSEN)
        self._remove = self.button(_("Remove"), lambda: tell(self._library.remove(self._chosen)))
        self._undo = self.button(_("Undo"), self._take_back)
        self._redo = self.button(_("Redo"), lambda: tell(self._library.redo()))
        self._start_anew = self.button(_("Set it aside and start anew"), self._set_aside, Look.OFFERED)
        self._backups = self.button(_("Backups…"), lambda: library_backups(self, self._library, tell).show())
        tools = [
            self.button(_("New…"), lambda: self._edit(None)),
            self.button(_("Edit…"), lambda: self._edit(self._chosen)),
            *(self._remove, self._undo, self._redo, self._backups),
        ]
        top = row(self.search, self.hidden, self.with_examples, spacing=14, grows=self.search)
        self.lay_out(
            top,
            self.listing,
            row(self.told, self._start_anew, grows=self.told),
            grows=self.listing,
            tools=tools,
            main=self._add,
        )
        self.search.textChanged.connect(self._search)
        self.with_examples.toggled.connect(self.refresh)
        self.listing.current_changed.connect(self._follow_choice)
        self.listing.doubleClicked.connect(self._add.click)
        controller.library_changed.connect(self.say)
        controller.saving_changed.connect(self.refresh)
        self._library.sync()
        controller.watch_saving()
        self.search.setFocus()

    @property
    def _chosen(self) -> Creature:
        if self.listing.current < 0:
            raise InputError(_("No creature matches."))
        return self._found[self.listing.current]

    def _is_example(self, creature: Creature) -> bool:
        return any(creature is each for each in self._examples)

    def _row(self, creature: Creature) -> SheetRow:
        example = self._is_example(creature)
        name = _("{name} (example)").format(name=creature.sheet.name) if example else creature.sheet.name
        return SheetRow(creature.sheet, bodies_with(self._controller, creature), name)

    def _search(self) -> None:
        if (found := self._index.matching(parse_query(self.search.text()).words)) != self._found:
            self._found = found
            self.listing.present_sheets_lazily(len(found), lambda row: self._row(found[row]), 0)
        self._follow_choice()
        self.fault.setVisible(bool(self._library.failure or self._library.loss))

    def refresh(self) -> None:
        examples = self._examples if self.with_examples.value() else []
        by_name = {each.known_as: each for each in (*examples, *self._library.creatures(self._controller.game))}
        if (creatures := list(by_name.values())) != self._creatures:
            self._creatures, self._index = creatures, NameIndex(creatures, _name_of)
        self._search()
        failure = self._library.failure
        for button, outcome in ((self._undo, self._library.undo_outcome), (self._redo, self._library.redo_outcome)):
            button.present(button.chip._replace(tip=outcome.forecast if outcome else ""))
            button.setEnabled(outcome is not None)
        self._start_anew.setVisible(self._library.is_damaged)
        self.fault.hide()
        trouble = failure or (FileError(loss) if (loss := self._library.loss) else None)
        self._backups.present(self._backups.chip._replace(look=Look.WARNING if trouble else Look.PLAIN))
        if trouble:
            self.show_error(trouble)

    def _follow_choice(self) -> None:
        copies = parse_query(self.search.text()).copies
        label = _("Add to the fight") + (f" ×{copies}" if copies > 1 else "")
        self._add.present(self._add.chip._replace(text=label, look=Look.CHOSEN if self._found else Look.OFFERED))
        self._remove.setEnabled(0 <= self.listing.current < len(self._found) and not self._is_example(self._chosen))

    def _add_to_fight(self) -> None:
        creature, copies = self._chosen, parse_query(self.search.text()).copies
        bodies = [creature.body] if creature.body else []
        self._controller.do(AddCombatants([(creature.sheet, copies)], hidden=self.hidden.value(), bodies=bodies))
        self.told.say(log_entry(self._controller.history.done[-1]).title, "good")
        self.search.selectAll()

    def _edit(self, creature: Creature | None) -> None:
        edit_creature(self.parentWidget() or self, self._controller, creature)

    def say(self, outcome: Outcome) -> None:
        self.told.say(outcome.text, "accent" if outcome.loses_something else "good")
        announce(self, outcome.text)

    def _set_aside(self) -> None:
        self._library.set_damaged_file_aside()
        self._controller.watch_saving()
        self.told.say(
            _("The damaged file is kept in the data folder. Backups can still bring its entries back."), "accent"
        )

    def _take_back(self) -> None:
        self._controller.notify_library_changed(outcome := self._library.undo())
        self.told.say(join_sentences([_("Undone."), outcome.text]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.listing.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
