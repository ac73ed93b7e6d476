"""This module applies a recorded Fanatic Blood event to the sheets and the statuses of the combatants in it."""

from core.base.values import replace
from core.games.fanatic_blood.actions import Cause
from core.games.fanatic_blood.events import Attacked, Healed, HpChanged, Refilled, Resisting, ResistRoll, SkillUsed
from core.games.fanatic_blood.rules.consequences import Statuses, statuses_after_consequence
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.sheet import Sheet
from core.model.events import Event
from core.model.statuses import after_damage, with_status, without_status


def with_hit_points(sheet: Sheet, cause: Cause, amount: int) -> Sheet:
    if cause is Cause.SET:
        return replace(sheet, hp_now=amount)
    if cause is Cause.HEALING:
        return sheet.healed(amount)
    return sheet.damaged(amount) if amount >= 0 else sheet.healed(-amount)


def _paid_and_restored(sheet: Sheet, who: int, event: Attacked | SkillUsed) -> Sheet:
    for payment in event.payments:
        if payment.who == who:
            sheet = sheet.with_counter_spent(payment.counter, payment.amount)
    for consequence in event.consequences:
        if consequence.who == who and isinstance(consequence, Healed):
            sheet = sheet.healed(consequence.amount)
        elif consequence.who == who and isinstance(consequence, Refilled):
            sheet = sheet.refilled(consequence.refill)
    return sheet


def _sheet_after(sheet: Sheet, who: int, event: Event) -> Sheet:
    match event:
        case Attacked():
            for strike in event.strikes:
                if strike.terms.target == who and strike.damage:
                    sheet = sheet.damaged(strike.damage, strike.landing.location if strike.landing else None)
            for modifier in event.action.modifiers:
                if modifier.skill and modifier.skill.owner == who:
                    sheet = sheet.with_uses_spent(modifier.skill.id, 1)
            return _paid_and_restored(sheet, who, event) if event.payments or event.consequences else sheet
        case HpChanged() if who in event.involved:
            return with_hit_points(sheet, event.cause, event.amount)
        case SkillUsed():
            sheet = sheet.with_uses_spent(event.skill, 1) if who == event.by else sheet
            return _paid_and_restored(sheet, who, event)
    return sheet


def _after_retry(statuses: Statuses, roll: ResistRoll) -> Statuses:
    if roll.resisted:
        return without_status(statuses, roll.status)
    return tuple(replace(each, eased_by=roll.eased_by) if each.name == roll.status else each for each in statuses)


def statuses_after(statuses: Statuses, who: int, event: Event) -> Statuses:
    if statuses and isinstance(event, Attacked) and who == event.action.by and any(each.once for each in statuses):
        statuses = tuple(each for each in statuses if not each.once)
    if statuses and isinstance(event, (Attacked, HpChanged)) and who in event.hurt:
        statuses = after_damage(statuses)
    if isinstance(event, (Attacked, SkillUsed)):
        for consequence in event.consequences:
            if consequence.who == who:
                statuses = statuses_after_consequence(statuses, consequence)
    elif isinstance(event, Resisting):
        for roll in (each for each in event.rolls if each.who == who):
            if event.given is None:
                statuses = _after_retry(statuses, roll)
            elif not roll.resisted:
                statuses = with_status(statuses, event.given)
    return statuses


def scene_after(scene: Scene, event: Event) -> Scene:
    for who in set(event.involved):
        before = scene[who]
        if (sheet := _sheet_after(before.sheet, who, event)) is not before.sheet:
            scene = scene.with_sheet(who, sheet)
        if (statuses := statuses_after(before.statuses, who, event)) is not before.statuses:
            scene = scene.with_combatant(who, statuses=statuses)
    return scene
