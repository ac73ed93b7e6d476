"""This module works out how likely each hit, evasion and passed check was, to find a session's luckiest rolls.

Each chance is that of the roller's die alone, whatever the opponent rolled.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from core.dice.steps import D100
from core.games.fanatic_blood.events import LANDED, Attacked, Checked, Result
from core.games.fanatic_blood.house_rules import HouseRules
from core.games.fanatic_blood.rules import checks, strike
from core.games.fanatic_blood.scene import Scene
from core.model.events import Event
from core.wording.view_models import LongShot


@lru_cache
def _to_hit(target: int) -> Fraction:
    return Fraction(sum(strike.judge_attack(face, target) in LANDED for face in D100), len(D100))


@lru_cache
def _to_evade(target: int, rules: HouseRules) -> Fraction:
    return Fraction(sum(strike.defends(face, target, rules) for face in D100), len(D100))


def long_shots(scene: Scene, event: Event) -> Iterator[LongShot]:
    if isinstance(event, Checked):
        yield from (LongShot(roll.who, checks.chance_under(roll.target)) for roll in event.rolls if roll.success)
    elif isinstance(event, Attacked):
        for each in event.strikes:
            if each.landing:
                yield LongShot(event.actor, _to_hit(each.terms.hit_target))
            elif each.result is Result.EVADED:
                yield LongShot(each.terms.target, _to_evade(each.terms.evade_target, scene.rules))
