"""This module applies the draft's choices to the map: it moves attackers into reach, and aims areas."""

from collections.abc import Mapping, Sequence

from core.base.values import replace
from core.games.fanatic_blood import choices
from core.games.fanatic_blood.choices import Choices, Setup
from core.games.fanatic_blood.rules import moving
from core.grid.sets import Square
from core.model import board
from core.model.actions import Move


def closing_in(setup: Setup, targets: Mapping[int, Sequence[int]]) -> Move | None:
    """Return the move that takes each attacker toward a target, nearest attacker first, or None if nobody moves."""
    approach, to = moving.Approach(setup.scene), {}
    nearest_first = sorted(targets, key=lambda who: approach.distance(who, targets[who]))
    reaches, before = {who: choices.reach(setup._replace(by=who)) for who in nearest_first}, None
    # A blocked attacker tries again once the others have moved. Each step uses up some move, so the loop ends.
    while approach.scene is not before:
        before = approach.scene
        for who, within in reaches.items():
            if within and (square := approach.close_in(who, targets[who], within)):
                to[who] = square
    return Move(to=to) if to else None


def aims_an_area(setup: Setup) -> bool:
    skill = choices.picked_skill(setup)
    return bool(skill and skill.area and board.footprint_of(setup.scene, setup.by))


def with_area(setup: Setup, aimed_at: Square) -> Choices:
    return replace(setup.choices, area_at=aimed_at, placed=(), distances={})
