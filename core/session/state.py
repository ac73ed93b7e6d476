"""The whole state of a session, and the changes that commands propose to it."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Generic, NamedTuple, Self

from msgspec.structs import replace

from core.bodies import BodyPlan, Name
from core.fight import AnyScene, Event, Fight, RoundT, RulesT, Scene, SheetT
from core.game import Game, HouseRules
from core.games.registry import GAMES
from core.i18n import _
from core.sheets import Sheet, Value


class State(Value, Generic[SheetT, RoundT, RulesT], frozen=True, kw_only=True):
    """The party lives in the current fight, and is carried into whichever is opened next."""

    system: str
    title: Name
    date: date
    rules: RulesT
    bodies: Mapping[str, BodyPlan]
    fights: Mapping[int, Fight[SheetT, RoundT]]
    current: int
    # Fights and combatants take their ids from here, so that none is ever used twice.
    next_id: int

    @property
    def game(self) -> Game:
        return GAMES[self.system]

    @property
    def fight(self) -> Fight[SheetT, RoundT]:
        return self.fights[self.current]

    @property
    def scene(self) -> Scene[SheetT, RoundT, RulesT]:
        return Scene(self.fight, self.rules, self.bodies)

    def with_scene(self, scene: AnyScene) -> Self:
        return self.with_fight(self.current, scene.fight)

    def with_fight(self, fight_id: int, fight: Fight[Any, Any]) -> Self:
        return replace(self, fights={**self.fights, fight_id: fight})


SessionState = State[Sheet, Value, HouseRules]


class Change(NamedTuple):
    """One GM action: what happened, and the state that it leads to. Nothing changes until it is applied."""

    events: tuple[Event, ...]
    state: SessionState
    # The place in the history of the attack that this corrects.
    amends: int | None = None


def fight_name(number: int) -> str:
    return _("Fight {number}").format(number=number)


def new_session(game: Game, bodies: Mapping[str, BodyPlan], today: date) -> SessionState:
    return State(
        system=game.id,
        title=_("New session"),
        date=today,
        rules=game.rules_type(),
        bodies=bodies,
        fights={1: Fight(name=fight_name(1), flow=game.round_type())},
        current=1,
        next_id=2,
    )
