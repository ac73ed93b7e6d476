"""These are the parts of a game that put things into words: its events, and its sheets as they stand."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from core.base.numbers import Number
from core.model.bodies import BodyPlan
from core.model.events import Event
from core.model.fight import AnyCombatant, RoundState
from core.model.moment import MomentOf
from core.model.scene import SceneT
from core.model.sheets import Sheet
from core.model.sight import Sight
from core.model.statuses import Status
from core.wording.event_facts import EventFacts
from core.wording.phrases import modifier_effects
from core.wording.verdicts import DamageWords, Verdict
from core.wording.view_models import (
    Health,
    LocationState,
    LogEntry,
    Phase,
    RuleNote,
)

SheetT = TypeVar("SheetT", bound=Sheet)
StatusT = TypeVar("StatusT", bound=Status)
RoundT = TypeVar("RoundT", bound=RoundState)


class Narrator(ABC, Generic[SceneT, SheetT, RoundT]):
    """A `Narrator` tells the game's own events, and decides how much of them the players get.

    Each `players_` method builds a new value from only the parts that the players may know.
    """

    @abstractmethod
    def facts(self, event: Event) -> EventFacts:
        """Return what an event came to. The facts are empty for an event that is not the game's own."""

    @abstractmethod
    def log_entry(self, event: Event, moment: MomentOf[SceneT]) -> LogEntry:
        """Return an event's line in the GM's log, with its breakdown."""

    @abstractmethod
    def verdict(self, event: Event, moment: MomentOf[SceneT]) -> Verdict | None:
        """Return the words to read aloud for an event whose actor is in view, or None if it is not worth telling."""

    @abstractmethod
    def unseen_verdict(self, event: Event, moment: MomentOf[SceneT]) -> Verdict | None:
        """Return the words for what a hidden actor did to those in view, apart from damage and statuses."""

    @abstractmethod
    def damage_words(self, moment: MomentOf[SceneT]) -> DamageWords:
        """Return the functions with which shared sentences word this game's damage."""

    @abstractmethod
    def players_sheet(self, name: str, body: BodyPlan, squares_across: int, *, hurt: bool) -> SheetT:
        """Return a stand-in for an enemy's sheet, which shows only how large they are and whether they are hurt."""

    @abstractmethod
    def players_round_state(self, scene: SceneT, seen: Mapping[int, AnyCombatant]) -> RoundT:
        """Return the game's record of the round, as far as it concerns the combatants whom the players see."""

    @abstractmethod
    def players_event(self, event: Event, sight: Sight) -> Event | None:
        """Return the players' version of an event, or None if they notice nothing of it."""


class Labels(ABC, Generic[SceneT, SheetT, StatusT]):
    """`Labels` words a game's sheets, rounds and house rules as they stand, for the panels and the summary."""

    @abstractmethod
    def title(self) -> str:
        """Return the game's name in the current language."""

    @abstractmethod
    def health(self, scene: SceneT, who: int) -> Health:
        """Return a combatant's health as their card shows it."""

    @abstractmethod
    def health_measure(self) -> str:
        """Return the name of what `Health.level` measures, for the axis of a chart."""

    @abstractmethod
    def condition(self, scene: SceneT, who: int) -> str:
        """Return a combatant's health in full, which may be too long for a card."""

    @abstractmethod
    def damage_text(self, amount: Number) -> str:
        """Return an amount of damage in the game's unit."""

    @abstractmethod
    def badge_text(self, damage: Number) -> str:
        """Return the text of the badge that marks a struck location on the body diagram."""

    @abstractmethod
    def location_states(self, scene: SceneT, who: int) -> list[LocationState]:
        """Return the protection and the harm of each location of a combatant's body."""

    @abstractmethod
    def defences(self, scene: SceneT, who: int) -> list[str]:
        """Return the scores with which a combatant defends, each with its label."""

    @abstractmethod
    def marks(self, scene: SceneT, who: int) -> list[str]:
        """Return a combatant's conditions that are not statuses, such as a long action or a turned back."""

    @abstractmethod
    def attacks(self, sheet: SheetT) -> list[str]:
        """Return a short description of each weapon on a sheet."""

    @abstractmethod
    def initiative(self, scene: SceneT) -> Mapping[int | str, str]:
        """Return the initiative totals to show, by the name of a side or the id of a combatant."""

    @abstractmethod
    def modifier_labels(self) -> dict[str, str]:
        """Return the label of each score that a modifier can change, by the score's key."""

    @abstractmethod
    def rule_notes(self) -> list[RuleNote]:
        """Return the label and the explanation of each house rule."""

    def mean_text(self, amount: Fraction) -> str:
        """Return a mean amount of damage, as the odds show it."""
        return self.damage_text(amount)

    def wounds(self, sheet: SheetT) -> Mapping[str, Number] | None:
        """Return the wound on each location of a sheet, or None in a game that has only hit points."""
        return None

    def uses_left(self, sheet: SheetT) -> list[str]:
        """Return each skill of a sheet that has limited uses, with the number left."""
        return []

    def status_effects(self, status: StatusT) -> list[str]:
        """Return a few words for each thing that a status does."""
        return modifier_effects(status.modifiers, self.modifier_labels())

    def phases(self, scene: SceneT) -> list[Phase]:
        """Return the phases of the round for the turn panel, or none in a game whose round has only one."""
        return []

    def instead_of_attacking(self, scene: SceneT, who: int) -> str:
        """Return what a combatant's turn is for if it is not for an attack, and otherwise an empty string."""
        return ""
