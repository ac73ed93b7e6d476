"""This module gives the tuner's dials their meaning in Combattimenti: resistance, coefficient and speed.

Speed stands for accuracy because it decides whether a blow is dodged.
"""

from fractions import Fraction

from core.base.i18n import _
from core.base.values import replace
from core.games.combattimenti.sheet import USUAL_RESISTANCE, ZERO, Sheet
from core.model.bodies import BodyPlan
from core.model.dials import Dial

_PLACES = {Dial.TOUGHNESS: 0, Dial.FORCE: 4, Dial.ACCURACY: 1}


def label(dial: Dial) -> str:
    return {Dial.TOUGHNESS: _("Resistance"), Dial.FORCE: _("Coefficient"), Dial.ACCURACY: _("Speed")}[dial]


def is_whole(dial: Dial) -> bool:
    return dial is Dial.TOUGHNESS


def reading(sheet: Sheet, body: BodyPlan, dial: Dial) -> Fraction:
    """Return the least resistance outside the limbs and without gear, or the highest coefficient or speed."""
    if dial is Dial.TOUGHNESS:
        vital = [each for each in body.locations if not each.limb] or body.locations
        return min(sheet.resistance.get(each.id, USUAL_RESISTANCE) for each in vital)
    return max((each.coefficient if dial is Dial.FORCE else each.speed for each in sheet.attacks), default=ZERO)


def scaled(sheet: Sheet, body: BodyPlan, dial: Dial, factor: Fraction) -> Sheet:
    shown = reading(sheet, body, dial)

    def scale(score: Fraction) -> Fraction:
        # The score that the dial shows is not rounded, so that it becomes just what the GM typed.
        return score * factor if score == shown else round(score * factor, _PLACES[dial]) or score * factor

    if dial is Dial.TOUGHNESS:
        own = {each.id: sheet.resistance.get(each.id, USUAL_RESISTANCE) for each in body.locations}
        return replace(sheet, resistance={location: scale(each) for location, each in own.items()})
    if dial is Dial.FORCE:
        return replace(sheet, attacks=tuple(replace(one, coefficient=scale(one.coefficient)) for one in sheet.attacks))
    return replace(sheet, attacks=tuple(replace(one, speed=scale(one.speed)) for one in sheet.attacks))
