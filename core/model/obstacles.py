"""This module keeps track of the squares that combatants block, while one combatant after another moves on the map."""

from collections import defaultdict
from functools import reduce
from operator import or_

from core.base.errors import InputError
from core.base.i18n import _
from core.grid.footprints import Footprint
from core.grid.paths import Paths
from core.grid.sets import Square, SquareSet, corners_touching
from core.model import board
from core.model.scene import AnyScene


class Obstacles:
    """`Obstacles` knows which squares are blocked by walls and by the combatants who are still fighting.

    A hidden combatant is not in the way of a visible one, because a detour would give the hidden combatant away.
    """

    def __init__(self, scene: AnyScene) -> None:
        self._scene, self._map = scene, board.map_of(scene)
        self._footprints = dict(board.footprints(scene))
        # The keys are a side and whether its combatants are hidden. The values have each combatant's squares, by id.
        self._groups: defaultdict[tuple[str, bool], dict[int, SquareSet]] = defaultdict(dict)
        for who in self._footprints:
            self._block(who)

    def _block(self, who: int) -> None:
        if self._scene.fighting(who):
            combatant = self._scene[who]
            self._groups[combatant.side, combatant.hidden][who] = self._footprints[who].squares

    def move(self, who: int, to: Square) -> None:
        self._footprints[who] = Footprint(*to, self._scene[who].sheet.squares_across)
        self._block(who)

    def _corners_clear(self, who: int, *, of_allies: bool) -> SquareSet:
        combatant, blocked = self._scene[who], self._map.wall_squares
        for (side, hidden), group in self._groups.items():
            if (combatant.hidden or not hidden) and (of_allies or side != combatant.side):
                blocked = reduce(or_, (group | {who: 0}).values(), blocked)
        across = combatant.sheet.squares_across
        return self._map.corners_for(across) & ~corners_touching(blocked, across)

    def vacant_for(self, who: int) -> SquareSet:
        """Return the set of squares where a combatant's top left could stop, clear of walls, allies and enemies."""
        return self._corners_clear(who, of_allies=True)

    def paths_of(self, who: int) -> Paths:
        """Return a `Paths` that finds a combatant's routes on the map, through allies and around walls and enemies."""
        if (footprint := self._footprints.get(who)) is None:
            raise InputError(_("{name} is not on the map.").format(name=self._scene[who].name))
        return Paths(footprint.corner, self._corners_clear(who, of_allies=False), self._scene.rules.has_diagonals)
