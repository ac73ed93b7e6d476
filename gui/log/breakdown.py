"""This module shows the breakdown of the log's open entry, which is the arithmetic behind that entry."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QTextBrowser

from core.base.i18n import _
from core.wording.view_models import LogEntry
from gui.style import sizes, theme
from gui.style.sizes import px

_WIDEST_LABEL = 110
_BOLD_WIDTH = 1.25
# Qt is slow to lay out a long table, such as a large mob's move, so the lines after these are added a moment later.
_LINES_AT_ONCE = 40
_MILLISECONDS_UNTIL_THE_REST = 150


def _breakdown_html(entry: LogEntry, metrics: QFontMetrics, width: int) -> str:
    colours = theme.colours()

    def label(text: str) -> str:
        return escape(metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, px(_WIDEST_LABEL)))

    lines = (
        f'<tr><td style="color: {colours.quiet}; padding-right: 8px; white-space: pre">{label(line.label)}</td>'
        f'<td width="100%">{escape(line.text)}</td></tr>'
        if line.text
        else f'<tr><td colspan="2"><b>{escape(line.label)}</b></td></tr>'
        for line in entry.breakdown
    )
    title = f"<b>{escape(entry.title)}</b>"
    result = f'<b style="color: {colours.of_tone(entry.tone)}">{escape(entry.result)}</b>'
    if metrics.horizontalAdvance(f"{entry.title} {entry.result}") * _BOLD_WIDTH > width:
        heading = f"<td>{title}<br>{result}</td>"
    else:
        heading = f'<td>{title}</td><td align="right" style="white-space: pre">{result}</td>'
    return f'<table width="100%"><tr>{heading}</tr></table><table width="100%" cellspacing="1">{"".join(lines)}</table>'


class BreakdownView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._html = ""
        self._showing_all = QTimer(self, interval=_MILLISECONDS_UNTIL_THE_REST, singleShot=True)
        self._showing_all.timeout.connect(self._show_all)
        self.setProperty("role", "card")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFont(sizes.font(13))
        self.setAccessibleName(_("Breakdown"))
        self.document().setDocumentMargin(px(7))

    def _show_all(self) -> None:
        self.setHtml(self._html)

    def present(self, entry: LogEntry | None) -> None:
        html = _breakdown_html(entry, self.fontMetrics(), self.width()) if entry else ""
        if html != self._html:
            self._html = html
            self._showing_all.stop()
            if entry and len(entry.breakdown) > _LINES_AT_ONCE:
                start = entry._replace(breakdown=entry.breakdown[:_LINES_AT_ONCE])
                html = _breakdown_html(start, self.fontMetrics(), self.width())
                self._showing_all.start()
            self.setHtml(html)
        self.setVisible(entry is not None)
