"""What an action takes from a sheet: the uses of its skills, and its counters."""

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
    """Return the payments for so many uses of each skill, and for `others` by whoever pays.

    What a sheet cannot afford is refused, unless the GM has `overruled` that. It then pays what it has.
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
