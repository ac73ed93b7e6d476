"""This module searches for changes to a fight's opponents that give the party a chosen chance to win.

Every candidate is first played on the same dice, and dropped as soon as it is clearly off the goal. One that lasts is
then checked on fresh dice, because the best of many noisy trials flatters itself.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from math import log, sqrt
from typing import NamedTuple

from core.base.errors import InputError
from core.base.i18n import _
from core.model.dials import Adjustment, Dial
from core.model.sheets import PARTY
from core.session.commands.adjusting import opponents_by_creature, reading
from core.session.state import SessionState
from core.simulation.forecast import extreme_scenarios, sides_of, taking_part
from core.simulation.levers import Changes, Lever, Staying, by_importance, ladder, levers_of
from core.simulation.scenarios import require_two_sides
from core.simulation.trials import Playing, Trials, changed
from core.simulation.workers import Workers

MOST_PROPOSALS = 3
# This is about how many fights it takes to find and check a proposal.
FIGHTS_FOR_A_PROPOSAL = 2000
_LOWEST_GOAL, _HIGHEST_GOAL = 0.01, 0.99
_IN_ORDER = (Dial.FORCE, Dial.TOUGHNESS, Dial.NUMBER, Dial.ACCURACY)
# A candidate is played up to each number of fights in turn, until it is off the goal by that many standard errors.
_SEARCH = ((40, 2.0), (100, 1.5), (240, 1.0))
_CHECK = ((400, 1.8), (1000, 0.0))
_FIGHTS_FOR_A_RANGE = 300
# The check's own standard error is at most 0.016, so a proposal that passes is very rarely 5 points off.
_TOLERANCE = 0.025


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


def _tolerance(goal: float) -> float:
    # A goal of 99% must not be met by a fight that the party cannot lose.
    return min(_TOLERANCE, 0.8 * goal, 0.8 * (1 - goal))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 0.005), 0.995)
    return log(chance / (1 - chance))


def require_goal(goal: float) -> None:
    if not _LOWEST_GOAL <= goal <= _HIGHEST_GOAL:
        raise InputError(_("The party’s chance to win must be from 1% to 99%."))


def why_not_tunable(state: SessionState) -> str:
    """Return why a fight with two sides cannot be tuned, or "" if it can."""
    if PARTY not in sides_of(state):
        return _("Only a fight that the party takes part in can be tuned.")
    return "" if opponents_by_creature(state.scene) else _("Everyone here is in the party, which is never tuned.")


def _proposal(trials: Trials, changes: Changes, goal: float, seed: str) -> Playing[Proposal]:
    tally = yield from trials.tally(changes, seed, _CHECK[-1][0])
    win = tally.chance_to_win(PARTY)
    return Proposal(changes, trials.state, win, tally.margin(tally.wins[PARTY]), abs(win - goal) <= _tolerance(goal))


def _with_range(trials: Trials, proposal: Proposal) -> Playing[Proposal]:
    scenarios = extreme_scenarios(changed(trials.state, proposal.changes))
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


class _Reached(NamedTuple):
    """`_Reached` is how far a lever got: to the goal, or else to its last setting that falls short of the goal."""

    changes: Changes
    win: float
    meets_goal: bool = False


class _Search:
    def __init__(self, trials: Trials, goal: float, levers: dict[Dial, list[Lever]], seed: int) -> None:
        self._trials, self._goal, self._levers, self._seed = trials, goal, levers, seed
        # These hold the party's chance to win with each candidate so far, and the seed of each candidate's check.
        self._wins: dict[Changes, float] = {}
        self._check_seeds: dict[Changes, str] = {}

    def _check_seed(self, changes: Changes) -> str:
        return self._check_seeds.setdefault(changes, f"{self._seed} check {len(self._check_seeds)}")

    def _stays_near(
        self, changes: Changes, seed: str, stages: Sequence[tuple[int, float]], leeway: float
    ) -> Playing[bool]:
        for fights, errors in stages:
            tally = yield from self._trials.tally(changes, seed, fights)
            self._wins[changes] = win = tally.chance_to_win(PARTY)
            if abs(win - self._goal) > leeway + errors * sqrt(self._goal * (1 - self._goal) / tally.fights):
                return False
        return True

    def _try(self, changes: Changes) -> Playing[_Reached]:
        tolerance = _tolerance(self._goal)
        meets = yield from self._stays_near(changes, f"{self._seed} search", _SEARCH, tolerance / 2)
        meets = meets and (yield from self._stays_near(changes, self._check_seed(changes), _CHECK, tolerance))
        return _Reached(changes, self._wins[changes], meets)

    def _climb(self, start: _Reached, lever: Lever) -> Playing[_Reached]:
        """Search one lever's settings, on top of the changes in `start`, by narrowing a bracket around the goal."""
        harder = start.win > self._goal
        rungs = ladder(self._trials.state, lever, harder=harder)
        short, short_at, past, past_at = start, -1, None, len(rungs)
        while past_at - short_at > 1:
            if past is None:
                at = len(rungs) // 3 if short_at < 0 else len(rungs) - 1
            else:
                low, aim, high = map(_log_odds, (short.win, self._goal, past.win))
                share = min(max((aim - low) / (high - low), 0.2), 0.8) if high != low else 0.5
                at = min(max(round(short_at + share * (past_at - short_at)), short_at + 1), past_at - 1)
            if (reached := (yield from self._try(start.changes + rungs[at]))).meets_goal:
                return reached
            if (reached.win > self._goal) == harder:
                short, short_at = reached, at
            else:
                past, past_at = reached, at
        return short

    def _with_one_dial(self, start: _Reached, dial: Dial) -> Playing[_Reached]:
        """Return the first of a dial's levers that meets the goal, or else the one that comes nearest."""
        nearest = start
        for lever in self._levers[dial]:
            if (reached := (yield from self._climb(start, lever))).meets_goal:
                return reached
            nearest = min(nearest, reached, key=lambda each: abs(each.win - self._goal))
        return nearest

    def _with_more_dials(self, start: _Reached, first: Dial) -> Playing[_Reached]:
        """Go on with the other dials from where one fell short, having run out or having too coarse a step."""
        for dial in (Dial.TOUGHNESS, Dial.ACCURACY, Dial.FORCE, Dial.NUMBER):
            if dial is not first and not start.meets_goal:
                start = yield from self._with_one_dial(start, dial)
        return start

    def _proposal(self, changes: Changes) -> Playing[Proposal]:
        return _proposal(self._trials, changes, self._goal, self._check_seed(changes))

    def _require_harm(self) -> Playing[None]:
        state, tally = self._trials.state, (yield from self._trials.tally((), f"{self._seed} search", _SEARCH[0][0]))
        player = state.game.tactics.player(state.scene)
        if tally.wins[None] == tally.fights and not any(player.threat(each.id) for each in taking_part(state)):
            raise InputError(_("Nobody here can hurt an opponent, so every fight is a draw. Check their attacks."))

    def proposals(self) -> Generator[Proposal | None]:
        yield from self._require_harm()
        if (start := (yield from self._try(()))).meets_goal:
            yield (yield from self._proposal(()))
            return
        found = set[frozenset[Adjustment]]()
        for dial in _IN_ORDER:
            reached = yield from self._with_one_dial(start, dial)
            reached = (yield from self._with_more_dials(reached, dial)) if reached.changes else reached
            if reached.meets_goal and frozenset(reached.changes) not in found:
                found.add(frozenset(reached.changes))
                yield (yield from self._proposal(reached.changes))
            if len(found) == MOST_PROPOSALS:
                return
        if not found:
            nearest = min(self._wins, key=lambda each: (abs(self._wins[each] - self._goal), len(each)))
            yield (yield from _proposal(self._trials, nearest, self._goal, f"{self._seed} nearest"))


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
    if not any(levers_of(state, opponents_by_creature(state.scene), staying, dial) for dial in Dial):
        raise InputError(_("Everything is marked to stay, so there is nothing to change."))
    trials = Trials(state, workers)

    def searching() -> Iterator[Proposal | None]:
        ranked = by_importance(state)
        levers = {dial: levers_of(state, ranked, staying, dial) for dial in Dial}
        yield from _Search(trials, goal, levers, seed).proposals()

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
            yield (yield from _proposal(trials, changes, goal, "again"))

    return _collected(trials, checking())
