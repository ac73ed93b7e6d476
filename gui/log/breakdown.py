"""This module shows the breakdown of the log's open entry, which is the arithmetic behind that entry."""

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextOption,
)
from PySide6.QtWidgets import QTextBrowser

from core.base.direction import in_reading_order
from core.base.i18n import _
from core.wording.view_models import LogEntry
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.text import text_width

_WIDEST_LABEL = 110
_GAP, _MARGIN = 8, 7


def _style(colour: str, *, bold: bool = False) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(QColor(colour))
    style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return style


def _write_heading(cursor: QTextCursor, entry: LogEntry, width: int) -> None:
    """Write an entry's title, with its result at the right or, if that does not fit, on the next line."""
    colours, block = theme.colours(), QTextBlockFormat()
    block.setTabPositions([QTextOption.Tab(width, QTextOption.TabType.RightTab)])
    block.setBottomMargin(px(3))
    cursor.setBlockFormat(block)
    cursor.insertText(in_reading_order(entry.title), _style(colours.text, bold=True))
    if entry.result:
        fits = text_width(entry.title + in_reading_order(entry.result), sizes.font(13, bold=True)) + px(_GAP) <= width
        cursor.insertText(("\t" if fits else "\u2028") + entry.result, _style(colours.of_tone(entry.tone), bold=True))


def _write_lines(cursor: QTextCursor, entry: LogEntry, metrics: QFontMetrics) -> None:
    """Write each line's label, and its text with a hanging indent. A table would take Qt much longer to lay out."""
    colours = theme.colours()
    quiet, plain, bold = _style(colours.quiet), _style(colours.text), _style(colours.text, bold=True)
    labels = {
        line.label: metrics.elidedText(line.label, Qt.TextElideMode.ElideMiddle, px(_WIDEST_LABEL))
        for line in entry.breakdown
        if line.text
    }
    indent, hanging = max(map(metrics.horizontalAdvance, labels.values()), default=0) + px(_GAP), QTextBlockFormat()
    hanging.setLeftMargin(indent)
    hanging.setTextIndent(-indent)
    hanging.setTabPositions([QTextOption.Tab(indent, QTextOption.TabType.LeftTab)])
    for line in entry.breakdown:
        cursor.insertBlock(hanging if line.text else QTextBlockFormat())
        if line.text:
            cursor.insertText(in_reading_order(labels[line.label]) + "\t", quiet)
            cursor.insertText(in_reading_order(line.text).replace("\n", "\u2028"), plain)
        else:
            cursor.insertText(in_reading_order(line.label), bold)


class BreakdownView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._entry: LogEntry | None = None
        self._written_width = 0
        self.setProperty("role", "card")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFont(sizes.font(13))
        self.setAccessibleName(_("Breakdown"))
        self.document().setDocumentMargin(px(_MARGIN))

    def present(self, entry: LogEntry | None) -> None:
        self.setVisible(entry is not None)
        if entry != self._entry:
            self._entry = entry
            self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._written_width != self.width():
            self._write()

    def _write(self) -> None:
        cursor, self._written_width = QTextCursor(self.document()), self.width()
        cursor.beginEditBlock()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.removeSelectedText()
        if self._entry:
            # The heading leaves room for a scroll bar, which would otherwise push the result onto another line.
            margins = 2 * px(_MARGIN + 2) + self.verticalScrollBar().sizeHint().width()
            _write_heading(cursor, self._entry, self.width() - margins)
            _write_lines(cursor, self._entry, self.fontMetrics())
        cursor.endEditBlock()
        self.setTextCursor(QTextCursor(self.document()))
        self.verticalScrollBar().setValue(0)
