"""The two kinds of command."""

from core.actions import Outcome
from core.dice import Steps, without_dice
from core.game import Game
from core.scene import AnyScene
from core.session.history import Change, History
from core.session.state import SessionState
from core.values import Value, replace


class PlainCommand(Value, frozen=True):
    """One that needs no dice."""

    def change(self, state: SessionState) -> Change:
        raise NotImplementedError

    def run(self, history: History) -> Steps[Change]:
        return without_dice(self.change(replace(history.state, next_id=history.next_id)))


class DiceCommand(Value, frozen=True):
    """One that goes through a game's rules, which may ask for dice."""

    def steps(self, game: Game, scene: AnyScene) -> Steps[Outcome[AnyScene]]:
        raise NotImplementedError

    def run(self, history: History) -> Steps[Change]:
        state = history.state
        events, scene = yield from self.steps(state.game, state.scene)
        return Change(events, state.with_scene(scene))
