"""This module has the strip of an action's dice: who rolls each die, what for, and what its face means."""

from collections.abc import Sequence
from functools import partial
from time import monotonic

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from core.base.i18n import _
from core.base.numbers import plain
from core.dice.steps import Ask, Choice, Die
from core.draft import entering
from gui.attack.die_tiles import Tile, paint_small, paint_wide, small_width, tiles_by_roller, tiles_in_order
from gui.controller import Controller
from gui.forms.keypad import Keypad
from gui.style.sizes import px
from gui.widgets.button import Chip, Look
from gui.widgets.rows import RowModel

_Index = QModelIndex | QPersistentModelIndex
_Selecting = QItemSelectionModel.SelectionFlag
_NARROWEST_TILE = 140
_MOST_IN_A_LINE = 4
_SECONDS_WITHIN_A_NUMBER = 0.5
_SECONDS_UNTIL_A_REFUSAL_IS_SEEN = 1.0


def _advice(tile: Tile) -> str:
    if isinstance(tile.ask, Choice) and tile.is_missing:
        return ""
    return _("Click to type it, with the keys or a keypad.") if tile.is_missing else _("Click to type it again.")


class _Delegate(QStyledItemDelegate):
    def __init__(self, strip: "DiceStrip") -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._strip.size_of(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        strip = self._strip
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint = paint_small if strip.is_crowded else paint_wide
        paint(painter, option.rect, strip.tiles[index.row()], lit=not strip.was_left_by_key)
        painter.restore()


class DiceStrip(QListView):
    """A `DiceStrip` shows the action's dice, and has the keyboard focus whenever no other widget needs it.

    The dice stand side by side with their captions. If the players have many to call, they are small and grouped by
    player instead, so that all are in view. The arrow keys pick targets here, and Enter presses the main button.
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._model = RowModel(self, lambda tile: tile.description, _advice)
        self.is_crowded = self.was_left_by_key = False
        # Dice come and go as others are typed. Room is kept for the most that this command has had, so that none moves.
        self._command: object = None
        self._places = 0
        self._room, self._most_in_a_line = 0, 2
        self._typed_at, self._refusal = 0.0, ""
        # This is the controller's remark on the last digit, if that digit was refused.
        self._refused: object = None
        self._selected: int | None = None
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(_("Dice"))
        self.setProperty("role", "bare")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setAutoScroll(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.selectionModel().selectionChanged.connect(self._follow_screen_reader)

    @property
    def tiles(self) -> Sequence[Tile]:
        return self._model.rows

    def tile_box(self, index: int) -> QRect:
        return self.visualRect(self._model.index(index))

    def size_of(self, index: int) -> QSize:
        if self.is_crowded:
            return QSize(small_width(self.tiles[index]), self.height() // 2)
        # Dice that need several lines go two to a line, which keeps a strike's attack beside its defence.
        if self._places > self._most_in_a_line:
            return QSize(self._room // 2, self.height())
        # Each die has its place whatever follows it, and the last takes the room that is left.
        step = self._room // self._most_in_a_line
        return QSize(self._room - step * index if index == len(self.tiles) - 1 else step, self.height())

    def refresh(self) -> None:
        view = self._controller.view
        dice, command = view.dice_list, view.command
        places = max(len(dice.slots), self._places if command == self._command else 0)
        is_crowded = dice.has_called and places > self._most_in_a_line
        tiles = list(tiles_by_roller(view)) if is_crowded else tiles_in_order(view)
        before = self._places, self.is_crowded, [each.name for each in self.tiles]
        self._command, self._places, self.is_crowded = command, places, is_crowded
        self._model.present(tiles)
        if before != (places, is_crowded, [each.name for each in tiles]):
            self.doItemsLayout()
        self._select(next((at for at, tile in enumerate(tiles) if tile.is_focused), None))
        # With no input method, digits and shortcuts arrive as keys even while a Japanese IME is on.
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)

    def _select(self, focused: int | None) -> None:
        self._selected = focused
        if focused is None:
            self.clearSelection()
            self.scrollTo(self._model.index(0 if self.is_crowded else len(self.tiles) - 1))
        else:
            self.selectionModel().setCurrentIndex(self._model.index(focused), _Selecting.ClearAndSelect)
            self.scrollTo(self._model.index(focused))

    def _follow_screen_reader(self, selected: QItemSelection) -> None:
        """Pick a die that a screen reader has selected, because selecting is how a screen reader presses an item."""
        for index in [each.row() for each in selected.indexes() if each.row() != self._selected][:1]:
            self._pick(self.tiles[index])

    def selectionCommand(self, index: _Index, event: QEvent | None = None) -> QItemSelectionModel.SelectionFlag:
        return _Selecting.NoUpdate

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        room = self.width() - self.verticalScrollBar().sizeHint().width() - px(4)
        if room != self._room:
            self._room, self._most_in_a_line = room, min(max(room // px(_NARROWEST_TILE), 2), _MOST_IN_A_LINE)
            self.refresh()
            self.scheduleDelayedItemsLayout()

    @property
    def _choice(self) -> Tile | None:
        return next((each for each in self.tiles if isinstance(each.ask, Choice) and each.is_missing), None)

    @property
    def options(self) -> Sequence[str]:
        """Return the option labels of the choice that an action is waiting for, such as whether to chase.

        The result is empty if no choice is awaited. Enter takes the first option.
        """
        return self._choice.caption.options if self._choice else ()

    def choice_chips(self) -> list[Chip]:
        if (choice := self._choice) is None:
            return []
        return [
            Chip(text, partial(self._choose, choice.ask, index), Look.ACTIVE, key=str(index + 1), shows_key=True)
            for index, text in enumerate(self.options)
        ]

    def retyping_chips(self) -> list[Chip]:
        """Return a chip for each die of the action being prepared, with which the keyboard can pick any die."""
        return [
            Chip(
                (_("Type: {die}") if tile.is_missing else _("Type again: {die}")).format(die=tile.description),
                partial(self._pick, tile),
            )
            for tile in self.tiles
            if tile.is_open and isinstance(tile.ask, Die) and not (tile.is_missing and tile.is_focused)
        ]

    def _choose(self, ask: Ask, option: int) -> None:
        self._controller.choose_option(ask, option)
        view = self._controller.view
        if view.progress and view.progress.result and not view.correcting:
            self._controller.confirm()

    def _pick(self, tile: Tile) -> None:
        controller = self._controller
        if not tile.is_open:
            controller.attempt(partial(controller.retype, tile.ask))
        elif not (tile.is_focused and tile.is_missing):
            controller.change_draft(entering.pick_die, tile.ask)

    def _tile_at(self, point: QPoint) -> Tile | None:
        """Return the die at a point. The last die's spare room does not count, since a click clears a typed face."""
        if not (index := self.indexAt(point)).isValid():
            return None
        has_spare_room = not self.is_crowded and self._places <= self._most_in_a_line
        is_beyond = point.x() - self.visualRect(index).left() > self._room // self._most_in_a_line
        return None if has_spare_room and is_beyond else self.tiles[index.row()]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if tile := self._tile_at(event.position().toPoint()):
            self._pick(tile)
            if (die := self._controller.view.next_die) and isinstance(die.ask, Die):
                erase = partial(self._controller.change_draft, entering.erase_last_die)
                keypad = Keypad(self, self.type_text, erase, "")
                keypad.done.connect(self._end_die)
                keypad.show_beside()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _end_die(self) -> None:
        self.type_text(" ")

    def type_text(self, text: str) -> None:
        """Send typed characters to the dice. Once a digit is refused, so are those typed in one go with it."""
        typed_before = self._typed_at
        self._typed_at = monotonic() if text.isdecimal() else 0
        is_in_one_go = 0 < self._typed_at - typed_before < _SECONDS_WITHIN_A_NUMBER
        self._refusal = (self._refusal or self._refuse_spare_digit(text)) if is_in_one_go else ""
        if self._refusal:
            self._controller.tell(self._refusal, "harm")
        else:
            self._controller.attempt(partial(self._controller.type_dice, text))
        remark = self._controller.remark
        self._refused = remark if remark and remark[1] == "harm" else None

    def press_enter(self) -> None:
        """Confirm the action for the Enter key, unless a digit was refused a moment ago and a die is still missing.

        A GM who types "25" and Enter for a d20 has yet to see the refusal. That Enter would hide the reason, and would
        have Kyusho roll the die that the GM meant to type.
        """
        refused, self._refused = self._refused, None
        would_roll = refused and refused is self._controller.remark and self._controller.view.next_die
        if not (would_roll and monotonic() - self._typed_at < _SECONDS_UNTIL_A_REFUSAL_IS_SEEN):
            self._controller.confirm()

    def _refuse_spare_digit(self, digit: str) -> str:
        """Return why a digit that runs on from a called die is refused, or "". The 10 of a "100" is erased too."""
        controller = self._controller
        # A called "32" is a slip for a d20, and must not become a 3 and the second option of the choice that follows.
        if self.options and controller.view.dice_list.has_called:
            return _("That was one digit more than the die takes. Check it, and then choose.")
        if digit == "0" and entering.could_begin_a_called_hundred(controller.history, controller.file.draft):
            controller.change_draft(entering.erase_last_die)
            return _("“100” was not taken. Type 00 for a hundred, or 10 and a space for a ten.")
        return ""

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Hide the current die's focus frame when a key moves the focus away, and show the frame when focus returns.

        Only one widget should look focused at a time. The die keeps its frame behind a menu or another window.
        """
        reasons = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason, Qt.FocusReason.ShortcutFocusReason
        self.was_left_by_key = event.lostFocus() and event.reason() in reasons
        self.viewport().update()

    focusOutEvent = focusInEvent

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.type_text(plain(event.commitString()))

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Handle Tab in the strip: end the die that is being typed, or else move the focus as usual."""
        if self._controller.view.half_typed:
            self._end_die()
            return True
        return self.window().focusNextPrevChild(forward)
