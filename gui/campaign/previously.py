"""This module holds "Previously", the window that reminds the GM of how the last evening ended."""

from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from core.base.i18n import _
from core.campaign.previously import previously
from core.report.model import Block, Heading, Paragraph, Table
from gui.controller import Controller
from gui.forms.dialog import Dialog
from gui.style import theme
from gui.widgets.keys import ENTER_KEYS


def _row(cells: Sequence[str], style: str = "") -> str:
    lines = ("<br>".join(map(escape, cell.splitlines())) for cell in cells)
    return f"<tr>{''.join(f'<td {style}>{each}</td>' for each in lines)}</tr>"


def _as_html(block: Block) -> str:
    match block:
        case Heading(text):
            return f'<h3 style="color: {theme.colours().accent}">{escape(text)}</h3>'
        case Paragraph(text):
            return f"<p>{escape(text)}</p>"
        case Table():
            header = _row(block.header, f'style="color: {theme.colours().quiet}"')
            return f'<table cellspacing="0" cellpadding="5">{header}{"".join(map(_row, block.rows))}</table>'
    raise TypeError(block)


class PreviouslyDialog(Dialog):
    follows_theme = False

    def __init__(
        self, parent: QWidget, controller: Controller, language: str, show_campaign: Callable[[], None]
    ) -> None:
        super().__init__(parent, _("Previously"), 760, 600)
        self._controller, self._language = controller, language
        self.page = QTextBrowser()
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

    def _refresh(self) -> None:
        blocks = previously(self._controller.state, self._controller.file.campaign, self._language)
        self.page.setHtml("".join(map(_as_html, blocks)))
