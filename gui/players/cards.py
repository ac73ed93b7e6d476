"""This module paints the combatants' cards on the players' screen."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from core.base.i18n import listed
from core.narration.players_screen import PlayerCard
from gui.portraits.avatar import draw_avatar
from gui.style import theme
from gui.style.sizes import drawing_font
from gui.widgets.health_bar import paint_health_bar
from gui.widgets.text import RIGHT, draw_fitted, draw_wrapped, text_width, wrapped_height

_MOST_IN_A_COLUMN = 16
# A card at least this many pixels tall shows the combatant's condition under the name, and not beside it.
_TWO_LINES_FROM = 50
_SMALLEST_TEXT = 11


def _paint_words(painter: QPainter, box: QRect, card: PlayerCard, *, two_lines: bool) -> None:
    colours, look = theme.colours(), listed([card.look, *card.statuses])
    ink = colours.accent if card.acting else colours.text if card.fighting else colours.quiet
    name = f"▶ {card.name}" if card.acting else card.name
    if not two_lines:
        pixels = max(min(box.height() * 11 // 20, box.width() // 11), 1)
        room = box.adjusted(box.width() * 2 // 5, 0, 0, 0)
        taken = draw_fitted(painter, room, look, colours.quiet, drawing_font(max(pixels * 5 // 6, 1)), RIGHT)
        draw_fitted(painter, box.adjusted(0, 0, -taken - 8, 0), name, ink, drawing_font(pixels, bold=True))
        return
    pixels = min(box.height() * 2 // 5, box.width() // 8, 28)
    title = QRect(box.left(), box.top() + 2, box.width(), pixels * 13 // 10)
    bold = [drawing_font(size, bold=True) for size in range(pixels, pixels * 3 // 5, -1)]
    draw_fitted(
        painter, title, name, ink, next((each for each in bold if text_width(name, each) <= box.width()), bold[-1])
    )
    rest = box.adjusted(0, title.height() + 2, 0, 0)
    fonts = [drawing_font(size) for size in range(max(pixels * 5 // 6, _SMALLEST_TEXT), _SMALLEST_TEXT - 1, -1)]
    font = next((each for each in fonts if wrapped_height(look, each, rest.width()) <= rest.height()), fonts[-1])
    draw_wrapped(painter, rest, look, colours.quiet if card.left is None else colours.text, font)


def _paint_card(painter: QPainter, box: QRect, card: PlayerCard) -> None:
    colours = theme.colours()
    painter.setBrush(QColor(colours.card if card.fighting else colours.panel))
    painter.setPen(QColor(colours.accent) if card.acting else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(QRectF(box), 10, 10)
    side = min(box.height() * 4 // 5, box.width() // 4)
    avatar = QRect(box.left() + 8, box.top() + (box.height() - side) // 2, side, side)
    draw_avatar(painter, avatar, card.appearance, colours.of_side(card.side) if card.fighting else colours.faint)
    words, thick = box.adjusted(side + 20, 0, -12, 0), 0 if card.left is None else box.height() // 11
    _paint_words(painter, words.adjusted(0, 0, 0, -2 * thick), card, two_lines=box.height() >= _TWO_LINES_FROM)
    if card.left is not None:
        bar = QRectF(words.left(), box.bottom() - 2 * thick, words.width(), thick)
        paint_health_bar(painter, bar, colours.party, card.left, card.limbs)


def paint_cards(painter: QPainter, area: QRect, cards: Sequence[PlayerCard], tallest: int) -> None:
    columns = ceil(len(cards) / _MOST_IN_A_COLUMN)
    for index, card in enumerate(cards):
        width, height = area.width() // columns, min(area.height() // ceil(len(cards) / columns), tallest)
        left, top = area.left() + index % columns * width, area.top() + index // columns * height
        _paint_card(painter, QRect(left, top, width - 4, height - 5), card)
