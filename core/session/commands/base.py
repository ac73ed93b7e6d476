"""This module defines the base classes of the two kinds of command: with dice and without."""

from core.dice.steps import Steps, without_dice
from core.games.api.game import Game
from core.model.actions import Outcome
from core.model.scene import AnyScene
from core.session.decisions import Change, Command
from core.session.state import SessionState


class PlainCommand(Command, frozen=True):
    """A `PlainCommand` changes the session without any dice."""

    def change(self, state: SessionState) -> Change:
        raise NotImplementedError

    def run(self, state: SessionState) -> Steps[Change]:
        return without_dice(self.change(state))


class DiceCommand(Command, frozen=True):
    """A `DiceCommand` is a command, such as an attack, that may ask for dice as it changes the current fight."""

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        raise NotImplementedError

    def run(self, state: SessionState) -> Steps[Change]:
        events, scene = yield from self.steps(state.game, state.scene)
        return Change(events, state.with_scene(scene))
