"""This module has the widget that lists an action's dice: who rolls each die, what for, and what its face means."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QInputMethodEvent, QMouseEvent, QPainter, QPen

from core.base.i18n import _, listed
from core.base.numbers import plain
from core.dice.formula import PlainDie
from core.dice.steps import Ask, Choice, show_face
from core.draft import correcting, targeting, transitions
from core.draft.view import View
from core.wording.view_models import Caption
from gui.controller import Controller
from gui.forms.keypad import Keypad
from gui.games.registry import GAME_UIS
from gui.style import sizes, theme
from gui.style.sizes import px
from gui.widgets.button import Chip, Look
from gui.widgets.rows import RowList
from gui.widgets.text import CENTRE, draw_fitted, draw_wrapped, text_width, wrapped_height

_ROW_HEIGHT = 34
_FEWEST_ROWS = 2
_MOST_ROWS = 5
_MOST_ROWS_BELOW_TEXT = 3
_FACE_WIDTH = 50
_NARROW_CAPTIONS, _WIDE_CAPTIONS = 124, 240


class DieRow(NamedTuple):
    # `ask` is None for a die that the rules have not asked for yet.
    ask: Ask | None
    sides: int
    caption: Caption
    face: str
    # `is_open` is true while the die can be typed or changed, before the action is committed.
    is_open: bool
    # `wanted` marks the die or the choice that the action is waiting for.
    wanted: bool = False
    # The focused die is the die that receives the next digit typed.
    focused: bool = False


def _caption(view: View, ask: Ask, face: int | None) -> Caption:
    if isinstance(ask, PlainDie):
        return Caption(ask.formula, _("Die {number}").format(number=ask.subject))
    if not (ask.later and view.rerun):
        return view.game.drafting.die_caption(ask, face, view.scene)
    scene = next(each.scene for each in (*view.rerun.new_dice, view.rerun.awaited) if each and each.ask is ask)
    caption = view.game.drafting.die_caption(ask, face, scene)
    when = _("round {number}").format(number=scene.fight.round) if scene.fight.round else ""
    return caption._replace(owner=listed(filter(None, [caption.owner, when])), open_to_choice=False)


def _rows(view: View) -> Iterator[DieRow]:
    if (stream := view.dice_stream) is None:
        return
    is_open = view.takes_dice
    for ask, face in stream.answered:
        words = _caption(view, ask, face)
        if isinstance(ask, Choice):
            yield DieRow(ask, 0, words._replace(verdict=words.options[face]), "", is_open)
        else:
            hint = [GAME_UIS[view.game.id].composer.choice_hint(view)] if is_open and words.open_to_choice else []
            yield DieRow(
                ask,
                len(ask.faces),
                words._replace(verdict=listed([words.verdict, *hint])),
                show_face(ask.faces, face),
                is_open,
                focused=ask is view.die_to_type,
            )
    if is_open and (wanted := stream.wanted):
        words = _caption(view, wanted, None)
        sides = 0 if isinstance(wanted, Choice) else len(wanted.faces)
        yield DieRow(
            wanted, sides, words, view.half_typed, is_open=True, wanted=True, focused=wanted is view.die_to_type
        )
        upcoming = () if view.mob_attacks or wanted.later else view.game.drafting.upcoming_dice(wanted, view.scene)
        yield from (DieRow(None, len(faces), caption, "", is_open=False) for faces, caption in upcoming)


class DiceList(RowList[DieRow]):
    """A `DiceList` shows the action's dice, and has the keyboard focus whenever no other widget needs it.

    In this list the arrow keys pick targets instead of rows, and Enter rolls the dice.
    """

    takes_arrows = False

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Dice"), _ROW_HEIGHT)
        self._controller, self._caption_width = controller, _NARROW_CAPTIONS
        self._left_by_key = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # With no input method, digits and shortcuts arrive as keys even while a Japanese IME is on.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def refresh(self, *, low: bool) -> None:
        """Rebuild the attack panel's list of dice, and fit its height to the rows.

        `low` is true when the panel is short of height. The list then shows one row fewer before it scrolls.
        """
        view = self._controller.view
        rows = list(_rows(view))
        captions = (text for each in rows for text in (each.caption.owner, each.caption.purpose))
        widest = max((text_width(text, sizes.font(13)) for text in captions), default=0)
        # The captions have only two possible widths, so that the dice seldom move as more rows appear.
        self._caption_width = _NARROW_CAPTIONS if widest < px(_NARROW_CAPTIONS - 10) else _WIDE_CAPTIONS
        self.present(rows)
        self.select([index for index, row in enumerate(rows) if row.wanted])
        # A mob's dice leave room for a line about each of its targets.
        most = (
            _FEWEST_ROWS
            if view.mob_attacks
            else _MOST_ROWS_BELOW_TEXT
            if view.verdict or view.steps or view.correcting
            else _MOST_ROWS
        )
        # A correction with no dice leaves the list's room to the consequences of the correction.
        fewest = 0 if view.correcting and not (rows or view.setup) else _FEWEST_ROWS
        self.setFixedHeight(max(min(len(rows), most - low), fewest) * px(_ROW_HEIGHT) + 2)
        self.reveal(len(rows) - 1)
        if in_use := next((row for row in rows if row.focused), self._wanted):
            # The die that was just typed stays in view above the current die.
            self.reveal(max(rows.index(in_use) - 1, 0))
            self.reveal(rows.index(in_use))

    @property
    def _wanted(self) -> DieRow | None:
        return next((row for row in self.rows if row.wanted), None)

    @property
    def options(self) -> Sequence[str]:
        """Return the option labels of the choice that an action is waiting for, such as whether to chase.

        The result is empty if no choice is awaited. Enter takes the first option.
        """
        return self._wanted.caption.options if self._wanted else ()

    def choice_chips(self) -> list[Chip]:
        if (wanted := self._wanted) is None or wanted.ask is None:
            return []
        return [
            Chip(text, partial(self._choose, wanted.ask, index), Look.ACTIVE, key=str(index + 1), shows_key=True)
            for index, text in enumerate(self.options)
        ]

    def retyping_chips(self) -> list[Chip]:
        """Return a "Type again" chip for each die that the GM has entered for the action being prepared.

        The chips serve keyboard users, since Backspace can only take back the last die.
        """
        typed = (row for row in self.rows if row.is_open and row.face and not row.wanted)
        return [
            Chip(
                _("Type again: {die}").format(
                    die=listed([*filter(None, (row.caption.owner, row.caption.purpose)), row.face])
                ),
                partial(self.activate_row, row),
            )
            for row in typed
        ]

    def _choose(self, ask: Ask, option: int) -> None:
        self._controller.change_draft(transitions.answer, ask, option)
        view = self._controller.view
        if view.progress and view.progress.result and not view.correcting:
            self._controller.confirm()

    def describe(self, row: DieRow) -> str:
        face = row.face or (f"D{row.sides}" if row.sides else "")
        return listed(filter(None, [row.caption.owner, row.caption.purpose, face, row.caption.verdict]))

    def advise(self, row: DieRow) -> str:
        if row.wanted:
            return _("Click for a keypad.") if row.sides else ""
        return _("Click to type it again.") if row.face else ""

    def _paint_face(self, painter: QPainter, box: QRect, row: DieRow) -> None:
        colours = theme.colours()
        painter.setBrush(QColor(colours.field if row.is_open else colours.card))
        painter.setPen(
            QPen(QColor(colours.accent), 2) if row.focused and not self._left_by_key else QPen(QColor(colours.line), 1)
        )
        painter.drawRoundedRect(QRectF(box).adjusted(1, 1, -1, -1), px(6), px(6))
        if row.face:
            draw_fitted(painter, box, row.face + "_" * row.wanted, colours.text, sizes.font(17, bold=True), CENTRE)
        else:
            draw_fitted(painter, box, f"D{row.sides}", colours.quiet, sizes.font(12), CENTRE)

    def paint_row(self, painter: QPainter, box: QRect, row: DieRow) -> None:
        colours, caption = theme.colours(), row.caption
        split = min((box.width() - px(_FACE_WIDTH)) * 11 // 20, px(self._caption_width))
        words = QRect(0, box.top() + px(1), split - px(8), px(15))
        draw_fitted(painter, words, caption.owner, colours.quiet, sizes.font(11))
        ink = colours.text if row.is_open else colours.quiet
        draw_fitted(painter, words.translated(0, px(15)), caption.purpose, ink, sizes.font(13))
        face = QRect(split, box.top() + px(2), px(_FACE_WIDTH), box.height() - px(4))
        if row.sides:
            self._paint_face(painter, face, row)
        rest = box.adjusted(face.right() + px(10) if row.sides else split, 0, 0, 0)
        fonts = [sizes.font(size, bold=row.ask is not None) for size in (13, 12, 11, 10)]
        font = next(
            (each for each in fonts if wrapped_height(caption.verdict, each, rest.width()) <= rest.height()), fonts[-1]
        )
        draw_wrapped(painter, rest, caption.verdict, colours.of_tone(caption.tone), font, Qt.AlignmentFlag.AlignVCenter)

    def activate_row(self, row: DieRow) -> None:
        if row.wanted:
            is_correcting = self._controller.view.correcting
            self._controller.change_draft(correcting.type_awaited_die if is_correcting else targeting.stop_counting)
        elif row.ask and row.is_open:
            self._controller.change_draft(transitions.forget, row.ask)
        elif row.ask:
            self._controller.attempt(partial(self._controller.retype, row.ask))

    def press_row(self, row: DieRow, box: QRect, event: QMouseEvent) -> None:
        if row.ask is None:
            self._controller.tell(_("Dice are typed in order. The one with the bright frame comes first."), "accent")
            return
        super().press_row(row, box, event)
        if event.type() == QEvent.Type.MouseButtonPress and (wanted := self._wanted) and wanted.sides:
            keypad = Keypad(
                self, self.type_text, partial(self._controller.change_draft, transitions.erase_last_die), ""
            )
            keypad.done.connect(self._accept_half_typed)
            keypad.show_beside()

    def _accept_half_typed(self) -> None:
        if self._controller.view.half_typed:
            self._controller.attempt(partial(self._controller.change_draft, transitions.accept_digit))

    def type_text(self, text: str) -> None:
        def type_digits() -> None:
            for digit in filter(str.isdecimal, plain(text)):
                self._controller.change_draft(targeting.type_digit, int(digit))

        self._controller.attempt(type_digits)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Hide the current die's focus frame when a key moves the focus away, and show the frame when focus returns.

        Only one widget should look focused at a time. The die keeps its frame behind a menu or another window.
        """
        reasons = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason
        self._left_by_key = event.lostFocus() and event.reason() in reasons
        self.viewport().update()

    focusOutEvent = focusInEvent

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.type_text(event.commitString())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Handle Tab in the dice list: finish the number that is being typed, or else move the focus as usual.

        The number is either a die's face or the count of a mob's members who attack the target.
        """
        if self._controller.view.counts_members and forward:
            self._controller.change_draft(targeting.stop_counting)
            return True
        if self._controller.view.half_typed:
            self._accept_half_typed()
            return True
        return self.window().focusNextPrevChild(forward)
