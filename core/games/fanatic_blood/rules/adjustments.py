"""What an event does to a sheet, and the changes that need no attack: damage, healing and skills."""

from collections.abc import Iterable

from core.actions import with_sheets_after
from core.events import Event
from core.games.fanatic_blood.actions import Cause, ChangeHitPoints, UseSkill
from core.games.fanatic_blood.events import Attacked, HpChange, HpChanged, SkillUsed
from core.games.fanatic_blood.rules.attack import require_uses
from core.games.fanatic_blood.scene import Outcome, Scene, Status
from core.games.fanatic_blood.sheet import Sheet
from core.values import replace


def _changed(sheet: Sheet, cause: Cause, amount: int) -> Sheet:
    if cause is Cause.SET:
        return replace(sheet, hp_now=amount)
    if cause is Cause.HEALING:
        return sheet.healed(amount)
    return sheet.damaged(amount) if amount >= 0 else sheet.healed(-amount)


def sheet_after(sheet: Sheet, who: int, event: Event) -> Sheet:
    match event:
        case Attacked():
            for strike in event.strikes:
                if strike.terms.target == who and strike.damage:
                    sheet = sheet.damaged(strike.damage, strike.landing.location if strike.landing else None)
            for modifier in event.action.modifiers:
                if modifier.skill and modifier.skill.owner == who:
                    sheet = sheet.spending(modifier.skill.id, 1)
        case HpChanged() if who in event.involved:
            sheet = _changed(sheet, event.cause, event.amount)
        case SkillUsed():
            sheet = sheet.spending(event.skill, 1) if who == event.by else sheet
            sheet = sheet.healed(event.heals) if who in event.targets else sheet
    return sheet


def _hp_changes(scene: Scene, who: Iterable[int], cause: Cause, amount: int) -> tuple[HpChange, ...]:
    sheets = {each: scene[each].sheet for each in who}
    return tuple(
        HpChange(each, sheet.hp_left, _changed(sheet, cause, amount).hp_left) for each, sheet in sheets.items()
    )


def change_hit_points(scene: Scene, action: ChangeHitPoints, status: str | None = None) -> Outcome:
    event = HpChanged(action.cause, action.amount, _hp_changes(scene, action.who, action.cause, action.amount), status)
    return Outcome((event,), with_sheets_after(scene, event, sheet_after))


def use_skill(scene: Scene, action: UseSkill) -> Outcome:
    """Heals the targets, and leaves the skill's modifiers on them for this round at least."""
    require_uses(scene[action.by].sheet, action.skill, 1)
    skill = scene[action.by].sheet.skill(action.skill)
    healed = _hp_changes(scene, action.on if skill.heals else (), Cause.HEALING, skill.heals)
    event = SkillUsed(action.by, skill.id, skill.name, action.on, skill.heals, healed)
    scene = with_sheets_after(scene, event, sheet_after)
    if skill.modifiers or skill.element or skill.rounds:
        modifiers = {str(score): amount for score, amount in skill.modifiers.items()}
        status = Status(name=skill.name, rounds=skill.rounds or 1, modifiers=modifiers, element=skill.element)
        for target in action.on:
            scene = scene.with_status(target, status)
    return Outcome((event,), scene.having_acted(action.by) if skill.takes_the_turn else scene)
