"""The page on which a session is played: the roster, the attack, the turns and the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from core.i18n import _
from core.numbers import plain
from gui.attack.panel import AttackPanel
from gui.controller import Controller
from gui.log.panel import LogPanel
from gui.roster.absent import AbsentBar
from gui.roster.cards import RosterList
from gui.roster.commands import RosterCommands
from gui.turns.panel import TurnPanel
from gui.widgets.boxes import Box, column, on_screen, row
from gui.widgets.chips import Button, Chip
from gui.widgets.popover import Popover, Question
from gui.window.tools import Tools
from gui.window.top_bar import TopBar

_ROSTER_WIDTH = 274
_TURNS_WIDTH = 354


class TablePage(QWidget):
    """It can be made anew at any moment: the controller has the draft, and the tools have the open windows."""

    def __init__(self, controller: Controller, tools: Tools, window: QWidget) -> None:
        super().__init__()
        self.controller, self.tools = controller, tools
        self.roster_commands = RosterCommands(controller, window)
        self.popover: Popover | None = None
        self.roster, self.attack = RosterList(controller), AttackPanel(controller)
        self.turns, self.log = TurnPanel(controller), LogPanel(controller)
        shortcuts = [
            self._chip(_("Fights"), self.tools.open_fights, "Ctrl+E"),
            self._chip(_("Forecast"), self.tools.open_forecast, "Ctrl+F"),
            self._chip(_("Player view"), self.tools.open_player_view, "F9"),
            self._chip(_("Summary"), self.tools.open_summary, "Ctrl+P"),
        ]
        self.top_bar = TopBar(controller, shortcuts)
        self._lay_out()
        self.setFocusProxy(self.attack.dice)
        controller.asked.connect(self._ask)
        self.attack.map.view.menu_wanted.connect(self.roster.menu_wanted)
        self.roster.add_wanted.connect(self.roster_commands.add)
        self.roster.edit_wanted.connect(self.roster_commands.edit)
        self.roster.harm_wanted.connect(partial(controller.attempt, self.roster_commands.ask_harm))

    def _chip(self, text: str, run: Callable[[], object], key: str) -> Chip:
        return Chip(text, partial(self.controller.attempt, run), key=key)

    def _lay_out(self) -> None:
        adders = [
            self._chip(_("+ Add"), self.roster_commands.add, "Ctrl+Shift+A"),
            self._chip(_("Library"), self.tools.open_library, "Ctrl+L"),
            self._chip(_("Import"), self.tools.import_file, "Ctrl+I"),
        ]
        buttons = row(*(Button(chip, 26) for chip in adders), None, spacing=4)
        left = Box("panel", column(self.roster, AbsentBar(self.controller), buttons, margin=8, grows=self.roster))
        left.setFixedWidth(_ROSTER_WIDTH)
        right = Box("page", column(self.turns, self.log, grows=self.log))
        right.setFixedWidth(_TURNS_WIDTH)
        panels = row(left, self.attack, right, margin=8, grows=self.attack)
        self.setLayout(column(self.top_bar, panels, spacing=0, grows=panels))

    def _ask(self, question: Question, anchor: QRect | None) -> None:
        if self.popover:
            self.popover.dismiss()
        corner = on_screen(self.attack.action_box).topLeft()
        self.popover = Popover(question, self, anchor or QRect(corner, QSize(1, self.height())))
        self.popover.closed.connect(self._forget_question)

    def retire(self) -> None:
        """Before another page takes its place."""
        self.attack.map.view.leave()
        if self.popover:
            self.popover.dismiss()

    def _forget_question(self) -> None:
        self.popover = None
        self.setFocus()

    def type_key(self, event: QKeyEvent) -> bool:
        """Digits go to the dice and signs to the hit points, whichever keys make them. Tells whether it was one."""
        text = plain(event.text())
        if text.isdecimal():
            self.setFocus()
            self.attack.dice.type_text(text)
        elif text in ("-", "+", "=") and self.controller.view.subjects:
            card = on_screen(self.roster.viewport(), self.roster.card_box(self.controller.view.subjects[-1]))
            self.controller.attempt(partial(self.roster_commands.ask_harm, text), card)
        else:
            return False
        return True
