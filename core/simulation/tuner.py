"""This module turns the search for a chosen difficulty into proposals, each with its chance and its range."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.model.dials import Dial
from core.model.sheets import PARTY
from core.session.commands.adjusting import opponents_by_creature, reading
from core.session.state import SessionState
from core.simulation.forecast import extreme_scenarios, sides_of, taking_part
from core.simulation.levers import Changes, Staying, free_to_change, harm_by_creature, levers_of
from core.simulation.scenarios import require_two_sides
from core.simulation.search import DIALS_IN_ORDER, FIGHTS_ON_THE_SAME_DICE, Found, Search, fights_in_a_check, tolerance
from core.simulation.trials import Playing, Trials, changed
from core.simulation.workers import Workers

# This is about how many fights it takes to find and check a proposal.
FIGHTS_FOR_A_PROPOSAL = 2000
_LOWEST_GOAL, _HIGHEST_GOAL = 0.01, 0.99
_FIGHTS_FOR_A_RANGE = 300


class Proposal(NamedTuple):
    """A `Proposal` is a change to a fight, with the party's chance to win as it came out on fresh dice."""

    # There are no changes if the fight meets the goal as it is.
    changes: Changes
    # This is the state that the changes were checked on.
    made_for: SessionState
    win: float
    margin: float
    meets_goal: bool
    # The range is worked out last, and is None until then.
    win_range: tuple[float, float] | None = None

    def is_stale(self, state: SessionState) -> bool:
        return state.scene != self.made_for.scene


def require_goal(goal: float) -> None:
    if not _LOWEST_GOAL <= goal <= _HIGHEST_GOAL:
        raise InputError(_("The party’s chance to win must be from 1% to 99%."))


def why_not_tunable(state: SessionState) -> str:
    """Return why a fight with two sides cannot be tuned, or "" if it can."""
    if PARTY not in sides_of(state):
        return _("Only a fight that the party takes part in can be tuned.")
    return "" if opponents_by_creature(state.scene) else _("Everyone here is in the party, which is never tuned.")


def _require_harm(trials: Trials, seed: str) -> Playing[None]:
    state, tally = trials.state, (yield from trials.tally((), seed, FIGHTS_ON_THE_SAME_DICE))
    if tally.wins[None] == tally.fights:
        player = state.game.tactics.player(state.scene)
        if not any(player.threat(each.id) for each in taking_part(state)):
            raise InputError(_("Nobody here can hurt an opponent, so every fight is a draw. Check their attacks."))


def _proposal(trials: Trials, found: Found, goal: float, common_seed: str) -> Playing[Proposal]:
    fights = yield from fights_in_a_check(trials, found.changes, common_seed)
    tally = yield from trials.tally(found.changes, found.seed, fights)
    win, margin = tally.chance_to_win(PARTY), tally.margin(tally.wins[PARTY])
    return Proposal(found.changes, trials.state, win, margin, abs(win - goal) <= tolerance(goal))


def _with_range(trials: Trials, proposal: Proposal) -> Playing[Proposal]:
    scenarios = extreme_scenarios(changed(trials.state, proposal.changes), trials.scenario(proposal.changes))
    extremes = yield from trials.tallies(scenarios, "range", _FIGHTS_FOR_A_RANGE)
    chances = [proposal.win, *(each.chance_to_win(PARTY) for each in extremes)]
    return proposal._replace(win_range=(min(chances), max(chances)))


def _collected(trials: Trials, finding: Iterator[Proposal | None]) -> Iterator[tuple[Proposal, ...]]:
    """Yield all the proposals so far after each batch of fights, first as they are found and then with their ranges."""
    found: dict[Changes, Proposal] = {}

    def ranging() -> Iterator[Proposal | None]:
        for proposal in list(found.values()):
            yield (yield from _with_range(trials, proposal))

    for new in chain(finding, ranging()):
        found.update({new.changes: new} if new else {})
        yield tuple(found.values())


def tuning(
    state: SessionState, goal: float, staying: Staying, workers: Workers, seed: int = 0
) -> Iterator[tuple[Proposal, ...]]:
    """Yield the proposals found so far after each batch of fights. There are up to three, of different kinds.

    If none meets the goal, the one proposal is the nearest. Raise `InputError` at once if nothing can be tuned.
    """
    require_goal(goal)
    require_two_sides(state)
    if problem := why_not_tunable(state):
        raise InputError(problem)
    if not any(free_to_change(state, opponents_by_creature(state.scene), staying, dial) for dial in Dial):
        raise InputError(_("Everything is marked to stay, so there is nothing to change."))
    trials = Trials(state, workers)

    def searching() -> Iterator[Proposal | None]:
        harms = harm_by_creature(state)
        levers = {dial: levers_of(state, harms, staying, dial) for dial in DIALS_IN_ORDER}
        search = Search(trials, goal, levers, seed)
        yield from _require_harm(trials, search.common_seed)
        for found in search.results():
            yield found and (yield from _proposal(trials, found, goal, search.common_seed))

    return _collected(trials, searching())


def still_to_change(state: SessionState, proposal: Proposal) -> Changes:
    """Return those of a proposal's changes that are yet to be made, or none if its creatures are no longer the same."""
    creatures = opponents_by_creature(state.scene)
    if not all(each.who in creatures and reading(state, each.who, each.dial) > 0 for each in proposal.changes):
        return ()
    return tuple(each for each in proposal.changes if reading(state, each.who, each.dial) != each.value)


def rechecking(
    state: SessionState, proposals: Sequence[Proposal], goal: float, workers: Workers
) -> Iterator[tuple[Proposal, ...]]:
    """Yield, as `tuning` does, earlier proposals as they come out in a fight that has changed since they were made."""
    trials = Trials(state, workers)

    def checking() -> Iterator[Proposal | None]:
        for changes in filter(None, (still_to_change(state, each) for each in proposals)):
            yield (yield from _proposal(trials, Found(changes, "again"), goal, "length"))

    return _collected(trials, checking())
