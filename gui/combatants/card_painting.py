"""This module lays out and paints the cards of combatants and of mobs."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from core.base.i18n import listed
from core.model.sheets import side_label
from core.session.names import number_of
from gui.combatants.pips import paint_pip
from gui.combatants.rows import Card, MobCard, SideHeading
from gui.portraits.avatar import draw_avatar
from gui.style import theme
from gui.style.sizes import SMALL, font, px
from gui.widgets.health_bar import paint_health_bar
from gui.widgets.icons import draw_icon
from gui.widgets.text import CENTRE, RIGHT, draw_fitted, draw_text, fold_mark, text_width

TWO_LINES_FROM = 44
# A card at least this tall has room for a line of conditions at its foot.
_FOOT_FROM = 58
_INDENT = 12
_PENCIL_WIDTH = 22
_DIE_WIDTH = 20
_PLUS_WIDTH = 28
_HEALTH_TEXT = 13
_LARGEST_AVATAR = 42
_MOB_TITLE_HEIGHT = 36
_PIP_HEIGHT = 22
_NARROWEST_PIP = 19


class CardParts:
    """A `CardParts` holds the rectangles of one card's parts, such as its avatar, title and health bar.

    A card never grows for its conditions. Those that do not fit are counted, and the tooltip names them.
    """

    def __init__(self, row: QRect, card: Card) -> None:
        height = row.height()
        self.frame = row.adjusted(px(_INDENT) * card.indented, 0, 0, 0)
        self.two_lines, has_foot = height >= px(TWO_LINES_FROM), height >= px(_FOOT_FROM)
        side = min(height - px(14 if self.two_lines else 8), px(_LARGEST_AVATAR), row.width() // 6)
        self.avatar = QRect(self.frame.left() + px(7), row.top() + (height - side) // 2, side, side)
        left, right = self.avatar.right() + px(8), row.right() - px(9)
        line = QRect(left, row.top() + px(1), right - left, height - px(7))
        if self.two_lines:
            line = QRect(left, row.top() + (px(4) if has_foot else height // 2 - px(20)), right - left, px(20))
        self.pencil = QRect(row.right() - px(_PENCIL_WIDTH + 3), line.top(), px(_PENCIL_WIDTH), line.height())
        self.die = self.pencil.adjusted(-px(_DIE_WIDTH) * (card.calls_dice is not None), 0, -self.pencil.width(), 0)
        self.title = line.adjusted(0, 0, self.die.left() - right, 0)
        # A wound's description needs the whole line, so the health bar runs under the text and not beside it.
        bar_is_beside = self.two_lines and card.health.limbs is None
        room = line.width() - px(40) * bar_is_beside if self.two_lines else self.title.width() * 2 // 5
        fitting = text_width(card.health.text, font(_HEALTH_TEXT)) <= room
        self.health_text = card.health.text if fitting else card.health.brief
        width = min(text_width(self.health_text, font(_HEALTH_TEXT)), room)
        self.bar = QRectF(left, row.top() + height - px(6), right - left, px(3))
        if not self.two_lines:
            self.health = QRect(self.title.right() - width, line.top(), width + 1, line.height())
            self.title.setRight(self.health.left() - px(6))
        elif bar_is_beside:
            self.health = QRect(right - width, line.bottom() + 1, width + 1, px(18))
            length = min(self.health.left() - left - px(8), line.width() - px(62))
            self.bar = QRectF(left, self.health.center().y() - px(3), length, px(8))
        else:
            self.title.translate(0, -px(1))
            self.health = QRect(left, line.bottom() - px(3), width + 1, px(16))
            self.bar = QRectF(left, self.health.bottom() + px(1), right - left, px(4))
        # `tag` is the text beside the name. On a tall card, conditions that do not fit there go in `under`.
        self.under_box = QRect(left, row.top() + height - px(19), right - left, px(15))
        self.tag, self.under = self._tag_and_under(card, has_foot=has_foot)

    def _tag_and_under(self, card: Card, *, has_foot: bool) -> tuple[str, str]:
        tags = [*([card.role] if card.strikes else []), *card.conditions]
        tag_font = font(SMALL, bold=bool(card.role))
        room = self.title.width() - px(6) - text_width(card.combatant.name, font(bold=True))
        if not card.conditions or text_width(listed(tags), tag_font) <= room:
            return listed(tags) or card.role, ""
        if has_foot:
            return card.role, _shortened(card.conditions, font(SMALL), self.under_box.width())
        return _shortened(tags, tag_font, max(room, self.title.width() // 2)), ""


def _shortened(texts: Sequence[str], typeface: QFont, width: int) -> str:
    """Return a list of as many of a card's tags as fit a width. It ends in "…" if any are left out."""
    for count in range(len(texts), 0, -1):
        if text_width(text := listed([*texts[:count], *(["…"] if count < len(texts) else [])]), typeface) <= width:
            return text
    return QFontMetrics(typeface).elidedText(listed(texts), Qt.TextElideMode.ElideRight, width)


def _pips_in_a_line(width: int) -> int:
    return max((width - px(18)) // px(_NARROWEST_PIP), 1)


def mob_height(mob: MobCard, width: int) -> int:
    return px(_MOB_TITLE_HEIGHT) + ceil(len(mob.members) / _pips_in_a_line(width)) * px(_PIP_HEIGHT) + px(8)


def opener_box(box: QRect) -> QRect:
    return QRect(
        box.right() - px(_PENCIL_WIDTH + 4), box.top() + px(5), px(_PENCIL_WIDTH + 2), px(_MOB_TITLE_HEIGHT - 6)
    )


def pip_box(box: QRect, index: int) -> QRect:
    line, place = divmod(index, _pips_in_a_line(box.width()))
    width, top = (box.width() - px(18)) // _pips_in_a_line(box.width()), box.top() + px(_MOB_TITLE_HEIGHT)
    return QRect(px(10) + place * width, top + line * px(_PIP_HEIGHT), width, px(_PIP_HEIGHT))


def _paint_frame(painter: QPainter, box: QRect, cards: list[Card]) -> None:
    colours = theme.colours()
    if any(each.acting for each in cards):
        painter.setPen(QPen(QColor(colours.accent), 2))
    elif any(each.role for each in cards):
        painter.setPen(QPen(QColor(colours.of_side(cards[0].combatant.side)), 2))
    elif all(each.combatant.hidden for each in cards):
        painter.setPen(QPen(QColor(colours.faint), 1, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(colours.card))
    gap = px(2.5) if box.height() >= px(TWO_LINES_FROM) else 1.5
    painter.drawRoundedRect(QRectF(box).adjusted(1, gap, -1, -gap), px(7), px(7))


def _side_colour(card: Card) -> str:
    return theme.colours().of_side(card.combatant.side) if card.fighting else theme.colours().faint


def _paint_title(painter: QPainter, line: QRect, name: str, tag: str, card: Card) -> None:
    """Paint the name on a combatant's or mob's card, with a short tag, such as a status or "target", on the right.

    A long name pushes out a tag that only says "acting" or "target", since the card's frame shows that too.
    """
    colours, name_font = theme.colours(), font(bold=True)
    tag_font = font(SMALL, bold=bool(card.role))
    if (
        tag
        and tag == card.role
        and not card.strikes
        and text_width(name, name_font) + text_width(tag, tag_font) + px(6) > line.width()
    ):
        tag = ""
    lit = colours.accent if card.acting else colours.of_side(card.combatant.side)
    tagged = draw_fitted(
        painter, line.adjusted(px(44), 0, 0, 0), tag, lit if card.role else colours.quiet, tag_font, RIGHT
    )
    ink = colours.text if card.fighting else colours.quiet
    draw_fitted(painter, line.adjusted(0, 0, -tagged - px(6) * bool(tag), 0), name, ink, name_font)


def _paint_die(painter: QPainter, box: QRect, side: str, *, lit: bool) -> None:
    """Paint the switch for called dice. Unlit, the die is also struck through, so that colour is not the only sign."""
    colours, reach = theme.colours(), QPoint(px(7), -px(7))
    draw_icon(painter, box, "dice", colours.of_side(side) if lit else colours.faint, px(14))
    if not lit:
        painter.setPen(QPen(QColor(colours.faint), 1.2))
        painter.drawLine(box.center() - reach, box.center() + reach)


def paint_card(painter: QPainter, parts: CardParts, card: Card) -> None:
    colours = theme.colours()
    _paint_frame(painter, parts.frame, [card])
    draw_avatar(painter, parts.avatar, card.appearance, _side_colour(card))
    ink = colours.text if card.fighting else colours.quiet
    draw_fitted(painter, parts.health, parts.health_text, ink, font(_HEALTH_TEXT), RIGHT)
    paint_health_bar(painter, parts.bar, _side_colour(card), card.health.left, card.health.limbs)
    draw_icon(painter, parts.pencil, "amend", colours.faint, px(13))
    if card.calls_dice is not None:
        _paint_die(painter, parts.die, card.combatant.side, lit=card.calls_dice)
    _paint_title(painter, parts.title, card.combatant.name, parts.tag, card)
    if parts.under:
        draw_text(painter, parts.under_box, parts.under, colours.quiet, font(SMALL))


def _mob_tag(mob: MobCard) -> tuple[str, Card]:
    """Return the text beside a mob's name, such as "3 of 5", and the card of the member whose colours it takes."""
    struck = [each for each in mob.members if each.strikes]
    picked = [each for each in mob.members if each.picked]
    if struck:
        return f"×{sum(each.strikes for each in struck)}", struck[0]
    if len(picked) == 1:
        number = number_of(name := picked[0].combatant.name)
        return f"{f'#{number}' if number else name} · {picked[0].health.brief}", picked[0]
    return mob.strength, max(mob.members, key=lambda each: (each.picked, each.acting, each.fighting))


def paint_mob(painter: QPainter, box: QRect, mob: MobCard) -> None:
    _paint_frame(painter, box, [*mob.members])
    opener, (tag, member) = opener_box(box), _mob_tag(mob)
    # A mob's heading looks out of the fight only if every member is.
    standing = next((each for each in mob.members if each.fighting), member)
    member = member._replace(fate=standing.fate, appearance=standing.appearance)
    draw_text(painter, opener, fold_mark(opened=mob.opened), theme.colours().quiet, font(), CENTRE)
    avatar = QRect(px(9), opener.top() + px(2), px(26), px(26))
    draw_avatar(painter, avatar, member.appearance, _side_colour(member))
    left = avatar.right() + px(8)
    _paint_title(
        painter, QRect(left, opener.top(), opener.left() - left, opener.height()), mob.key[1] or "", tag, member
    )
    for index, member in enumerate(mob.members):
        paint_pip(painter, pip_box(box, index), member)


def sides_die_box(box: QRect) -> QRect:
    return box.adjusted(box.width() - px(_PLUS_WIDTH + _DIE_WIDTH + 2), px(2), -px(_PLUS_WIDTH - 2), 0)


def paint_side(painter: QPainter, box: QRect, heading: SideHeading) -> None:
    colours, plus, die = theme.colours(), box.adjusted(box.width() - px(_PLUS_WIDTH), px(2), 0, 0), sides_die_box(box)
    title = box.adjusted(px(6), px(2), die.left() - box.right(), 0)
    draw_text(painter, title, side_label(heading.side).upper(), colours.of_side(heading.side), font(SMALL, bold=True))
    _paint_die(painter, die, heading.side, lit=heading.calls_dice)
    draw_icon(painter, plus, "add", colours.quiet, px(14))
