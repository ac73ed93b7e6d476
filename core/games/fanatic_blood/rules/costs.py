"""This module works out the uses of skills that an action costs, and the counters that it spends or refills."""

from collections import Counter
from collections.abc import Iterable, Mapping

from core.base.errors import InputError
from core.base.i18n import _
from core.games.fanatic_blood.effects import Refill
from core.games.fanatic_blood.events import Payment, Refilled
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
    paid = (
        Payment(who, counter, scene[who].sheet.payment(counter, amount, overruled=overruled))
        for (who, counter), amount in due.items()
    )
    return tuple(each for each in paid if each.amount)


def refills(scene: Scene, due: Iterable[tuple[int, Refill]], paid: Iterable[Payment]) -> list[Refilled]:
    """Return a record of each refill of an action, which comes after the action has been `paid` for.

    `due` has each refill with the id of its user.
    """
    for each in paid:
        scene = scene.with_combatant(
            each.who, sheet=scene[each.who].sheet.with_counter_spent(each.counter, each.amount)
        )
    found = []
    for who, refill in due:
        before, after = scene[who].sheet, scene[who].sheet.refilled(refill)
        found.append(Refilled(who, refill, before.counters[refill.counter], after.counters[refill.counter]))
        scene = scene.with_combatant(who, sheet=after)
    return found
