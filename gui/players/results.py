"""This module paints an action on several targets on the players' screen, as a headline and a row for each target."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from core.base.i18n import ngettext
from core.narration.result_rows import ResultRow, Results
from core.wording.view_models import Tone
from gui.portraits.avatar import draw_avatar
from gui.style import theme
from gui.style.sizes import drawing_font
from gui.widgets.text import CENTRE, RIGHT, draw_fitted, draw_wrapped, text_width

_HEADLINE_HEIGHT = 44
_ACTORS_HEIGHT = 32
_REMARKS_HEIGHT = 48
_TALLEST_ROW = 76
_USUAL_ROW = 40
_SHORTEST_ROW = 24
_SMALLEST_TEXT = 15
# A row at least this many pixels tall shows the result under the name, and not beside the name.
_TWO_LINES_FROM = 52


def _text_height(results: Results) -> int:
    return _HEADLINE_HEIGHT + _ACTORS_HEIGHT * bool(results.actors) + _REMARKS_HEIGHT * bool(results.remarks)


def results_height(results: Results) -> int:
    """Return the height at which the results are easy to read. They can be painted in more room, or in less."""
    return _text_height(results) + _USUAL_ROW * len(results.rows)


def _fitting_font(texts: Iterable[str], width: int, largest: int, *, bold: bool = False) -> QFont:
    """Return the largest font, of at most `largest` pixels, in which each text fits the width, or else a small font."""
    fonts = [drawing_font(pixels, bold=bold) for pixels in range(largest, min(largest, _SMALLEST_TEXT) - 1, -1)]
    widest = max(texts, key=lambda text: text_width(text, fonts[0]))
    return next((each for each in fonts if text_width(widest, each) <= width), fonts[-1])


def _paint_row(painter: QPainter, box: QRect, row: ResultRow, rows: Sequence[ResultRow]) -> None:
    """Paint one row, with its columns as wide as all the `rows` need, so that the rows line up."""
    colours, side = theme.colours(), box.height() * 4 // 5
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.card))
    painter.drawRoundedRect(QRectF(box), 8, 8)
    if row.appearance:
        avatar = QRect(box.left() + 6, box.top() + (box.height() - side) // 2, side, side)
        draw_avatar(painter, avatar, row.appearance, colours.of_side(row.side) if row.fighting else colours.faint)
    words, two_lines = box.adjusted(side + 16, 0, -12, 0), box.height() >= _TWO_LINES_FROM
    pixels = box.height() * 9 // 25 if two_lines else min(box.height() * 2 // 3, 19)
    bold, plain = drawing_font(pixels, bold=True), drawing_font(pixels)
    if two_lines:
        look = words.adjusted(0, 3, 0, -box.height() // 2)
        name = look.adjusted(0, 0, -min(text_width(row.look, bold), look.width() // 2) - 10, 0)
        look.setLeft(name.right() + 10)
        result = words.adjusted(0, box.height() // 2, 0, -3)
    else:
        names = min(max(text_width(each.name, bold) for each in rows), words.width() * 3 // 10)
        looks = min(max(text_width(each.look, bold) for each in rows), words.width() // 4)
        name, look = words.adjusted(0, 0, names - words.width(), 0), words.adjusted(words.width() - looks, 0, 0, 0)
        result = words.adjusted(names + 12, 0, -looks - 12, 0)
    draw_fitted(painter, name, row.name, colours.text, bold)
    font = _fitting_font((each.result for each in rows), result.width(), pixels)
    draw_fitted(painter, result, row.result, colours.of_tone(row.tone), font)
    ink = colours.text if row.fighting else colours.of_tone(Tone.NOTABLE)
    draw_fitted(painter, look, row.look, ink, plain if row.fighting else bold, RIGHT)


def paint_results(painter: QPainter, area: QRect, headline: str, results: Results) -> None:
    """Paint the results in the middle of `area`. Rows for which there is no room are counted in a last line."""
    colours, room = theme.colours(), area.height() - _text_height(results)
    lines = min(len(results.rows), max(room // _SHORTEST_ROW, 2))
    rows = results.rows if lines == len(results.rows) else results.rows[: lines - 1]
    height = min(room // lines, _TALLEST_ROW)
    top = area.top() + (room - height * lines) // 2

    def next_line(tall: int) -> QRect:
        nonlocal top
        top += tall
        return QRect(area.left(), top - tall, area.width(), tall)

    font = _fitting_font([headline], area.width(), 32, bold=True)
    draw_fitted(painter, next_line(_HEADLINE_HEIGHT), headline, colours.text, font, CENTRE)
    if results.actors:
        line = next_line(_ACTORS_HEIGHT).adjusted(0, 0, 0, -6)
        draw_fitted(
            painter, line, results.actors, colours.quiet, _fitting_font([results.actors], area.width(), 21), CENTRE
        )
    for row in rows:
        _paint_row(painter, next_line(height).adjusted(0, 0, 0, -max(height // 14, 2)), row, rows)
    if more := len(results.rows) - len(rows):
        text = ngettext("and {count} more row", "and {count} more rows", more).format(count=more)
        draw_fitted(painter, next_line(height), text, colours.quiet, drawing_font(17), CENTRE)
    if results.remarks:
        draw_wrapped(painter, next_line(_REMARKS_HEIGHT), results.remarks, colours.text, drawing_font(17), CENTRE)
