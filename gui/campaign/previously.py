"""This module holds "Previously", the window that reminds the GM of how the last evening ended."""

from collections.abc import Callable, Sequence
from html import escape
from itertools import starmap

from PySide6.QtCore import QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from core.base.direction import in_reading_order
from core.base.i18n import _, pgettext
from core.campaign.kept_notes import KeptNote, kept_notes, with_note_switched
from core.campaign.previously import last_time, standing_section
from core.report.model import Block, Heading, Paragraph, Table
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.style import theme
from gui.widgets.keys import ENTER_KEYS

_TABLE = '<table cellspacing="0" cellpadding="5">{}</table>'


def _escaped(text: str) -> str:
    return escape(in_reading_order(text))


def _row(cells: Sequence[str], style: str = "") -> str:
    lines = ("<br>".join(map(_escaped, cell.splitlines())) for cell in cells)
    return f"<tr>{''.join(f'<td {style}>{each}</td>' for each in lines)}</tr>"


def _as_html(block: Block) -> str:
    match block:
        case Heading(text):
            return f'<h3 style="color: {theme.colours().accent}">{_escaped(text)}</h3>'
        case Paragraph(text):
            return f"<p>{_escaped(text)}</p>"
        case Table():
            header = _row(block.header, f'style="color: {theme.colours().quiet}"')
            return _TABLE.format(header + "".join(map(_row, block.rows)))
    raise TypeError(block)


def _note_row(index: int, note: KeptNote) -> str:
    colours, label = theme.colours(), _("Keep again") if note.is_settled else pgettext("a kept note", "Done")
    style = f"color: {colours.quiet}; text-decoration: line-through" if note.is_settled else ""
    evening = escape(_("Evening {number}").format(number=note.number))
    link = f'<a href="note:{index}" style="color: {colours.accent}">{escape(label)}</a>'
    cells = (f"color: {colours.quiet}", evening), (style, _escaped(note.text)), ("", link)
    return "<tr>" + "".join(f'<td style="{look}">{text}</td>' for look, text in cells) + "</tr>"


def _notes_as_html(notes: Sequence[KeptNote]) -> str:
    rows = "".join(starmap(_note_row, enumerate(notes)))
    return _as_html(Heading(_("Notes to keep"))) + _TABLE.format(rows) if notes else ""


class PreviouslyDialog(Dialog):
    follows_theme = False

    def __init__(
        self, parent: QWidget, controller: Controller, language: str, show_campaign: Callable[[], None]
    ) -> None:
        super().__init__(parent, _("Previously"), 760, 600)
        self._controller, self._language = controller, language
        self._notes: list[KeptNote] = []
        self.page = QTextBrowser(openLinks=False)
        self.page.anchorClicked.connect(self._switch_note)
        self.page.setProperty("role", "bare")
        self.page.setAccessibleName(_("Previously"))
        tools = [self.button(_("The campaign’s page…"), show_campaign)]
        self.lay_out(self.page, grows=self.page, tools=tools)
        controller.campaign_changed.connect(self._refresh)
        controller.changed.connect(self._refresh)
        self._refresh()
        self.page.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.close()
        else:
            super().keyPressEvent(event)

    def _switch_note(self, link: QUrl) -> None:
        earlier = self._controller.file.campaign.earlier
        self._controller.set_earlier_evenings(with_note_switched(earlier, self._notes[int(link.path())]))

    def _refresh(self) -> None:
        state, campaign = self._controller.state, self._controller.file.campaign
        self._notes, scrolled = kept_notes(campaign.earlier), self.page.verticalScrollBar().value()
        last = map(_as_html, last_time(state, campaign, self._language))
        self.page.setHtml("".join([*last, _notes_as_html(self._notes), *map(_as_html, standing_section(state))]))
        self.page.verticalScrollBar().setValue(scrolled)
