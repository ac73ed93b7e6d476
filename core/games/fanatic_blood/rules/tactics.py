"""How Fanatic Blood combatants fight when no GM decides."""

from functools import cache

from core.dice import Roll, complete, rolling
from core.fight import Event
from core.games.fanatic_blood.round_state import Scene
from core.games.fanatic_blood.rules.attack import Aim, AttackAction, plan_strikes
from core.games.fanatic_blood.rules.initiative import roll_initiative
from core.games.fanatic_blood.rules.strike import LANDED, Plan, Result, land, locate, roll_dice
from core.games.fanatic_blood.rules.turns import in_default_order
from core.i18n import _


def description() -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, with all the strikes of the weapon that has "
        "the highest accuracy × power, from its nearest range. The winner of initiative goes first. "
        "Left out: skills, volleys, reactions, healing, statuses, long actions, surrender and flight."
    )


def attack(scene: Scene, by: int, target: int) -> AttackAction:
    weapon = max(scene[by].sheet.weapons, key=lambda each: max(each.accuracy, 0) * each.power)
    return AttackAction(by=by, weapon=weapon.name, aims=(Aim(target, weapon.strikes, weapon.nearest_in_range(1)),))


def reply(scene: Scene, event: Event) -> None:
    """The game has no counterattack."""


class _Skirmish:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._members = {side: [each.id for each in in_default_order(scene, side)] for side in scene.fight.sides()}
        self._planned = cache(self._plan)
        self.reset()

    def _plan(self, by: int, target: int) -> tuple[list[Plan], list[tuple[int, int]]]:
        """The strikes, and their damage for each ones digit: whole, then parried."""
        plans = plan_strikes(self._scene, attack(self._scene, by, target))
        plan = plans[0]
        spots = (locate(plan, digit) for digit in range(10))
        return plans, [(land(plan, at, parried=False).damage, land(plan, at, parried=True).damage) for at in spots]

    def reset(self) -> None:
        self._hp = {each.id: each.sheet.hp_left for each in self._scene.combatants}

    def order(self, roll: Roll, fighting: set[int]) -> list[int]:
        sides = [side for side, members in self._members.items() if not fighting.isdisjoint(members)]
        rolled = complete(roll_initiative(sides, self._scene.fight.flow.bonuses), rolling(roll))
        return [who for side in rolled.order for who in self._members[side]]

    def attack(self, by: int, target: int, roll: Roll, fighting: set[int]) -> None:
        plans, damage = self._planned(by, target)
        before = hp = self._hp[target]
        for plan in plans:
            result, attack_roll, _defence, _resist = complete(roll_dice(plan), rolling(roll))
            if result in LANDED:
                hp -= damage[attack_roll % 10][result is Result.PARRIED]
        self._hp[target] = hp
        if hp <= 0 < before:
            fighting.discard(target)


def skirmish(scene: Scene) -> _Skirmish:
    return _Skirmish(scene)
