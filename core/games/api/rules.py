"""This module defines the base classes for a game's turn order, its rules and its tactics in simulated fights."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from core.dice.counting import Counting
from core.dice.odds import Expectation, Odds
from core.dice.steps import Steps, without_dice
from core.games.api.player import Player
from core.model.actions import ActionT, Outcome, give_status
from core.model.events import Event
from core.model.scene import SceneT
from core.model.statuses import Status
from core.wording.view_models import (
    LongShot,
)

StatusT = TypeVar("StatusT", bound=Status)


class Turns(ABC, Generic[SceneT]):
    """`Turns` decides who acts when. A round has one or more phases, and each phase awaits dice or gives turns."""

    @abstractmethod
    def open_round(self, scene: SceneT) -> SceneT:
        """Return the scene in the first phase of a new round."""

    @abstractmethod
    def awaits_dice(self, scene: SceneT) -> bool:
        """Return whether the current phase needs dice, such as initiative, before anyone can act."""

    @abstractmethod
    def roll(self, scene: SceneT) -> Steps[Outcome[SceneT]]:
        """Ask for the dice that the current phase awaits, and return their outcome."""

    @abstractmethod
    def start_with(self, scene: SceneT, who: int) -> SceneT:
        """Return the scene with the initiative roll skipped, because the GM has named who starts."""

    @abstractmethod
    def order(self, scene: SceneT) -> list[int]:
        """Return the ids of all the combatants, in the order that the turn list shows."""

    @abstractmethod
    def phase_number(self, scene: SceneT) -> int:
        """Return the index of the round's current phase. A later phase has a higher index."""

    @abstractmethod
    def close_round(self, scene: SceneT) -> Outcome[SceneT]:
        """Return the events that the end of a round causes, such as damage from poison, and the scene after them."""

    def queue(self, scene: SceneT) -> list[int]:
        """Return the ids of the combatants with a turn in the current phase, in order, even if they cannot act."""
        return self.order(scene)

    def begin_turn(self, scene: SceneT, who: int) -> SceneT:
        """Return the scene without what expires as a combatant's turn begins, such as a reflex total from a flight."""
        return scene

    def is_main_phase(self, scene: SceneT) -> bool:
        """Return whether turns in the current phase count toward how long statuses last. First actions do not."""
        return True

    def next_phase(self, scene: SceneT) -> SceneT | None:
        """Return the scene in the round's next phase, or None after the last phase."""
        return None


class Rules(ABC, Generic[SceneT, StatusT, ActionT]):
    """`Rules` resolves a game's actions, works out their odds, and runs them again after a correction."""

    @abstractmethod
    def prepare(self, scene: SceneT, action: ActionT) -> Callable[[SceneT], Steps[Outcome[SceneT]]]:
        """Validate an action and do the work that needs no dice, and return a function that rolls and applies it.

        The function takes this scene, or a later one that differs only in damage taken.
        """

    @abstractmethod
    def action_behind(self, event: Event) -> ActionT | None:
        """Return the action that an event records, or None for an event not made in the draft, such as initiative."""

    @abstractmethod
    def scene_after(self, scene: SceneT, event: Event) -> SceneT:
        """Return the scene with a recorded event's results, such as damage, applied without rolling again."""

    @abstractmethod
    def odds(self, scene: SceneT, action: ActionT) -> Mapping[int, Odds]:
        """Return an attack's exact chances to land, hurt and drop each target, by the target's id."""

    @abstractmethod
    def count_mob_odds(self, scene: SceneT, actions: Sequence[ActionT]) -> Counting[Mapping[int, Odds]]:
        """Count the exact combined odds of a mob's attacks, by target id. Attacks stop once their target is down."""

    @abstractmethod
    def long_shots(self, scene: SceneT, event: Event) -> Iterable[LongShot]:
        """Return who succeeded at each hit, defence or check in an event, and the chance that they had.

        The chances are not stored, but worked out from the event with the current rules.
        """

    @abstractmethod
    def expectations(self, scene: SceneT, event: Event) -> Sequence[Expectation | None]:
        """Return what was to be expected of each strike in an event, in order, given the scene before the event.

        A strike that says nothing about luck, such as one whose damage the GM set, gets None.
        """

    @abstractmethod
    def updated_for_rerun(self, then: SceneT, now: SceneT, action: ActionT) -> ActionT:
        """Return a logged action adapted to a corrected history, for instance with its distance measured again.

        `then` is the scene in which the action was first taken, and `now` is the scene in which it is replayed.
        """

    @abstractmethod
    def why_not_allowed(self, scene: SceneT, action: ActionT, this_turn: Sequence[Event]) -> str:
        """Return a message saying why an action replayed after a correction is no longer allowed, or "" if it is.

        For example, the actor may have lost the right to counter. `this_turn` has the turn's events, latest first.
        """

    def count_odds(self, scene: SceneT, action: ActionT) -> Counting[Mapping[int, Odds]]:
        """Count an attack's `odds` in short steps. By default there is one step, for a game whose odds are quick."""
        yield 1
        return self.odds(scene, action)

    def cued_action(self, scene: SceneT, by: int, skill_id: int | str, about: int | None) -> ActionT | None:
        """Return the action in which a cue has someone use a skill, or None if a target must be picked first.

        `about` is the id of the combatant whose health or fall the cue waited for, if any.
        """
        return None

    def with_overrides(self, scene: SceneT, action: ActionT) -> ActionT:
        """Return the action with the GM's overrides switched on, so that it is not refused for its range or cost."""
        return action

    def without_lapsed_reactions(self, scene: SceneT, action: ActionT) -> ActionT:
        """Return an attack without the reactions whose owner can no longer act, or can no longer pay for them."""
        return action

    def inflict(self, scene: SceneT, who: Sequence[int], status: StatusT) -> Steps[Outcome[SceneT]]:
        """Return the rule's steps for giving a status: they ask for any resist dice, and by default for none."""
        return without_dice(give_status(scene, who, status))

    def statuses_after(self, statuses: tuple[StatusT, ...], who: int, event: Event) -> tuple[StatusT, ...]:
        """Return a combatant's statuses after one of the game's own events, such as an attack that poisons them."""
        return statuses


class Tactics(ABC, Generic[SceneT, ActionT]):
    """`Tactics` chooses the combatants' actions in a simulated fight, and for a suggestion at the table."""

    @abstractmethod
    def description(self, scene: SceneT) -> str:
        """Return the text that tells the GM how the simulated combatants fight."""

    @abstractmethod
    def without_skills(self, scene: SceneT) -> SceneT:
        """Return the scene without statuses or special skills, so that simulated combatants make plain attacks."""

    @abstractmethod
    def player(self, start: SceneT) -> Player[SceneT, ActionT]:
        """Return the `Player` that chooses everyone's actions in a fight that goes on from `start`."""

    def simplified(self, scene: SceneT) -> SceneT:
        """Return the scene without the state that simulations ignore, such as gaps and turned backs."""
        return scene
