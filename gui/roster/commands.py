"""What can be done to the selected combatants."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from core.fight import Fate, Stage
from core.i18n import _
from core.session import play, roster
from core.session.state import Change
from core.sheets import Sheet
from core.storage.library import creature_of
from gui.desk import Desk
from gui.games.registry import GAME_UIS
from gui.menu_items import Menu, MenuCommand, MenuItems
from gui.roster.conditions import ask_status
from gui.roster.sheet_dialog import SheetDialog, with_edits


class RosterCommands:
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        self._desk, self._controller, self._parent = desk, desk.controller, parent
        self._ui = GAME_UIS[self._controller.game.id]

    def _open_editor(self, sheet: Sheet | None, save: Callable[[Sheet], object]) -> None:
        state = self._controller.state
        SheetDialog(self._parent, state.game, state.bodies, state.fight.sides(), sheet, save).show()

    def add(self) -> None:
        self._open_editor(None, lambda sheet: self._controller.apply(roster.add(self._controller.state, [(sheet, 1)])))

    def edit(self, who: int) -> None:
        opened = self._controller.state.scene[who].sheet

        def save(edited: Sheet) -> None:
            state = self._controller.state
            current = state.scene[who].sheet
            sheet = with_edits(current, opened, edited)
            if roster.completed(state, sheet) != current:
                self._controller.apply(roster.edit(state, who, sheet))

        self._open_editor(opened, save)

    def ask_harm(self, sign: str = "-") -> None:
        if self._desk.subjects:
            self._desk.ask(self._ui.harm_question(self._desk, sign))

    def _on_subjects(self, command: Callable[..., Change], **details: object) -> None:
        self._controller.apply(command(self._controller.state, self._desk.subjects, **details))

    def _all_hidden(self) -> bool:
        return bool(self._desk.subjects) and all(self._desk.scene[who].hidden for who in self._desk.subjects)

    def _keep_in_library(self) -> None:
        state = self._controller.state
        sheets = (state.scene[who].sheet.rested() for who in self._desk.subjects)
        self._controller.library.put(creature_of(state.game, sheet, state.bodies) for sheet in sheets)
        self._controller.watch_saving()

    def _fate_commands(self) -> MenuItems:
        desk = self._desk

        def has(fate: Fate) -> bool:
            return bool(desk.subjects) and all(desk.scene[who].fate is fate for who in desk.subjects)

        labels = {
            Fate.FIGHTING: _("Fighting"),
            Fate.DOWN: _("Down"),
            Fate.SURRENDERED: _("Surrendered"),
            Fate.FLED: _("Fled"),
        }
        return [
            MenuCommand(
                label, partial(self._on_subjects, roster.set_fate, fate=fate), "", self._any, partial(has, fate)
            )
            for fate, label in labels.items()
        ]

    def _any(self) -> bool:
        return bool(self._desk.subjects)

    def commands(self) -> MenuItems:
        desk, controller = self._desk, self._controller

        def running() -> bool:
            return self._any() and controller.state.fight.stage is Stage.RUNNING

        def give_turn() -> None:
            controller.apply(play.give_turn(controller.state, desk.subjects[-1]))

        def switch_hidden() -> None:
            self._on_subjects(roster.set_hidden, hidden=not self._all_hidden())

        return [
            MenuCommand(_("Edit…"), lambda: self.edit(desk.subjects[-1]), "E", self._any),
            MenuCommand(_("Damage or heal…"), self.ask_harm, "-", self._any, yields_key=True),
            MenuCommand(_("Status…"), partial(ask_status, desk, self._ui), "S", self._any),
            None,
            MenuCommand(_("Act now, out of turn"), lambda: desk.act_as(desk.subjects[-1]), "O", running),
            MenuCommand(_("Give the turn"), give_turn, "G", running),
            None,
            MenuCommand(_("Hidden"), switch_hidden, "H", self._any, self._all_hidden),
            Menu(_("Fate"), self._fate_commands()),
            None,
            MenuCommand(_("Duplicate"), partial(self._on_subjects, roster.duplicate), "Ctrl+D", self._any),
            MenuCommand(_("Keep in the library"), self._keep_in_library, "", self._any),
            MenuCommand(
                _("Remove"), partial(self._on_subjects, roster.remove), "Del", lambda: desk.selected and self._any()
            ),
        ]
