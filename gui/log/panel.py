"""This module assembles the log panel: the list of entries, above the breakdown of the open entry."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent

from core.base.i18n import _
from core.draft import correcting
from core.narration.log import correction_verb
from core.session.commands.notes import WriteNote
from core.session.history import CorrectionKind
from core.storage.settings import Settings
from gui.controller import Controller
from gui.log.breakdown import BreakdownView
from gui.log.copying import copy_breakdown, copy_call, copy_post, post_labels
from gui.log.entries import LogLine, LogLines
from gui.log.line_list import LogList
from gui.log.notes import note_question
from gui.log.plain_dice import ask_dice
from gui.style.sizes import px
from gui.widgets.boxes import Box, column, on_screen
from gui.widgets.button import Chip, Look
from gui.widgets.chips import ChipBar
from gui.widgets.menu_items import MenuCommand, MenuItems

_RECENT_LINES = 3
# The breakdown's share of the height is fixed, so that no line moves from under the pointer as another is opened.
_BREAKDOWN_SHARE = 0.44


class LogPanel(Box):
    correction_began = Signal()
    # This signal is emitted when the GM clicks a line, or goes to a line with the keys.
    line_picked = Signal()

    def __init__(self, controller: Controller, settings: Callable[[], Settings], remember: Callable[..., None]) -> None:
        super().__init__("panel")
        self._controller, self._settings, self._remember = controller, settings, remember
        self._lines = LogLines()
        self.tools, self.list, self.breakdown = ChipBar(24, 1), LogList(), BreakdownView()
        self.list.setMinimumHeight(px(50))
        self.setLayout(column(self.tools, self.list, self.breakdown, spacing=6, margin=10, grows=self.list))
        self.setMinimumHeight(px(200))
        self.tools.chosen.connect(controller.attempt)
        self.list.pressed_line.connect(self._press)
        self._controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        history = self._controller.history
        self._lines.follow(history)
        lines, step = self._lines.in_order, history.undo_steps[-1] if history.undo_steps else None
        corrected = self._controller.view.corrected or (step.entry if step and step.kind else None)
        if corrected and (first := self._lines.at(corrected.number)):
            # An unfolded mob stays unfolded, since the GM may have more of its attacks to correct.
            self._unfold(first if first.heads_a_mob and self.list.unfolded else None)
            self._reveal(self.list.rows.index(first))
            return
        self._unfold(None)
        self.list.reveal(len(lines) - 1)
        # Passing the turn or opening a round should not close the breakdown that the GM is reading.
        recent = (line for line in reversed(lines[-_RECENT_LINES:]) if line.is_worth_opening and not line.is_struck)
        self._open(next(recent, lines[-1] if lines else None))

    def _unfold(self, line: LogLine | None) -> None:
        scrolled = self.list.verticalScrollBar().value()
        self.list.unfolded = line
        self.list.present(self._lines.shown(line))
        self.list.verticalScrollBar().setValue(scrolled)

    def _open(self, line: LogLine | None) -> None:
        self.list.opened = line
        self.list.viewport().update()
        # The search runs backwards, because the open line is nearly always one of the last.
        rows = self.list.rows
        self.list.select(list(islice((at for at in reversed(range(len(rows))) if rows[at] == line), 1)))
        self.breakdown.present(line.entry if line else None)
        self.tools.present(
            [
                Chip(_("Amend"), self.amend if line else None, Look.OFFERED, key="A", icon="amend"),
                self._striking_chip(line),
                Chip(_("Note"), self.ask_note, Look.OFFERED, key="T", icon="note"),
                Chip(_("Copy as a post"), self.offer_posts if line else None, Look.OFFERED, key="Ctrl+K", icon="copy"),
                Chip(_("Dice"), partial(ask_dice, self._controller), Look.OFFERED, key="Ctrl+R", icon="dice"),
            ]
        )

    def _reveal(self, index: int) -> None:
        self._open(self.list.rows[index])
        self.list.reveal(index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.breakdown.setFixedHeight(int(self.height() * _BREAKDOWN_SHARE))

    def _press(self, line: LogLine, twice: bool) -> None:
        self.line_picked.emit()
        if line.heads_a_mob:
            self._unfold(None if line == self.list.unfolded else line)
            self.list.reveal(self.list.rows.index(line) + len(line.attacks) * (line == self.list.unfolded))
            self.list.reveal(self.list.rows.index(line))
        if line.heads_a_mob or not twice:
            self._open(line)
        else:
            self._controller.attempt(self.amend)

    def _browse(self, offset: int) -> None:
        lines = self.list.rows
        self.line_picked.emit()
        if self.list.opened:
            self._reveal(min(max(lines.index(self.list.opened) + offset, 0), len(lines) - 1))

    def _striking_chip(self, line: LogLine | None) -> Chip:
        texts = [correction_verb(kind) for kind in (CorrectionKind.STRIKE_OUT, CorrectionKind.RESTORE)]
        text, other = texts[::-1] if line and line.is_struck else texts
        return Chip(text, self.strike_out if line else None, Look.OFFERED, key="Del", icon="strike", room_for=other)

    def amend(self) -> None:
        """Begin amending the log's open line. A mob's line unfolds instead, so the GM can pick one of its attacks."""
        controller, line = self._controller, self.list.opened
        if line and line.heads_a_mob:
            self._unfold(line)
            self.list.reveal(self.list.rows.index(line) + len(line.attacks))
            self._browse(1)
            controller.tell(_("Pick the attack in the log, by a click or with PgDown, and amend that."), "accent")
        elif line:
            # Pressing A a second time opens the controls again, and keeps what has been changed.
            if not (controller.view.proposed and controller.view.corrected is line.source):
                controller.change_draft(correcting.begin_amending, line.source.number, line.member)
            self.correction_began.emit()

    def strike_out(self) -> None:
        """Begin striking out the log's open line or, if the line is already struck out, begin restoring it."""
        if line := self.list.opened:
            self._controller.change_draft(correcting.begin_striking_or_restoring, line.source.number, line.member)
            self.correction_began.emit()

    def offer_posts(self) -> None:
        if line := self.list.opened:
            call = Chip(_("The declared attack, and who must roll what"), partial(copy_call, self._controller))
            ticked = self._settings().post_arithmetic
            chips = [
                Chip(label, partial(copy_post, self._controller, line, extent, players=players, arithmetic=ticked))
                for (extent, players), label in post_labels().items()
            ]
            chips.append(Chip(_("With the arithmetic"), self._switch_arithmetic, checked=ticked))
            self.tools.offer([call, *chips] if self._controller.view.awaited else chips, on_screen(self.tools))

    def _switch_arithmetic(self) -> None:
        """Switch the arithmetic in posts on or off, and offer the posts again, since the GM came to copy one."""
        self._remember(post_arithmetic=not self._settings().post_arithmetic)
        self.offer_posts()

    def copy_entry(self) -> None:
        if line := self.list.opened:
            copy_breakdown(self._controller, (line, *(each for each in line.attacks if not each.is_struck)))

    def copy_round(self) -> None:
        if line := self.list.opened:
            copy_breakdown(self._controller, self._lines.round_around(line))

    def ask_note(self) -> None:
        """Ask the GM for a note. If the log's open line has a fumble, the note is about whoever fumbled."""
        controller, line = self._controller, self.list.opened
        blows = controller.game.narrator.facts(line.event).blows if line and not line.is_struck else ()
        about = tuple({blow.by for blow in blows if blow.fumble} & controller.state.fight.combatants.keys())
        controller.ask(note_question(controller.state.fight.stage, WriteNote("", about), controller.do))

    def commands(self) -> MenuItems:
        def any_line() -> bool:
            return self.list.opened is not None

        return [
            MenuCommand(_("Amend the open entry"), self.amend, "A", any_line),
            MenuCommand(_("Strike out or restore the open entry"), self.strike_out, "", any_line),
            MenuCommand(_("Note…"), self.ask_note, "T"),
            MenuCommand(_("Roll dice…"), partial(ask_dice, self._controller), "Ctrl+R"),
            MenuCommand(_("Older entry"), lambda: self._browse(-1), "PgUp", any_line),
            MenuCommand(_("Newer entry"), lambda: self._browse(1), "PgDown", any_line),
            MenuCommand(_("Copy as a post…"), self.offer_posts, "Ctrl+K", any_line),
            MenuCommand(_("Copy the entry’s breakdown"), self.copy_entry, "Ctrl+C", any_line),
            MenuCommand(_("Copy its round’s breakdown"), self.copy_round, "Ctrl+Shift+C", any_line),
        ]
