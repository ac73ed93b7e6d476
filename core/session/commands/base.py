"""The two kinds of command."""

from core.dice.steps import Steps, without_dice
from core.games.api.game import Game
from core.model.actions import Outcome
from core.model.scene import AnyScene
from core.session.decisions import Change, Command
from core.session.state import SessionState


class PlainCommand(Command, frozen=True):
    """A plain command needs no dice."""

    def change(self, state: SessionState) -> Change:
        raise NotImplementedError

    def run(self, state: SessionState) -> Steps[Change]:
        return without_dice(self.change(state))


class DiceCommand(Command, frozen=True):
    """A dice command goes through a game's rules, which may ask for dice."""

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        raise NotImplementedError

    def run(self, state: SessionState) -> Steps[Change]:
        events, scene = yield from self.steps(state.game, state.scene)
        return Change(events, state.with_scene(scene))
