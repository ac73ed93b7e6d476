"""This module defines the whole state of a session at one point in its history."""

import datetime
from collections.abc import Mapping
from typing import Generic, Self

from core.base.i18n import _
from core.base.overlay import Overlay
from core.base.values import Name, Value, replace
from core.games.api.game import Game
from core.games.registry import GAMES
from core.model.bodies import BodyPlan
from core.model.called_dice import CalledDice
from core.model.fight import Combatant, Fight, RoundState, RoundT, SheetT, StatusT
from core.model.scene import RulesT, Scene
from core.model.sheets import HouseRules, Sheet
from core.model.statuses import Status


class StateOf(Value, Generic[SheetT, StatusT, RoundT, RulesT], frozen=True, kw_only=True):
    """A session's state holds its fights, house rules and body plans at one point in the history.

    The party is held in the current fight and in `away`, and is carried into whichever fight is opened next.
    """

    system: str
    title: Name
    # The type is written in full because, from Python 3.14, a bare `date` would mean this very field.
    date: datetime.date
    rules: RulesT
    bodies: Mapping[str, BodyPlan]
    fights: Mapping[int, Fight[SheetT, StatusT, RoundT]]
    current: int
    # Fights and combatants take their ids from this counter, so that no id is ever used twice.
    next_id: int
    # These members of the party are absent from the current fight.
    away: Mapping[int, Combatant[SheetT, StatusT]] = {}
    called_dice: CalledDice = CalledDice()

    @property
    def game(self) -> Game:
        return GAMES[self.system]

    @property
    def fight(self) -> Fight[SheetT, StatusT, RoundT]:
        return self.fights[self.current]

    @property
    def scene(self) -> Scene[SheetT, StatusT, RoundT, RulesT]:
        return Scene(self.fights[self.current], self.rules, self.bodies)

    @property
    def party(self) -> list[Combatant[SheetT, StatusT]]:
        """Return all the members of the party, present or absent, in the order in which they joined."""
        present = (each for each in self.fight.combatants.values() if each.in_party)
        return sorted([*present, *self.away.values()], key=lambda member: member.id)

    def find(self, who: int) -> Combatant[SheetT, StatusT] | None:
        return self.fight.combatants.get(who) or self.away.get(who)

    def with_scene(self, scene: Scene[SheetT, StatusT, RoundT, RulesT]) -> Self:
        return self if scene.fight is self.fight else self.with_fight(self.current, scene.fight)

    def with_fight(self, fight_id: int, fight: Fight[SheetT, StatusT, RoundT]) -> Self:
        return replace(self, fights=Overlay(self.fights, fight_id, fight))

    def with_combatant(self, combatant: Combatant[SheetT, StatusT]) -> Self:
        """Return the state with a combatant replaced by this new version, whether in the current fight or absent."""
        if combatant.id in self.away:
            return replace(self, away={**self.away, combatant.id: combatant})
        return self.with_scene(self.scene.with_fight(combatants={**self.fight.combatants, combatant.id: combatant}))


SessionState = StateOf[Sheet, Status, RoundState, HouseRules]


def fight_name(number: int) -> str:
    return _("Fight {number}").format(number=number)


def new_session(game: Game, bodies: Mapping[str, BodyPlan], today: datetime.date) -> SessionState:
    return StateOf(
        system=game.id,
        title=_("New session"),
        date=today,
        rules=game.house_rules_type(),
        bodies=bodies,
        fights={1: Fight(name=fight_name(1), round_state=game.round_type())},
        current=1,
        next_id=2,
    )
