"""This module plays changed versions of a fight for the tuner, and keeps their tallies so that none is played twice."""

from collections.abc import Generator, Iterable
from typing import TypeVar

from core.dice.steps import scripted
from core.session.commands.adjusting import AdjustOpponents
from core.session.history import play
from core.session.state import SessionState
from core.simulation.levers import Changes
from core.simulation.scenarios import Scenario
from core.simulation.tally import Tally
from core.simulation.workers import Workers

T = TypeVar("T")
# `Playing` is a generator that yields None after each batch of fights, so that its caller can stop it.
Playing = Generator[None, None, T]


def changed(state: SessionState, changes: Changes) -> SessionState:
    """Return the state that applying changes would give, without touching any history."""
    return scripted(play(state, AdjustOpponents(changes)), ()).state if changes else state


class Trials:
    def __init__(self, state: SessionState, workers: Workers) -> None:
        self.state, self.workers = state, workers
        self._scenarios: dict[Changes, Scenario] = {}
        self._tallies: dict[tuple[Scenario, str], Tally] = {}

    def scenario(self, changes: Changes) -> Scenario:
        if changes not in self._scenarios:
            self._scenarios[changes] = Scenario.of(changed(self.state, changes))
        return self._scenarios[changes]

    def tallies(self, scenarios: Iterable[Scenario], seed: str, fights: int) -> Playing[list[Tally]]:
        """Return each scenario's tally of at least `fights` fights, on the dice of `seed`."""
        keys = [(each, seed) for each in scenarios]
        played = {key: self._tallies.setdefault(key, Tally()).fights for key in keys}
        batches = [one for (each, _seed), done in played.items() for one in each.batches(seed, range(done, fights))]
        for batch, endings in self.workers.play(batches):
            self._tallies[batch.scenario, seed] = self._tallies[batch.scenario, seed].plus(endings)
            yield
        return [self._tallies[key] for key in keys]

    def tally(self, changes: Changes, seed: str, fights: int) -> Playing[Tally]:
        return (yield from self.tallies([self.scenario(changes)], seed, fights))[0]
