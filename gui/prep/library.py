"""The library: search as you type, and Enter adds to the fight."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.bodies import BodyPlan
from core.errors import InputError
from core.i18n import _
from core.roster.search import matching, parse_query
from core.samples import example_sheets
from core.session.commands.combatants import AddCombatants, side_last_used
from core.session.log import log_entry
from core.sheets import PARTY, Sheet
from core.storage.formats import DamagedFileError
from core.storage.library import Creature, creature_of
from gui.controller import Controller
from gui.prep.sheet_rows import Listed, SheetListing
from gui.roster.sheet_dialog import SheetTask, open_sheet_dialog
from gui.widgets.boxes import row
from gui.widgets.button import Look
from gui.widgets.dialog import Dialog
from gui.widgets.editors import FlagEditor, TextEditor
from gui.widgets.text import Label


class LibraryDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Library"), 960, 560)
        self._controller, self._library = controller, controller.library
        self._examples = [Creature(controller.game.id, sheet) for sheet in example_sheets(controller.game)]
        self._found: list[Creature] = []
        enemy = next(each.sheet.name for each in self._examples if each.sheet.side != PARTY)
        self.search = TextEditor(_("Type part of a name. “{name} x6” adds six of them.").format(name=enemy))
        self._added = Label("", "good", 13)
        self.search.setAccessibleName(_("Search"))
        self.hidden = FlagEditor(_("Add as hidden"))
        self.with_examples = FlagEditor(_("Show examples"), checked=True)
        self.listing = SheetListing(
            _("Library"), controller.game, _("No creature matches. Type less, or make one with New…")
        )
        self._add = self.button("", self._add_to_fight, Look.CHOSEN)
        self._remove = self.button(_("Remove"), lambda: self._library.remove(self._chosen))
        self._undo = self.button(_("Undo"), self._library.undo)
        self._restore = self.button(_("Restore the backup"), self._restore_backup, Look.WARNING)
        tools = [
            self.button(_("New…"), lambda: self._edit(None)),
            self.button(_("Edit…"), lambda: self._edit(self._chosen)),
            *(self._remove, self._undo, self._restore, self._added),
        ]
        top = row(self.search, self.hidden, self.with_examples, spacing=14, grows=self.search)
        self.lay_out(top, self.listing, grows=self.listing, tools=tools, main=self._add)
        self.search.textChanged.connect(self.refresh)
        self.with_examples.toggled.connect(self.refresh)
        self.listing.currentItemChanged.connect(self._follow_choice)
        self.listing.itemDoubleClicked.connect(self._add.click)
        for button in (self._remove, self._undo, self._restore):
            button.clicked.connect(controller.watch_saving)
        controller.saving_changed.connect(self.refresh)
        self._library.sync()
        self.refresh()
        self.search.setFocus()

    @property
    def _chosen(self) -> Creature:
        if self.listing.current < 0:
            raise InputError(_("No creature matches."))
        return self._found[self.listing.current]

    def _bodies(self, creature: Creature | None) -> Mapping[str, BodyPlan]:
        own = {creature.body.id: creature.body} if creature and creature.body else {}
        return {**self._controller.state.bodies, **own}

    def _row(self, creature: Creature) -> Listed:
        example = any(creature is each for each in self._examples)
        name = _("{name} (example)").format(name=creature.sheet.name) if example else creature.sheet.name
        return Listed(creature.sheet, self._bodies(creature), name)

    def refresh(self) -> None:
        examples = self._examples if self.with_examples.value() else []
        shelf = {each.known_as: each for each in (*examples, *self._library.creatures(self._controller.game))}
        found = matching(shelf.values(), parse_query(self.search.text()).words, lambda each: each.sheet.name)
        if found != self._found:
            self._found = found
            self.listing.present_sheets(list(map(self._row, found)), 0)
        self._follow_choice()
        failure = self._library.failure
        self._undo.setVisible(self._library.can_undo)
        self._restore.setVisible(isinstance(failure, DamagedFileError) and failure.backup is not None)
        self.fault.hide()
        if failure:
            self.show_error(failure)

    def _follow_choice(self) -> None:
        copies = parse_query(self.search.text()).copies
        label = _("Add to the fight") + (f" ×{copies}" if copies > 1 else "")
        self._add.present(self._add.chip._replace(text=label, look=Look.CHOSEN if self._found else Look.OFFERED))
        stored = self._library.creatures(self._controller.game)
        self._remove.setEnabled(0 <= self.listing.current < len(self._found) and self._chosen in stored)

    def _add_to_fight(self) -> None:
        creature, copies = self._chosen, parse_query(self.search.text()).copies
        bodies = [creature.body] if creature.body else []
        self._controller.do(AddCombatants([(creature.sheet, copies)], hidden=self.hidden.value(), bodies=bodies))
        self._added.say(log_entry(self._controller.history.done[-1]).title, in_brief="✓")
        self.search.selectAll()

    def _edit(self, creature: Creature | None) -> None:
        controller, bodies = self._controller, self._bodies(creature)

        def save(sheet: Sheet) -> None:
            sheet = creature.sheet.with_edits(creature.sheet, sheet) if creature else sheet
            edited = creature_of(controller.game, sheet.completed(bodies[sheet.body]), bodies)
            controller.library.edit(edited._replace(id=creature.id) if creature else edited)
            controller.watch_saving()

        subject = f"creature {creature.id or creature.sheet.name}" if creature else "new creature"
        task = SheetTask(
            subject, creature.sheet if creature else None, bodies, save, side_last_used(controller.history)
        )
        open_sheet_dialog(self.parentWidget() or self, controller, task)

    def _restore_backup(self) -> None:
        if isinstance(self._library.failure, DamagedFileError) and self._library.failure.backup:
            self._library.restore(self._library.failure.backup)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.listing.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
