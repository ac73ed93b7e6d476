"""The log panel: the list of entries, above the working of the one that is open."""

from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from core.draft import transitions
from core.fight import STAGES_IN_THE_OPEN
from core.i18n import _
from core.session.commands.amend import can_amend
from core.session.commands.notes import WriteNote
from core.storage.kept_forms import FormKind, Subject
from gui.controller import Controller
from gui.log.copying import copy_post, copy_working, post_labels
from gui.log.entries import LogLine, LogLines
from gui.log.line_list import LogList
from gui.log.plain_dice import ask_dice
from gui.log.working import WorkingView
from gui.menu_items import MenuCommand, MenuItems
from gui.sizes import px
from gui.widgets.boxes import Box, column, on_screen
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.editors import FlagEditor, TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question

_RECENT_LINES = 3
# It is fixed, so that no line moves from under the pointer as another is opened.
_WORKING_SHARE = 0.44


class LogPanel(Box):
    amending_began = Signal()
    # The GM has clicked a line, or gone to one with the keys.
    line_picked = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__("panel")
        self._controller = controller
        self._lines = LogLines()
        self.tools, self.list, self.working = ChipBar(24, 1), LogList(), WorkingView()
        self.list.setMinimumHeight(px(50))
        self.setLayout(column(self.tools, self.list, self.working, spacing=6, margin=10, grows=self.list))
        self.setMinimumHeight(px(200))
        self.tools.chosen.connect(controller.attempt)
        self.list.pressed_line.connect(self._press)
        self._controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        history = self._controller.history
        self._lines.follow(history)
        lines, amended = self._lines.in_order, history.done[-1].amends if history.done else None
        if amended and (first := self._lines.at(amended.entry)):
            # The GM may have more of a mob's attacks to amend.
            self._unfold(first if first.heads_a_mob else None)
            self._reveal(next(index for index, line in enumerate(self.list.rows) if line.place == amended))
            return
        self._unfold(None)
        self.list.reveal(len(lines) - 1)
        # Passing the turn or opening a round should not close the working that the table is reading.
        recent = (line for line in reversed(lines[-_RECENT_LINES:]) if line.is_news)
        self._open(next(recent, lines[-1] if lines else None))

    def _unfold(self, line: LogLine | None) -> None:
        scrolled = self.list.verticalScrollBar().value()
        self.list.unfolded = line
        self.list.present(self._lines.shown(line))
        self.list.verticalScrollBar().setValue(scrolled)

    def _open(self, line: LogLine | None) -> None:
        self.list.opened = line
        self.list.viewport().update()
        # The open line is nearly always one of the last.
        rows = self.list.rows
        self.list.select(list(islice((at for at in reversed(range(len(rows))) if rows[at] == line), 1)))
        self.working.present(line.entry if line else None)
        self.tools.present(
            [
                Chip(_("Amend"), self.amend if self._can_amend() else None, Look.OFFERED, key="A", icon="amend"),
                Chip(_("Note"), self.ask_note, Look.OFFERED, key="T", icon="note"),
                Chip(_("Copy as a post"), self.offer_posts if line else None, Look.OFFERED, key="Ctrl+K", icon="copy"),
                Chip(_("Dice"), partial(ask_dice, self._controller), Look.OFFERED, key="Ctrl+R", icon="dice"),
            ]
        )

    def _reveal(self, index: int) -> None:
        self._open(self.list.rows[index])
        self.list.reveal(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.working.setFixedHeight(int(self.height() * _WORKING_SHARE))

    def _press(self, line: LogLine, twice: bool) -> None:
        self.line_picked.emit()
        if line.heads_a_mob:
            self._unfold(None if line == self.list.unfolded else line)
            self.list.reveal(self.list.rows.index(line) + len(line.attacks) * (line == self.list.unfolded))
            self.list.reveal(self.list.rows.index(line))
        if line.heads_a_mob or not twice:
            self._open(line)
        elif self._can_amend():
            self._controller.attempt(self.amend)

    def _browse(self, places: int) -> None:
        lines = self.list.rows
        self.line_picked.emit()
        if self.list.opened:
            self._reveal(min(max(lines.index(self.list.opened) + places, 0), len(lines) - 1))

    def _can_amend(self) -> bool:
        line = self.list.opened
        lines = (line.attacks or [line]) if line else []
        return any(can_amend(self._controller.history, each.place) for each in lines)

    def amend(self) -> None:
        """A mob's line opens into its attacks, for the GM to pick one."""
        if (line := self.list.opened) and line.heads_a_mob:
            self._unfold(line)
            self._browse(1)
            self._controller.tell(_("Pick the attack in the log, by a click or with PgDown, and amend that."), "accent")
        elif line:
            self._controller.change_draft(transitions.begin_amending, line.place)
            self.amending_began.emit()

    def offer_posts(self) -> None:
        if line := self.list.opened:
            chips = [
                Chip(label, partial(copy_post, self._controller, line, extent, players=players))
                for (extent, players), label in post_labels().items()
            ]
            self.tools.offer(chips, on_screen(self.tools))

    def copy_entry(self) -> None:
        if line := self.list.opened:
            copy_working(self._controller, (line, *line.attacks))

    def copy_round(self) -> None:
        if line := self.list.opened:
            copy_working(self._controller, self._lines.round_around(line))

    def ask_note(self) -> None:
        """A note on a fumble is about whoever fumbled."""
        controller, line = self._controller, self.list.opened
        blows = controller.game.log.blows(line.event) if line else ()
        about = tuple({blow.by for blow in blows if blow.fumble} & controller.state.fight.combatants.keys())

        def reply(values: Values) -> None:
            controller.do(WriteNote(values["text"], about, private=not values.get("shared")))

        if controller.state.fight.stage in STAGES_IN_THE_OPEN:
            label = _("What went wrong?") if about else _("It goes into your log and your summary.")
            shared = [Field("shared", "", FlagEditor(_("Share it with the players")), 3)]
        else:
            label, shared = _("While the fight is not being played, a note is for you alone."), []
        fields = [Field("text", label, TextEditor(), 3), *shared]
        controller.ask(Question(_("Note"), fields, reply, columns=3, kept_as=Subject(FormKind.NOTE)))

    def commands(self) -> MenuItems:
        def any_line() -> bool:
            return self.list.opened is not None

        return [
            MenuCommand(_("Amend the open entry"), self.amend, "A", self._can_amend),
            MenuCommand(_("Note…"), self.ask_note, "T"),
            MenuCommand(_("Roll dice…"), partial(ask_dice, self._controller), "Ctrl+R"),
            MenuCommand(_("Older entry"), lambda: self._browse(-1), "PgUp", any_line),
            MenuCommand(_("Newer entry"), lambda: self._browse(1), "PgDown", any_line),
            MenuCommand(_("Copy as a post…"), self.offer_posts, "Ctrl+K", any_line),
            MenuCommand(_("Copy the entry’s working"), self.copy_entry, "Ctrl+C", any_line),
            MenuCommand(_("Copy its round’s working"), self.copy_round, "Ctrl+Shift+C", any_line),
        ]
