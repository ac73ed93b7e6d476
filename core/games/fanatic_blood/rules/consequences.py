"""This module works out what the effects of an attack or a skill do to one target: statuses, healing and cures."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.dice.steps import Steps
from core.games.fanatic_blood.effects import Cure, Heal, Inflict, TargetEffect, When
from core.games.fanatic_blood.events import Consequence, Cured, Healed, Inflicted
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.status import Status
from core.model.statuses import with_status

Statuses = tuple[Status, ...]


def applicable_effects(effects: Iterable[TargetEffect], *, hurt: bool = True) -> Iterator[TargetEffect]:
    """Yield the effects that apply to a target after an attack has landed. `hurt` says whether it did damage.

    If several effects give a status of the same name, only the first is yielded.
    """
    given = set()
    for effect in effects:
        if not isinstance(effect, Inflict):
            yield effect
        elif effect.status.name not in given and (hurt or effect.when is not When.HURTS):
            given.add(effect.status.name)
            yield effect


def healing(sheet: Sheet, who: int, amount: int, *, by_draining: bool = False) -> Healed:
    return Healed(who, amount, sheet.hp_left, sheet.healed(amount).hp_left, by_draining)


def statuses_after_consequence(statuses: Statuses, consequence: Consequence) -> Statuses:
    """Return a combatant's statuses after a cure, or after a status that they did not resist.

    Resisting a second dose of a status does not cure the first dose.
    """
    if isinstance(consequence, Cured):
        return tuple(each for each in statuses if not consequence.cure.lifts(each))
    if isinstance(consequence, Inflicted) and consequence.took_hold:
        return with_status(statuses, consequence.status)
    return statuses


def apply_effects(
    effects: Iterable[TargetEffect], sheet: Sheet, statuses: Statuses, resistance: Resistance
) -> Steps[list[Consequence]]:
    """Ask for any resist dice, and return a record of what each heal, cure or status does to one combatant.

    The combatant is `resistance.who`, and the effects are taken in order. The scene is not changed here.
    """
    who, doses = resistance.who, Counter[str]()
    consequences: list[Consequence] = []
    for effect in effects:
        match effect:
            case Heal():
                consequences.append(healing(sheet, who, effect.amount))
                sheet = sheet.healed(effect.amount)
            case Cure():
                consequences.append(Cured(who, effect, tuple(each.name for each in statuses if effect.lifts(each))))
            case Inflict():
                doses[effect.status.name] += 1
                roll = (
                    (yield from resistance.roll(effect.status, doses[effect.status.name]))
                    if effect.status.rolled_against
                    else None
                )
                consequences.append(Inflicted(who, effect.status, roll))
        statuses = statuses_after_consequence(statuses, consequences[-1])
    return consequences
