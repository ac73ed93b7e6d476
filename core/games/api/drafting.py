"""These are the parts of a game that help the GM to put an action together, before it is committed."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from core.dice.steps import Ask, Progress
from core.grid.maps import Route
from core.grid.sets import Square
from core.model.actions import ActionT, Move, Outcome
from core.model.choices import AimedArea, ChoicesT, Offer, Setup
from core.model.events import Event
from core.model.scene import AnyScene, SceneT
from core.wording.view_models import (
    Caption,
    Step,
    TargetChances,
)


class Drafting(ABC, Generic[SceneT, ChoicesT, ActionT]):
    """`Drafting` turns the GM's picks into an action, and words what the panel shows while its dice are entered."""

    @abstractmethod
    def action(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> ActionT | None:
        """Return the action that the GM's choices make, or None while something has yet to be picked."""

    @abstractmethod
    def choices_behind(self, scene: SceneT, action: ActionT) -> ChoicesT:
        """Return the choices that would make a logged action again, so that the GM can amend it."""

    @abstractmethod
    def warnings(self, scene: SceneT, action: ActionT) -> list[str]:
        """Return a warning for each rule that an action bends. The GM may still go through with the action."""

    @abstractmethod
    def die_caption(self, ask: Ask, face: int | None, scene: SceneT) -> Caption:
        """Return the words beside a die or a choice, including its result once the face is known."""

    @abstractmethod
    def target_chances(self, scene: SceneT, action: ActionT) -> list[TargetChances]:
        """Return what a check, a skill or another action that is no attack is likely to do to each target."""

    def upcoming_dice(self, wanted: Ask, scene: SceneT) -> list[tuple[range, Caption]]:
        """Return the faces and the caption of each die that is known to follow the one that is wanted now."""
        return []

    def told_steps(self, scene: SceneT, action: ActionT, progress: Progress[Outcome[AnyScene]]) -> list[Step]:
        """Return the steps of an action that is narrated while its dice are entered, such as a flight."""
        return []

    def why_hopeless(self, scene: SceneT, action: ActionT) -> str:
        """Return why an attack cannot hit or hurt and what would help, or "" if there is nothing to say."""
        return ""

    def placed_strikes(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> Mapping[int, int] | None:
        """Return how many strikes of a volley each target has, or None if clicking a target places no strike."""
        return None

    def place_strike(
        self, setup: Setup[SceneT, ChoicesT, ActionT], target: int, strikes: int, *, adding: bool
    ) -> ChoicesT:
        """Return the choices with a strike more on a target, or one fewer if `strikes` is negative.

        `adding` is true for a Ctrl-click.
        """
        return setup.choices

    def offers(self, scene: SceneT, event: Event) -> list[Offer[ChoicesT]]:
        """Return what the target of an attack may do at once, such as a counterattack."""
        return []

    def follow_up(
        self, scene: SceneT, event: Event, earlier: Callable[[int], Sequence[ActionT]]
    ) -> Offer[ChoicesT] | None:
        """Return the attack to put in the draft after an event, such as a pursuer's blow, or None.

        `earlier` returns a combatant's earlier actions.
        """
        return None


class OnMap(ABC, Generic[SceneT, ChoicesT, ActionT]):
    """`OnMap` applies a game's moves, ranges and areas to the map. Only a game that is played on squares has one."""

    @abstractmethod
    def squares_left(self, scene: SceneT, who: int) -> int:
        """Return how many more squares a combatant may move this round."""

    @abstractmethod
    def route(self, scene: SceneT, who: int, to: Square) -> Route:
        """Return the path that a combatant would take to a square."""

    @abstractmethod
    def reach(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> tuple[int, int] | None:
        """Return the nearest and the farthest distance of the chosen weapon or skill, or None if it has no range."""

    @abstractmethod
    def closing_in(self, setup: Setup[SceneT, ChoicesT, ActionT], targets: Mapping[int, Sequence[int]]) -> Move | None:
        """Return the move that takes each attacker toward their nearest target, or None if nobody would move.

        An attacker stops once the target is in reach or their move is spent.
        """

    @abstractmethod
    def aims_an_area(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> bool:
        """Return whether the chosen skill has an area that is aimed on the map."""

    @abstractmethod
    def with_area(self, setup: Setup[SceneT, ChoicesT, ActionT], aimed_at: Square) -> ChoicesT:
        """Return the choices with the skill's area aimed at a square."""

    @abstractmethod
    def area(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> AimedArea | None:
        """Return the area that the GM has aimed, or None if there is none yet."""
