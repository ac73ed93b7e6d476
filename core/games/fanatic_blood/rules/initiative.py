"""This module resolves Fanatic Blood's initiative: each side rolls a D10, and the highest total wins.

With exactly two sides, the winner chooses to go first or second.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby

from core.base.values import replace
from core.dice.steps import D10, Choice, Die, Steps
from core.games.fanatic_blood.events import BonusSet, InitiativeRolled, SideRoll
from core.games.fanatic_blood.modifiers import standing_modifier
from core.games.fanatic_blood.scene import Outcome, Scene


class SideDie(Die, frozen=True):
    side: str
    bonus: int
    after_tie: bool

    @property
    def owner(self) -> str:
        return self.side

    @property
    def stand_in(self) -> int | None:
        return None if self.after_tie else self.faces[0]

    def hangs_on(self, earlier: Die) -> bool:
        return self.after_tie and not (isinstance(earlier, SideDie) and earlier.after_tie)


class WinnersChoice(Choice, frozen=True):
    """A `WinnersChoice` asks the side that won initiative whether to go first (option 0) or second (option 1)."""

    side: str


def _rank(sides: Sequence[str], bonuses: Mapping[str, int], rolls: list[SideRoll]) -> Steps[list[str]]:
    """Ask for each side's initiative die, and return the sides with the highest total first.

    Sides that tie roll again among themselves. Every roll is appended to `rolls`.
    """
    totals = {}
    after_tie = bool(rolls)
    for side in sides:
        bonus = bonuses.get(side, 0)
        attempt = 1 + sum(each.side == side for each in rolls)
        face = yield SideDie("initiative", f"{attempt} of {side}", D10, side, bonus, after_tie)
        rolls.append(SideRoll(side, face, bonus))
        totals[side] = face + bonus
    ranking = []
    for _total, group in groupby(sorted(sides, key=lambda side: -totals[side]), totals.get):
        level = list(group)
        ranking += level if len(level) == 1 else (yield from _rank(level, bonuses, rolls))
    return ranking


def side_bonuses(scene: Scene) -> dict[str, int]:
    """Return each side's initiative bonus: the GM's bonus, plus the skills and statuses of members still fighting."""
    bonuses = dict(scene.fight.round_state.bonuses)
    for each in scene.combatants:
        amount = standing_modifier(each, "initiative") if each.sheet.skills or each.statuses else 0
        if amount and scene.fighting(each.id):
            bonuses[each.side] = bonuses.get(each.side, 0) + amount
    return bonuses


def roll_initiative(sides: Sequence[str], bonuses: Mapping[str, int]) -> Steps[InitiativeRolled]:
    rolls: list[SideRoll] = []
    order = yield from _rank(sides, bonuses, rolls)
    winner = order[0]
    if len(order) == 2 and (yield WinnersChoice("go second", winner, range(2), winner)):
        order.reverse()
    return InitiativeRolled(tuple(rolls), winner, tuple(order))


def set_bonuses(scene: Scene, bonuses: dict[str, int]) -> Outcome:
    events = tuple(BonusSet(side, bonus) for side, bonus in bonuses.items())
    state = scene.fight.round_state
    return Outcome(events, scene.with_fight(round_state=replace(state, bonuses=state.bonuses | bonuses)))
