"""The dice of the action in hand, each with its owner, its purpose and what follows from it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QInputMethodEvent, QMouseEvent, QPainter, QPen

from core.dice import Ask, Choice, show_face
from core.game import GameScene
from core.i18n import _
from core.numbers import plain
from core.session.pending import Pending
from core.session.state import Change
from core.view_models import Caption, listed
from gui import theme
from gui.desk import Desk
from gui.widgets.chips import Chip
from gui.widgets.rows import RowList
from gui.widgets.text import CENTRE, draw_text

_ROW_HEIGHT = 34
_FEWEST_ROWS = 2
_MOST_ROWS = 5
_FACE_WIDTH = 50


class DieRow(NamedTuple):
    ask: Ask
    caption: Caption
    face: str
    in_hand: bool
    wanted: bool = False


class DiceList(RowList[DieRow]):
    """Has the keyboard whenever nothing else needs it."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Dice"), _ROW_HEIGHT)
        self._desk = desk
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # With no input method, digits and shortcuts arrive as keys even while a Japanese IME is on.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def _rows(self, answered: Sequence[tuple[Ask, int]], scene: GameScene) -> list[DieRow]:
        caption = self._desk.controller.game.log.caption
        rows, in_hand = [], self._desk.pending is not None
        for ask, face in answered:
            words = caption(ask, face, scene)
            if in_hand and words.open_verdict:
                words = words._replace(verdict=words.open_verdict)
            if isinstance(ask, Choice):
                rows.append(DieRow(ask, words._replace(verdict=words.options[face]), "", in_hand))
            else:
                rows.append(DieRow(ask, words, show_face(ask.faces, face), in_hand))
        return rows

    def refresh(self) -> None:
        desk, rows = self._desk, []
        if desk.pending and (desk.pending.touched or not desk.rolled or desk.armed):
            rows = self._rows(desk.pending.progress.answered, desk.scene)
        elif desk.rolled and not desk.pending:
            rows = self._rows(*desk.rolled)
        if desk.pending and (ask := desk.pending.progress.wanted):
            caption = desk.controller.game.log.caption(ask, None, desk.scene)
            rows.append(DieRow(ask, caption, desk.pending.digits, in_hand=True, wanted=True))
        self.present(rows)
        self.setFixedHeight(min(max(len(rows), _FEWEST_ROWS), _MOST_ROWS) * _ROW_HEIGHT + 2)
        self.reveal(len(rows) - 1)

    @property
    def options(self) -> Sequence[str]:
        """Those of the choice in hand, if one is. Enter takes the first."""
        return self.rows[-1].caption.options if self.rows and self.rows[-1].wanted else ()

    def choice_chips(self) -> list[Chip]:
        return [
            Chip(f"{text} ({index + 1})", partial(self._choose, self.rows[-1].ask, index))
            for index, text in enumerate(self.options)
        ]

    def _choose(self, ask: Ask, option: int) -> None:
        self._desk.with_dice(lambda pending: pending.answer(ask, option))
        if self._desk.pending and self._desk.pending.progress.result:
            self._desk.confirm()

    def describe(self, row: DieRow) -> str:
        return listed(filter(None, [row.caption.owner, row.caption.purpose, row.face, row.caption.verdict]))

    def paint_row(self, painter: QPainter, box: QRect, row: DieRow) -> None:
        colours, in_hand = theme.colours(), row.in_hand
        split = min(box.width() * 9 // 20, 240)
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
        if not isinstance(row.ask, Choice):
            painter.setBrush(QColor(colours.field if in_hand else colours.card))
            painter.setPen(QPen(QColor(colours.accent), 2) if row.wanted else QPen(QColor(colours.line), 1))
            painter.drawRoundedRect(QRectF(face).adjusted(1, 1, -1, -1), 6, 6)
            if row.face:
                draw_text(painter, face, row.face + "_" * row.wanted, colours.text, theme.font(17, bold=True), CENTRE)
            else:
                draw_text(painter, face, f"D{len(row.ask.faces)}", colours.faint, theme.font(12), CENTRE)
        verdict = box.adjusted(face.right() + 10 if row.face else split, 0, 0, 0)
        draw_text(painter, verdict, row.caption.verdict, colours.of_tone(row.caption.tone), theme.font(13, bold=True))

    def press_row(self, row: DieRow, box: QRect, event: QMouseEvent) -> None:
        if not row.wanted and event.type() == QEvent.Type.MouseButtonPress:
            self._desk.with_dice(lambda pending: pending.forget(row.ask))

    def type_text(self, text: str) -> None:
        def type_digits(pending: Pending[Change]) -> None:
            for digit in filter(str.isdecimal, plain(text)):
                pending.type_digit(digit)

        self._desk.attempt(lambda: self._desk.with_dice(type_digits))

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.type_text(event.commitString())

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab finishes a half-typed die."""
        if self._desk.pending and self._desk.pending.digits:
            self._desk.attempt(lambda: self._desk.with_dice(Pending.accept_digits))
            return True
        return self.window().focusNextPrevChild(forward)
