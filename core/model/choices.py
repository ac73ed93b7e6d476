"""This module defines the base types for the GM's choices about the action in the draft. Each game adds its own."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from core.base.values import Value
from core.grid.sets import SquareSet
from core.model.actions import ActionT
from core.model.scene import SceneT


class Choices(Value, frozen=True, kw_only=True, omit_defaults=True):
    """`Choices` holds what the GM has picked, such as a weapon, for the action that is being prepared.

    Only explicit picks are held. Everything else defaults to the actor's usual attack, and so keeps up with the fight.
    """

    # On a mob's turn, this maps each member's id to the id of their target, if any. Other choices apply to the whole
    # mob.
    mob_targets: dict[int, int] = {}


ChoicesT = TypeVar("ChoicesT", bound=Choices)


class Setup(NamedTuple, Generic[SceneT, ChoicesT, ActionT]):
    """A `Setup` holds everything that a game needs to turn the GM's choices into an action."""

    scene: SceneT
    by: int
    target: int | None
    choices: ChoicesT
    # These are the actor's earlier actions, oldest first. The actor's usual weapon, distance and aim come from them.
    earlier: Sequence[ActionT]


class AimedArea(NamedTuple):
    """An `AimedArea` holds the squares that an area attack covers as it is aimed, and the combatants on them."""

    squares: SquareSet
    targets: list[int]
    # These combatants stand in the area but are not its targets.
    spared: list[int]
    # The warning says why the area may not be aimed there, such as being out of range. It is empty if all is well.
    warning: str


class Offer(NamedTuple, Generic[ChoicesT]):
    """An `Offer` is a response that a combatant may make out of turn, such as a counterattack in Combattimenti."""

    by: int
    target: int
    choices: ChoicesT
