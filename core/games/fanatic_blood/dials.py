"""This module gives the tuner's dials their meaning in Fanatic Blood: hit points, power and accuracy."""

from fractions import Fraction
from typing import TypeVar

from core.base.i18n import _
from core.base.values import replace
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.weapon import Weapon
from core.model.bodies import BodyPlan
from core.model.dials import Dial

_WeaponT = TypeVar("_WeaponT", bound=Weapon)


def label(dial: Dial) -> str:
    return {Dial.TOUGHNESS: _("Hit points"), Dial.FORCE: _("Power"), Dial.ACCURACY: _("Accuracy")}[dial]


def is_whole(dial: Dial) -> bool:
    return True


def reading(sheet: Sheet, body: BodyPlan, dial: Dial) -> int:
    if dial is Dial.TOUGHNESS:
        return sheet.hp
    weapons = (*sheet.attacks, *(skill.weapon for skill in sheet.skills if skill.weapon), sheet.unarmed)
    return max(each.power if dial is Dial.FORCE else each.accuracy for each in weapons)


def scaled(sheet: Sheet, body: BodyPlan, dial: Dial, factor: Fraction) -> Sheet:
    """Return the sheet with its hit points or all its attacks scaled. Damage taken stays, but drops nobody."""
    if dial is Dial.TOUGHNESS:
        hp = round(sheet.hp * factor)
        return replace(sheet, hp=hp, hp_now=max(sheet.hp_left + hp - sheet.hp, min(sheet.hp_left, 1)))

    def weapon(old: _WeaponT) -> _WeaponT:
        if dial is Dial.FORCE:
            return replace(old, power=round(old.power * factor))
        return replace(old, accuracy=round(old.accuracy * factor))

    unarmed = weapon(sheet.unarmed)
    return replace(
        sheet,
        attacks=tuple(map(weapon, sheet.attacks)),
        skills=tuple(replace(each, weapon=weapon(each.weapon)) if each.weapon else each for each in sheet.skills),
        unarmed_accuracy=unarmed.accuracy,
        unarmed_power=unarmed.power,
    )
