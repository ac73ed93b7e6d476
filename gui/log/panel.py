"""The log panel: one entry opened into its working, above the list of them all."""

from functools import partial
from html import escape
from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QTextBrowser

from core.draft import transitions
from core.events import DiceRolled, MobAttacked, RoundBegan, SharedEvent
from core.i18n import _
from core.session.commands.amend import can_amend
from core.session.commands.notes import WriteNote
from core.session.log import as_text
from core.view_models import LogEntry, Tone
from gui import theme
from gui.controller import Controller
from gui.log.entries import LogLine, LogLines
from gui.log.plain_dice import ask_dice
from gui.menu_items import MenuCommand, MenuItems
from gui.widgets.boxes import Box, column, row
from gui.widgets.chips import Chip, ChipBar, Look
from gui.widgets.editors import TextEditor
from gui.widgets.form import Field, Values
from gui.widgets.popover import Question
from gui.widgets.rows import RowList
from gui.widgets.text import RIGHT, Label, draw_text, fold_mark

_LEAST_LIST_HEIGHT = 80
_RECENT_LINES = 3
_WIDEST_LABEL = 110
_WIDEST_RESULT = 130


def _working_html(entry: LogEntry, metrics: QFontMetrics) -> str:
    colours = theme.colours()

    def label(text: str) -> str:
        return escape(metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, _WIDEST_LABEL))

    lines = (
        f'<tr><td style="color: {colours.quiet}; padding-right: 8px; white-space: pre">{label(line.label)}</td>'
        f'<td width="100%">{escape(line.text)}</td></tr>'
        if line.text
        else f'<tr><td colspan="2"><b>{escape(line.label)}</b></td></tr>'
        for line in entry.working
    )
    title = f"<b>{escape(entry.title)}</b>"
    result = f'<b style="color: {colours.of_tone(entry.tone)}">{escape(entry.result)}</b>'
    if metrics.horizontalAdvance(entry.result) > _WIDEST_RESULT:
        heading = f"<td>{title}<br>{result}</td>"
    else:
        heading = f'<td>{title}</td><td align="right" style="white-space: pre">{result}</td>'
    return f'<table width="100%"><tr>{heading}</tr></table><table width="100%" cellspacing="1">{"".join(lines)}</table>'


class LogList(RowList[LogLine]):
    pressed_line = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__(_("Log"), 24)
        self.opened: LogLine | None = None
        self.unfolded: LogLine | None = None

    def describe(self, row: LogLine) -> str:
        text = as_text([row.entry])
        return f"{_('An amendment has replaced this.')}\n{text}" if row.superseded else text

    def paint_row(self, painter: QPainter, box: QRect, row: LogLine) -> None:
        colours, entry = theme.colours(), row.entry
        if row == self.opened:
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(QRectF(box), 5, 5)
        box, font = box.adjusted(8, 0, -8, 0), theme.font(13)
        if isinstance(row.event, RoundBegan):
            # The newest line is at the top, so a round's lines are above its heading.
            taken = draw_text(painter, box, f"↑ {entry.title}", colours.quiet, theme.font(12, bold=True))
            painter.fillRect(box.left() + taken + 8, box.center().y(), box.width() - taken - 8, 1, QColor(colours.line))
            return
        ink = colours.accent if entry.tone is Tone.NOTABLE and not entry.result else colours.text
        result_ink = colours.of_tone(entry.tone)
        if row.superseded:
            font, ink, result_ink = QFont(font), colours.quiet, colours.quiet
            font.setStrikeOut(True)
        taken = draw_text(painter, box.adjusted(box.width() * 2 // 5, 0, 0, 0), entry.result, result_ink, font, RIGHT)
        mark = f"{fold_mark(opened=row == self.unfolded)} " if row.heads_a_mob else "   ↱ " if entry.follows else ""
        draw_text(painter, box.adjusted(14 * row.under_a_mob, 0, -taken - 8, 0), mark + entry.title, ink, font)

    def press_row(self, row: LogLine, box: QRect, event: QMouseEvent) -> None:
        self.pressed_line.emit(row, event.type() == QEvent.Type.MouseButtonDblClick)


class LogPanel(Box):
    def __init__(self, controller: Controller) -> None:
        super().__init__("panel")
        self._controller = controller
        self._lines = LogLines()
        self.tools = ChipBar(22, 1)
        self.working = QTextBrowser()
        self.working.setProperty("role", "card")
        self.working.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.working.setLineWrapMode(QTextBrowser.LineWrapMode.FixedPixelWidth)
        self.working.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.working.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.working.setFont(theme.font(13))
        self.working.setAccessibleName(_("Working"))
        self.working.document().setDocumentMargin(7)
        self.working.setMinimumHeight(30)
        self.list = LogList()
        self.list.setMinimumHeight(_LEAST_LIST_HEIGHT)
        title = Label(_("Log").upper(), "quiet", 12, bold=True)
        heading = row(title, self.tools, spacing=14, grows=self.tools)
        heading.addStrut(22)
        layout = column(heading, self.working, self.list, spacing=6, margin=10, grows=self.list)
        # The working takes all the room that it needs, and the list what is left.
        layout.setStretchFactor(self.working, 100)
        self.setLayout(layout)
        self.tools.chosen.connect(controller.attempt)
        self.list.pressed_line.connect(self._press)
        self._controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        self._lines.follow(self._controller.history)
        lines, unfolded = self._lines.newest_first, self.list.unfolded
        # The GM may have more of a mob's attacks to amend.
        amended = lines[0].source.amends if lines else None
        self.list.opened = None
        self._unfold(unfolded if unfolded and amended and amended.entry == unfolded.source.index else None)
        self.list.scrollToTop()
        # Passing the turn or opening a round should not close the working that the table is reading.
        recent = (
            line
            for line in lines[:_RECENT_LINES]
            if not isinstance(line.event, SharedEvent) or isinstance(line.event, DiceRolled | MobAttacked)
        )
        self._open(next(recent, lines[0] if lines else None))

    def _unfold(self, line: LogLine | None) -> None:
        self.list.unfolded = line if line and line in self._lines.newest_first else None
        self.list.present(self._lines.shown(self.list.unfolded))

    def _open(self, line: LogLine | None) -> None:
        self.list.opened = line
        self.list.viewport().update()
        if line:
            self.working.setHtml(_working_html(line.entry, self.working.fontMetrics()))
        else:
            self.working.setPlainText(_("Every action appears here, with its working."))
        self._fit_working()
        chips = [Chip(_("Amend"), self.amend, Look.OFFERED, key="A")] if self._can_amend() else []
        chips.append(Chip(_("Note"), self.ask_note, Look.OFFERED, key="T"))
        chips += [Chip(_("Copy"), self.copy_entry, Look.OFFERED, key="Ctrl+C")] if line else []
        self.tools.present([*chips, Chip(_("Dice"), partial(ask_dice, self._controller), Look.OFFERED, key="Ctrl+R")])

    def _fit_working(self) -> None:
        self.working.setMaximumHeight(ceil(self.working.document().size().height()) + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.working.setLineWrapColumnOrWidth(self.width() - 28)
        self._fit_working()

    def _press(self, line: LogLine, twice: bool) -> None:
        if line.heads_a_mob:
            self._unfold(None if line == self.list.unfolded else line)
        if line.heads_a_mob or not twice:
            self._open(line)
        elif self._can_amend():
            self._controller.attempt(self.amend)

    def _browse(self, places: int) -> None:
        lines = self.list.rows
        if self.list.opened:
            index = min(max(lines.index(self.list.opened) + places, 0), len(lines) - 1)
            self._open(lines[index])
            self.list.reveal(index)

    def _can_amend(self) -> bool:
        line = self.list.opened
        lines = (line.attacks or [line]) if line else []
        return any(can_amend(self._controller.history, each.source.place(each.position)) for each in lines)

    def amend(self) -> None:
        """A mob's line opens into its attacks, for the GM to pick one."""
        if (line := self.list.opened) and line.heads_a_mob:
            self._unfold(line)
            self._browse(1)
            self._controller.tell(_("Pick the attack in the log, by a click or with PgDown, and amend that."), "accent")
        elif line:
            self._controller.change_draft(transitions.begin_amending, line.source.place(line.position))

    def copy_entry(self) -> None:
        if line := self.list.opened:
            QGuiApplication.clipboard().setText(as_text(each.entry for each in (line, *line.attacks)))

    def copy_round(self) -> None:
        if self.list.opened:
            QGuiApplication.clipboard().setText(
                as_text(each.entry for each in self._lines.round_around(self.list.opened))
            )

    def ask_note(self) -> None:
        """A note on a fumble is about whoever fumbled."""
        controller, line = self._controller, self.list.opened
        blows = controller.game.log.blows(line.event) if line else ()
        about = tuple({blow.by for blow in blows if blow.fumble} & controller.state.fight.combatants.keys())

        def reply(values: Values) -> None:
            controller.do(WriteNote(values["text"], about))

        label = _("What went wrong?") if about else _("It goes into the log and the summary.")
        self._controller.ask(Question(_("Note"), [Field("text", label, TextEditor(), 3)], reply, columns=3))

    def commands(self) -> MenuItems:
        def any_line() -> bool:
            return self.list.opened is not None

        return [
            MenuCommand(_("Amend the open entry"), self.amend, "A", self._can_amend),
            MenuCommand(_("Note…"), self.ask_note, "T"),
            MenuCommand(_("Roll dice…"), partial(ask_dice, self._controller), "Ctrl+R"),
            MenuCommand(_("Older entry"), lambda: self._browse(1), "PgDown", any_line),
            MenuCommand(_("Newer entry"), lambda: self._browse(-1), "PgUp", any_line),
            MenuCommand(_("Copy the entry"), self.copy_entry, "Ctrl+C", any_line),
            MenuCommand(_("Copy its round"), self.copy_round, "Ctrl+Shift+C", any_line),
        ]
