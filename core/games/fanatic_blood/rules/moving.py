"""This module moves combatants on the map.

All of this is Kyusho's ruling: the game measures in squares, but has no rule for crossing them.
"""

from collections.abc import Sequence

from core.base import limits
from core.games.fanatic_blood.modifiers import standing_modifier
from core.games.fanatic_blood.scene import Outcome, Scene
from core.games.fanatic_blood.sheet import USUAL_MOVE
from core.games.fanatic_blood.status import Cannot
from core.games.fanatic_blood.weapon import Range
from core.grid.footprints import steps_between
from core.grid.maps import Route
from core.grid.sets import Square, contains, corners_touching, grown, set_of
from core.model import board
from core.model.actions import Move
from core.model.events import Moved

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
    paths, allowed = board.paths_of(scene, who), squares_left(scene, who)
    board.require_room(scene, who, to)
    if path := paths._replace(free=paths.free | set_of([to])).to_nearest(set_of([to])):
        return Route(who=who, path=tuple(path), cost=len(path) - 1, allowed=allowed)
    cost = steps_between(paths.start, to, diagonal=paths.diagonal)
    return Route(who=who, path=(paths.start, to), cost=cost, allowed=allowed, blocked=True)


def perform(scene: Scene, action: Move) -> Outcome:
    routes = []
    for who, to in action.to.items():
        routes.append(taken := route(scene, who, to))
        moved = min(scene.fight.moved.get(who, 0) + taken.cost, limits.NUMBER)
        scene = scene.with_fight(places={**scene.fight.places, who: to}, moved={**scene.fight.moved, who: moved})
    return Outcome((Moved(tuple(action.to), routes=tuple(routes)),), scene)


def in_reach(scene: Scene, who: int, targets: Sequence[int], reach: Range) -> list[int]:
    """Return the ids of the targets within a range of squares. A target counts if either combatant is off the map."""
    if who not in scene.fight.places:
        return list(targets)
    distances = ((each, board.distance_between(scene, who, each)) for each in targets)
    return [each for each, distance in distances if distance is None or reach[0] <= distance <= reach[1]]


def _clear_to_attack(scene: Scene, who: int, targets: Sequence[int], reach: Range) -> bool:
    return any(not board.wall_between(scene, who, each) for each in in_reach(scene, who, targets, reach))


def closing_in(scene: Scene, who: int, targets: Sequence[int], reach: Range) -> Square | None:
    """Return the square to which a combatant moves to get a target in reach, or as near as their move allows.

    Return None if the combatant need not move, or cannot.
    """
    if not targets or _clear_to_attack(scene, who, targets, reach) or not (left := squares_left(scene, who)):
        return None
    paths, side = board.paths_of(scene, who), scene[who].sheet.squares_across
    vacant = board.corners_clear_of(scene, who, board.in_the_way_of(scene, who))
    touching = corners_touching(board.squares_of(scene, targets), side)
    too_near = grown(touching, reach[0] - 1, diagonal=paths.diagonal)
    floor = board.corners_clear_of(scene, who, ())

    def will_do(square: Square) -> bool:
        return _clear_to_attack(scene.with_fight(places={**scene.fight.places, who: square}), who, targets, reach)

    # A wall may block the attack from the far end of the range. The attacker then walks on until the way is clear.
    for farthest in (reach[1], *(reach[0] + more for more in _WAITING_DISTANCES)):
        goals = grown(touching, farthest, diagonal=paths.diagonal, within=floor) & vacant & ~too_near
        path = paths.to_nearest(goals)
        if path and (farthest != reach[1] or will_do(path[-1])):
            stops = [square for square in path[1 : left + 1] if contains(vacant, square)]
            return next(filter(will_do, stops), stops[-1] if stops else None)
    return None
