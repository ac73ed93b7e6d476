"""This module builds and paints the tiles of the dice strip. A tile shows one die's owner, purpose and face."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from core.base.i18n import _, listed
from core.dice.formula import PlainDie
from core.dice.steps import Choice, Die, show_face
from core.draft.dice_list import Slot
from core.draft.view import View
from core.wording.phrases import owner_name
from core.wording.view_models import Caption, Tone
from gui.games.registry import GAME_UIS
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.text import CENTRE, RIGHT, draw_fitted, draw_text, draw_wrapped, text_width, wrapped_height

_SMALL_FACE = 30
_FACE = 44
_TITLE_HEIGHT = 18
_WIDEST_NAME, _WIDEST_CHOICE = 78, 260


class Tile(NamedTuple):
    """A `Tile` is one die or choice as the strip shows it."""

    ask: Die | Choice
    caption: Caption
    face: str
    # `is_open` is true while the die can be typed or changed, before the action is committed.
    is_open: bool
    is_called: bool
    is_missing: bool
    # This is false for a die that the rules may not ask for after all.
    is_needed: bool
    # The focused die is the die that receives the next digit typed.
    is_focused: bool
    # When the strip has too many dice for their captions, the first die of each roller carries the roller's name.
    name: str = ""

    @property
    def description(self) -> str:
        face = self.face or (f"D{len(self.ask.faces)}" if isinstance(self.ask, Die) else "")
        return listed(filter(None, [self.caption.owner, self.caption.purpose, face, self.caption.verdict]))


def caption_of(view: View, slot: Slot) -> Caption:
    ask, face = slot.ask, slot.face if slot.is_judged else None
    if isinstance(ask, PlainDie):
        return Caption(ask.formula, _("Die {number}").format(number=ask.subject))
    caption = view.game.drafting.die_caption(ask, face, slot.scene)
    if isinstance(ask, Choice) and face is not None:
        caption = caption._replace(verdict=caption.options[face])
    if ask.later:
        when = _("round {number}").format(number=slot.scene.fight.round) if slot.scene.fight.round else ""
        return caption._replace(owner=listed(filter(None, [caption.owner, when])))
    if view.takes_dice and caption.open_to_choice:
        return caption._replace(verdict=listed([caption.verdict, GAME_UIS[view.game.id].composer.choice_hint(view)]))
    return caption


def _tile(view: View, slot: Slot) -> Tile:
    ask, is_focused = slot.ask, view.next_die is not None and view.next_die.ask is slot.ask
    assert isinstance(ask, Die | Choice)
    face = "" if slot.face is None or isinstance(ask, Choice) else show_face(ask.faces, slot.face)
    face = f"{view.half_typed}_" if is_focused and view.half_typed else face
    return Tile(
        ask,
        caption_of(view, slot),
        face,
        view.takes_dice,
        slot.is_called,
        slot.face is None,
        slot.is_needed,
        is_focused,
    )


def tiles_in_order(view: View) -> list[Tile]:
    return [_tile(view, each) for each in view.dice_list.slots]


def _roller(slot: Slot) -> str:
    mob = slot.scene[slot.owner].mob if isinstance(slot.owner, int) and not slot.is_called else None
    return mob or owner_name(slot.scene, slot.ask)


def tiles_by_roller(view: View) -> Iterator[Tile]:
    """Yield the tiles grouped by who rolls them, with the players' dice first and any choices last."""
    groups: dict[tuple[bool, str], list[Slot]] = {}
    for slot in (each for each in view.dice_list.slots if isinstance(each.ask, Die)):
        groups.setdefault((not slot.is_called, _roller(slot)), []).append(slot)
    for (_is_kyushos, name), (first, *others) in sorted(groups.items(), key=lambda group: group[0][0]):
        yield _tile(view, first)._replace(name=name)
        yield from (_tile(view, each) for each in others)
    choices = (_tile(view, each) for each in view.dice_list.slots if isinstance(each.ask, Choice))
    yield from (each._replace(name=each.description) for each in choices)


def _name_width(tile: Tile) -> int:
    widest = px(_WIDEST_NAME if isinstance(tile.ask, Die) else _WIDEST_CHOICE)
    return min(text_width(tile.name, sizes.font(12)), widest) + px(12) if tile.name else 0


def small_width(tile: Tile) -> int:
    return _name_width(tile) + px(_SMALL_FACE) * isinstance(tile.ask, Die)


def _paint_face(painter: QPainter, box: QRect, tile: Tile, ink: str, size: int, *, lit: bool) -> None:
    """Paint a die's box. A die to be typed has a field's background, and one that may not be needed is dashed."""
    colours = theme.colours()
    is_field = tile.is_open and (tile.is_called or tile.is_focused)
    painter.setBrush(QColor(colours.field) if is_field else Qt.BrushStyle.NoBrush)
    edge = colours.quiet if tile.is_called and tile.is_missing else colours.line
    pen = QPen(QColor(colours.accent), 2) if lit and tile.is_focused else QPen(QColor(edge), 1)
    pen.setStyle(Qt.PenStyle.SolidLine if tile.is_needed or tile.is_focused else Qt.PenStyle.DashLine)
    painter.setPen(pen)
    painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), px(6), px(6))
    if tile.face:
        draw_fitted(painter, box, tile.face, ink, sizes.font(size, bold=True), CENTRE)
    else:
        blank = f"D{len(tile.ask.faces)}" if box.width() >= px(_FACE) else "?" * tile.is_called
        draw_fitted(painter, box, blank, colours.quiet, sizes.font(12), CENTRE)


def paint_small(painter: QPainter, box: QRect, tile: Tile, *, lit: bool) -> None:
    colours, named = theme.colours(), _name_width(tile)
    ink = colours.text if tile.is_called else colours.quiet
    draw_fitted(
        painter, QRect(box.left(), box.top(), named - px(4), box.height()), tile.name, ink, sizes.font(12), RIGHT
    )
    if tile.caption.tone in (Tone.HARM, Tone.NOTABLE):
        ink = colours.of_tone(tile.caption.tone)
    if isinstance(tile.ask, Die):
        _paint_face(painter, box.adjusted(named, 1, -1, -1), tile, ink, 13, lit=lit)


def _paint_title(painter: QPainter, line: QRect, tile: Tile) -> bool:
    """Paint a die's purpose, after its owner if there is room. Return whether there was room for the owner."""
    colours, caption, small, usual = theme.colours(), tile.caption, sizes.font(11), sizes.font(12)
    if has_room := text_width(caption.owner, small) + px(6) + text_width(caption.purpose, usual) <= line.width():
        line = line.adjusted(draw_fitted(painter, line, caption.owner, colours.quiet, small) + px(6), 0, 0, 0)
    draw_fitted(
        painter, line, caption.purpose, colours.text if tile.is_open and tile.is_needed else colours.quiet, usual
    )
    return has_room


def _paint_beside_face(painter: QPainter, box: QRect, text: str, ink: str, *, bold: bool) -> None:
    fonts = [sizes.font(size, bold=bold) for size in ((13, 12, 11, 10, 9) if bold else (11, 10, 9))]
    font = next((each for each in fonts if wrapped_height(text, each, box.width()) <= box.height()), fonts[-1])
    draw_wrapped(painter, box, text, ink, font, Qt.AlignmentFlag.AlignVCenter)


def paint_wide(painter: QPainter, box: QRect, tile: Tile, *, lit: bool) -> None:
    colours, caption = theme.colours(), tile.caption
    box = box.adjusted(0, 0, -px(6), 0)
    has_owner = _paint_title(painter, QRect(box.left(), box.top(), box.width(), px(_TITLE_HEIGHT)), tile)
    rest = box.adjusted(0, px(_TITLE_HEIGHT), 0, 0)
    if isinstance(tile.ask, Die):
        face = QRect(rest.left(), rest.top() + px(1), px(_FACE), rest.height() - px(3))
        _paint_face(painter, face, tile, colours.text, 17, lit=lit)
        rest.setLeft(face.right() + px(7))
    if caption.verdict:
        # A result needs the room more than its owner does, whom the heading and the tooltip name too.
        widths = text_width(caption.verdict, sizes.font(11, bold=True)), text_width(caption.owner, sizes.font(11))
        if not has_owner and max(widths) <= rest.width():
            line = QRect(rest.left(), rest.top(), rest.width(), px(14))
            draw_text(painter, line, caption.owner, colours.quiet, sizes.font(11))
            rest.setTop(line.bottom())
        _paint_beside_face(painter, rest, caption.verdict, colours.of_tone(caption.tone), bold=True)
    elif not has_owner:
        _paint_beside_face(painter, rest, caption.owner, colours.quiet, bold=False)
