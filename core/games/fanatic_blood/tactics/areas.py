"""This module lists the places at which the tactics may aim a skill's area on the map."""

from collections.abc import Iterable, Iterator

from core.games.fanatic_blood.rules import areas
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.skill import Skill
from core.games.fanatic_blood.weapon import Range
from core.grid.sets import Square
from core.model import board

# This is how many combatants an area is assumed to catch where no map decides.
CAUGHT_IN_AN_AREA = 3
# An area is tried on only this many of the nearest combatants, so that a crowd does not slow every turn.
_MOST_AIMS = 12


def is_aimed_on_the_map(scene: Scene, by: int, skill: Skill, wanted: Iterable[int]) -> bool:
    return bool(skill.area) and by in scene.fight.places and any(who in scene.fight.places for who in wanted)


def places_to_aim(
    scene: Scene, by: int, skill: Skill, wanted: Iterable[int], reach: Range | None
) -> Iterator[tuple[Square, list[int]]]:
    """Yield the square of each of the `wanted` combatants that is in range, with the ids of those caught there.

    A square is left out if the area would catch someone behind a wall.
    """
    distances = {who: found for who in wanted if (found := board.distance_between(scene, by, who)) is not None}
    for who in sorted(distances, key=distances.__getitem__)[:_MOST_AIMS]:
        footprint = board.footprint_of(scene, who)
        assert footprint is not None
        square = footprint.nearest_to(scene.fight.places[by])
        aimed = areas.aimed(scene, by, skill, square, reach)
        if aimed and not aimed.warning and not any(board.wall_between(scene, by, each) for each in aimed.targets):
            yield square, aimed.targets
