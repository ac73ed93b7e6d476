"""This module finds where the combatants stand on a fight's map, and which squares are open to them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from core.base.errors import InputError
from core.base.i18n import _
from core.grid.areas import is_blocked
from core.grid.footprints import Footprint, at_distance, distance
from core.grid.maps import Map
from core.grid.sets import Square, SquareSet, contains, corners_touching
from core.model.fight import Withdrawal
from core.model.scene import AnyScene


def map_of(scene: AnyScene) -> Map:
    if scene.fight.map is None:
        raise InputError(_("This fight has no map."))
    return scene.fight.map


@lru_cache(maxsize=2**12)
def _footprint(corner: Square, side: int) -> Footprint:
    """Return a footprint from a cache, since a forecast on a map asks for the same ones thousands of times a fight."""
    return Footprint(*corner, side)


def footprint_of(scene: AnyScene, who: int) -> Footprint | None:
    """Return the block of squares that a combatant stands on, or None if the combatant is not on the map."""
    corner, combatant = scene.fight.places.get(who), scene.fight.combatants.get(who)
    if corner is None or combatant is None or combatant.withdrawn is Withdrawal.FLED:
        return None
    return _footprint(corner, combatant.sheet.squares_across)


def footprints(scene: AnyScene) -> Iterator[tuple[int, Footprint]]:
    return ((who, found) for who in scene.fight.combatants if (found := footprint_of(scene, who)))


def off_the_map(scene: AnyScene) -> list[int]:
    """Return the ids of the combatants who are fighting or waiting to, but have not been put on the map."""
    unplaced = (each for each in scene.combatants if each.id not in scene.fight.places)
    return [each.id for each in unplaced if scene.fighting(each.id) or each.is_waiting]


def distance_between(scene: AnyScene, who: int, other: int) -> int | None:
    """Return the distance in squares between two combatants, or None unless both are on the map."""
    one, another = footprint_of(scene, who), footprint_of(scene, other)
    return distance(one, another, diagonal=scene.rules.has_diagonals) if one and another else None


def nearest(scene: AnyScene, who: int, others: Sequence[int]) -> list[int]:
    """Return the ids of those among `others` who are nearest to a combatant. Anyone off the map counts as adjacent."""
    distances = [distance_between(scene, who, each) or 1 for each in others]
    least = min(distances)
    return [each for each, distance in zip(others, distances, strict=True) if distance == least]


def wall_between(scene: AnyScene, who: int, other: int) -> bool:
    """Tell whether a wall stands between two combatants on the map.

    A wall stops no attack, but the GM is told of it, and Kyusho never picks a target behind a wall by itself.
    """
    one, another = footprint_of(scene, who), footprint_of(scene, other)
    return bool(one and another and is_blocked(one, another, map_of(scene).wall_squares))


def squares_of(scene: AnyScene, who: Iterable[int]) -> SquareSet:
    squares = 0
    for each in who:
        squares |= found.squares if (found := footprint_of(scene, each)) else 0
    return squares


def squares_by_id(scene: AnyScene, who: Iterable[int]) -> dict[int, SquareSet]:
    """Return the squares that each of the given combatants stands on, leaving out those who are not on the map."""
    return {each: found.squares for each in who if (found := footprint_of(scene, each))}


def within_reach(scene: AnyScene, who: int, reach: tuple[int, int]) -> SquareSet:
    return at_distance(squares_of(scene, [who]), *reach, diagonal=scene.rules.has_diagonals)


def has_target_in_reach(scene: AnyScene, who: int, targets: Mapping[int, SquareSet], reach: tuple[int, int]) -> bool:
    """Tell whether a target is within a combatant's reach, with no wall in between. `targets` has their squares."""
    within = within_reach(scene, who, reach)
    return any(within & squares and not wall_between(scene, who, each) for each, squares in targets.items())


def standing_on(scene: AnyScene, squares: SquareSet) -> list[int]:
    """Return the ids of the combatants who stand on at least one of the given map squares."""
    return [who for who, footprint in footprints(scene) if footprint.squares & squares]


def corners_clear_of(scene: AnyScene, who: int, others: Iterable[int]) -> SquareSet:
    """Return the set of squares where a combatant's top left could be on the map, clear of walls and of `others`."""
    board, side = map_of(scene), scene[who].sheet.squares_across
    return board.corners_for(side) & ~corners_touching(board.wall_squares | squares_of(scene, others), side)


def require_room(scene: AnyScene, who: int, corner: Square) -> None:
    board, combatant = map_of(scene), scene[who]
    if combatant.withdrawn is Withdrawal.FLED:
        raise InputError(_("{name} has fled, and has no place on the map.").format(name=combatant.name))
    if not contains(board.corners_for(combatant.sheet.squares_across), corner):
        problem = _("{name} would be off the map, which is {width} × {height} squares.")
        raise InputError(problem.format(name=combatant.name, width=board.width, height=board.height))
    if not contains(corners_clear_of(scene, who, ()), corner):
        raise InputError(_("{name} cannot stand in a wall.").format(name=combatant.name))
