"""This module works out what an action costs: the uses of its skills, and the counters that it spends."""

from collections import Counter
from collections.abc import Iterable, Mapping

from core.base.errors import InputError
from core.base.i18n import _
from core.base.numbers import show
from core.games.fanatic_blood.events import Payment
from core.games.fanatic_blood.modifiers import SkillOf
from core.games.fanatic_blood.scene import Scene


def payments(
    scene: Scene,
    skills: Mapping[SkillOf, int],
    others: Iterable[tuple[int, Mapping[str, int]]] = (),
    *,
    overruled: bool = False,
) -> tuple[Payment, ...]:
    """Return the counters that an action spends. Raise `InputError` if a sheet has too few uses or counters left.

    `skills` has the number of uses of each skill, and `others` has further costs with the id of who pays. If the GM has
    `overruled` the cost, nothing is refused and each sheet pays what it has.
    """
    costs = list(others)
    for used, uses in skills.items():
        sheet = scene[used.owner].sheet
        skill = sheet.skill(used.id)
        if skill.left is not None and skill.left < uses and not overruled:
            raise InputError(_("{name} has no use of {skill} left.").format(name=sheet.name, skill=skill.name))
        costs += [(used.owner, skill.spend)] * uses
    due: Counter[tuple[int, str]] = Counter()
    for who, cost in costs:
        due.update({(who, counter): amount for counter, amount in cost.items()})
    for (who, counter), amount in due.items():
        sheet = scene[who].sheet
        if sheet.can_pay({counter: amount}):
            continue
        if overruled:
            due[who, counter] = max(sheet.counters.get(counter, 0), 0)
        else:
            problem = _("{name} has too little of “{counter}”: {left}, and this takes {amount}.")
            left = show(sheet.counters.get(counter, 0))
            raise InputError(problem.format(name=sheet.name, counter=counter, left=left, amount=amount))
    return tuple(Payment(who, counter, amount) for (who, counter), amount in due.items() if amount or not overruled)
