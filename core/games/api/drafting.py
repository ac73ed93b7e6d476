"""This module defines the base classes with which a game helps the GM to prepare an action in the draft."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

from core.dice.steps import Ask, Die, Progress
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
    """`Drafting` is the part of a game that turns the GM's choices into an action, and captions the action's dice."""

    @abstractmethod
    def action(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> ActionT | None:
        """Return the action that the GM's choices make, or None while something has yet to be picked."""

    @abstractmethod
    def choices_behind(self, scene: SceneT, action: ActionT) -> ChoicesT:
        """Return the draft's choices (weapon, modifiers and so on) that rebuild a logged action for amending."""

    @abstractmethod
    def warnings(self, scene: SceneT, action: ActionT) -> list[str]:
        """Return a warning for each rule that an action breaks, such as its range. The GM may still commit it."""

    @abstractmethod
    def die_caption(self, ask: Ask, face: int | None, scene: SceneT) -> Caption:
        """Return the caption of a die or a choice: whose it is, its purpose and, given `face`, its result."""

    @abstractmethod
    def call_for(self, die: Die, name: str, seen: SceneT) -> str:
        """Return the words that ask a player, `name`, for a die, or "" if even asking would give a secret away.

        `seen` is the players' version of the scene. The words may have no number but the roller's own.
        """

    @abstractmethod
    def weapon_name(self, scene: SceneT, attack: ActionT) -> str:
        """Return the name of the weapon or spell with which an attack is made."""

    @abstractmethod
    def target_chances(self, scene: SceneT, action: ActionT) -> list[TargetChances]:
        """Return the chances to show for each combatant in a check, a grapple or a skill use. An attack has none."""

    @abstractmethod
    def choices_for_a_cue(self, scene: SceneT, by: int, skill_id: int | str) -> ChoicesT | None:
        """Return the choices with which the GM aims the skill that a cue calls for, or None if it is a reaction."""

    @abstractmethod
    def choices_for_a_suggestion(self, scene: SceneT, actions: Sequence[ActionT], aimed_at: Square | None) -> ChoicesT:
        """Return the choices for an action that the tactics chose, or for a mob's attacks, which follow the first.

        Distances and the defender's choices keep their defaults. `aimed_at` is the square at which an area is aimed.
        """

    def name_of_what_is_used(self, scene: SceneT, action: ActionT) -> str:
        """Return the name of the skill that makes an action or, if none does, the name of its weapon."""
        return self.weapon_name(scene, action)

    def why_busy(self, scene: SceneT, who: int) -> str:
        """Return a sentence on what takes up a combatant's turn, such as a long action, or "" if nothing does."""
        return ""

    def told_steps(self, scene: SceneT, action: ActionT, progress: Progress[Outcome[AnyScene]]) -> list[Step]:
        """Return a title and a sentence for each stage of a flight in the draft. Other actions have no stages."""
        return []

    def why_hopeless(self, scene: SceneT, action: ActionT) -> str:
        """Return a message saying why an attack cannot hit or hurt on any roll, or "" if the game sees no reason."""
        return ""

    def placed_strikes(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> Mapping[int, int] | None:
        """Return the number of strikes or uses that the chosen volley or skill has on each target, by target id.

        Return None for an ordinary action, in which a click simply picks the one target.
        """
        return None

    def place_strike(
        self, setup: Setup[SceneT, ChoicesT, ActionT], target: int, strikes: int, *, adding: bool
    ) -> ChoicesT:
        """Return the choices with one more strike or skill use on a target, or one fewer if `strikes` is negative.

        `adding` is true for a Ctrl-click.
        """
        return setup.choices

    def why_unfinished(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> str:
        """Return why Enter must not commit the action yet, such as a volley's unplaced strikes, or "" if it may."""
        return ""

    def offers(self, scene: SceneT, event: Event) -> list[Offer[ChoicesT]]:
        """Return the actions that the target of an attack may take out of turn, such as a counterattack or a flight."""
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
        """Return the chosen weapon's or skill's minimum and maximum range in squares, or None if it has no range."""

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
        """Return the squares and the targets of the area skill in the draft, or None if the GM has not aimed it."""
