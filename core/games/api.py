"""What a game gives the rest of Kyusho. Each protocol here is met by one module of the game's package."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, Protocol, TypeVar

from core.base.ids import Identified
from core.base.numbers import Number
from core.dice.odds import Odds
from core.dice.steps import Ask, Progress, Roll, Steps
from core.games.roster_columns import Column
from core.grid.maps import Route
from core.grid.sets import Square
from core.model.actions import Action, ActionT, Move, Outcome
from core.model.bodies import BodyPlan
from core.model.choices import AimedArea, Choices, ChoicesT, Offer, Setup
from core.model.events import Event
from core.model.fight import AnyCombatant, RoundState
from core.model.moment import MomentOf
from core.model.scene import AnyScene, Scene, SceneT
from core.model.sheets import HouseRules, Sheet
from core.model.sight import Sight
from core.model.statuses import Status
from core.wording.verdicts import DamageWords, Rolled, Verdict
from core.wording.view_models import (
    Blow,
    Caption,
    CountedFeat,
    Harm,
    Health,
    LocationState,
    LogEntry,
    LongShot,
    Phase,
    RuleNote,
    Step,
    TargetChances,
)

SheetT = TypeVar("SheetT", bound=Sheet)
StatusT = TypeVar("StatusT", bound=Status)
RoundT = TypeVar("RoundT", bound=RoundState)
RulesT = TypeVar("RulesT", bound=HouseRules)
# For a protocol that only takes, or only gives, values of the type.
SceneIn = TypeVar("SceneIn", bound=AnyScene, contravariant=True)
SheetIn = TypeVar("SheetIn", bound=Sheet, contravariant=True)
StatusIn = TypeVar("StatusIn", bound=Status, contravariant=True)
ActionIn = TypeVar("ActionIn", bound=Action, contravariant=True)
SheetOut = TypeVar("SheetOut", bound=Sheet, covariant=True)
RoundOut = TypeVar("RoundOut", bound=RoundState, covariant=True)
ActionOut = TypeVar("ActionOut", bound=Action, covariant=True)


class Turns(Protocol[SceneT]):
    """A round is a series of phases, each of which either awaits dice or gives some combatants a turn."""

    def open_round(self, scene: SceneT) -> SceneT: ...

    def awaits_dice(self, scene: SceneT) -> bool: ...

    def roll(self, scene: SceneT) -> Steps[Outcome[SceneT]]:
        """Rolls the dice that the phase awaits."""

    def start_with(self, scene: SceneT, who: int) -> SceneT:
        """Does without those dice, because the GM has named who starts."""

    def queue(self, scene: SceneT) -> list[int]:
        """Those with a turn in this phase, in order, whether or not they are still able to take it."""

    def begin_turn(self, scene: SceneT, who: int) -> SceneT:
        """Return the scene without whatever of the game's own lasts until this combatant's turn."""

    def is_main_phase(self, scene: SceneT) -> bool:
        """Whether a turn in this phase is the one that "until their turn" means."""

    def phase_number(self, scene: SceneT) -> int:
        """Return a number that rises with each phase of a round."""

    def next_phase(self, scene: SceneT) -> SceneT | None:
        """None after the last."""

    def close_round(self, scene: SceneT) -> Outcome[SceneT]: ...

    def order(self, scene: SceneT) -> list[int]:
        """Everyone, as the turn list shows them."""


class Performing(Protocol[SceneT, StatusT, ActionT]):
    def prepare(self, scene: SceneT, action: ActionT) -> Callable[[SceneT], Steps[Outcome[SceneT]]]:
        """Works out all that needs no dice. The result performs the action there, or once only harm has changed."""

    def without_lapsed_reactions(self, scene: SceneT, attack: ActionT) -> ActionT:
        """One of a mob's attacks, after the earlier ones may have dropped a reaction's owner or spent its uses."""

    def inflict(self, scene: SceneT, who: Sequence[int], status: StatusT) -> Steps[Outcome[SceneT]]: ...

    def action_behind(self, event: Event) -> ActionT | None:
        """The action that led to `event`, if it was one that the GM put together and rolled for."""

    def statuses_after(self, statuses: tuple[StatusT, ...], who: int, event: Event) -> tuple[StatusT, ...]:
        """Return a combatant's statuses as a recorded event leaves them."""

    def scene_after(self, scene: SceneT, event: Event) -> SceneT:
        """The scene that a recorded action leaves for the next one of the same command."""


class Rerunning(Protocol[SceneIn, ActionT]):
    """A correction asks these before it runs a later action again."""

    def restated(self, then: SceneIn, now: SceneIn, action: ActionT) -> ActionT:
        """Return the action with whatever it took from the fight `then`, such as a distance, as that is `now`."""

    def why_no_right(self, scene: SceneIn, action: ActionT, this_turn: Sequence[Event]) -> str:
        """Say why its actor has no right to an action, or return "". `this_turn` has the latest event first."""

    def overruled(self, scene: SceneIn, action: ActionT) -> ActionT:
        """Return the action with those rules set aside that the GM may overrule, such as its range and its cost."""


class Counting(Protocol[SceneIn, ActionIn]):
    def odds(self, scene: SceneIn, action: ActionIn) -> Mapping[int, Odds]:
        """By target."""

    def long_shots(self, scene: SceneIn, event: Event) -> Iterable[LongShot]:
        """Of an event that took place in this scene."""


class MobCounting(Protocol[SceneIn, ActionIn]):
    def odds(self, scene: SceneIn, attacks: Sequence[ActionIn]) -> Mapping[int, Odds]:
        """By target, for attacks that are made in turn, each only if its target is still fighting."""


class Choosing(Protocol[SceneT, ChoicesT, ActionT]):
    def action(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> ActionT | None:
        """None while something has yet to be picked."""

    def choices_behind(self, scene: SceneT, action: ActionT) -> ChoicesT:
        """Those that make this action again, for amending it."""

    def warnings(self, scene: SceneT, action: ActionT) -> list[str]:
        """What the rules frown on in an action that the GM may go through with."""

    def why_hopeless(self, scene: SceneT, action: ActionT) -> str:
        """Why an attack cannot hit or hurt and what would, where the game can tell."""

    def placed(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> Mapping[int, int] | None:
        """While picking a target places a strike: how many each has."""

    def place(self, setup: Setup[SceneT, ChoicesT, ActionT], target: int, strikes: int, *, adding: bool) -> ChoicesT:
        """Adds a strike on a target or, below 0, takes one off. `adding` is a Ctrl-click."""

    def offers(self, scene: SceneT, event: Event) -> list[Offer[ChoicesT]]:
        """What the one who was just attacked may do at once."""

    def follow_up(
        self, scene: SceneT, event: Event, earlier: Callable[[int], Sequence[ActionT]]
    ) -> Offer[ChoicesT] | None:
        """The attack that is made ready after `event`, unasked."""


class OnMap(Protocol[SceneT, ChoicesT, ActionT]):
    """For a game that is played on squares."""

    def squares_left(self, scene: SceneT, who: int) -> int:
        """Of their move this round."""

    def route(self, scene: SceneT, who: int, to: Square) -> Route: ...

    def reach(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> tuple[int, int] | None:
        """The nearest and the farthest distance of what is in hand."""

    def closing_in(self, setup: Setup[SceneT, ChoicesT, ActionT], targets: Mapping[int, Sequence[int]]) -> Move | None:
        """Each goes toward the nearest of their targets, until that is in reach or their move is spent."""

    def aims_an_area(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> bool: ...

    def with_area(self, setup: Setup[SceneT, ChoicesT, ActionT], aimed_at: Square) -> ChoicesT: ...

    def area(self, setup: Setup[SceneT, ChoicesT, ActionT]) -> AimedArea | None:
        """The one that the choices have aimed."""


class Log(Protocol[SceneIn]):
    """Words for the game's own events."""

    def entry(self, event: Event, moment: MomentOf[SceneIn]) -> LogEntry: ...

    def blows(self, event: Event) -> Iterable[Blow]: ...

    def harms(self, event: Event) -> Iterable[Harm]: ...

    def feats(self, event: Event) -> Iterable[CountedFeat]: ...

    def is_override(self, event: Event) -> bool:
        """Whether the GM set aside a rule or a die."""


class Verdicts(Protocol[SceneIn]):
    """The game's own events, in words to read aloud."""

    def verdict(self, event: Event, moment: MomentOf[SceneIn]) -> Verdict | None:
        """Whoever did it is seen, but others may not be."""

    def felt(self, event: Event, moment: MomentOf[SceneIn]) -> Verdict | None:
        """What someone unseen did to those in view, other than harm and statuses."""

    def rolls(self, event: Event, moment: MomentOf[SceneIn]) -> Iterable[Rolled]: ...

    def damage_words(self, moment: MomentOf[SceneIn]) -> DamageWords: ...


class Witnessing(Protocol[SceneIn, SheetOut, RoundOut]):
    """What the table sees of the game's own things. Each is built anew, from only the parts that the players get."""

    def outline(self, name: str, body: BodyPlan, squares_across: int, *, hurt: bool) -> SheetOut:
        """Return a sheet with no true numbers, which shows only how large someone is and whether they are hurt."""

    def round_state(self, scene: SceneIn, seen: Mapping[int, AnyCombatant]) -> RoundOut:
        """Return the game's record of the round, as far as it concerns those who are `seen`."""

    def event(self, event: Event, sight: Sight) -> Event | None:
        """Return the players' version of an event, or None if they notice nothing of it."""


class DiceText(Protocol[SceneIn, ActionIn]):
    def caption(self, ask: Ask, face: int | None, scene: SceneIn) -> Caption: ...

    def upcoming(self, wanted: Ask, scene: SceneIn) -> list[tuple[range, Caption]]:
        """The dice that are known to follow the one that is wanted."""

    def steps(self, scene: SceneIn, action: ActionIn, progress: Progress[Outcome[AnyScene]]) -> list[Step]:
        """For an action that is told as it goes."""

    def target_chances(self, scene: SceneIn, action: ActionIn) -> list[TargetChances]:
        """What an action that is no attack stands to do, for each of its targets."""


class Labels(Protocol[SceneIn, SheetIn, StatusIn]):
    """Words for the game's sheets and rules as they stand."""

    def title(self) -> str: ...

    def health_measure(self) -> str:
        """What `Health.level` measures."""

    def damage_text(self, amount: Number) -> str: ...

    def badge_text(self, damage: Number) -> str:
        """On the place that was struck."""

    def mean_text(self, amount: Fraction) -> str: ...

    def health(self, scene: SceneIn, who: int) -> Health: ...

    def condition(self, scene: SceneIn, who: int) -> str:
        """Their health in full, where `Health.text` has to fit on a card."""

    def location_states(self, scene: SceneIn, who: int) -> list[LocationState]: ...

    def wounds(self, sheet: SheetIn) -> Mapping[str, Number] | None:
        """Return the wound on each location as it stands, or None in a game that has only hit points."""

    def defences(self, scene: SceneIn, who: int) -> list[str]: ...

    def marks(self, scene: SceneIn, who: int) -> list[str]:
        """The game's own conditions, such as a long action or a turned back."""

    def instead_of_attacking(self, scene: SceneIn, who: int) -> str:
        """What this turn is for, where that is not an attack."""

    def attacks(self, sheet: SheetIn) -> list[str]: ...

    def uses_left(self, sheet: SheetIn) -> list[str]: ...

    def status_effects(self, status: StatusIn) -> list[str]: ...

    def phases(self, scene: SceneIn) -> list[Phase]: ...

    def initiative(self, scene: SceneIn) -> Mapping[int | str, str]:
        """Shown results, by side or by combatant."""

    def modifier_labels(self) -> dict[str, str]: ...

    def rule_notes(self) -> list[RuleNote]: ...


class Tactics(Protocol[SceneT, ActionOut]):
    """How a combatant fights when no GM decides."""

    def description(self, scene: SceneT) -> str: ...

    def simplified(self, scene: SceneT) -> SceneT:
        """Without whatever of the game's own the description leaves out."""

    def without_skills(self, scene: SceneT) -> SceneT:
        """With plain attacks alone, and no statuses."""

    def player(self, start: SceneT) -> Callable[[SceneT, int, Roll], Generator[ActionOut, Outcome[SceneT], None]]:
        """Gives the actions of one combatant's turn in a fight that goes on from `start`, and is sent each outcome."""


class Requests(Protocol[SceneIn, ActionOut]):
    """The command line's view of the game, where combatants go by name."""

    def read_action(self, scene: SceneIn, fields: object) -> tuple[ActionOut, int]:
        """The action, and the answer to any choice that it raises."""

    def answer(self, event: Event, scene: SceneIn) -> dict[str, object]: ...


@dataclass(frozen=True, kw_only=True)
class GameOf(Generic[SheetT, StatusT, RoundT, RulesT, ChoicesT, ActionT]):
    id: str
    bodies: tuple[str, ...]
    has_criticals: bool
    # Whether blows find a body's locations by digits, or are aimed and told apart as limbs.
    locates_by_digits: bool
    roster_columns: Sequence[Column]
    sheet_type: type[SheetT]
    status_type: type[StatusT]
    round_type: type[RoundT]
    rules_type: type[RulesT]
    choices_type: type[ChoicesT]
    action_types: tuple[type[Action], ...]
    event_types: tuple[type[Event], ...]
    # What the library can keep beside creatures, by its kind: a status, and perhaps a skill and a weapon.
    preset_types: Mapping[str, type[Identified | Status]]
    turns: Turns[Scene[SheetT, StatusT, RoundT, RulesT]]
    performing: Performing[Scene[SheetT, StatusT, RoundT, RulesT], StatusT, ActionT]
    rerunning: Rerunning[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    counting: Counting[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    mob_counting: MobCounting[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    choosing: Choosing[Scene[SheetT, StatusT, RoundT, RulesT], ChoicesT, ActionT]
    on_map: OnMap[Scene[SheetT, StatusT, RoundT, RulesT], ChoicesT, ActionT] | None = None
    log: Log[Scene[SheetT, StatusT, RoundT, RulesT]]
    verdicts: Verdicts[Scene[SheetT, StatusT, RoundT, RulesT]]
    witnessing: Witnessing[Scene[SheetT, StatusT, RoundT, RulesT], SheetT, RoundT]
    dice_text: DiceText[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    labels: Labels[Scene[SheetT, StatusT, RoundT, RulesT], SheetT, StatusT]
    tactics: Tactics[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]
    requests: Requests[Scene[SheetT, StatusT, RoundT, RulesT], ActionT]

    def comes_with(self, body: BodyPlan) -> bool:
        """Only the GM's own plans have a name. One of those may have had the id of one of ours before we did."""
        return body.id in self.bodies and body.name is None


# A game as shared code sees it, with only what every game's types have.
Game = GameOf[Sheet, Status, RoundState, HouseRules, Choices, Action]
