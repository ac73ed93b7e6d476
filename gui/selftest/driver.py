"""This module drives the main window for the self-test, with clicks and keys that arrive as a GM's would."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from core.base.i18n import _
from core.grid.footprints import Footprint
from core.grid.sets import Square
from core.model.fight import AnyCombatant
from core.session.state import SessionState
from gui.combatants.card_painting import sides_die_box
from gui.combatants.rows import SideHeading
from gui.prep.fights import FightsDialog
from gui.widgets.button import Button
from gui.window.main_window import MainWindow
from gui.window.table_page import TablePage

WidgetT = TypeVar("WidgetT", bound=QWidget)


class SelftestError(Exception):
    pass


def expect(holds: object, what: str) -> None:
    """Raise `SelftestError` unless `holds` is true. `what` completes the message "expected …"."""
    if not holds:
        raise SelftestError(f"expected {what}")


def settle() -> None:
    """Process Qt's pending events, so that layouts, painting and deferred deletions catch up."""
    for _pass in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(holds: Callable[[], object], what: str, seconds: int = 20) -> None:
    """Wait until `holds` returns a true value, or raise `SelftestError` after some seconds.

    The wait runs an event loop, since QTest.qWait keeps Python's global lock while it sleeps, which stalls other
    threads.
    """
    loop = QEventLoop()
    for _waited in range(0, 1000 * seconds, 10):
        if holds():
            break
        QTimer.singleShot(10, loop.quit)
        loop.exec()
    expect(holds(), what)
    settle()


def activate(window: QWidget) -> QWindow:
    if not window.isActiveWindow() or QApplication.activeWindow() is not window:
        window.activateWindow()
        wait_until(lambda: QApplication.activeWindow() is window, "the window to become active")
    handle = window.windowHandle()
    assert handle is not None
    return handle


class Driver:
    def __init__(self, window: MainWindow) -> None:
        self.window = window
        window.show()
        expect(QTest.qWaitForWindowExposed(window), "the window to appear")
        activate(window)

    @property
    def table(self) -> TablePage:
        assert self.window.table is not None
        return self.window.table

    @property
    def state(self) -> SessionState:
        return self.table.controller.state

    def combatant(self, name: str) -> AnyCombatant:
        return next(each for each in self.state.scene.combatants if each.name == name)

    def opened(self, kind: type[WidgetT]) -> WidgetT:
        players = self.window.table and self.window.table.tools.player_view()
        found = [players] if isinstance(players, kind) else self.window.findChildren(kind)
        shown = [each for each in found if each.isVisible()]
        expect(shown, f"{kind.__name__} to be open")
        return shown[-1]

    def resize(self, width: int, height: int) -> None:
        self.window.resize(width, height)
        settle()
        wait_until(lambda: not self.window.resized.isActive(), "the text to follow the window's size")

    def press(self, *keys: str, on: QWidget | None = None) -> None:
        for key in keys:
            combination = QKeySequence(key)[0]  # type: ignore[index]
            QTest.keyClick(activate((on or self.window).window()), combination.key(), combination.keyboardModifiers())
            settle()

    def type(self, text: str, on: QWidget | None = None) -> None:
        for character in text:
            handle = activate((on or self.window).window())
            if character.isascii():
                QTest.keyClick(handle, character)  # type: ignore[call-overload]
            else:
                # QTest can send only ASCII keys, so any other character is sent as an event.
                event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(handle, event)
        settle()

    def click(
        self,
        widget: QWidget,
        point: QPoint | None = None,
        *,
        button: Qt.MouseButton = Qt.MouseButton.LeftButton,
        holding: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier,
        twice: bool = False,
    ) -> None:
        handle = activate(widget.window())
        place = widget.mapTo(widget.window(), widget.rect().center() if point is None else point)
        (QTest.mouseDClick if twice else QTest.mouseClick)(handle, button, holding, place)
        settle()

    def click_button(self, text: str, within: QWidget | None = None, index: int = 0) -> None:
        """Simulate a click on a visible button whose label starts with `text`. `index` chooses among several."""
        within = within or self.window
        buttons = (
            each for each in within.findChildren(Button) if each.isVisible() and each.window() is within.window()
        )
        found = [each for each in buttons if each.chip.text.startswith(text)]
        expect(found, f"a button “{text}”")
        self.click(found[index])

    def card_point(self, name: str) -> QPoint:
        self.table.cards.reveal_card(self.combatant(name).id)
        box = self.table.cards.card_box(self.combatant(name).id)
        return QPoint(min(box.center().x(), box.left() + 30), box.center().y() - 3)

    def click_card(self, name: str) -> None:
        self.click(self.table.cards.viewport(), self.card_point(name))

    def click_sides_die(self, side: str) -> None:
        cards = self.table.cards
        index = next(at for at, row in enumerate(cards.rows) if isinstance(row, SideHeading) and row.side == side)
        self.click(cards.viewport(), sides_die_box(cards.row_box(index)).center())

    def click_die(self, index: int) -> None:
        dice = self.table.attack.dice
        box = dice.tile_box(index)
        # The face is at the left, and the last die's box also has the strip's spare room.
        self.click(dice.viewport(), QPoint(box.left() + min(box.width(), box.height()) // 2, box.center().y()))

    def click_location(self, location: str, *, twice: bool = False) -> None:
        self.click(self.table.attack.body, self.table.attack.body.point_on(location), twice=twice)

    def square_point(self, square: Square) -> QPoint:
        return self.table.attack.tabs.map.view.box_on_view(Footprint(*square)).center()

    def _on_the_window(self, square: Square) -> QPoint:
        return self.table.attack.tabs.map.view.viewport().mapTo(self.window, self.square_point(square))

    def point_at(self, square: Square) -> None:
        QTest.mouseMove(activate(self.window), self._on_the_window(square))
        settle()

    def click_square(self, square: Square) -> None:
        self.click(self.table.attack.tabs.map.view.viewport(), self.square_point(square))

    @contextmanager
    def dragging(self, start: Square, *through: Square) -> Iterator[None]:
        """Simulate a drag from the map square `start` through the others, holding the button until the `with` ends."""
        handle, left, no_key = activate(self.window), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        QTest.mousePress(handle, left, no_key, self._on_the_window(start))
        for square in through:
            self.point_at(square)
        yield
        QTest.mouseRelease(handle, left, no_key, self._on_the_window((start, *through)[-1]))
        settle()

    def open_the_last_fight(self) -> None:
        self.press("Ctrl+E")
        fights = self.opened(FightsDialog)
        fights.listing.setFocus()
        self.press("End", on=fights)
        self.click_button(_("Open"), fights)

    def give_turn(self, name: str) -> None:
        turns = self.table.turns.turns
        index = next(index for index, turn in enumerate(turns.rows) if self.combatant(name).id in turn.members)
        turns.reveal(index)
        self.click(turns.viewport(), turns.row_box(index).center())
