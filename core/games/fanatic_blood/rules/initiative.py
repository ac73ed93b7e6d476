"""Side initiative: a D10 for each side, and the winner's choice."""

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


class WinnersChoice(Choice, frozen=True):
    """0 to go first, 1 to go second."""

    side: str


def _rank(sides: Sequence[str], bonuses: Mapping[str, int], rolls: list[SideRoll]) -> Steps[list[str]]:
    """Highest first. Sides that tie roll again among themselves. Every roll is added to `rolls`."""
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
    """The GM's own, with what the skills and statuses of those still fighting add to it."""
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
