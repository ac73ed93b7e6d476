"""This module defines the base classes with which a game words its events (`Narrator`) and its sheets (`Labels`)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from core.base.numbers import Number
from core.model.actions import Action
from core.model.bodies import BodyPlan
from core.model.events import Event
from core.model.fight import AnyCombatant, RoundState
from core.model.moment import MomentOf
from core.model.scene import SceneT
from core.model.sheets import Sheet
from core.model.sight import Sight
from core.model.statuses import Status
from core.wording.event_facts import EventFacts
from core.wording.harm import DamageWords
from core.wording.phrases import ends_when_hurt_text, modifier_effects
from core.wording.sheet_text import SheetText
from core.wording.verdicts import Verdict
from core.wording.view_models import (
    BreakdownLine,
    Health,
    HealthBand,
    LocationState,
    LogEntry,
    Phase,
    RuleNote,
)

SheetT = TypeVar("SheetT", bound=Sheet)
StatusT = TypeVar("StatusT", bound=Status)
RoundT = TypeVar("RoundT", bound=RoundState)


class Narrator(ABC, Generic[SceneT, SheetT, RoundT]):
    """A `Narrator` words a game's events for the log and for reading aloud, and hides what players may not know.

    Each `players_` method builds a new value from only the parts that the players may know.
    """

    @abstractmethod
    def facts(self, event: Event) -> EventFacts:
        """Return an event's blows, damage, checks and dice in a form that is the same for both games.

        The facts are empty for an event that is not the game's own.
        """

    @abstractmethod
    def log_entry(self, event: Event, moment: MomentOf[SceneT]) -> LogEntry:
        """Return an event's line in the GM's log, with its breakdown."""

    @abstractmethod
    def arithmetic(self, event: Event, moment: MomentOf[SceneT]) -> list[BreakdownLine]:
        """Return the arithmetic that a post can add to an event, as far as the reader knows it.

        It is empty if the event's dice say all there is to say, or all that the reader may know.
        """

    @abstractmethod
    def verdict(self, event: Event, moment: MomentOf[SceneT]) -> Verdict | None:
        """Return the words to read aloud for an event whose actor is in view, or None if it is not worth telling."""

    @abstractmethod
    def unseen_verdict(self, event: Event, moment: MomentOf[SceneT]) -> Verdict | None:
        """Return the verdict for an event whose actor is hidden from the players, such as an unseen grab, or None.

        Damage and statuses are left out, because shared code words them.
        """

    @abstractmethod
    def damage_words(self, moment: MomentOf[SceneT]) -> DamageWords:
        """Return the functions that word an amount of damage, and a target's condition, in this game's verdicts."""

    @abstractmethod
    def players_sheet(self, scene: SceneT, name: str, body: BodyPlan, squares_across: int, band: HealthBand) -> SheetT:
        """Return the players' stand-in for an enemy's sheet, with only a name, body, size and band of health."""

    @abstractmethod
    def players_round_state(self, scene: SceneT, seen: Mapping[int, AnyCombatant]) -> RoundT:
        """Return the part of the round's state that the players may know, such as holds on combatants in view."""

    @abstractmethod
    def players_event(self, event: Event, sight: Sight) -> Event | None:
        """Return a copy of an event without what is secret from the players, or None if they notice none of it."""


class Labels(ABC, Generic[SceneT, SheetT, StatusT]):
    """`Labels` is the part of a game that words health, defences, weapons and house rules for display."""

    @abstractmethod
    def title(self) -> str:
        """Return the game's name in the current language."""

    @abstractmethod
    def health(self, scene: SceneT, who: int) -> Health:
        """Return the text and the fraction left with which a combatant's card shows their health."""

    @abstractmethod
    def health_measure(self) -> str:
        """Return the label for the axis of a health chart, such as "Hit points"."""

    @abstractmethod
    def condition(self, scene: SceneT, who: int) -> str:
        """Return a combatant's hit points, or all of their wounds, as text that may be too long for a card."""

    @abstractmethod
    def damage_text(self, amount: Number) -> str:
        """Return an amount of damage as text in the game's unit, such as "12" or "35%"."""

    @abstractmethod
    def badge_text(self, damage: Number) -> str:
        """Return the text of the badge that marks a struck location on the body diagram."""

    @abstractmethod
    def location_states(self, scene: SceneT, who: int) -> list[LocationState]:
        """Return the armour or resistance, and the damage taken, of each of a combatant's body locations, as text."""

    @abstractmethod
    def defences(self, scene: SceneT, who: int) -> list[str]:
        """Return a short text for each of a combatant's defensive scores, such as "evade 30"."""

    @abstractmethod
    def marks(self, scene: SceneT, who: int) -> list[str]:
        """Return a label for each state of a combatant that is not a status, such as "held" or "back turned"."""

    @abstractmethod
    def attacks(self, sheet: SheetT) -> list[str]:
        """Return a short description of each weapon on a sheet."""

    @abstractmethod
    def sheet_text(self, scene: SceneT, who: int) -> SheetText:
        """Return a combatant's scores, and their attacks, skills and gear as sentences, for a printed card."""

    @abstractmethod
    def attack_in_brief(self, scene: SceneT, attack: Action) -> str:
        """Return a few words for how an attack on one target is made, such as "Twin daggers, 2 strikes"."""

    @abstractmethod
    def initiative(self, scene: SceneT) -> Mapping[int | str, str]:
        """Return each initiative total as text, by the name of a side or the id of a combatant."""

    @abstractmethod
    def modifier_labels(self) -> dict[str, str]:
        """Return the label of each score that a modifier can change, by the score's key."""

    @abstractmethod
    def rule_notes(self) -> list[RuleNote]:
        """Return the label and the explanation of each house rule."""

    def mean_text(self, amount: Fraction) -> str:
        """Return an attack's mean damage as text, for showing beside its odds."""
        return self.damage_text(amount)

    def wounds(self, sheet: SheetT) -> Mapping[str, Number] | None:
        """Return a sheet's wound percentages by body location, or None in a game that has only hit points."""
        return None

    def uses_left(self, sheet: SheetT) -> list[str]:
        """Return a text such as "Fireball 2/3" for each skill on a sheet that has limited uses."""
        return []

    def status_effects(self, status: StatusT) -> list[str]:
        """Return a few words for each thing that a status does."""
        effects = modifier_effects(status.modifiers, self.modifier_labels())
        return [*effects, ends_when_hurt_text()] if status.ends_when_hurt else effects

    def phases(self, scene: SceneT) -> list[Phase]:
        """Return the phases of the round for the turn panel, or none in a game whose round has only one."""
        return []

    def instead_of_attacking(self, scene: SceneT, who: int) -> str:
        """Return a hint for a turn that is not meant for attacking, as during a long action, or else ""."""
        return ""
