"""What goes into a game's rules, and what comes out."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number, Score
from core.base.values import Name, Value
from core.grid.sets import Square
from core.model.events import Event, StatusBegan
from core.model.scene import AnyScene, SceneT
from core.model.statuses import Status


class Action(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What a combatant or the GM sets out to do under one game's rules, before any die is rolled."""

    @property
    def actor(self) -> int | None:
        """The combatant who has to be able to act for this, if there is just one."""
        return None

    @property
    def targets(self) -> Sequence[int]:
        """Those against whom its dice are rolled."""
        return ()

    @property
    def involved(self) -> Sequence[int]:
        """All but its actor whose sheets and statuses bear on it."""
        return self.targets


class Attack(Action, frozen=True, kw_only=True):
    by: int

    @property
    def actor(self) -> int:
        return self.by


class Move(Action, frozen=True, kw_only=True, tag="move"):
    """Across the map, one after the other, each to a top left square. It takes no turn."""

    to: Annotated[dict[int, Square], Meta(min_length=1)]

    @property
    def actor(self) -> int | None:
        return next(iter(self.to)) if len(self.to) == 1 else None


class Check(Action, frozen=True, kw_only=True):
    """A roll on an ability by each of `who`, which takes no turn and needs no fight."""

    who: Annotated[tuple[int, ...], Meta(min_length=1, max_length=limits.COMBATANTS)]
    ability: Name
    modifier: Score = 0

    @property
    def targets(self) -> Sequence[int]:
        return self.who


def ability_of(name: str, scores: Mapping[str, Number], ability: str) -> Number:
    if ability not in scores:
        raise InputError(_("{name} has no score called “{ability}”.").format(name=name, ability=ability), "ability")
    return scores[ability]


ActionT = TypeVar("ActionT", bound=Action)


class Outcome(NamedTuple, Generic[SceneT]):
    """What a rule made of a scene. The first event names the whole, and the rest followed from it."""

    events: tuple[Event, ...]
    scene: SceneT


def named(scene: AnyScene, name: str, field: str) -> int:
    """The id of the combatant that a request names."""
    for combatant in scene.combatants:
        if combatant.name == name:
            return combatant.id
    raise InputError(_("No combatant is called “{name}”.").format(name=name), field)


def give_status(scene: SceneT, who: Sequence[int], status: Status) -> Outcome[SceneT]:
    """For a status that nobody rolls against."""
    for each in who:
        scene = scene.with_status(each, status)
    return Outcome((StatusBegan(tuple(who), text=status.name),), scene)
