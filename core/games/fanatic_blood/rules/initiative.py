"""Side initiative: a D10 for each side, and the winner's choice."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Annotated

from msgspec import Meta

from core.codec import validated
from core.dice import D10, Choice, Die, Steps
from core.fight import Event, Outcome
from core.games.fanatic_blood.round_state import Scene
from core.numbers import Score
from core.sheets import Value


class SideRoll(Value, frozen=True):
    side: str
    face: Score
    bonus: Score

    @property
    def total(self) -> int:
        return self.face + self.bonus


class InitiativeRolled(Event, frozen=True, tag="initiative_rolled"):
    rolls: tuple[SideRoll, ...]
    winner: str
    order: Annotated[tuple[str, ...], Meta(min_length=1)]


class BonusSet(Event, frozen=True, tag="bonus_set"):
    side: str
    bonus: Score


class SideDie(Die, frozen=True):
    side: str
    bonus: int
    after_tie: bool


class WinnersChoice(Choice, frozen=True):
    """0 to go first, 1 to go second."""

    side: str


def _rank(sides: Sequence[str], bonuses: Mapping[str, int], rolls: list[SideRoll]) -> Steps[list[str]]:
    """Highest first. Sides that tie roll again among themselves. Every roll is added to `rolls`."""
    totals = {}
    after_tie = bool(rolls)
    for side in sides:
        bonus = bonuses.get(side, 0)
        face = yield SideDie("initiative", len(rolls) + 1, D10, side, bonus, after_tie)
        rolls.append(SideRoll(side, face, bonus))
        totals[side] = face + bonus
    ranking = []
    for _total, group in groupby(sorted(sides, key=lambda side: -totals[side]), totals.get):
        level = list(group)
        ranking += level if len(level) == 1 else (yield from _rank(level, bonuses, rolls))
    return ranking


def roll_initiative(sides: Sequence[str], bonuses: Mapping[str, int]) -> Steps[InitiativeRolled]:
    rolls: list[SideRoll] = []
    order = yield from _rank(sides, bonuses, rolls)
    winner = order[0]
    if len(order) == 2 and (yield WinnersChoice("go second", 1, range(2), winner)):
        order.reverse()
    return InitiativeRolled(tuple(rolls), winner, tuple(order))


def set_bonus(scene: Scene, side: str, bonus: int) -> Outcome:
    event = validated(BonusSet(side, bonus))
    return Outcome((event,), scene.with_round_state(bonuses={**scene.fight.flow.bonuses, side: bonus}))
