"""The whole state of a session, and the changes that commands propose to it."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Generic, NamedTuple, Self

from msgspec.structs import replace

from core.bodies import BodyPlan, Name
from core.fight import AnyScene, Event, Fight, FlowT, RulesT, Scene, SheetT
from core.game import Game, HouseRules
from core.i18n import _
from core.session.registry import GAMES
from core.sheets import Sheet, Value


class State(Value, Generic[SheetT, FlowT, RulesT], frozen=True, kw_only=True):
    """The party lives in the current fight, and is carried into whichever is opened next."""

    system: str
    title: Name
    date: date
    rules: RulesT
    bodies: Mapping[str, BodyPlan]
    fights: Mapping[int, Fight[SheetT, FlowT]]
    current: int
    # Fights and combatants take their ids from here, so that none is ever used twice.
    next_id: int

    @property
    def game(self) -> Game:
        return GAMES[self.system]

    @property
    def fight(self) -> Fight[SheetT, FlowT]:
        return self.fights[self.current]

    @property
    def scene(self) -> Scene[SheetT, FlowT, RulesT]:
        return Scene(self.fight, self.rules, self.bodies)

    def with_scene(self, scene: AnyScene) -> Self:
        return self.with_fight(self.current, scene.fight)

    def with_fight(self, fight_id: int, fight: Fight[Any, Any]) -> Self:
        return replace(self, fights={**self.fights, fight_id: fight})


Evening = State[Sheet, Value, HouseRules]


class Change(NamedTuple):
    """One GM action: what happened, and the state that it leads to. Nothing changes until it is applied."""

    events: tuple[Event, ...]
    state: Evening
    # The place in the history of the attack that this corrects.
    amends: int | None = None


def fight_name(number: int) -> str:
    return _("Fight {number}").format(number=number)


def new_evening(game: Game, bodies: Mapping[str, BodyPlan], today: date) -> Evening:
    return State(
        system=game.id,
        title=_("New session"),
        date=today,
        rules=game.rules_type(),
        bodies=bodies,
        fights={1: Fight(name=fight_name(1), flow=game.flow_type())},
        current=1,
        next_id=2,
    )
