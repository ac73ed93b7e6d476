"""This module searches the levers of a fight for changes that give the party a chosen chance to win.

Every candidate is first played on the same dice. Only the most promising is played on, and then on fresh dice of its
own, because the best of many noisy trials flatters itself. It meets the goal only if a whole such check says so.
"""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from core.model.dials import Adjustment, Dial
from core.model.sheets import PARTY
from core.simulation.estimates import Evidence, estimates
from core.simulation.levers import Changes, Lever, ladder, size_of
from core.simulation.trials import Playing, Trials

MOST_PROPOSALS = 3
DIALS_IN_ORDER = (Dial.FORCE, Dial.TOUGHNESS, Dial.NUMBER, Dial.ACCURACY)
# Small steps of toughness and accuracy change a chance most smoothly.
_DIALS_FOR_FINE_TUNING = (Dial.TOUGHNESS, Dial.ACCURACY, Dial.FORCE, Dial.NUMBER)
FIGHTS_ON_THE_SAME_DICE = 60
# A check is played in stages of this many fights, and dropped between them if another candidate looks better.
_FIGHTS_IN_A_STAGE = 140
# A check plays about this many turns, within the two numbers of fights. Small fights need the longer check, because
# many of their settings come out alike, and one of those would sooner or later pass a short check by luck.
_TURNS_IN_A_CHECK, _SHORTEST_CHECK, _LONGEST_CHECK = 40_000, 1000, 2500
# A check's own standard error is at most 0.016, so a proposal that passes is very rarely 5 points off.
_TOLERANCE = 0.025
# After this many fights on one lever, no new check of it is begun.
_MOST_FIGHTS_FOR_A_LEVER = 3000
# A change that misses the goal is built on only if it leaves at most this share of the way to go.
_MOST_LEFT_TO_GO = 0.7


def tolerance(goal: float) -> float:
    # A goal of 99% must not be met by a fight that the party cannot lose.
    return min(_TOLERANCE, 0.8 * goal, 0.8 * (1 - goal))


def fights_in_a_check(trials: Trials, changes: Changes, common_seed: str) -> Playing[int]:
    tally = yield from trials.tally(changes, common_seed, FIGHTS_ON_THE_SAME_DICE)
    turns = trials.scenario(changes).combatants * tally.rounds_at(0.5)
    return min(max(round(_TURNS_IN_A_CHECK // turns, -2), _SHORTEST_CHECK), _LONGEST_CHECK)


class Found(NamedTuple):
    """`Found` is a set of changes, with the seed of the fresh dice on which to report its chance."""

    changes: Changes
    seed: str


class Search:
    def __init__(self, trials: Trials, goal: float, levers: Mapping[Dial, Sequence[Lever]], seed: int) -> None:
        self._trials, self._goal, self._levers, self.common_seed = trials, goal, levers, f"{seed} search"
        self._wins, self._fights = Counter[Changes](), Counter[Changes]()
        self._check_seeds: dict[Changes, str] = {}
        # This says, for each candidate whose check has been played to its end, whether it met the goal.
        self._verdicts: dict[Changes, bool] = {}

    def _evidence(self, changes: Changes, size: float = 0) -> Evidence:
        return Evidence(size, self._wins[changes], self._fights[changes])

    def _miss(self, changes: Changes) -> float:
        return abs(self._evidence(changes).chance - self._goal)

    def _meets_goal(self, changes: Changes) -> bool:
        return self._verdicts.get(changes, False)

    def _play_on(self, changes: Changes) -> Playing[None]:
        """Play a candidate on the common dice or, if that has been done, play the next stage of its check."""
        common = yield from self._trials.tally(changes, self.common_seed, FIGHTS_ON_THE_SAME_DICE)
        wins, fights = common.wins[PARTY], common.fights
        if checked := self._fights[changes]:
            seed = self._check_seeds.setdefault(changes, f"{self.common_seed} check {len(self._check_seeds)}")
            length = yield from fights_in_a_check(self._trials, changes, self.common_seed)
            stage = max(_FIGHTS_IN_A_STAGE, checked // 3)
            fresh = yield from self._trials.tally(changes, seed, min(checked - fights + stage, length))
            wins, fights = wins + fresh.wins[PARTY], fights + fresh.fights
            if fresh.fights == length:
                self._verdicts[changes] = abs(fresh.chance_to_win(PARTY) - self._goal) <= tolerance(self._goal)
        self._wins[changes], self._fights[changes] = wins, fights

    def _measure(self, changes: Changes) -> Playing[None]:
        """Play a fight that others are to be built on until it is clearly off the goal, or has had its whole check."""
        while changes not in self._verdicts:
            yield from self._play_on(changes)
            error = sqrt(self._goal * (1 - self._goal) / self._fights[changes])
            if self._fights[changes] > FIGHTS_ON_THE_SAME_DICE and self._miss(changes) > tolerance(self._goal) + error:
                return

    def _turn(self, start: Changes, lever: Lever) -> Playing[Changes]:
        """Return `start` with a setting of a lever that meets the goal, or else with the last that falls short."""
        harder, state = self._evidence(start).chance > self._goal, self._trials.state
        removed = [each.who for each in start if not each.value]
        if not (lever := lever._replace(creatures=[each for each in lever.creatures if each not in removed])).creatures:
            return start
        sizes = {start + each: size_of(state, lever, each) for each in ladder(state, lever, harder=harder)}
        settings, budget = list(sizes), self._fights.total() + _MOST_FIGHTS_FOR_A_LEVER
        farthest, short = -1, start
        while open_settings := [each for each in settings if self._verdicts.get(each, True)]:
            evidence = [self._evidence(*each) for each in sizes.items()]
            estimated = dict(
                zip(settings, estimates(self._evidence(start), evidence, self._goal, harder=harder), strict=True)
            )
            falling_short = (
                each for each in settings if self._fights[each] and (estimated[each].chance > self._goal) == harder
            )
            short = [start, *falling_short][-1]
            best = min(open_settings, key=lambda each: abs(estimated[each].chance - self._goal))
            if self._meets_goal(best):
                return best
            chance, error = estimated[best]
            is_hopeless = self._fights[best] and abs(chance - self._goal) > tolerance(self._goal) + error
            if is_hopeless or (self._fights.total() > budget and self._fights[best] < _SHORTEST_CHECK // 2):
                break
            # A line is not trusted far beyond what has been played.
            at = min(settings.index(best), 2 * farthest + 3) if farthest >= 0 else len(settings) // 5
            yield from self._play_on(settings[at])
            farthest = max(farthest, at)
            if self._meets_goal(settings[at]):
                return settings[at]
        return short

    def _with_one_dial(self, start: Changes, dial: Dial) -> Playing[Changes]:
        """Return the first of a dial's levers that meets the goal, or else the one that comes nearest.

        Return `start` if no lever makes a real difference, so that no proposal holds a change that does nothing.
        """
        reached = []
        for lever in self._levers[dial]:
            if self._meets_goal(changes := (yield from self._turn(start, lever))):
                return changes
            reached += [changes] if changes != start else []
        if not reached:
            return start
        yield from self._measure(nearest := min(reached, key=self._miss))
        return nearest if self._miss(nearest) <= _MOST_LEFT_TO_GO * self._miss(start) else start

    def _led_by(self, first: Dial) -> Playing[Changes]:
        """Turn one dial, and go on with the others from where it falls short, having run out or too coarse a step."""
        changes = yield from self._with_one_dial((), first)
        if not changes and first is Dial.NUMBER:
            # Even one copy more, or one fewer, goes past the goal. The other dials can then turn back toward it.
            harder = self._evidence(()).chance > self._goal
            least = (
                each for lever in self._levers[first] for each in ladder(self._trials.state, lever, harder=harder)[:1]
            )
            yield from self._measure(changes := next(least, ()))
            is_past = (self._evidence(changes).chance > self._goal) != harder
            changes = changes if is_past else ()
        for dial in _DIALS_FOR_FINE_TUNING:
            if changes and dial is not first and not self._meets_goal(changes):
                changes = yield from self._with_one_dial(changes, dial)
        return changes

    def _with_every_dial(self) -> Playing[Changes]:
        """Turn one dial after another as far as it goes, for a fight so lopsided that no dial shows an effect alone."""
        changes: Changes = ()
        for levers in filter(None, self._levers.values()):
            if not self._meets_goal(changes):
                changes = yield from self._turn(changes, max(levers, key=lambda each: len(each.creatures)))
                yield from self._measure(changes)
        return changes

    def results(self) -> Generator[Found | None]:
        """Yield up to three changes that meet the goal, or else the nearest, and None after each batch of fights."""
        yield from self._measure(())
        found = set[frozenset[Adjustment]]()
        for dial in () if self._meets_goal(()) else DIALS_IN_ORDER:
            changes = yield from self._led_by(dial)
            if self._meets_goal(changes) and frozenset(changes) not in found:
                found.add(frozenset(changes))
                yield Found(changes, self._check_seeds[changes])
            if len(found) == MOST_PROPOSALS:
                return
        if found:
            return
        if self._meets_goal(changes := (yield from self._with_every_dial())):
            yield Found(changes, self._check_seeds[changes])
        else:
            nearest = min(self._fights, key=lambda each: (round(self._miss(each), 2), len(each)))
            yield Found(nearest, f"{self.common_seed} nearest")
