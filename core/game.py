"""What a game gives the rest of Kyusho. Each protocol here is met by one module of the game's package."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from core.dice import Ask, Roll, Steps
from core.errors import InputError
from core.fight import Action, Bookkeeping, Combatant, Deed, Event, Outcome, Scene, Status
from core.i18n import _
from core.odds import Odds
from core.sheets import Sheet, Value
from core.view_models import Blow, Caption, Harm, Health, LogEntry, Moment, Phase, RuleNote, Spot

# A game's modules are typed with its own sheet, flow, rules and actions, which the session never looks into.
GameScene = Scene[Any, Any, Any]


class HouseRules(Value, frozen=True):
    def check(self) -> None:
        """Raises `InputError` for a value that the rules cannot work with."""
        raise NotImplementedError


class Turns(Protocol):
    """A round is a series of phases, each of which either awaits dice or gives some combatants a turn."""

    def open_round(self, scene: GameScene) -> GameScene: ...

    def awaits_dice(self, scene: GameScene) -> bool: ...

    def roll(self, scene: GameScene) -> Steps[Outcome]:
        """Rolls the dice that the phase awaits."""

    def start_with(self, scene: GameScene, who: int) -> GameScene:
        """Does without those dice, because the GM has named who starts."""

    def queue(self, scene: GameScene) -> list[int]:
        """Those with a turn in this phase, in order, whether or not they are still able to take it."""

    def is_main_phase(self, scene: GameScene) -> bool:
        """Whether a turn in this phase is the one that "until their turn" means."""

    def next_phase(self, scene: GameScene) -> GameScene | None:
        """None after the last."""

    def close_round(self, scene: GameScene) -> Outcome: ...

    def order(self, scene: GameScene) -> list[int]:
        """Everyone, as the turn list shows them."""


class Actions(Protocol):
    def perform(self, scene: GameScene, action: Any) -> Steps[Outcome]: ...

    def inflict(self, scene: GameScene, who: Sequence[int], status: Status) -> Steps[Outcome]: ...

    def attack_behind(self, event: Event) -> Action | None:
        """The action that led to `event`, if it is an attack and so can be amended."""

    def amend(self, scene: GameScene, logged: Any, corrected: Any) -> GameScene:
        """Applies the difference between two events of one attack."""


class Chances(Protocol):
    def odds(self, scene: GameScene, action: Any) -> Mapping[int, Odds]:
        """By target."""


class Log(Protocol):
    """Words for the game's own events and dice."""

    def entry(self, event: Event, moment: Moment) -> LogEntry: ...

    def caption(self, ask: Ask, face: int | None, scene: GameScene) -> Caption: ...

    def blows(self, event: Event) -> Iterable[Blow]: ...

    def harms(self, event: Event) -> Iterable[Harm]: ...

    def is_override(self, event: Event) -> bool:
        """Whether the GM set aside a rule or a die."""


class Labels(Protocol):
    """Words for the game's sheets and rules as they stand."""

    def title(self) -> str: ...

    def health_measure(self) -> str:
        """What `Health.level` measures."""

    def damage_text(self, amount: Any) -> str: ...

    def mean_text(self, amount: Any) -> str: ...

    def health(self, scene: GameScene, who: int) -> Health: ...

    def condition(self, scene: GameScene, who: int) -> str:
        """Their health in full, where `Health.text` has to fit on a card."""

    def spots(self, scene: GameScene, who: int) -> list[Spot]: ...

    def defences(self, scene: GameScene, who: int) -> list[str]: ...

    def marks(self, scene: GameScene, who: int) -> list[str]:
        """The game's own conditions, such as a long action or a turned back."""

    def instead_of_attacking(self, scene: GameScene, who: int) -> str:
        """What this turn is for, where that is not an attack."""

    def attacks(self, sheet: Any) -> list[str]: ...

    def uses_left(self, sheet: Any) -> list[str]: ...

    def phases(self, scene: GameScene) -> list[Phase]: ...

    def initiative(self, scene: GameScene) -> Mapping[Any, str]:
        """Shown results, by side or by combatant."""

    def modifier_labels(self) -> dict[str, str]: ...

    def rule_notes(self) -> list[RuleNote]: ...


class Skirmish(Protocol):
    """A fight played in place and with no log, for speed. It asks for the dice that the session would."""

    def reset(self) -> None:
        """Back to the fight as it stood."""

    def order(self, roll: Roll, fighting: set[int]) -> Sequence[int]:
        """Rolls what a new round awaits, and gives that round's turns."""

    def attack(self, by: int, target: int, roll: Roll, fighting: set[int]) -> None:
        """Plays a whole turn, and takes whoever falls out of `fighting`."""


class Tactics(Protocol):
    """How a combatant fights when no GM decides."""

    def description(self) -> str: ...

    def attack(self, scene: GameScene, by: int, target: int) -> Action | None: ...

    def reply(self, scene: GameScene, event: Event) -> Action | None:
        """What the target of a turn's attack does at once."""

    def skirmish(self, scene: GameScene) -> Skirmish: ...


class Requests(Protocol):
    """The command line's view of the game, where combatants go by name."""

    def read_action(self, scene: GameScene, fields: object) -> tuple[Action, int]:
        """The action, and the answer to any choice that it raises."""

    def answer(self, event: Any, scene: GameScene) -> dict[str, object]: ...


@dataclass(frozen=True, kw_only=True)
class Game:
    id: str
    bodies: tuple[str, ...]
    has_criticals: bool
    sheet_type: type[Sheet]
    round_type: type[Value]
    rules_type: type[HouseRules]
    event_types: tuple[type[Event], ...]
    turns: Turns
    actions: Actions
    odds: Chances
    log: Log
    labels: Labels
    tactics: Tactics
    requests: Requests


def named(combatants: Iterable[Combatant[Sheet]], name: str, field: str) -> int:
    """The id of the combatant that a request names."""
    for combatant in combatants:
        if combatant.name == name:
            return combatant.id
    raise InputError(_("No combatant is called “{name}”.").format(name=name), field)


def give_status(scene: GameScene, who: Sequence[int], status: Status) -> Outcome:
    """For a status that nobody rolls against."""
    for each in who:
        scene = scene.with_status(each, status)
    return Outcome((Bookkeeping(Deed.STATUS_BEGAN, tuple(who), status.name),), scene)
