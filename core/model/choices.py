"""What the GM has picked for an action that is being put together. Each game has its own choices."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from core.base.values import Value
from core.grid.sets import SquareSet
from core.model.actions import ActionT
from core.model.scene import SceneT


class Choices(Value, frozen=True, kw_only=True, omit_defaults=True):
    """Only what differs from the actor's usual attack, so that all else follows the fight."""

    # On a mob's turn, the target of each member who has one. All other choices are the whole mob's.
    mob_targets: dict[int, int] = {}


ChoicesT = TypeVar("ChoicesT", bound=Choices)


class Setup(NamedTuple, Generic[SceneT, ChoicesT, ActionT]):
    """All that a game needs to make an action of the GM's choices."""

    scene: SceneT
    by: int
    target: int | None
    choices: ChoicesT
    # What the actor has done before, oldest first, from which come their usual weapon, distance and aim.
    earlier: Sequence[ActionT]


class AimedArea(NamedTuple):
    squares: SquareSet
    targets: list[int]
    # Those in it whom it is not meant for.
    spared: list[int]
    # What the rules frown on in aiming it there.
    warning: str


class Offer(NamedTuple, Generic[ChoicesT]):
    """Something that may be done at once after another's action, out of turn."""

    by: int
    target: int
    choices: ChoicesT
