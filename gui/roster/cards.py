"""The roster's cards, by side. They shrink as the fight grows, so that all stay in view."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QTextOption

from core.fight import Combatant
from core.i18n import _
from core.sheets import Sheet, side_label
from core.view_models import Health, fate_label, listed
from gui import theme
from gui.desk import Desk
from gui.widgets.boxes import on_screen
from gui.widgets.rows import RowList
from gui.widgets.text import RIGHT, draw_text, text_width

_SIDE_HEIGHT = 24
_TALLEST = 60
_SHORTEST = 28
_TWO_LINES_FROM = 42
_PENCIL_WIDTH = 22
_HEALTH_PIXELS = 13


class Card(NamedTuple):
    combatant: Combatant[Sheet]
    health: Health
    role: str
    conditions: str


class RosterList(RowList[Card | str]):
    """A row is a card, or the name of the side whose cards follow."""

    edit_wanted = Signal(int)
    # Each has the place on the screen.
    harm_wanted = Signal(QRect)
    menu_wanted = Signal(QPoint)

    def __init__(self, desk: Desk) -> None:
        super().__init__(_("Roster"), _TALLEST)
        self._desk = desk
        self._heights: list[int] = []
        self._revealed: int | None = None
        desk.changed.connect(self.refresh)
        self.refresh()

    def _card(self, combatant: Combatant[Sheet]) -> Card:
        desk, who = self._desk, combatant.id
        scene, labels = desk.controller.state.scene, desk.controller.game.labels
        strikes = (desk.composer.placed() or {}).get(who)
        role = _("acting") if who == desk.attacker else _("target") if who in desk.selected else ""
        conditions = [
            *([] if combatant.fighting else [fate_label(combatant.fate)]),
            *([_("hidden")] if combatant.hidden else []),
            *labels.marks(scene, who),
            *(status.name for status in combatant.statuses),
        ]
        return Card(combatant, labels.health(scene, who), f"×{strikes}" if strikes else role, listed(conditions))

    def refresh(self) -> None:
        fight = self._desk.controller.state.fight
        rows: list[Card | str] = []
        for side in fight.sides():
            rows.append(side)
            rows += map(self._card, fight.members(side))
        self.present(rows)
        self._fit()
        if self._revealed != self._desk.shown:
            self._revealed = self._desk.shown
            self.reveal(self._index_of(self._revealed))

    def _index_of(self, who: int | None) -> int:
        return next((at for at, row in enumerate(self.rows) if isinstance(row, Card) and row.combatant.id == who), 0)

    def card_box(self, who: int) -> QRect:
        return self.row_box(self._index_of(who))

    def _fit(self) -> None:
        cards = sum(isinstance(row, Card) for row in self.rows)
        room = self.height() - _SIDE_HEIGHT * (len(self.rows) - cards)
        height = min(max(room // max(cards, 1), _SHORTEST), _TALLEST)
        heights = [height if isinstance(row, Card) else _SIDE_HEIGHT for row in self.rows]
        if heights != self._heights:
            self._heights = heights
            for index, each in enumerate(heights):
                self.setRowHeight(index, each)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            advice = _("Nobody is here yet. Add someone with the buttons below, or drop a roster file on the window.")
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme.colours().quiet))
                painter.drawText(self.rect().adjusted(18, 0, -18, 0), advice, QTextOption(Qt.AlignmentFlag.AlignCenter))

    def describe(self, row: Card | str) -> str:
        if isinstance(row, str):
            return side_label(row)
        facts = listed(filter(None, [row.combatant.name, row.health.text, row.role, row.conditions]))
        return f"{facts}\n{row.combatant.sheet.notes}".strip()

    @staticmethod
    def pencil_box(box: QRect) -> QRect:
        height = box.height() // 2 + 2 if box.height() >= _TWO_LINES_FROM else box.height()
        return QRect(box.right() - _PENCIL_WIDTH - 4, box.top(), _PENCIL_WIDTH, height)

    def health_box(self, box: QRect, card: Card) -> QRect:
        width = text_width(card.health.text, theme.font(_HEALTH_PIXELS))
        if box.height() >= _TWO_LINES_FROM:
            width = min(width, box.width() - 70)
            return QRect(box.right() - 10 - width, box.center().y(), width, box.height() // 2 - 5)
        width = min(width, box.width() * 2 // 5)
        return QRect(box.right() - _PENCIL_WIDTH - 6 - width, box.top() + 1, width, box.height() - 7)

    def _paint_frame(self, painter: QPainter, box: QRect, card: Card) -> None:
        colours, who = theme.colours(), card.combatant.id
        if who == self._desk.attacker:
            painter.setPen(QPen(QColor(colours.accent), 2))
        elif card.role:
            painter.setPen(QPen(QColor(colours.of_side(card.combatant.side)), 2))
        elif card.combatant.hidden:
            painter.setPen(QPen(QColor(colours.faint), 1, Qt.PenStyle.DashLine))
        painter.setBrush(QColor(colours.card))
        gap = 3 if box.height() >= _TWO_LINES_FROM else 1.5
        painter.drawRoundedRect(QRectF(box).adjusted(1, gap, -1, -gap), 7, 7)

    @staticmethod
    def _paint_bar(painter: QPainter, bar: QRectF, card: Card) -> None:
        colours = theme.colours()
        painter.setPen(Qt.PenStyle.NoPen)
        filled = colours.of_side(card.combatant.side) if card.combatant.fighting else colours.faint
        for colour, share in ((colours.window, 1), (filled, float(card.health.left))):
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(QRectF(bar.x(), bar.y(), bar.width() * share, bar.height()), 3, 3)

    @staticmethod
    def _paint_pencil(painter: QPainter, box: QRect) -> None:
        painter.setPen(QPen(QColor(theme.colours().faint), 1.3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline = ((-5, 5), (-4, 1.5), (2.5, -5), (5, -2.5), (-1.5, 4))
        painter.drawPolygon([QPointF(box.center()) + QPointF(x, y + 1.5) for x, y in outline])

    def paint_row(self, painter: QPainter, box: QRect, row: Card | str) -> None:
        colours = theme.colours()
        if isinstance(row, str):
            title = side_label(row).upper()
            draw_text(painter, box.adjusted(6, 2, 0, 0), title, colours.of_side(row), theme.font(12, bold=True))
            return
        self._paint_frame(painter, box, row)
        pencil, health = self.pencil_box(box), self.health_box(box, row)
        ink = colours.text if row.combatant.fighting else colours.quiet
        draw_text(painter, health, row.health.text, ink, theme.font(_HEALTH_PIXELS), RIGHT)
        if box.height() >= _TWO_LINES_FROM:
            line = QRect(12, box.top() + 4, pencil.left() - 14, box.height() // 2 - 3)
            bar = QRectF(12, health.center().y() - 3, min(health.left() - 22, box.width() - 100), 8)
        else:
            line = QRect(10, box.top() + 1, health.left() - 16, box.height() - 7)
            bar = QRectF(10, box.bottom() - 6, box.width() - 20, 3)
        self._paint_bar(painter, bar, row)
        self._paint_pencil(painter, pencil)
        tag = listed(filter(None, [row.role if row.role.startswith("×") else "", row.conditions])) or row.role
        named = draw_text(
            painter, line.adjusted(0, 0, -44 * bool(tag), 0), row.combatant.name, ink, theme.font(bold=True)
        )
        lit = colours.accent if row.combatant.id == self._desk.attacker else colours.of_side(row.combatant.side)
        tag_font = theme.font(theme.SMALL_PIXELS, bold=bool(row.role))
        draw_text(painter, line.adjusted(named + 6, 0, 0, 0), tag, lit if row.role else colours.quiet, tag_font, RIGHT)

    def press_row(self, row: Card | str, box: QRect, event: QMouseEvent) -> None:
        if isinstance(row, Card):
            self._desk.attempt(lambda: self._press_card(row, box, event))

    def _press_card(self, card: Card, box: QRect, event: QMouseEvent) -> None:
        desk, who, point = self._desk, card.combatant.id, event.position().toPoint()
        right, placing = event.button() == Qt.MouseButton.RightButton, desk.composer.placed() is not None
        on_health = self.health_box(box, card).adjusted(-4, -2, 6, 2).contains(point)
        if self.pencil_box(box).contains(point) and not right:
            self.edit_wanted.emit(who)
        elif placing:
            desk.composer.place(who, -1 if right else 1)
            desk.pick(who)
        elif event.type() == QEvent.Type.MouseButtonDblClick and not right:
            if desk.armed and desk.action and desk.target == who and not desk.amending:
                desk.confirm()
        elif right or on_health:
            if who not in desk.selected:
                desk.pick(who)
            if right:
                self.menu_wanted.emit(event.globalPosition().toPoint())
            else:
                self.harm_wanted.emit(on_screen(self.viewport(), box))
        else:
            desk.pick(who, adding=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
