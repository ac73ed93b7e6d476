"""These are the parts of a game that decide what happens: its turns, its rules and its simulated tactics."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from core.dice.odds import Odds
from core.dice.steps import Roll, Steps, without_dice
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
        """Return every combatant, in the order that the turn list shows."""

    @abstractmethod
    def phase_number(self, scene: SceneT) -> int:
        """Return a number that rises with each phase of a round."""

    @abstractmethod
    def close_round(self, scene: SceneT) -> Outcome[SceneT]:
        """Return what happens as a round ends, such as damage from poison."""

    def queue(self, scene: SceneT) -> list[int]:
        """Return the combatants who have a turn in the current phase, in order, even if they can no longer act."""
        return self.order(scene)

    def begin_turn(self, scene: SceneT, who: int) -> SceneT:
        """Return the scene without any state of the game's own that lasts until this combatant's turn."""
        return scene

    def is_main_phase(self, scene: SceneT) -> bool:
        """Return whether a turn in the current phase is the one that ends a status lasting "until their turn"."""
        return True

    def next_phase(self, scene: SceneT) -> SceneT | None:
        """Return the scene in the round's next phase, or None after the last phase."""
        return None


class Rules(ABC, Generic[SceneT, StatusT, ActionT]):
    """`Rules` resolves a game's actions, works out their odds, and runs them again after a correction."""

    @abstractmethod
    def prepare(self, scene: SceneT, action: ActionT) -> Callable[[SceneT], Steps[Outcome[SceneT]]]:
        """Check an action and work out all that needs no dice, and return a function that performs the action.

        The function takes this scene, or a later one that differs only in damage taken.
        """

    @abstractmethod
    def action_behind(self, event: Event) -> ActionT | None:
        """Return the action that led to an event, or None unless the GM put that action together in the draft."""

    @abstractmethod
    def scene_after(self, scene: SceneT, event: Event) -> SceneT:
        """Return the scene with a recorded event applied, as the next event of the same command found it."""

    @abstractmethod
    def odds(self, scene: SceneT, action: ActionT) -> Mapping[int, Odds]:
        """Return the exact odds of an attack, by the id of each target."""

    @abstractmethod
    def mob_odds(self, scene: SceneT, actions: Sequence[ActionT]) -> Mapping[int, Odds]:
        """Return the exact odds of a mob's attacks, by target. Each attack is made only if its target still fights."""

    @abstractmethod
    def long_shots(self, scene: SceneT, event: Event) -> Iterable[LongShot]:
        """Return the successful rolls of an event with the chance that each had, worked out by today's rules."""

    @abstractmethod
    def updated_for_rerun(self, then: SceneT, now: SceneT, action: ActionT) -> ActionT:
        """Return the action with what it took from the scene `then`, such as a distance, taken from `now` instead."""

    @abstractmethod
    def why_not_allowed(self, scene: SceneT, action: ActionT, this_turn: Sequence[Event]) -> str:
        """Return why the actor has no right to an action, or "". `this_turn` has the turn's events, latest first."""

    def with_overrides(self, scene: SceneT, action: ActionT) -> ActionT:
        """Return the action with the rules set aside that the GM may overrule, such as its range and its cost."""
        return action

    def without_lapsed_reactions(self, scene: SceneT, action: ActionT) -> ActionT:
        """Return an attack without the reactions whose owner has since fallen or run out of uses."""
        return action

    def inflict(self, scene: SceneT, who: Sequence[int], status: StatusT) -> Steps[Outcome[SceneT]]:
        """Give combatants a status, asking for any dice with which the game lets them resist it."""
        return without_dice(give_status(scene, who, status))

    def statuses_after(self, statuses: tuple[StatusT, ...], who: int, event: Event) -> tuple[StatusT, ...]:
        """Return a combatant's statuses as one of the game's own events leaves them."""
        return statuses


class Tactics(ABC, Generic[SceneT, ActionT]):
    """`Tactics` chooses the combatants' actions in a simulated fight, where no GM decides."""

    @abstractmethod
    def description(self, scene: SceneT) -> str:
        """Return the text that tells the GM how the simulated combatants fight."""

    @abstractmethod
    def simplified(self, scene: SceneT) -> SceneT:
        """Return the scene without the state that simulations ignore, such as gaps and turned backs."""

    @abstractmethod
    def without_skills(self, scene: SceneT) -> SceneT:
        """Return the scene with only plain attacks: no skills and no statuses."""

    @abstractmethod
    def player(self, start: SceneT) -> Callable[[SceneT, int, Roll], Generator[ActionT, Outcome[SceneT], None]]:
        """Return a function that plays one combatant's turn in a fight that goes on from `start`.

        The function yields each action of the turn, and is sent that action's outcome.
        """
