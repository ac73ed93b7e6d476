"""The roster's cards, by side. They shrink as the fight grows, so that all stay in view."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent, QTextOption

from core.draft import transitions
from core.draft.model import Attacking
from core.draft.view import View
from core.fight import AnyCombatant
from core.i18n import _
from core.scene import Fate
from core.sheets import side_label
from core.view_models import Health, fate_label, listed
from gui import theme
from gui.controller import Controller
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
    combatant: AnyCombatant
    health: Health
    fighting: bool
    acting: bool
    role: str
    conditions: str


def _card(view: View, combatant: AnyCombatant) -> Card:
    who, labels = combatant.id, view.game.labels
    fate, strikes = view.now.fate(who), (view.placed or {}).get(who)
    picked = view.action.targets if view.any_time and view.action else view.draft.selected
    role = (
        _("target")
        if who in picked and (view.any_time or who != view.actor)
        else _("acting")
        if who == view.actor
        else ""
    )
    conditions = [
        *([] if fate is Fate.FIGHTING else [fate_label(fate)]),
        *([_("hidden")] if combatant.hidden else []),
        *labels.marks(view.now, who),
        *(status.name for status in combatant.statuses),
    ]
    role = f"×{strikes}" if strikes and not view.any_time else role
    return Card(
        combatant, labels.health(view.now, who), fate is Fate.FIGHTING, who == view.actor, role, listed(conditions)
    )


class RosterList(RowList[Card | str]):
    """A row is a card, or the name of the side whose cards follow."""

    add_wanted = Signal(str)
    edit_wanted = Signal(int)
    # Each has the place on the screen.
    harm_wanted = Signal(QRect)
    menu_wanted = Signal(QPoint)

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Roster"), _TALLEST)
        self._controller = controller
        self._heights: list[int] = []
        self._revealed: tuple[int, ...] = ()
        controller.view_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        view = self._controller.view
        rows: list[Card | str] = []
        for side in view.now.fight.sides():
            rows.append(side)
            rows += (_card(view, each) for each in view.now.fight.members(side))
        self.present(rows)
        self._fit()
        if self._revealed != view.subjects[-1:]:
            self._revealed = view.subjects[-1:]
            self.reveal(self._index_of(next(iter(self._revealed), view.shown)))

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
            return f"{side_label(row)}\n{_('Click to add someone to this side.')}"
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
        colours = theme.colours()
        if card.acting:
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
        filled = colours.of_side(card.combatant.side) if card.fighting else colours.faint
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
            draw_text(painter, box.adjusted(0, 2, -10, 0), "+", colours.quiet, theme.font(16), RIGHT)
            return
        self._paint_frame(painter, box, row)
        pencil, health = self.pencil_box(box), self.health_box(box, row)
        ink = colours.text if row.fighting else colours.quiet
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
        lit = colours.accent if row.acting else colours.of_side(row.combatant.side)
        tag_font = theme.font(theme.SMALL_PIXELS, bold=bool(row.role))
        draw_text(painter, line.adjusted(named + 6, 0, 0, 0), tag, lit if row.role else colours.quiet, tag_font, RIGHT)

    def press_row(self, row: Card | str, box: QRect, event: QMouseEvent) -> None:
        if isinstance(row, Card):
            self._controller.attempt(lambda: self._press_card(row, box, event))
        elif event.button() == Qt.MouseButton.LeftButton:
            self.add_wanted.emit(row)

    def _press_card(self, card: Card, box: QRect, event: QMouseEvent) -> None:
        controller, who, point = self._controller, card.combatant.id, event.position().toPoint()
        view, right = controller.view, event.button() == Qt.MouseButton.RightButton
        on_health = self.health_box(box, card).adjusted(-4, -2, 6, 2).contains(point)
        twice, held = event.type() == QEvent.Type.MouseButtonDblClick, event.modifiers()
        shift, control = (
            bool(held & Qt.KeyboardModifier.ShiftModifier),
            bool(held & Qt.KeyboardModifier.ControlModifier),
        )
        if self.pencil_box(box).contains(point) and not right:
            self.edit_wanted.emit(who)
        elif shift and not right:
            self._pick_span(self._span_to(who))
        elif view.placed is not None and not (view.any_time and twice and not control):
            controller.change_draft(transitions.place, who, -1 if right else 1, adding=control)
        elif twice and not right:
            # One who is unable to act gets their warning first.
            if (
                isinstance(view.mode, Attacking)
                and view.action
                and view.mode.target == who
                and view.now.able(view.mode.by)
            ):
                controller.confirm()
        elif right or on_health:
            if who not in view.draft.selected:
                controller.change_draft(transitions.pick, who)
            if right:
                self.menu_wanted.emit(event.globalPosition().toPoint())
            else:
                self.harm_wanted.emit(on_screen(self.viewport(), box))
        else:
            controller.change_draft(transitions.pick, who, adding=control)

    def _span_to(self, who: int) -> list[int]:
        """The cards from the one that was picked first to this one."""
        order = [row.combatant.id for row in self.rows if isinstance(row, Card)]
        start, end = order.index(next(iter(self._controller.view.draft.selected), who)), order.index(who)
        return order[start : end + 1] if start <= end else order[end : start + 1][::-1]

    def _pick_span(self, span: list[int]) -> None:
        controller = self._controller
        if (placed := controller.view.placed) is None:
            controller.change_draft(transitions.pick_all, span)
        for who in () if placed is None else (each for each in span if each not in placed):
            controller.change_draft(transitions.place, who, 1, adding=True)
