"""This module defines `Game`, the bundle of types and rules through which shared code reaches either game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from core.base.ids import Identified
from core.games.api.dials import Dials
from core.games.api.drafting import Drafting, OnMap
from core.games.api.rules import Rules, Tactics, Turns
from core.games.api.words import Labels, Narrator
from core.games.roster_columns import Column
from core.model.actions import Action, ActionT
from core.model.bodies import BodyPlan
from core.model.choices import Choices, ChoicesT
from core.model.events import Event
from core.model.fight import RoundState
from core.model.scene import Scene
from core.model.sheets import HouseRules, Sheet
from core.model.statuses import Status

SheetT = TypeVar("SheetT", bound=Sheet)
StatusT = TypeVar("StatusT", bound=Status)
RoundT = TypeVar("RoundT", bound=RoundState)
RulesT = TypeVar("RulesT", bound=HouseRules)


@dataclass(frozen=True, kw_only=True)
class GameOf(Generic[SheetT, StatusT, RoundT, RulesT, ChoicesT, ActionT]):
    """A `GameOf` bundles all that defines one game: its stored types, its rules, its tactics and its wording.

    The class is generic in the game's own types, so that mypy checks that the parts fit together.
    """

    id: str
    # These are the ids of the built-in body plans that the game offers.
    bodies: tuple[str, ...]
    has_criticals: bool
    # This is true if a die's digit picks the location that is hit, and false if the attacker aims at one.
    locates_by_digits: bool
    roster_columns: Sequence[Column]

    sheet_type: type[SheetT]
    status_type: type[StatusT]
    round_type: type[RoundT]
    house_rules_type: type[RulesT]
    choices_type: type[ChoicesT]
    action_types: tuple[type[Action], ...]
    event_types: tuple[type[Event], ...]
    # These are the types that the library can keep besides creatures, by kind, such as "status" or "weapon".
    preset_types: Mapping[str, type[Identified | Status]]

    turns: Turns[Scene[SheetT, StatusT, RoundT, RulesT]]
    rules: Rules[Scene[SheetT, StatusT, RoundT, RulesT], StatusT, ActionT]
    tactics: Tactics[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    dials: Dials[SheetT]
    drafting: Drafting[Scene[SheetT, StatusT, RoundT, RulesT], ChoicesT, ActionT]
    on_map: OnMap[Scene[SheetT, StatusT, RoundT, RulesT], ChoicesT, ActionT] | None = None
    narrator: Narrator[Scene[SheetT, StatusT, RoundT, RulesT], SheetT, RoundT]
    labels: Labels[Scene[SheetT, StatusT, RoundT, RulesT], SheetT, StatusT]

    # This turns a command-line request into an action, and the option to take if the action asks for a choice.
    read_request: Callable[[Scene[SheetT, StatusT, RoundT, RulesT], object], tuple[ActionT, int]]
    # This returns the JSON fields that answer a request, given the action's event and the scene after it.
    answer_request: Callable[[Event, Scene[SheetT, StatusT, RoundT, RulesT]], dict[str, object]]

    def comes_with(self, body: BodyPlan) -> bool:
        """Return whether a body plan is one of the game's built-in plans.

        A GM's plan can have the same id as a built-in plan that a later release added, but only a GM's has a name.
        """
        return body.id in self.bodies and body.name is None


# Shared code sees every game as this type, which has only what all games' sheets, statuses and actions have.
Game = GameOf[Sheet, Status, RoundState, HouseRules, Choices, Action]
