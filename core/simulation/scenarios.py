"""This module packs up a fight, or an evening's fights, so that any process can play them to the same endings."""

import pickle
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from threading import Lock
from typing import NamedTuple, Self

from core.base.errors import InputError
from core.base.i18n import _
from core.base.values import replace
from core.model.fight import AnyCombatant, Stage
from core.model.fight_cues import has_opponents
from core.model.sheets import PARTY
from core.model.temperaments import Temperament
from core.session.commands.fights import EndFight
from core.session.party import with_party_in
from core.session.state import SessionState
from core.simulation.fight import Dice, Simulation, dice_of_fight
from core.simulation.plain import without_skills

# A batch holds about this many combatants over all its fights, which takes some hundredths of a second.
_COMBATANTS_IN_A_BATCH = 100


class Ending(NamedTuple):
    """An `Ending` is the result of playing a scenario once. `winner` won its last fight, and is None for a draw."""

    winner: str | None
    rounds: int
    # These are the ids of all who were down at some time, even if they were healed.
    down: frozenset[int]
    # This is how many of the scenario's fights the party won.
    fights_won: int
    # This is true if a member of the party went down who was standing at the start.
    has_a_fall_in_the_party: bool


def require_two_sides(state: SessionState) -> None:
    if not has_opponents(state.scene):
        raise InputError(_("A forecast needs two sides that are still fighting."))


def _without_portraits(combatants: Mapping[int, AnyCombatant]) -> dict[int, AnyCombatant]:
    return {who: replace(each, sheet=replace(each.sheet, portrait=None, notes="")) for who, each in combatants.items()}


class Scenario(NamedTuple):
    """A `Scenario` is the current fight of a session, and any fights that the party goes on to without a rest."""

    # This is a pickled `SessionState` that has only those fights, in order. Being bytes, it is quick to send and hash.
    packed: bytes
    combatants: int
    # Each item is a side, and the temperament that replaces its members' own in the current fight.
    temperaments: tuple[tuple[str, Temperament], ...] = ()

    @classmethod
    def of(cls, state: SessionState, *, then: Sequence[int] = (), plain: bool = False) -> Self:
        """Return the scenario of the current fight and the fights `then`, or raise `InputError` if it has one side.

        `plain` leaves out the current fight's skills and statuses.
        """
        require_two_sides(state)
        scenes = {state.current: without_skills(state.game, state.scene) if plain else state.scene}
        scenes |= {each: replace(state, current=each).scene for each in then}
        fights = {key: state.game.tactics.simplified(each).fight for key, each in scenes.items()}
        fights = {key: replace(each, combatants=_without_portraits(each.combatants)) for key, each in fights.items()}
        trimmed = replace(state, bodies=dict(state.bodies), fights=fights, away=_without_portraits(state.away))
        return cls(pickle.dumps(trimmed), sum(len(each.combatants) for each in fights.values()))

    def batches(self, seed: int | str, numbers: range) -> list["Batch"]:
        """Split fights into batches. The first is half the size, since its odds have yet to be worked out."""
        size = max(_COMBATANTS_IN_A_BATCH // self.combatants, 1)
        bounds = sorted({0, len(numbers), *range(size // 2, len(numbers), size)})
        return [Batch(self, seed, numbers[first:end]) for first, end in pairwise(bounds)]


class Batch(NamedTuple):
    """A `Batch` asks for a scenario to be played once for each of `numbers`, which with `seed` decide its dice."""

    scenario: Scenario
    seed: int | str
    numbers: range


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> tuple[SessionState, dict[int, Simulation]]:
    """Return a scenario's state and each fight's `Simulation`, which serve the scenario under any temperaments."""
    # The bytes were pickled by this program in this run, and never come from a file.
    state: SessionState = pickle.loads(packed)
    return state, {each: Simulation(state.game, with_party_in(state, each).scene) for each in state.fights}


class ScenarioPlayer:
    def __init__(self, scenario: Scenario) -> None:
        state, self._simulations = _unpacked(scenario.packed)
        self._standing = {
            each.id for each in state.party if each.id not in state.scene or state.scene.fighting(each.id)
        }
        for side, temperament in scenario.temperaments:
            for each in state.fight.members(side):
                state = state.with_combatant(replace(each, sheet=replace(each.sheet, temperament=temperament)))
        self._start = state

    def ending(self, dice: Dice) -> Ending:
        """Play the fights in order until the party fails to win one. Wounds and spent uses carry on to the next."""
        state, winner, rounds, down, won = self._start, None, 0, frozenset[int](), 0
        for fight_id, simulation in self._simulations.items():
            if fight_id != state.current:
                state = with_party_in(EndFight().change(state).state, fight_id)
            played = simulation.play(state.scene, dice)
            winner = sides[0] if len(sides := played.scene.sides_fighting()) == 1 else None
            rounds, down, won = rounds + played.rounds, down | played.went_down, won + (winner == PARTY)
            if winner != PARTY:
                break
            state = state.with_scene(played.scene.with_fight(stage=Stage.RUNNING))
        return Ending(winner, rounds, down, won, not self._standing.isdisjoint(down))


_player_of = lru_cache(maxsize=8)(ScenarioPlayer)
# A forecast that has been cancelled finishes its batch while the next begins on another thread, and they share caches.
_one_at_a_time = Lock()


def play_batch(batch: Batch) -> list[Ending]:
    with _one_at_a_time:
        player = _player_of(batch.scenario)
        return [player.ending(dice_of_fight(batch.seed, number)) for number in batch.numbers]
