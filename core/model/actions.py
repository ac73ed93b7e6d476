"""This module defines the actions that go into a game's rules, and the outcomes that come out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta

from core.base import limits
from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import Number, Score
from core.base.values import Name, Value
from core.grid.sets import Square
from core.model.events import Event, StatusBegan, StatusEnded
from core.model.scene import AnyScene, SceneT
from core.model.statuses import Status


class Action(Value, frozen=True, kw_only=True, omit_defaults=True):
    """An `Action` is what a combatant or the GM sets out to do under one game's rules, before any die is rolled."""

    @property
    def actor(self) -> int | None:
        """Return the id of the combatant who takes this action, or None if there is no single actor."""
        return None

    @property
    def targets(self) -> Sequence[int]:
        """Return the ids of the combatants whom this action is aimed at or, for an ability check, who roll it."""
        return ()

    @property
    def involved(self) -> Sequence[int]:
        """Return the ids of this action's targets, and of any other non-actor whose sheet or statuses affect it."""
        return self.targets


class Attack(Action, frozen=True, kw_only=True):
    by: int

    @property
    def actor(self) -> int:
        return self.by


class Move(Action, frozen=True, kw_only=True, tag="move"):
    """A `Move` takes combatants across the map, one after the other, and does not use up a turn.

    `to` maps each combatant's id to the destination of their top left square.
    """

    to: Annotated[dict[int, Square], Meta(min_length=1)]

    @property
    def actor(self) -> int | None:
        return next(iter(self.to)) if len(self.to) == 1 else None


class Check(Action, frozen=True, kw_only=True):
    """A `Check` is an ability roll by each combatant in `who`. It uses up no turn and needs no running fight."""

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
    """An `Outcome` is the result of applying a rule: the events, and the scene after them.

    In the outcome of an action, the first event records the action itself, and any others follow from it.
    """

    events: tuple[Event, ...]
    scene: SceneT


def combatant_id_by_name(scene: AnyScene, name: str, field: str) -> int:
    """Return the id of the combatant with the given name, or raise `InputError` if the fight has no such combatant."""
    for combatant in scene.combatants:
        if combatant.name == name:
            return combatant.id
    raise InputError(_("No combatant is called “{name}”.").format(name=name), field)


def give_status(scene: SceneT, who: Sequence[int], status: Status) -> Outcome[SceneT]:
    """Give combatants a status outright, with no roll to resist it, and return the event and the new scene."""
    for each in who:
        scene = scene.with_status(each, status)
    return Outcome((StatusBegan(tuple(who), text=status.name),), scene)


def outcome_of_damage(event: Event, before: SceneT, after: SceneT, hurt: Iterable[int]) -> Outcome[SceneT]:
    """Return the outcome of an event that hurt combatants, with a `StatusEnded` for each status that this ended.

    A status that the same event gave again has not ended.
    """
    events = [event]
    for who in dict.fromkeys(hurt):
        for status in before[who].statuses:
            if status.ends_when_hurt and all(each.name != status.name for each in after[who].statuses):
                events.append(StatusEnded((who,), text=status.name))
    return Outcome(tuple(events), after)
