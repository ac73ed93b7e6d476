"""This module paints the log's lines, oldest first, under the headings of their rounds."""

from math import ceil

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QResizeEvent

from core.base.i18n import _
from core.model.events import RoundBegan
from core.narration.log import as_text
from core.wording.view_models import Tone
from gui.log.entries import LogLine
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.rows import RowList
from gui.widgets.text import RIGHT, draw_fitted, draw_text, fold_mark, text_width

AMENDED_MARK = "✎ "
_GAP = 8
# An attack's title and result are drawn this much smaller, at most, to keep both names whole.
_LEAST_SCALE = 0.85


class LogList(RowList[LogLine]):
    # This signal carries the line, and whether it was double-clicked.
    pressed_line = Signal(object, bool)

    def __init__(self) -> None:
        super().__init__(_("Log"), 24, _("Every action appears here, with its breakdown."))
        self.opened: LogLine | None = None
        self.unfolded: LogLine | None = None

    def describe(self, row: LogLine) -> str:
        text = as_text([row.entry])
        if row.is_struck:
            return f"{_('Struck out. The players and the summary do not have it.')}\n{text}"
        return f"{text}\n{_('It stands as amended.')}" if row.corrected else text

    def paint_row(self, painter: QPainter, box: QRect, row: LogLine) -> None:
        colours, entry = theme.colours(), row.entry
        if row == self.opened:
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(QRectF(box), 5, 5)
        box, font = box.adjusted(px(8), 0, -px(8), 0), sizes.font(13)
        if isinstance(row.event, RoundBegan):
            taken = draw_text(painter, box, entry.title, colours.quiet, sizes.font(12, bold=True))
            painter.fillRect(box.left() + taken + 8, box.center().y(), box.width() - taken - 8, 1, QColor(colours.line))
            return
        ink = colours.accent if entry.tone is Tone.NOTABLE and not entry.result else colours.text
        result_ink = colours.of_tone(entry.tone)
        if row.is_struck:
            ink = result_ink = colours.quiet
            font = QFont(font)
            font.setStrikeOut(True)
        box = box.adjusted(px(14) * row.under_a_mob, 0, 0, 0)
        title, title_width = self.fitted_title(row, box.width(), font)
        taken = draw_fitted(painter, box.adjusted(title_width + _GAP, 0, 0, 0), entry.result, result_ink, font, RIGHT)
        room = box.adjusted(0, 0, -taken - _GAP, 0)
        if entry.short_title and text_width(title, font) * _LEAST_SCALE <= room.width():
            draw_fitted(painter, room, title, ink, font)
        else:
            # The title is cut at its end. If it were cut in the middle, as a numbered name is, neither the actor's name
            # nor the target's could be read.
            shown = QFontMetrics(font).elidedText(title, Qt.TextElideMode.ElideRight, room.width())
            draw_text(painter, room, shown, ink, font)

    def fitted_title(self, row: LogLine, width: int, font: QFont) -> tuple[str, int]:
        """Return a line's title, in short if it would not fit beside the result, and the width to keep for it."""
        entry = row.entry
        mark = f"{fold_mark(opened=row == self.unfolded)} " if row.heads_a_mob else "   ↳ " if entry.follows else ""
        mark += AMENDED_MARK * row.corrected
        if entry.short_title and text_width(mark + entry.title + entry.result, font) + _GAP > width:
            # The result must stay whole, so the title gets more than its usual share only if the result can spare it.
            spare = width - _GAP - ceil(text_width(entry.result, font) * _LEAST_SCALE)
            return mark + entry.short_title, max(width // 4, min(text_width(mark + entry.short_title, font), spare))
        return mark + entry.title, width // 4

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep the log's newest line in view through a resize, if the list was scrolled to its end."""
        bar = self.verticalScrollBar()
        at_the_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_the_end:
            bar.setValue(bar.maximum())

    def activate_row(self, row: LogLine) -> None:
        self.pressed_line.emit(row, False)

    visit_row = activate_row

    def press_row(self, row: LogLine, box: QRect, event: QMouseEvent) -> None:
        self.pressed_line.emit(row, event.type() == QEvent.Type.MouseButtonDblClick)
