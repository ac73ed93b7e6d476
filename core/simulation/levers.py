"""This module lists the ways in which the tuner may change a fight, each as a ladder of changes in round figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import floor, log, log10
from typing import NamedTuple

from core.base import limits
from core.base.numbers import Number
from core.model.dials import Adjustment, Dial
from core.model.fight_cues import named_by
from core.session.commands.adjusting import Copies, opponents_by_creature, reading
from core.session.state import SessionState

_ROUND_FIGURES = sorted({*range(10, 30), *range(30, 60, 2), *range(35, 101, 5)})
_RUNG = 1.025
# These limit the factor by which a score changes. One creature among several should not dwarf the others.
_MOST_FOR_ONE_OF_SEVERAL, _MOST_FOR_ALL, _MOST_FOR_ACCURACY = 2.5, 5.0, 2.0
# A creature's number may grow to three times what it is, or by this many.
_MOST_NEW_COPIES = 8
_MOST_NUMBERS_TRIED = 3

Changes = tuple[Adjustment, ...]


class Staying(NamedTuple):
    """`Staying` is what the GM has marked to stay as it is: whole creatures, by the id of any copy, and whole dials."""

    who: frozenset[int] = frozenset()
    dials: frozenset[Dial] = frozenset()

    def forbids(self, changes: Changes) -> bool:
        return any(each.dial in self.dials or not self.who.isdisjoint(each.who) for each in changes)


class Lever(NamedTuple):
    """A `Lever` is one dial of one creature, or of several creatures together."""

    dial: Dial
    creatures: Sequence[Copies]


def round_figure(value: float, *, whole: bool) -> Fraction:
    """Return the nearest figure that a GM might have written, such as 45, 260 or 0.035."""
    unit = Fraction(10) ** (floor(log10(value)) - 1)
    nearest = min(_ROUND_FIGURES, key=lambda each: abs(each - value / unit)) * unit
    return min(Fraction(max(round(nearest), 1)) if whole else nearest, Fraction(limits.NUMBER))


def harm_by_creature(state: SessionState) -> dict[Copies, float]:
    """Return roughly how much harm each of the opposing creatures does before it falls, the most harmful first."""
    player = state.game.tactics.player(state.game.tactics.simplified(state.scene))

    def harm(copies: Copies) -> float:
        return len(copies) * player.threat(copies[0]) / max(player.exposure(copies[0]), 0.01)

    return {each: harm(each) for each in sorted(opponents_by_creature(state.scene), key=harm, reverse=True)}


def free_to_change(state: SessionState, creatures: Iterable[Copies], staying: Staying, dial: Dial) -> list[Copies]:
    if dial in staying.dials:
        return []
    return [each for each in creatures if staying.who.isdisjoint(each) and reading(state, each, dial) > 0]


def levers_of(state: SessionState, harms: Mapping[Copies, float], staying: Staying, dial: Dial) -> list[Lever]:
    """Return the levers of one dial in the order to try them.

    A score is changed for a boss alone, or else for everyone alike, which keeps the fight's character. Numbers are
    changed for one creature at a time, and first where there are several copies already.
    """
    free = free_to_change(state, harms, staying, dial)
    if dial is Dial.NUMBER:
        return [Lever(dial, [each]) for each in sorted(free, key=lambda each: len(each) == 1)[:_MOST_NUMBERS_TRIED]]
    if len(free) <= 1:
        return [Lever(dial, free)] if free else []
    alone, together = Lever(dial, free[:1]), Lever(dial, free)
    return [alone, together] if 2 * harms[free[0]] >= sum(harms.values()) else [together, alone]


def _counts(state: SessionState, copies: Copies, *, harder: bool) -> range:
    scene, now = state.scene, len(copies)
    if harder:
        return range(
            now + 1, now + 1 + min(max(2 * now, _MOST_NEW_COPIES), limits.COMBATANTS - len(state.fight.combatants))
        )
    in_cues = {who for cue in scene.fight.cues for _path, named in cue.subjects() for who in named_by(scene, named)}
    others_fight = any(
        scene.fighting(each.id) and not each.in_party and each.id not in copies for each in scene.combatants
    )
    return range(now - 1, -1 if others_fight and in_cues.isdisjoint(copies) else 0, -1)


def scaled(state: SessionState, lever: Lever, factor: float) -> Changes:
    """Return the changes that multiply a lever's scores by about `factor`. A score that would stay is left out."""

    def changed(now: Number) -> Fraction | None:
        value = round_figure(
            float(now) * factor, whole=lever.dial is Dial.NUMBER or state.game.dials.is_whole(lever.dial)
        )
        return value if value != now and (value > now) == (factor > 1) else None

    values = ((each, changed(reading(state, each, lever.dial))) for each in lever.creatures)
    return tuple(Adjustment(each, lever.dial, value) for each, value in values if value)


def _factors(state: SessionState, lever: Lever) -> Iterator[float]:
    is_one_of_several = len(lever.creatures) == 1 < len(opponents_by_creature(state.scene))
    most = _MOST_FOR_ONE_OF_SEVERAL if is_one_of_several else _MOST_FOR_ALL
    rungs = log(_MOST_FOR_ACCURACY if lever.dial is Dial.ACCURACY else most, _RUNG)
    return (_RUNG**each for each in range(1, round(rungs) + 1))


def ladder(state: SessionState, lever: Lever, *, harder: bool) -> list[Changes]:
    """Return all the settings of a lever that make a fight harder, or easier, from the least change to the most."""
    if lever.dial is Dial.NUMBER:
        (copies,) = lever.creatures
        return [(Adjustment(copies, Dial.NUMBER, Fraction(each)),) for each in _counts(state, copies, harder=harder)]
    settings = (scaled(state, lever, each if harder else 1 / each) for each in _factors(state, lever))
    return list(dict.fromkeys(filter(None, settings)))


def size_of(state: SessionState, lever: Lever, changes: Changes) -> float:
    """Return how far a setting turns its lever: the mean logarithm of the factors by which it changes the scores."""
    # A creature's number may fall to 0, which has no logarithm.
    shift = 1 if lever.dial is Dial.NUMBER else 0
    factors = ((each.value + shift) / (reading(state, each.who, each.dial) + shift) for each in changes)
    return sum(abs(log(each)) for each in factors) / len(lever.creatures)
