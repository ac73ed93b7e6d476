"""Changing a sheet without an attack: damage, healing, and a skill used by itself."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from core.bodies import Name
from core.fight import Event, Outcome, Status
from core.games.fanatic_blood.round_state import Scene
from core.games.fanatic_blood.rules.attack import require_uses
from core.games.fanatic_blood.sheet import Sheet
from core.i18n import _
from core.numbers import Total, parse_adjustment, whole
from core.sheets import Value


class Cause(StrEnum):
    DAMAGE = "damage"
    HEALING = "healing"
    SET = "set"
    STATUS = "status"


class HpChange(Value, frozen=True):
    who: int
    before: Total
    after: Total


class HpChanged(Event, frozen=True, tag="hp_changed"):
    cause: Cause
    changes: tuple[HpChange, ...]
    status: Name | None = None

    @property
    def involved(self) -> tuple[int, ...]:
        return tuple(change.who for change in self.changes)


class SkillUsed(Event, frozen=True, tag="skill_used"):
    by: int
    skill: Name
    targets: tuple[int, ...]
    healed: tuple[HpChange, ...] = ()

    @property
    def actor(self) -> int:
        return self.by

    @property
    def involved(self) -> tuple[int, ...]:
        return (self.by, *self.targets, *(change.who for change in self.healed))


def _changed(sheet: Sheet, cause: Cause, amount: int) -> Sheet:
    if cause is Cause.SET:
        return replace(sheet, hp_now=amount)
    if cause is Cause.HEALING:
        return sheet.healed(amount)
    # A status with damage below 0 regenerates.
    return sheet.damaged(amount) if amount >= 0 else sheet.healed(-amount)


def _change_each(scene: Scene, who: Sequence[int], cause: Cause, amount: int) -> tuple[Scene, tuple[HpChange, ...]]:
    changes = []
    for each in who:
        sheet = _changed(scene[each].sheet, cause, amount)
        changes.append(HpChange(each, scene[each].sheet.hp_left, sheet.hp_left))
        scene = scene.with_sheet(each, sheet)
    return scene, tuple(changes)


def change_hp(scene: Scene, who: Sequence[int], cause: Cause, amount: int, status: str | None = None) -> Outcome:
    scene, changes = _change_each(scene, who, cause, amount)
    return Outcome((HpChanged(cause, changes, status),), scene)


def change_hp_as_typed(scene: Scene, who: Sequence[int], text: str) -> Outcome:
    sign, amount = parse_adjustment(text, _("Type -5 to damage, +12 to heal or =30 to set."))
    return change_hp(scene, who, {"-": Cause.DAMAGE, "+": Cause.HEALING, "=": Cause.SET}[sign], whole(amount))


def use_skill(scene: Scene, by: int, name: str, targets: Sequence[int]) -> Outcome:
    """Heals the targets, and leaves the skill's modifiers on them for this round at least."""
    require_uses(scene[by].sheet, name, 1)
    skill = scene[by].sheet.skill(name)
    scene = scene.with_sheet(by, scene[by].sheet.spending(name, 1))
    scene, healed = _change_each(scene, targets if skill.heals else (), Cause.HEALING, skill.heals)
    if skill.modifiers or skill.element or skill.rounds:
        modifiers = {str(score): amount for score, amount in skill.modifiers.items()}
        status = Status(name=name, rounds=skill.rounds or 1, modifiers=modifiers, element=skill.element)
        for target in targets:
            scene = scene.with_status(target, status)
    event = SkillUsed(by, name, tuple(targets), healed)
    return Outcome((event,), scene.having_acted(by) if skill.takes_the_turn else scene)
