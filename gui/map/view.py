"""This module holds the GM's view of the map, which turns mouse and keyboard input into gestures and selections."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QApplication

from core.base.i18n import _
from core.draft import on_map
from core.draft.on_map import Preview
from core.grid.sets import Square, contains
from core.model import board
from core.narration.map_picture import MapPicture, Token, map_picture
from core.wording.view_models import Tone
from gui.combatants import picking
from gui.combatants.picking import Click
from gui.controller import Controller
from gui.map.gestures import Aiming, Gesture, Moving, Painting
from gui.map.token import box_of
from gui.map.zooming import ZoomingView

_ARROWS: dict[int, Square] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Press(NamedTuple):
    point: QPoint
    click: Click
    panning: bool = False


class MapView(ZoomingView):
    menu_wanted = Signal(QPoint, object)
    presented = Signal()
    # This signal fires when the map is done with the keyboard, so that the dice can take the focus again.
    keyboard_released = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._picture: MapPicture | None = None
        self._last_revealed_actor: int | None = None
        self.gesture: Gesture | None = None
        self.painting_walls = False
        # This is the square under the mouse pointer.
        self._pointed: Square | None = None
        self._press: _Press | None = None
        self.preview = Preview()
        self.setAccessibleName(_("Map"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setMouseTracking(True)
        controller.changed.connect(self._drop_gesture)
        controller.view_changed.connect(self.refresh)

    def refresh(self) -> None:
        view, before = self._controller.view, self._picture
        if not self.isVisible() or (picture := map_picture(self._controller.view.state)) is None:
            return
        self._picture = on_map.picture_with_draft(picture, view)
        self._present()
        if before is None or before[:2] != picture[:2]:
            self.fit()
        if (
            view.actor != self._last_revealed_actor
            and view.actor
            and (footprint := board.footprint_of(view.now, view.actor))
        ):
            self._last_revealed_actor = view.actor
            self.reveal(footprint)

    def _token_at(self, square: Square | None) -> Token | None:
        """Return the token that is drawn on top at a square, or None if no token is there."""
        there = (each for each in self.drawing.picture.tokens if square and contains(each.footprint.squares, square))
        return max(there, key=lambda each: (each.fighting, -each.footprint.side), default=None)

    def _is_open(self, square: Square) -> bool:
        return not contains(board.map_of(self._controller.view.state.scene).wall_squares, square)

    def _current_gesture(self) -> Gesture | None:
        """Return the map gesture in progress, or else the gesture that a click at the pointer would make, or None."""
        view, size, square = self._controller.view, self._controller.view.state.fight.map, self._pointed
        if self.gesture or not (size and square and contains(size.squares, square)):
            return self.gesture
        if self.painting_walls:
            return Painting(square, built=self._is_open(square))
        if on_map.aims_an_area(view):
            return Aiming(square)
        if view.shows_the_past:
            mover = next(iter(on_map.moved_in_amendment(view)), None)
            return Moving(square, mover) if mover and not self._token_at(square) else None
        unplaced = [who for who in view.draft.selected[-1:] if who not in view.now.fight.places]
        return Moving(square, unplaced[0]) if unplaced and not self._token_at(square) else None

    def _present(self) -> None:
        if self._picture is None or self._controller.view.state.fight.map is None:
            return
        view, gesture = self._controller.view, self._current_gesture()
        token = None if gesture else self._token_at(self._pointed)
        if gesture:
            # Hovering with the wall tool gets no preview, since a wall under the pointer must still look like a wall.
            passing = isinstance(gesture, Painting) and self.gesture is None
            self.preview = Preview() if passing else gesture.preview(view)
        else:
            self.preview = on_map.preview_token(view, token.who) if token and token.who in view.now else Preview()
        outlined = gesture.footprint(view) if gesture else None
        self.drawing.present(self.preview.over(self._picture), outlined, warning=self.preview.tone is not Tone.PLAIN)
        self.setAccessibleDescription(self.preview.text)
        self.presented.emit()

    def _set_gesture(self, gesture: Gesture | None) -> None:
        self.gesture = gesture
        self._present()

    def _drop_gesture(self) -> None:
        """Forget the unfinished move, aim or wall painting on the map, as when the fight changes.

        With the wall tool on, its keyboard cursor stays on its square. Otherwise the map gives up the keyboard focus.
        """
        square = self.gesture.square if self.gesture and self.painting_walls and self.hasFocus() else None
        self.gesture, self._press = Gesture(square) if square and not self._press else None, None
        if self.hasFocus() and not self.painting_walls:
            self.keyboard_released.emit()

    def _finish(self, gesture: Gesture) -> None:
        self._controller.attempt(partial(gesture.finish, self._controller))
        if not self.painting_walls:
            self.leave()
        elif self.gesture is gesture:
            self._drop_gesture()
            self._present()

    def begin_keyboard_gesture(self, gesture: Gesture) -> None:
        """Let the GM move a token, aim an area or paint walls with the arrow keys.

        Focus the map, scroll to the gesture's square, and show which keys to use if the gesture has such a hint.
        """
        self.setFocus()
        self.reveal(gesture.footprint(self._controller.view))
        self._set_gesture(gesture)
        if gesture.keys:
            self._controller.tell(gesture.keys, "accent")

    @property
    def takes_enter(self) -> bool:
        """Return whether Enter would finish a move or an aim on the map, judged by whether its key hint is showing."""
        keys = self.gesture.keys if self.gesture else ""
        return bool(keys) and self._controller.remark == (keys, "accent")

    def switch_wall_tool(self) -> None:
        if self.painting_walls:
            self.leave()
        elif not self._controller.view.shows_the_past:
            self.painting_walls = True
            self.setFocus()
            self._set_gesture(None if self.underMouse() else Gesture(self.middle()))

    def leave(self) -> None:
        """Cancel any unfinished map gesture, switch the wall tool off, and give the keyboard focus back to the dice."""
        self.painting_walls, self._press = False, None
        keys = self.gesture.keys if self.gesture else ""
        self._set_gesture(None)
        if self._controller.remark == (keys, "accent"):
            self._controller.clear_remark()
        if self.hasFocus():
            self.keyboard_released.emit()

    def zoom_on_the_actor(self, steps: int) -> None:
        self.zoom(steps)
        view = self._controller.view
        if view.actor and (footprint := board.footprint_of(view.now, view.actor)):
            self.centerOn(box_of(footprint).center())

    def middle(self) -> Square:
        return self._clamp_to_map(self.square_at(self.viewport().rect().center()))

    def _clamp_to_map(self, square: Square, side: int = 1) -> Square:
        picture = self.drawing.picture
        return max(min(square[0], picture.width - side), 0), max(min(square[1], picture.height - side), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self.gesture, self._pointed = None, self.square_at(point)
        self._press = _Press(point, Click.of(event), panning=event.button() == Qt.MouseButton.MiddleButton)
        if self.painting_walls and event.button() == Qt.MouseButton.LeftButton:
            self._set_gesture(self._current_gesture())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _begin_dragging(self, press: _Press) -> None:
        square = self.square_at(press.point)
        if (token := self._token_at(square)) and not press.click.right:
            self.setFocus()
            self._set_gesture(Moving(square, token.who, (square[0] - token.footprint.x, square[1] - token.footprint.y)))
        else:
            self._press = press._replace(panning=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, press = event.position().toPoint(), self._press
        square = self.square_at(point)
        if press and press.panning:
            self.pan(point - press.point)
            self._press = press._replace(point=point)
            return
        if press and not self.gesture and (point - press.point).manhattanLength() >= QApplication.startDragDistance():
            self._begin_dragging(press)
        if square != self._pointed or (press and self.gesture and square != self.gesture.square):
            self._pointed = square
            if press and self.gesture:
                self.gesture.go_to(square)
            elif self.painting_walls:
                self.gesture = None
            self._present()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, gesture, token = self._press, self._current_gesture(), self._token_at(self._pointed)
        if press is None or press.panning:
            self._press = None
        elif gesture and (self.gesture or not (press.click.right or press.click.control)):
            self._finish(gesture)
        else:
            self.leave()
            if token:
                self._controller.attempt(partial(self._pick, token.who, press.click, event.globalPosition().toPoint()))

    def _pick(self, who: int, click: Click, point: QPoint) -> None:
        if picking.pick(self._controller, who, click):
            self.menu_wanted.emit(point, [who])

    def _step(self, gesture: Gesture, arrow: Square) -> None:
        side = gesture.footprint(self._controller.view).side
        gesture.go_to(self._clamp_to_map((gesture.square[0] + arrow[0], gesture.square[1] + arrow[1]), side))
        self.reveal(gesture.footprint(self._controller.view))
        self._set_gesture(gesture)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, gesture = event.key(), self.gesture or Gesture(self.middle())
        if key in _ARROWS and not self._press:
            self._step(gesture, _ARROWS[key])
        elif self.painting_walls and key == Qt.Key.Key_Space and not isinstance(gesture, Painting):
            self.begin_keyboard_gesture(Painting(gesture.square, built=self._is_open(gesture.square)))
        elif key in (*_ENTER, Qt.Key.Key_Space) and type(gesture) is not Gesture:
            self._finish(gesture)
        elif key in (*_ENTER, Qt.Key.Key_Escape):
            self.leave()
        else:
            event.ignore()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Make Tab pick up the next token, and Shift+Tab the previous token, while the GM is moving a token."""
        if not isinstance(self.gesture, Moving):
            return super().focusNextPrevChild(forward)
        scene = self._controller.view.state.scene
        everyone = [who for who in scene.fight.combatants if who == self.gesture.who or scene.fighting(who)]
        self.pick_up_token(everyone[(everyone.index(self.gesture.who) + (1 if forward else -1)) % len(everyone)])
        return True

    def pick_up_token(self, who: int) -> None:
        self.painting_walls = False
        self.begin_keyboard_gesture(Moving(self._controller.view.state.fight.places.get(who, self.middle()), who))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        comes_back = event.reason() in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)
        if (self.gesture or self.painting_walls) and not comes_back:
            self.leave()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointed = None
        self._present()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
