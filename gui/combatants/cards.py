"""This module has the widget that lists the combatants' cards by side. The cards shrink to keep more in view."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QToolTip

from core.base.i18n import _, listed
from core.draft import targeting, transitions
from core.model.sheets import side_label
from core.wording.phrases import counted_states, look_of
from gui.combatants import card_painting, picking
from gui.combatants.called_dice import switch_dice, switch_sides_dice
from gui.combatants.card_painting import CardParts
from gui.combatants.picking import Click
from gui.combatants.rows import Card, FoldKey, MobCard, Row, SideHeading, card_rows
from gui.controller import Controller
from gui.style.sizes import px
from gui.widgets.boxes import on_screen
from gui.widgets.rows import RowList
from gui.widgets.text import tooltip

_HEADING_HEIGHT = 24
_TALLEST = 60
_SHORTEST = 30
_MOST_MEMBERS_DESCRIBED = 30


def _dice_text(*, called: bool) -> str:
    return _("dice rolled at the table") if called else _("dice rolled by Kyusho")


def _facts(card: Card) -> str:
    facts = [card.combatant.name, card.health.text, *card.health.fractures, card.role, *card.conditions]
    facts += [] if card.calls_dice is None else [_dice_text(called=card.calls_dice)]
    return listed(filter(None, facts))


def _ids(row: Row) -> list[int]:
    return [] if isinstance(row, SideHeading) else [row.combatant.id] if isinstance(row, Card) else [*row.ids]


def _is_picked(row: Row) -> bool:
    cards = [row] if isinstance(row, Card) else row.members if isinstance(row, MobCard) else []
    return any(each.picked or each.strikes for each in cards)


def _member_at(mob: MobCard, box: QRect, point: QPoint) -> Card | None:
    """Return the member whose pip is at a point of a mob's card, if any."""
    return next((each for at, each in enumerate(mob.members) if card_painting.pip_box(box, at).contains(point)), None)


class CardList(RowList[Row]):
    # `add_wanted` carries a side, and `edit_wanted` a combatant's id.
    add_wanted = Signal(str)
    edit_wanted = Signal(int)
    picked_by_key = Signal()
    # Both signals carry the position on the screen at which to open the form or the menu.
    harm_wanted = Signal(QRect)
    # `menu_wanted` also carries the ids of the combatants who were clicked.
    menu_wanted = Signal(QPoint, object)

    def __init__(self, controller: Controller) -> None:
        advice = _("Nobody is here yet. Add someone with the buttons below, or drop a roster file on the window.")
        super().__init__(_("Combatants"), _TALLEST, advice)
        self._controller = controller
        # The list scrolls by itself only when the selection or the turn differs from these, and never for a click.
        self._last_selected: tuple[int, ...] = ()
        self._last_turn: object = None
        self._is_being_clicked = False
        # `_fitted_to` holds all that the rows' heights were last worked out from.
        self._fitted_to: object = None
        self._opened: set[FoldKey] = set()
        controller.view_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        view = self._controller.view
        self.present(card_rows(view, self._opened))
        self._fit()
        self.select([index for index, row in enumerate(self.rows) if _is_picked(row)])
        selected, turn = view.draft.selected[-1:], self._turn()
        is_newly_selected = bool(selected) and selected != self._last_selected
        if (is_newly_selected or turn != self._last_turn) and not self._is_being_clicked:
            self.reveal_card(selected[0] if selected else view.shown)
        self._last_selected, self._last_turn = selected, turn

    def _turn(self) -> object:
        state = self._controller.state
        return state.current, state.fight.stage, state.fight.round, state.fight.acting

    def reveal_card(self, who: int | None) -> None:
        self.reveal(self._index_of(who))

    def _index_of(self, who: int | None) -> int:
        """Return the row index of a combatant's own card or, if they have none, of the folded row that holds them."""
        holding = [index for index, row in enumerate(self.rows) if who in _ids(row)]
        return next((index for index in holding if isinstance(self.rows[index], Card)), next(iter(holding), 0))

    def card_box(self, who: int) -> QRect:
        """Return the rectangle of a combatant's card, or of their small square on the card of their folded mob."""
        index = self._index_of(who)
        row, box = self.rows[index], self.row_box(index)
        return card_painting.pip_box(box, row.ids.index(who)) if isinstance(row, MobCard) else box

    def stops(self) -> list[int]:
        """Return the ids of the combatants that the arrow keys step through. A folded mob counts as one stop."""
        view, stops = self._controller.view, []
        for row in self.rows:
            if isinstance(row, Card):
                stops.append(row.combatant.id)
            elif isinstance(row, MobCard) and not row.opened:
                picked = [who for who in view.draft.selected if who in row.ids]
                stops.append(picked[-1] if picked else targeting.member_to_pick(view, row.ids))
        return stops

    def _set_opened(self, key: FoldKey, *, opened: bool) -> None:
        self._opened = self._opened | {key} if opened else self._opened - {key}
        self.refresh()

    def open_mob(self, *, opened: bool) -> None:
        """Unfold or fold the card of the mob that the selected or shown combatant belongs to."""
        view = self._controller.view
        for each in map(view.now.__getitem__, view.subjects[-1:]):
            self._set_opened((each.side, each.mob), opened=opened)

    def _fit(self) -> None:
        """Give the cards the greatest height at which all are in view.

        Within a turn, the cards keep their height when a bar under the list takes some of its room.
        """
        width, panel = self.viewport().width(), self.parentWidget()
        fixed = [
            None
            if isinstance(row, Card)
            else card_painting.mob_height(row, width)
            if isinstance(row, MobCard)
            else px(_HEADING_HEIGHT)
            for row in self.rows
        ]
        fitted_to = fixed, self._turn(), panel.height() if panel and self.isVisible() else self.size()
        if fitted_to == self._fitted_to:
            return
        self._fitted_to, room = fitted_to, self.height() - sum(filter(None, fixed))
        card_height = min(max(room // max(fixed.count(None), 1), px(_SHORTEST)), px(_TALLEST))
        for index, height in enumerate(fixed):
            self.setRowHeight(index, height or card_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def members_at(self, point: QPoint) -> list[int]:
        """Return the ids of the combatants on the card or mob's card at this point of the screen."""
        place = self.viewport().mapFromGlobal(point)
        index = self.rowAt(place.y()) if self.viewport().rect().contains(place) else -1
        return _ids(self.rows[index]) if index >= 0 else []

    def advise(self, row: Row) -> str:
        if isinstance(row, SideHeading):
            return _("Click + to add someone to this side, or the die to switch who rolls its dice.")
        return row.combatant.sheet.notes if isinstance(row, Card) else ""

    def describe(self, row: Row) -> str:
        if isinstance(row, SideHeading):
            return listed([side_label(row.side), _dice_text(called=row.calls_dice)])
        if isinstance(row, MobCard):
            states = counted_states(look_of(each.health, each.fate, known=False) for each in row.members)
            members = map(_facts, row.members[:_MOST_MEMBERS_DESCRIBED])
            return "\n".join([f"{row.key[1]}: {listed([row.strength, *states])}", *members])
        return _facts(row)

    def viewportEvent(self, event: QEvent) -> bool:
        """Give each pip on a mob's card a tooltip of its own."""
        if isinstance(event, QHelpEvent) and (index := self.rowAt(event.pos().y())) >= 0:
            row = self.rows[index]
            if isinstance(row, MobCard) and (member := _member_at(row, self.row_box(index), event.pos())):
                pip = card_painting.pip_box(self.row_box(index), row.ids.index(member.combatant.id))
                QToolTip.showText(event.globalPos(), tooltip(_facts(member)), self.viewport(), pip)
                return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_being_clicked = True
        try:
            super().mousePressEvent(event)
        finally:
            self._is_being_clicked = False

    def paint_row(self, painter: QPainter, box: QRect, row: Row) -> None:
        match row:
            case Card():
                card_painting.paint_card(painter, CardParts(box, row), row)
            case MobCard():
                card_painting.paint_mob(painter, box, row)
            case SideHeading():
                card_painting.paint_side(painter, box, row)

    def press_row(self, row: Row, box: QRect, event: QMouseEvent) -> None:
        if isinstance(row, Card):
            self._controller.attempt(partial(self._press_card, row, box, event))
        elif isinstance(row, MobCard):
            self._controller.attempt(partial(self._press_mob, row, box, event))
        elif card_painting.sides_die_box(box).contains(event.position().toPoint()) and not Click.of(event).right:
            self._controller.attempt(partial(switch_sides_dice, self._controller, row.side))
        elif event.button() == Qt.MouseButton.LeftButton:
            self.activate_row(row)

    def _one_to_pick(self, row: Card | MobCard) -> int:
        return row.combatant.id if isinstance(row, Card) else targeting.member_to_pick(self._controller.view, row.ids)

    def visit_row(self, row: Row) -> None:
        if isinstance(row, Card | MobCard):
            self._controller.change_draft(transitions.pick, self._one_to_pick(row))

    def activate_row(self, row: Row) -> None:
        if isinstance(row, SideHeading):
            self.add_wanted.emit(row.side)
        else:
            self._controller.attempt(partial(picking.pick, self._controller, self._one_to_pick(row), Click()))
            self.picked_by_key.emit()

    def _pick(self, who: int, event: QMouseEvent) -> None:
        click = Click.of(event)
        if click.shift and not click.right:
            self._pick_several(self._span_to(who))
        elif picking.pick(self._controller, who, click):
            self.menu_wanted.emit(event.globalPosition().toPoint(), [who])

    def _press_card(self, card: Card, box: QRect, event: QMouseEvent) -> None:
        controller, who, point, click = self._controller, card.combatant.id, event.position().toPoint(), Click.of(event)
        parts = CardParts(box, card)
        # A wound's description, unlike hit points, fills the card, so a first click on it only picks the combatant.
        is_a_control = card.health.limbs is None or who in controller.view.draft.selected
        on_health = is_a_control and parts.health.adjusted(-4, -2, 6, 2).contains(point)
        if parts.pencil.contains(point) and not click.right:
            self.edit_wanted.emit(who)
        elif parts.die.contains(point) and not click.right:
            switch_dice(controller, (who,))
        elif on_health and not (click.right or click.twice or click.shift or controller.view.placed is not None):
            if who not in controller.view.draft.selected:
                controller.change_draft(transitions.pick, who)
            self.harm_wanted.emit(on_screen(self.viewport(), box))
        else:
            self._pick(who, event)

    def _press_mob(self, mob: MobCard, box: QRect, event: QMouseEvent) -> None:
        view, point, click = self._controller.view, event.position().toPoint(), Click.of(event)
        on_pip = _member_at(mob, box, point)
        who = on_pip.combatant.id if on_pip else targeting.member_to_pick(view, mob.ids, taking_off=click.right)
        fighting = [each for each in mob.ids if view.now.fighting(each)] or mob.ids
        if card_painting.opener_box(box).contains(point) and not click.right:
            self._set_opened(mob.key, opened=not mob.opened)
        elif on_pip or not (click.control or click.right) or (click.right and picking.assigns_strike(view, who, click)):
            self._pick(who, event)
        elif click.right:
            self.menu_wanted.emit(event.globalPosition().toPoint(), fighting)
        else:
            self._pick_several([*(each for each in view.draft.selected if each not in fighting), *fighting])

    def _span_to(self, who: int) -> list[int]:
        """Return the ids of all combatants from the first one selected to `who`, in the order of the cards."""
        order = list(dict.fromkeys(each for row in self.rows for each in _ids(row)))
        start, end = order.index(next(iter(self._controller.view.draft.selected), who)), order.index(who)
        return order[start : end + 1] if start <= end else order[end : start + 1][::-1]

    def _pick_several(self, several: list[int]) -> None:
        controller = self._controller
        if (placed := controller.view.placed) is None:
            controller.change_draft(transitions.pick_all, several)
        for who in () if placed is None else (each for each in several if each not in placed):
            controller.change_draft(transitions.place, who, 1, adding=True)
