"""What the session can ask of Fanatic Blood."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.dice import Steps, without_dice
from core.fight import Event, Outcome, Status
from core.game import give_status
from core.games.fanatic_blood.round_state import Scene
from core.games.fanatic_blood.rules import attack
from core.games.fanatic_blood.rules.attack import AttackAction, Attacked
from core.games.fanatic_blood.rules.statuses import inflict_bad

perform = attack.perform


def inflict(scene: Scene, who: Sequence[int], status: Status) -> Steps[Outcome]:
    return inflict_bad(scene, who, status) if status.strength else without_dice(give_status(scene, who, status))


def attack_behind(event: Event) -> AttackAction | None:
    return event.action if isinstance(event, Attacked) else None


def amend(scene: Scene, logged: Attacked, corrected: Attacked) -> Scene:
    amended = attack.apply(scene, corrected, logged)
    # Damage that is taken back may have been healed since, and must not lift anyone past their maximum.
    for each in scene.combatants:
        sheet = amended[each.id].sheet
        ceiling = max(each.sheet.hp, each.sheet.hp_left)
        if sheet.hp_left > ceiling:
            amended = amended.with_sheet(each.id, replace(sheet, hp_now=ceiling))
    return amended
