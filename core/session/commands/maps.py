"""This module holds the commands for a fight's map: its size, its walls, and who stands where."""

from collections.abc import Mapping, Sequence

from core.base.codec import validated
from core.base.errors import InputError
from core.base.i18n import _, listed
from core.grid.maps import Map
from core.grid.sets import Square, contains, each_square, set_of
from core.model import board
from core.model.events import Event, MapRemoved, MapSized, Placed, TakenOffMap, WallsChanged
from core.model.scene import AnyScene
from core.session.commands.base import PlainCommand
from core.session.decisions import Change
from core.session.state import SessionState

# "Place everyone" puts its two lines of combatants this many squares apart, if the map has room.
_SQUARES_APART = 6


def _without_places(scene: AnyScene, who: Sequence[int]) -> AnyScene:
    return scene.with_fight(places={each: corner for each, corner in scene.fight.places.items() if each not in who})


def _in_view(scene: AnyScene) -> list[int]:
    """Return the ids of the combatants who are not hidden from the players.

    Walls and lines of combatants make room only for these, because a gap would give a hidden combatant away.
    """
    return [each.id for each in scene.combatants if not each.hidden]


class SizeMap(PlainCommand, frozen=True, tag="size_map"):
    """This command gives the fight a map, or resizes its map.

    A combatant who no longer fits is taken off the map, but stays in the fight.
    """

    width: int
    height: int

    def change(self, state: SessionState) -> Change:
        if state.game.on_map is None:
            raise InputError(_("This game is not played on squares."))
        scene, walls = state.scene, state.fight.map.walls if state.fight.map else {}
        sized = validated(Map(width=self.width, height=self.height, walls=walls))
        outside = [
            who
            for who, corner in scene.fight.places.items()
            if not contains(sized.corners_for(found.sheet.squares_across if (found := state.find(who)) else 1), corner)
        ]
        events: list[Event] = [MapSized(width=self.width, height=self.height)]
        if present := tuple(filter(scene.__contains__, outside)):
            events.append(TakenOffMap(present))
        return Change(tuple(events), state.with_scene(_without_places(scene, outside).with_fight(map=sized)))


class RemoveMap(PlainCommand, frozen=True, tag="remove_map"):
    def change(self, state: SessionState) -> Change:
        board.map_of(state.scene)
        return Change((MapRemoved(),), state.with_scene(state.scene.with_fight(map=None, places={}, moved={})))


class PaintWalls(PlainCommand, frozen=True, tag="paint_walls"):
    """This command builds or removes walls on the map. No wall is built where a visible combatant stands."""

    squares: Sequence[Square]
    built: bool = True

    def painted(self, scene: AnyScene) -> Map:
        before, occupied = board.map_of(scene), board.squares_of(scene, _in_view(scene)) if self.built else 0
        return before.with_walls(set_of(self.squares) & before.squares & ~occupied, built=self.built)

    def change(self, state: SessionState) -> Change:
        if (after := self.painted(state.scene)) == state.fight.map:
            raise InputError(_("A wall needs an empty square of the map."))
        return Change((WallsChanged(),), state.with_scene(state.scene.with_fight(map=after)))


class Place(PlainCommand, frozen=True, tag="place"):
    """This command puts each given combatant on the map, by their top left square, without using up any movement."""

    at: Mapping[int, Square]

    def change(self, state: SessionState) -> Change:
        for who, corner in self.at.items():
            board.require_room(state.scene, who, corner)
        scene = state.scene.with_fight(places={**state.fight.places, **self.at})
        return Change((Placed(tuple(self.at)),), state.with_scene(scene))


class TakeOffMap(PlainCommand, frozen=True, tag="take_off_map"):
    who: tuple[int, ...]

    def change(self, state: SessionState) -> Change:
        who = tuple(state.scene[each].id for each in self.who)
        return Change((TakenOffMap(who),), state.with_scene(_without_places(state.scene, who)))


def _place_in_line(scene: AnyScene, who: int) -> Square | None:
    """Return the square on which "Place everyone" puts a combatant, or None if the map has no room.

    The first side lines up on the left and all other sides on the right, from the middle out and then rank by rank.
    """
    size, side = board.map_of(scene), scene[who].sheet.squares_across
    left = max((size.width - _SQUARES_APART) // 2, 0)
    on_the_left = scene[who].side == scene.fight.sides()[0]
    front = left - side + 1 if on_the_left else min(left + _SQUARES_APART, size.width - side)

    others = scene.fight.places if scene[who].hidden else _in_view(scene)

    def rank(corner: Square) -> tuple[bool, int, int]:
        behind = front - corner[0] if on_the_left else corner[0] - front
        return behind < 0, abs(behind), abs(2 * corner[1] + side - size.height)

    return min(each_square(board.corners_clear_of(scene, who, others)), key=rank, default=None)


class PlaceEveryone(PlainCommand, frozen=True, tag="place_everyone"):
    """This command puts every fighting combatant who is not yet on the map into two facing lines, if there is room.

    Hidden combatants are placed last.
    """

    def change(self, state: SessionState) -> Change:
        scene, waiting = state.scene, board.off_the_map(state.scene)
        if not waiting:
            raise InputError(_("Everyone is on the map already."))
        for who in sorted(waiting, key=lambda who: (scene[who].hidden, -scene[who].sheet.squares_across)):
            if corner := _place_in_line(scene, who):
                scene = scene.with_fight(places={**scene.fight.places, who: corner})
        if not (placed := tuple(who for who in waiting if who in scene.fight.places)):
            names = listed(scene[who].name for who in waiting)
            raise InputError(_("The map has no room for {names}.").format(names=names))
        return Change((Placed(placed),), state.with_scene(scene))
