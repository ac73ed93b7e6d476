"""This module applies an event's wounds to the sheets, and lets the GM change a wound without an attack."""

from collections.abc import Iterator

from core.base.errors import InputError
from core.base.i18n import _
from core.games.combattimenti.actions import ChangeWounds, Treatment
from core.games.combattimenti.events import Attacked, WoundChange, WoundsSet
from core.games.combattimenti.scene import Outcome, Scene
from core.games.combattimenti.sheet import ZERO, Sheet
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
        if who == event.action.by and event.recoil:
            return sheet.wounded(event.recoil.limb, event.recoil.damage)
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
    return scene


def change_wounds(scene: Scene, action: ChangeWounds) -> Outcome:
    if action.location:
        for who in action.who:
            scene.body(who).location(action.location)
    changes = tuple(change for who in action.who for change in _changes(scene[who].sheet, who, action))
    if not changes:
        raise InputError(_("There is no wound to change. Pick a location."))
    event = WoundsSet(changes)
    return Outcome((event,), with_sheets_after(scene, event))
