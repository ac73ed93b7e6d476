"""This module moves combatants on the map.

All of this is Kyusho's ruling: the game measures in squares, but has no rule for crossing them.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property, lru_cache, reduce
from operator import or_

from core.base import limits
from core.games.fanatic_blood.modifiers import standing_modifier
from core.games.fanatic_blood.scene import Outcome, Scene
from core.games.fanatic_blood.sheet import USUAL_MOVE
from core.games.fanatic_blood.status import Cannot
from core.games.fanatic_blood.weapon import Range
from core.grid.footprints import Footprint, steps_between
from core.grid.maps import Route
from core.grid.sets import EVERY_SQUARE, Square, SquareSet, contains, corners_touching, grown, set_of, stepped
from core.model import board
from core.model.actions import Move
from core.model.events import Moved
from core.model.obstacles import Obstacles

# If every square in reach of a target is taken, an attacker waits this many squares farther off, trying each in turn.
_WAITING_DISTANCES = (0, 1, 2, 4, 8, 16)


def squares_left(scene: Scene, who: int) -> int:
    combatant = scene[who]
    if not scene.able(who) or any(Cannot.MOVE in each.cannot for each in combatant.statuses):
        return 0
    move = USUAL_MOVE if combatant.sheet.move is None else combatant.sheet.move
    left = move + standing_modifier(combatant, "move") - scene.fight.moved.get(who, 0)
    return min(max(left, 0), limits.NUMBER)


def route(scene: Scene, who: int, to: Square) -> Route:
    """Return the path that a combatant would take to a square.

    A route that is too long or blocked is still returned, because the GM may know of a leap or a door.
    """
    return _route(scene, Obstacles(scene), who, to)


def _route(scene: Scene, obstacles: Obstacles, who: int, to: Square) -> Route:
    paths, allowed = obstacles.paths_of(who), squares_left(scene, who)
    board.require_room(scene, who, to)
    if path := paths._replace(free=paths.free | set_of([to])).to_nearest(set_of([to])):
        return Route(who=who, path=tuple(path), cost=len(path) - 1, allowed=allowed)
    cost = steps_between(paths.start, to, diagonal=paths.diagonal)
    return Route(who=who, path=(paths.start, to), cost=cost, allowed=allowed, blocked=True)


def _after_walking(scene: Scene, who: int, to: Square, cost: int) -> Scene:
    moved = min(scene.fight.moved.get(who, 0) + cost, limits.NUMBER)
    return scene.with_fight(places={**scene.fight.places, who: to}, moved={**scene.fight.moved, who: moved})


def perform(scene: Scene, action: Move) -> Outcome:
    routes, obstacles = [], Obstacles(scene)
    for who, to in action.to.items():
        routes.append(taken := _route(scene, obstacles, who, to))
        scene = _after_walking(scene, who, to, taken.cost)
        obstacles.move(who, to)
    return Outcome((Moved(tuple(action.to), routes=tuple(routes)),), scene)


def in_reach(scene: Scene, who: int, targets: Sequence[int], reach: Range) -> list[int]:
    """Return the ids of the targets within a range of squares. A target counts if either combatant is off the map."""
    if who not in scene.fight.places:
        return list(targets)
    distances = ((each, board.distance_between(scene, who, each)) for each in targets)
    return [each for each, distance in distances if distance is None or reach[0] <= distance <= reach[1]]


def in_clear_reach(scene: Scene, who: int, targets: Sequence[int], reach: Range | None) -> list[int]:
    """Return the ids of the targets who are not behind a wall, and are within a range of squares if one is given."""
    if who not in scene.fight.places:
        return list(targets)
    near = in_reach(scene, who, targets, reach) if reach else targets
    return [each for each in targets if each == who or (each in near and not board.wall_between(scene, who, each))]


@lru_cache(maxsize=64)
def _within_steps(squares: SquareSet, steps: int, diagonal: bool, within: SquareSet = EVERY_SQUARE) -> SquareSet:
    """Return `grown` squares from a cache, because the members of a mob walk toward the same enemies."""
    return grown(squares, steps, diagonal=diagonal, within=within)


class Approach:
    """An `Approach` walks attackers toward their targets, one after another. `scene` has the moves made so far."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._squares_of_targets: dict[tuple[int, ...], dict[int, SquareSet]] = {}
        # Item n of each list has the squares within n steps of a list of targets.
        self._rings: dict[tuple[int, ...], list[SquareSet]] = {}

    @cached_property
    def _obstacles(self) -> Obstacles:
        return Obstacles(self.scene)

    def _squares_of(self, targets: Sequence[int]) -> dict[int, SquareSet]:
        if (key := tuple(targets)) not in self._squares_of_targets:
            self._squares_of_targets[key] = {each: board.squares_of(self.scene, [each]) for each in targets}
        return self._squares_of_targets[key]

    def distance(self, who: int, targets: Sequence[int]) -> int:
        """Return the squares from a combatant to the nearest target, or 0 unless they are all on the map."""
        own, squares = board.squares_of(self.scene, [who]), self._squares_of(targets).values()
        if not (own and squares and all(squares)):
            return 0
        rings = self._rings.setdefault(tuple(targets), [reduce(or_, squares)])
        while not rings[-1] & own:
            rings.append(stepped(rings[-1], diagonal=self.scene.rules.has_diagonals))
        return max(bisect_left(rings, True, key=lambda ring: bool(ring & own)), 1)

    def _is_clear_to_attack(self, who: int, corner: Square, targets: dict[int, SquareSet], reach: Range) -> bool:
        scene = self.scene.with_fight(places={**self.scene.fight.places, who: corner})
        # Measuring the distance to every target would be too slow among 200 combatants.
        around = Footprint(corner[0] - reach[1], corner[1] - reach[1], scene[who].sheet.squares_across + 2 * reach[1])
        near = around.squares
        candidates = [each for each, squares in targets.items() if not squares or squares & near]
        return any(not board.wall_between(scene, who, each) for each in in_reach(scene, who, candidates, reach))

    def close_in(self, who: int, targets: Sequence[int], reach: Range) -> Square | None:
        """Move a combatant to get a target in reach, or as near as their move allows, and return the new square.

        Return None if the combatant need not move, or cannot. The targets must not move during the `Approach`.
        """
        scene, diagonal = self.scene, self.scene.rules.has_diagonals
        if not (targets and who in scene.fight.places and (left := squares_left(scene, who))):
            return None
        squares = self._squares_of(targets)
        touching = corners_touching(reduce(or_, squares.values()), scene[who].sheet.squares_across)
        # A target who is off the map is in reach from anywhere.
        in_range = _within_steps(touching, reach[1], diagonal) if all(squares.values()) else EVERY_SQUARE

        def will_do(square: Square) -> bool:
            return contains(in_range, square) and self._is_clear_to_attack(who, square, squares, reach)

        if will_do(scene.fight.places[who]):
            return None
        paths, vacant = self._obstacles.paths_of(who), self._obstacles.vacant_for(who)
        too_near, floor = _within_steps(touching, reach[0] - 1, diagonal), board.corners_clear_of(scene, who, ())
        # A wall may block the attack from the far end of the range. The attacker then walks on until the way is clear.
        for farthest in (reach[1], *(reach[0] + more for more in _WAITING_DISTANCES)):
            path = paths.to_nearest(_within_steps(touching, farthest, diagonal, floor) & vacant & ~too_near)
            if path and (farthest != reach[1] or will_do(path[-1])):
                if not (stops := [square for square in path[1 : left + 1] if contains(vacant, square)]):
                    return None
                stop = next(filter(will_do, stops), stops[-1])
                self.scene = _after_walking(scene, who, stop, path.index(stop))
                self._obstacles.move(who, stop)
                return stop
        return None


def after_closing_in(scene: Scene, who: int, targets: Sequence[int], reach: Range) -> Scene:
    """Return the scene after one combatant has walked to get a target in reach, or the same scene if they stay put."""
    approach = Approach(scene)
    approach.close_in(who, targets, reach)
    return approach.scene
