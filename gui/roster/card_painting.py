"""How a card looks, and where its parts are."""

from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.i18n import listed
from core.session.names import number_of
from core.sheets import side_label
from gui import theme
from gui.roster.rows import Card, Fallen, MobCard
from gui.widgets.text import CENTRE, RIGHT, draw_text, fold_mark, text_width

_TWO_LINES_FROM = 42
_INDENT = 14
_PENCIL_WIDTH = 22
_HEALTH_PIXELS = 13
# Beside a wound's name, whose length varies.
_WOUND_BAR_WIDTH = 76
_MOB_TITLE_HEIGHT = 30
_PIP_HEIGHT = 22
_PIPS_IN_A_LINE = 12


def _frame(box: QRect, card: Card) -> QRect:
    return box.adjusted(_INDENT * card.indented, 0, 0, 0)


def pencil_box(box: QRect) -> QRect:
    height = box.height() // 2 + 2 if box.height() >= _TWO_LINES_FROM else box.height()
    return QRect(box.right() - _PENCIL_WIDTH - 4, box.top(), _PENCIL_WIDTH, height)


def health_box(box: QRect, card: Card) -> QRect:
    width = text_width(card.health.text, theme.font(_HEALTH_PIXELS))
    if box.height() >= _TWO_LINES_FROM:
        width = min(width, box.width() - (70 if card.health.limbs is None else _WOUND_BAR_WIDTH + 44))
        return QRect(box.right() - 10 - width, box.center().y(), width, box.height() // 2 - 5)
    width = min(width, box.width() * 2 // 5)
    return QRect(box.right() - _PENCIL_WIDTH - 6 - width, box.top() + 1, width, box.height() - 7)


def mob_height(mob: MobCard) -> int:
    return _MOB_TITLE_HEIGHT + ceil(len(mob.members) / _PIPS_IN_A_LINE) * _PIP_HEIGHT + 8


def opener_box(box: QRect) -> QRect:
    return QRect(box.right() - _PENCIL_WIDTH - 6, box.top() + 3, _PENCIL_WIDTH + 4, _MOB_TITLE_HEIGHT - 4)


def pip_box(box: QRect, index: int) -> QRect:
    line, place = divmod(index, _PIPS_IN_A_LINE)
    width = (box.width() - 18) // _PIPS_IN_A_LINE
    return QRect(10 + place * width, box.top() + _MOB_TITLE_HEIGHT + line * _PIP_HEIGHT, width, _PIP_HEIGHT)


def _paint_frame(painter: QPainter, box: QRect, cards: list[Card]) -> None:
    colours = theme.colours()
    if any(each.acting for each in cards):
        painter.setPen(QPen(QColor(colours.accent), 2))
    elif any(each.role for each in cards):
        painter.setPen(QPen(QColor(colours.of_side(cards[0].combatant.side)), 2))
    elif all(each.combatant.hidden for each in cards):
        painter.setPen(QPen(QColor(colours.faint), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(colours.card))
    gap = 3 if box.height() >= _TWO_LINES_FROM else 1.5
    painter.drawRoundedRect(QRectF(box).adjusted(1, gap, -1, -gap), 7, 7)


def _paint_bar(painter: QPainter, bar: QRectF, card: Card) -> None:
    colours = theme.colours()
    painter.setPen(Qt.PenStyle.NoPen)
    filled = colours.of_side(card.combatant.side) if card.fighting else colours.faint
    for colour, share in ((colours.window, 1), (filled, float(card.health.left))):
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(QRectF(bar.x(), bar.y(), bar.width() * share, bar.height()), 3, 3)
    if card.health.limbs:
        # It drops nobody, so it is laid along the bar and does not shorten it.
        length, thickness = bar.width() * float(card.health.limbs), bar.height() / 2
        painter.fillRect(
            QRectF(bar.right() - length, bar.bottom() - thickness, length, thickness), QColor(colours.accent)
        )


def _paint_pencil(painter: QPainter, box: QRect) -> None:
    painter.setPen(QPen(QColor(theme.colours().faint), 1.3))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    outline = ((-5, 5), (-4, 1.5), (2.5, -5), (5, -2.5), (-1.5, 4))
    painter.drawPolygon([QPointF(box.center()) + QPointF(x, y + 1.5) for x, y in outline])


def _paint_title(painter: QPainter, line: QRect, name: str, tag: str, card: Card) -> None:
    colours = theme.colours()
    ink = colours.text if card.fighting else colours.quiet
    named = draw_text(painter, line.adjusted(0, 0, -44 * bool(tag), 0), name, ink, theme.font(bold=True))
    lit = colours.accent if card.acting else colours.of_side(card.combatant.side)
    tag_font = theme.font(theme.SMALL_PIXELS, bold=bool(card.role))
    draw_text(painter, line.adjusted(named + 6, 0, 0, 0), tag, lit if card.role else colours.quiet, tag_font, RIGHT)


def paint_card(painter: QPainter, box: QRect, card: Card) -> None:
    colours, pencil, health, box = theme.colours(), pencil_box(box), health_box(box, card), _frame(box, card)
    _paint_frame(painter, box, [card])
    ink = colours.text if card.fighting else colours.quiet
    draw_text(painter, health, card.health.text, ink, theme.font(_HEALTH_PIXELS), RIGHT)
    if box.height() >= _TWO_LINES_FROM:
        left = box.left() + 12
        line = QRect(left, box.top() + 4, pencil.left() - left - 2, box.height() // 2 - 3)
        length = min(health.left() - left - 10, box.width() - 100) if card.health.limbs is None else _WOUND_BAR_WIDTH
        bar = QRectF(left, health.center().y() - 3, length, 8)
    else:
        left = box.left() + 10
        line = QRect(left, box.top() + 1, health.left() - left - 6, box.height() - 7)
        bar = QRectF(left, box.bottom() - 6, box.width() - 20, 3)
    _paint_bar(painter, bar, card)
    _paint_pencil(painter, pencil)
    tag = listed(filter(None, [card.role if card.strikes else "", card.conditions])) or card.role
    _paint_title(painter, line, card.combatant.name, tag, card)


def _paint_pip(painter: QPainter, box: QRect, card: Card) -> None:
    """It empties as the member is hurt, and has a dot for a status."""
    colours, pip = theme.colours(), QRectF(box).adjusted(1.5, 1.5, -1.5, -1.5)
    side = colours.of_side(card.combatant.side)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.window))
    painter.drawRoundedRect(pip, 3, 3)
    if card.fighting:
        painter.setBrush(theme.blend(colours.window, side, 0.25 if card.combatant.hidden else 0.6))
        painter.drawRoundedRect(pip.adjusted(0, pip.height() * (1 - float(card.health.left)), 0, 0), 3, 3)
    if card.fighting and card.combatant.statuses:
        painter.setBrush(QColor(colours.good))
        painter.drawEllipse(pip.topRight() + QPointF(-1.5, 1.5), 3, 3)
    if card.picked or card.strikes:
        painter.setPen(QPen(QColor(colours.text), 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(pip, 3, 3)
    mark = str(number_of(card.combatant.name) or card.combatant.name[0])[-2:]
    draw_text(painter, box, mark, colours.text if card.fighting else colours.faint, theme.font(10), CENTRE)


def _mob_tag(mob: MobCard) -> tuple[str, Card]:
    """With the member whose colours it takes."""
    struck = [each for each in mob.members if each.strikes]
    picked = [each for each in mob.members if each.picked]
    if struck:
        return f"×{sum(each.strikes for each in struck)}", struck[0]
    if len(picked) == 1:
        number = number_of(name := picked[0].combatant.name)
        return f"{f'#{number}' if number else name} · {picked[0].health.text}", picked[0]
    leader = max(mob.members, key=lambda each: (each.picked, each.acting, each.fighting))
    return " · ".join(filter(None, [leader.role, mob.strength])), leader


def paint_mob(painter: QPainter, box: QRect, mob: MobCard) -> None:
    _paint_frame(painter, box, [*mob.members])
    opener = opener_box(box)
    draw_text(painter, opener, fold_mark(opened=mob.opened), theme.colours().quiet, theme.font(), CENTRE)
    tag, member = _mob_tag(mob)
    line = QRect(12, opener.top(), opener.left() - 12, opener.height())
    _paint_title(
        painter, line, mob.key[1] or "", tag, member._replace(fighting=any(each.fighting for each in mob.members))
    )
    for index, member in enumerate(mob.members):
        _paint_pip(painter, pip_box(box, index), member)


def paint_fallen(painter: QPainter, box: QRect, fallen: Fallen) -> None:
    text = f"{fold_mark(opened=fallen.opened)} {fallen.title}"
    draw_text(painter, box.adjusted(10, 0, 0, 0), text, theme.colours().quiet, theme.font(13))


def paint_side(painter: QPainter, box: QRect, side: str) -> None:
    colours = theme.colours()
    title = side_label(side).upper()
    draw_text(painter, box.adjusted(6, 2, 0, 0), title, colours.of_side(side), theme.font(12, bold=True))
    draw_text(painter, box.adjusted(0, 2, -10, 0), "+", colours.quiet, theme.font(16), RIGHT)
