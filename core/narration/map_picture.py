"""This module describes what to draw of a fight's map, for the GM or for the players."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from core.grid.footprints import Footprint
from core.grid.sets import Square, SquareSet
from core.model import board
from core.model.figures import Appearance
from core.narration.token_labels import token_labels
from core.session.state import SessionState


class Token(NamedTuple):
    who: int
    footprint: Footprint
    label: str
    appearance: Appearance
    side: str
    fighting: bool
    hidden: bool
    # This is the share of the combatant's health that is left, or None if the viewer may not know it.
    left: Fraction | None
    waiting: bool = False
    acting: bool = False
    targeted: bool = False


class Trail(NamedTuple):
    """A `Trail` is a token's path on the map: the squares that its top left corner passes, and the token's width."""

    path: Sequence[Square]
    # This is the token's width in squares.
    side: int


class MapPicture(NamedTuple):
    width: int
    height: int
    walls: SquareSet
    tokens: Sequence[Token]
    trails: Sequence[Trail] = ()
    # Only the GM sees the fields below: a line from each attacker to their target, and the draft's reach and area.
    lines: Sequence[tuple[Footprint, Footprint]] = ()
    reach: SquareSet = 0
    area: SquareSet = 0
    # These are the squares that the area would cover if the GM clicked.
    next_area: SquareSet = 0


def map_picture(state: SessionState, *, for_players: bool = False) -> MapPicture | None:
    """Return what to draw of the open fight's map, or None if the fight has no map.

    For the players' picture, `state` must come from the players' history.
    """
    scene, size = state.scene, state.fight.map
    if size is None:
        return None
    # Combatants who are off the map count too, so that placing a token changes no other token's label.
    labels = dict(zip(scene.fight.combatants, token_labels(tuple(each.name for each in scene.combatants)), strict=True))
    tokens = []
    for who, footprint in board.footprints(scene):
        each = scene[who]
        left = state.game.labels.health(scene, who).left if each.in_party or not for_players else None
        label, appearance = labels[who], scene.appearance(each)
        tokens.append(
            Token(who, footprint, label, appearance, each.side, scene.fighting(who), each.hidden, left, each.is_waiting)
        )
    return MapPicture(size.width, size.height, size.wall_squares, tokens)
