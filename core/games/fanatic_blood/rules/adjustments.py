"""This module changes hit points without an attack or a skill, as the GM or a status does."""

from core.games.fanatic_blood.actions import ChangeHitPoints
from core.games.fanatic_blood.events import HpChange, HpChanged
from core.games.fanatic_blood.rules.recorded import scene_after, with_hit_points
from core.games.fanatic_blood.scene import Outcome, Scene
from core.model.actions import outcome_of_damage


def change_hit_points(scene: Scene, action: ChangeHitPoints, status: str | None = None) -> Outcome:
    sheets = {who: scene[who].sheet for who in action.who}
    changes = tuple(
        HpChange(who, sheet.hp_left, with_hit_points(sheet, action.cause, action.amount).hp_left)
        for who, sheet in sheets.items()
    )
    event = HpChanged(action.cause, action.amount, changes, status)
    return outcome_of_damage(event, scene, scene_after(scene, event), event.hurt)
