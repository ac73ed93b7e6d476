"""What is drawn of a map, for the GM or for the players."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple
from unicodedata import east_asian_width

from core.grid.footprints import Footprint
from core.grid.sets import Square, SquareSet
from core.model import board
from core.model.figures import Appearance
from core.session.names import number_of
from core.session.state import SessionState


class Token(NamedTuple):
    who: int
    footprint: Footprint
    label: str
    appearance: Appearance
    side: str
    fighting: bool
    hidden: bool
    # The share of their health, where that may be shown.
    left: Fraction | None
    acting: bool = False
    targeted: bool = False


class Trail(NamedTuple):
    """The top left squares that a footprint of this side goes through."""

    path: Sequence[Square]
    side: int


class MapPicture(NamedTuple):
    width: int
    height: int
    walls: SquareSet
    tokens: Sequence[Token]
    trails: Sequence[Trail] = ()
    # The GM's alone: a line from each attacker to their target, and the reach and the area of what is in hand.
    lines: Sequence[tuple[Footprint, Footprint]] = ()
    reach: SquareSet = 0
    area: SquareSet = 0
    # Where the area would go on a click.
    next_area: SquareSet = 0


def _label(name: str) -> str:
    """What fits on one square."""
    name, number = name.strip(), number_of(name)
    if number is not None:
        return f"{name[0]}{number}" if number < 100 else str(number)
    return name[: 1 if east_asian_width(name[0]) in "WF" else 2]


def map_picture(state: SessionState, *, for_players: bool = False) -> MapPicture | None:
    """Return what is drawn of the current fight's map. For the players, `state` is that of their own history."""
    scene, size = state.scene, state.fight.map
    if size is None:
        return None
    tokens = []
    for who, footprint in board.footprints(scene):
        each = scene[who]
        left = state.game.labels.health(scene, who).left if each.in_party or not for_players else None
        label, appearance = _label(each.name), scene.appearance(each)
        tokens.append(Token(who, footprint, label, appearance, each.side, scene.fighting(who), each.hidden, left))
    return MapPicture(size.width, size.height, size.wall_squares, tokens)
