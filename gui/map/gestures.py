"""This module holds the gestures that the GM makes on the map: moving a token, aiming an area and painting walls.

A gesture is made with the mouse or the arrow keys, and changes nothing in the fight until it is finished.
"""

from dataclasses import dataclass, field

from core.base.i18n import _
from core.draft import correcting, on_map, targeting, transitions
from core.draft.on_map import Preview
from core.draft.view import View
from core.grid.areas import straight_line
from core.grid.footprints import Footprint
from core.grid.sets import Square
from core.session.commands.maps import PaintWalls
from core.wording.view_models import Tone
from gui.controller import Controller


@dataclass
class Gesture:
    """A `Gesture` is an unfinished mouse or keyboard operation on the map. This base class only points at a square."""

    square: Square

    @property
    def keys(self) -> str:
        """Return the sentence that tells the GM which keys steer and end this gesture on the map, or "" if none."""
        return ""

    def go_to(self, square: Square) -> None:
        self.square = square

    def footprint(self, view: View) -> Footprint:
        return Footprint(*self.square)

    def preview(self, view: View) -> Preview:
        return Preview()

    def finish(self, controller: Controller) -> None:
        """Carry out the map gesture: a subclass moves the token, aims the area or changes the walls.

        The base class only points at a square, so it does nothing.
        """


@dataclass
class Moving(Gesture):
    who: int
    # This is the offset from the token's top left square to the square by which the GM holds the token.
    grab_offset: Square = (0, 0)

    @property
    def keys(self) -> str:
        return _("Arrows move, Enter sets down, Tab takes the next, Esc lets go.")

    @property
    def _corner(self) -> Square:
        return self.square[0] - self.grab_offset[0], self.square[1] - self.grab_offset[1]

    def footprint(self, view: View) -> Footprint:
        return Footprint(*self._corner, view.now[self.who].sheet.squares_across)

    def preview(self, view: View) -> Preview:
        return on_map.preview_move(view, self.who, self._corner)

    def finish(self, controller: Controller) -> None:
        view = controller.view
        if view.shows_the_past:
            controller.change_draft(correcting.move_to, self.who, self._corner)
            return
        if view.now.fight.places.get(self.who) != self._corner:
            preview = self.preview(view)
            controller.do(on_map.move_command(view, self.who, self._corner))
            if preview.tone is Tone.NOTABLE:
                controller.tell(preview.text, "accent")
        if self.who not in view.now.fight.places and (following := on_map.next_to_place(controller.view, self.who)):
            controller.change_draft(transitions.pick, following)


class Aiming(Gesture):
    @property
    def keys(self) -> str:
        return _("Arrows aim, Enter takes those it catches, Esc lets go.")

    def preview(self, view: View) -> Preview:
        return on_map.preview_area(view, self.square)

    def finish(self, controller: Controller) -> None:
        controller.change_draft(targeting.aim_area, self.square)


@dataclass
class Painting(Gesture):
    """A `Painting` gesture builds or removes walls on every map square that the GM drags or steers it over."""

    # This is True to build walls, and False to remove them.
    built: bool
    squares: list[Square] = field(default_factory=list)

    def go_to(self, square: Square) -> None:
        # A quick drag skips squares, so the line between the two positions is filled in.
        self.squares += straight_line(self.square, square)
        self.square = square

    @property
    def _command(self) -> PaintWalls:
        return PaintWalls([self.square, *self.squares], self.built)

    def preview(self, view: View) -> Preview:
        return on_map.preview_walls(view, self._command)

    def finish(self, controller: Controller) -> None:
        controller.do(self._command)
