"""The dice of the action in hand, each with its owner, its purpose and what follows from it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QInputMethodEvent, QMouseEvent, QPainter, QPen

from core.dice import Ask, Choice, show_face
from core.draft import targeting, transitions
from core.draft.view import View
from core.i18n import _, listed
from core.numbers import plain
from core.plain_dice import PlainDie
from core.view_models import Caption
from gui import theme
from gui.controller import Controller
from gui.games.registry import GAME_UIS
from gui.widgets.chips import Chip, Look
from gui.widgets.rows import RowList
from gui.widgets.text import CENTRE, draw_text, text_width

_ROW_HEIGHT = 34
_FEWEST_ROWS = 2
_MOST_ROWS = 5
_MOST_ROWS_UNDER_WORDS = 3
_FACE_WIDTH = 50
_NARROW_CAPTIONS, _WIDE_CAPTIONS = 124, 240


class DieRow(NamedTuple):
    # None for a die that is yet to come.
    ask: Ask | None
    sides: int
    caption: Caption
    face: str
    in_hand: bool
    wanted: bool = False
    # Whether the next digit goes to it.
    focused: bool = False


def _caption(view: View, ask: Ask, face: int | None) -> Caption:
    if isinstance(ask, PlainDie):
        return Caption(ask.formula, _("Die {number}").format(number=ask.subject))
    return view.game.dice_text.caption(ask, face, view.scene)


def _rows(view: View) -> Iterator[DieRow]:
    if view.progress is None:
        return
    in_hand = view.takes_dice
    for ask, face in view.progress.answered:
        words = _caption(view, ask, face)
        if isinstance(ask, Choice):
            yield DieRow(ask, 0, words._replace(verdict=words.options[face]), "", in_hand)
        else:
            hint = [GAME_UIS[view.game.id].composer.choice_hint(view)] if in_hand and words.open_to_choice else []
            yield DieRow(
                ask,
                len(ask.faces),
                words._replace(verdict=listed([words.verdict, *hint])),
                show_face(ask.faces, face),
                in_hand,
            )
    if in_hand and (wanted := view.progress.wanted):
        words = _caption(view, wanted, None)
        sides = 0 if isinstance(wanted, Choice) else len(wanted.faces)
        yield DieRow(wanted, sides, words, view.half_typed, in_hand=True, wanted=True, focused=not view.counts_members)
        upcoming = () if view.mob_attacks else view.game.dice_text.upcoming(wanted, view.scene)
        yield from (DieRow(None, len(faces), caption, "", in_hand=False) for faces, caption in upcoming)


class DiceList(RowList[DieRow]):
    """Has the keyboard whenever nothing else needs it."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Dice"), _ROW_HEIGHT)
        self._controller, self._caption_width = controller, _NARROW_CAPTIONS
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # With no input method, digits and shortcuts arrive as keys even while a Japanese IME is on.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def refresh(self) -> None:
        view = self._controller.view
        rows = list(_rows(view))
        captions = (text for each in rows for text in (each.caption.owner, each.caption.purpose))
        widest = max((text_width(text, theme.font(13)) for text in captions), default=0)
        # Two widths alone, so that the dice seldom move as more come.
        self._caption_width = _NARROW_CAPTIONS if widest < _NARROW_CAPTIONS - 10 else _WIDE_CAPTIONS
        self.present(rows)
        # A mob's dice leave room for a line about each of its targets.
        most = (
            _FEWEST_ROWS if view.mob_attacks else _MOST_ROWS_UNDER_WORDS if view.verdict or view.steps else _MOST_ROWS
        )
        self.setFixedHeight(min(max(len(rows), _FEWEST_ROWS), most) * _ROW_HEIGHT + 2)
        self.reveal(len(rows) - 1)
        if wanted := self._wanted:
            self.reveal(rows.index(wanted))

    @property
    def _wanted(self) -> DieRow | None:
        return next((row for row in self.rows if row.wanted), None)

    @property
    def options(self) -> Sequence[str]:
        """Those of the choice in hand, if one is. Enter takes the first."""
        return self._wanted.caption.options if self._wanted else ()

    def choice_chips(self) -> list[Chip]:
        if (wanted := self._wanted) is None or wanted.ask is None:
            return []
        return [
            Chip(f"{text} ({index + 1})", partial(self._choose, wanted.ask, index), Look.ACTIVE)
            for index, text in enumerate(self.options)
        ]

    def _choose(self, ask: Ask, option: int) -> None:
        self._controller.change_draft(transitions.answer, ask, option)
        if (progress := self._controller.view.progress) and progress.result:
            self._controller.confirm()

    def describe(self, row: DieRow) -> str:
        words = listed(filter(None, [row.caption.owner, row.caption.purpose, row.face, row.caption.verdict]))
        return f"{words}\n{_('Click to type it again.')}" if row.face and not row.wanted else words

    def paint_row(self, painter: QPainter, box: QRect, row: DieRow) -> None:
        colours, in_hand = theme.colours(), row.in_hand
        split = min(box.width() * 9 // 20, self._caption_width)
        words = QRect(0, box.top() + 1, split - 8, 15)
        draw_text(painter, words, row.caption.owner, colours.quiet, theme.font(11))
        draw_text(
            painter,
            words.translated(0, 15),
            row.caption.purpose,
            colours.text if in_hand else colours.quiet,
            theme.font(13),
        )
        face = QRect(split, box.top() + 2, _FACE_WIDTH, box.height() - 4)
        if row.sides:
            painter.setBrush(QColor(colours.field if in_hand else colours.card))
            painter.setPen(QPen(QColor(colours.accent), 2) if row.focused else QPen(QColor(colours.line), 1))
            painter.drawRoundedRect(QRectF(face).adjusted(1, 1, -1, -1), 6, 6)
            if row.face:
                draw_text(painter, face, row.face + "_" * row.wanted, colours.text, theme.font(17, bold=True), CENTRE)
            else:
                draw_text(painter, face, f"D{row.sides}", colours.faint, theme.font(12), CENTRE)
        verdict = box.adjusted(face.right() + 10 if row.sides else split, 0, 0, 0)
        draw_text(
            painter,
            verdict,
            row.caption.verdict,
            colours.of_tone(row.caption.tone),
            theme.font(13, bold=row.ask is not None),
        )

    def press_row(self, row: DieRow, box: QRect, event: QMouseEvent) -> None:
        if row.wanted:
            self._controller.change_draft(targeting.stop_counting)
        elif row.ask and event.type() == QEvent.Type.MouseButtonPress:
            if row.in_hand:
                self._controller.change_draft(transitions.forget, row.ask)
            else:
                self._controller.attempt(partial(self._controller.retype, row.ask))

    def type_text(self, text: str) -> None:
        def type_digits() -> None:
            for digit in filter(str.isdecimal, plain(text)):
                self._controller.change_draft(targeting.type_digit, int(digit))

        self._controller.attempt(type_digits)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.type_text(event.commitString())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab finishes a half-typed die, or goes on from counting a mob's members to their dice."""
        if self._controller.view.counts_members and forward:
            self._controller.change_draft(targeting.stop_counting)
            return True
        if self._controller.view.half_typed:
            self._controller.attempt(partial(self._controller.change_draft, transitions.accept_digit))
            return True
        return self.window().focusNextPrevChild(forward)
