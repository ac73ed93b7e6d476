"""This module applies an event's wounds and costs to the sheets, and lets the GM change a wound or what is worn."""

from collections.abc import Iterator

from core.base.errors import InputError
from core.base.i18n import _
from core.base.ids import find
from core.base.values import replace
from core.games.combattimenti.actions import ChangeWounds, SetWorn, Treatment
from core.games.combattimenti.events import Attacked, WornSet, WoundChange, WoundsSet
from core.games.combattimenti.scene import Outcome, Scene
from core.games.combattimenti.sheet import ZERO, Sheet
from core.model.actions import outcome_of_damage
from core.model.events import Event


def _changes(sheet: Sheet, who: int, action: ChangeWounds) -> Iterator[WoundChange]:
    for location in sheet.wounds if action.location is None else [action.location]:
        before, amount = sheet.wound_at(location), action.amount
        after = {Treatment.WORSEN: before + amount, Treatment.HEAL: before - amount, Treatment.SET: amount}
        yield WoundChange(who, location, before, max(after[action.treatment], ZERO))


def _sheet_after(sheet: Sheet, who: int, event: Event) -> Sheet:
    if isinstance(event, Attacked):
        if who == event.action.target:
            return sheet.wounded(event.action.location, event.damage)
        for counter, amount in event.spent.items():
            sheet = sheet.with_counter_spent(counter, amount)
        if event.recoil:
            return sheet.wounded(event.recoil.limb, event.recoil.damage)
    elif isinstance(event, WornSet):
        gear = (replace(each, worn=event.worn) if each.name == event.name else each for each in sheet.gear)
        return replace(sheet, gear=tuple(gear))
    elif isinstance(event, WoundsSet):
        for change in event.changes:
            if change.who == who:
                sheet = sheet.wounded(change.location, change.after - change.before)
    return sheet


def with_sheets_after(scene: Scene, event: Event) -> Scene:
    for who in dict.fromkeys(event.involved):
        before = scene[who].sheet
        if (sheet := _sheet_after(before, who, event)) is not before:
            scene = scene.with_sheet(who, sheet)
    for who in event.hurt if isinstance(event, (Attacked, WoundsSet)) else ():
        scene = scene.after_damage_to(who)
    return scene


def change_wounds(scene: Scene, action: ChangeWounds) -> Outcome:
    if action.location:
        for who in action.who:
            scene.body(who).location(action.location)
    changes = tuple(change for who in action.who for change in _changes(scene[who].sheet, who, action))
    if not changes:
        raise InputError(_("There is no wound to change. Pick a location."))
    event = WoundsSet(changes)
    return outcome_of_damage(event, scene, with_sheets_after(scene, event), event.hurt)


def set_worn(scene: Scene, action: SetWorn) -> Outcome:
    wearer = scene[action.wearer]
    if (piece := find(wearer.sheet.gear, action.gear)) is None:
        raise InputError(_("{name} no longer has that gear.").format(name=wearer.name))
    event = WornSet(wearer.id, piece.name, action.worn)
    return Outcome((event,), with_sheets_after(scene, event))
