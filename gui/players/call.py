"""This module paints, on the players' screen, who must roll what while their dice are awaited."""

import re

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.base.i18n import listed_briefly
from core.draft.players_call import PlayersCall
from gui.style import theme
from gui.style.sizes import drawing_font
from gui.widgets.text import CENTRE, draw_fitted, draw_wrapped, wrapped_height

_PADDING = 18
_DECLARED_HEIGHT = 40
_LINE_GAP = 16
_TEXT_SIZES = (44, 40, 36, 32, 28, 24, 21, 18, 15, 12)
_MOST_CALLS = 16
_MOST_ON_TWO_LINES = 4
_BEFORE_THE_NUMBER = re.compile(r"([:：]) ?(?=[^:：]+$)")


def _heights(calls: list[str], size: int, width: int) -> list[int]:
    return [wrapped_height(each, drawing_font(size, bold=True), width) + _LINE_GAP for each in calls]


def paint_call(painter: QPainter, area: QRect, call: PlayersCall, *, at_the_foot: bool) -> QRect:
    """Paint the calls in the largest type that fits, in the middle or at the foot of an area. Return the box taken."""
    colours, width = theme.colours(), area.width() - 2 * _PADDING
    calls, others = call.calls[:_MOST_CALLS], call.calls[_MOST_CALLS:]
    calls += [listed_briefly(others, 1)] if others else []
    if len(calls) <= _MOST_ON_TWO_LINES:
        calls = [_BEFORE_THE_NUMBER.sub("\\1\n", each) for each in calls]
    # A mob's attacks are too many to list, and the calls say whom they are on.
    declared = call.declared[0] if len(call.declared) == 1 else ""
    calls = calls or ["…"]
    around = 2 * _PADDING - _LINE_GAP + _DECLARED_HEIGHT * bool(declared)
    fitting = (size for size in _TEXT_SIZES if around + sum(_heights(calls, size, width)) <= area.height())
    size = next(fitting, _TEXT_SIZES[-1])
    heights = _heights(calls, size, width)
    box = QRect(area.left(), 0, area.width(), around + sum(heights))
    box.moveBottom(area.bottom() if at_the_foot else area.center().y() + box.height() // 2)
    painter.setPen(QPen(QColor(colours.accent), 3))
    painter.setBrush(theme.blend(colours.panel, colours.accent, 0.1))
    painter.drawRoundedRect(QRectF(box), 14, 14)
    line = QRect(box.left() + _PADDING, box.top() + _PADDING, width, _DECLARED_HEIGHT * bool(declared))
    draw_fitted(painter, line, declared, colours.quiet, drawing_font(24), CENTRE)
    for index, (text, height) in enumerate(zip(calls, heights, strict=True)):
        line = QRect(line.left(), line.bottom() + 1, width, height)
        if index:
            painter.fillRect(line.left(), line.top() - _LINE_GAP // 2, width, 1, QColor(colours.faint))
        draw_wrapped(painter, line, text, colours.text, drawing_font(size, bold=True), Qt.AlignmentFlag.AlignHCenter)
    return box
