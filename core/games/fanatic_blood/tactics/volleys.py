"""This module aims a volley, an area or an attack on everyone, and never so that it could drop an ally."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf

from core.base import limits
from core.base.values import replace
from core.dice.steps import Roll
from core.games.api.player import Intent, Memory, Purpose, targets_in_order
from core.games.fanatic_blood.actions import Action, Aim
from core.games.fanatic_blood.rules import areas, moving
from core.games.fanatic_blood.rules.skill_use import affected
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.tactics.appraisal import Appraisal
from core.games.fanatic_blood.tactics.areas import CAUGHT_IN_AN_AREA, is_aimed_on_the_map, places_to_aim
from core.games.fanatic_blood.tactics.arsenal import Arsenal, Attack, strikes_to_try
from core.games.fanatic_blood.tactics.attacks import Option
from core.games.fanatic_blood.tactics.pairings import Method, Pairings, statuses_key
from core.grid.sets import Square
from core.model import board


def _aim(scene: Scene, by: int, attack: Attack, target: int, to_burst: int | None = None) -> Aim:
    measured = to_burst or (board.distance_between(scene, by, target) if scene.fight.places else None)
    return Aim(target, 1, measured or attack.weapon.nearest_in_range(1), given=measured is not None)


class Volleys:
    def __init__(self, pairings: Pairings, appraisal: Appraisal) -> None:
        self._pairings, self._appraisal = pairings, appraisal
        self._worths: dict[object, float] = {}

    def _worth_on(self, scene: Scene, by: int, aim: Aim, method: Method) -> float:
        odds, attacker, target = self._pairings.odds(scene, by, method, aim), scene[by], scene[aim.target]
        done = self._appraisal.attack_share(odds, attacker, target) * self._appraisal.weight(aim.target)
        if target.side != attacker.side:
            return done
        lingering = sum(max(status.damage, 0) * (status.rounds or 1) for status, _chance in odds.inflicts)
        return -inf if odds.damage.most + lingering >= target.sheet.damage_to_drop else -done

    def worth(self, scene: Scene, by: int, aims: Sequence[Aim], method: Method) -> float:
        """Return what an attack does to foes less what it does to allies, or minus infinity if it may drop an ally."""
        combatants, kinds, worth = scene.fight.combatants, self._pairings.kinds, 0.0
        sheet = combatants[by].sheet
        attack = kinds[by], statuses_key(combatants[by]), sheet.hp_left < sheet.hp, method
        for aim in aims:
            target = combatants[aim.target]
            key = attack, kinds[target.id], statuses_key(target), target.sheet.hp_now, aim.strikes, aim.distance
            if (found := self._worths.get(key)) is None:
                found = self._worths[key] = self._worth_on(scene, by, aim, method)
            worth += found
        return worth

    def _spread(self, scene: Scene, by: int, attack: Attack, aims: list[Aim], memory: Memory, roll: Roll) -> list[Aim]:
        """Return a volley's strikes spread over targets in the temperament's order, each getting as many as do most."""
        assert attack.skill is not None
        method, left, placed = attack.method, attack.skill.volley, list[Aim]()
        by_target = {each.target: each for each in aims}

        def all_on(who: int) -> Option:
            damage = self._pairings.odds(scene, by, method, replace(by_target[who], strikes=left)).damage
            return Option(0, damage.tries_to_do(scene[who].sheet.damage_to_drop), method, left, 1, attack.reach)

        in_order = targets_in_order(scene, by, list(by_target), all_on, self._appraisal.threat, memory, roll)
        for who, _picked_as in in_order:
            tried = (replace(by_target[who], strikes=each) for each in reversed(strikes_to_try(left)))
            placed.append(max(tried, key=lambda aim: self.worth(scene, by, [aim], method) / aim.strikes))
            if not (left := left - placed[-1].strikes):
                return placed
        return [*placed[:-1], replace(placed[-1], strikes=placed[-1].strikes + left)]

    def _ways_to_aim(
        self, scene: Scene, by: int, attack: Attack, memory: Memory, roll: Roll
    ) -> Iterator[tuple[list[Aim], Square | None]]:
        skill, foes, (nearest, farthest) = attack.skill, memory.visible_foes(scene, by), attack.reach
        assert skill is not None
        most = skill.volley or limits.STRIKES
        if is_aimed_on_the_map(scene, by, skill, foes):
            for square, caught in places_to_aim(scene, by, skill, foes, attack.reach):
                aims = [_aim(scene, by, attack, who, areas.burst_distance(scene, by, skill, square)) for who in caught]
                if len(aims) <= most and all(nearest <= each.distance <= farthest for each in aims):
                    yield aims, square
            return
        meant = affected(scene, by, skill, skill.meant_for) if skill.everyone else foes
        reached = moving.in_clear_reach(scene, by, [who for who in meant if who != by], attack.reach)
        aims = [_aim(scene, by, attack, who) for who in reached]
        if skill.everyone:
            yield aims[:most], None
        elif worths := {aim: worth for aim in aims if (worth := self.worth(scene, by, [aim], attack.method)) > 0}:
            if skill.area:
                yield sorted(worths, key=worths.__getitem__, reverse=True)[: min(most, CAUGHT_IN_AN_AREA)], None
            else:
                yield self._spread(scene, by, attack, list(worths), memory, roll), None

    def best(self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll) -> Intent[Action] | None:
        """Return the volley or area that does most from where a combatant stands, or None if none does any good."""
        best: Intent[Action] | None = None
        for attack in arsenal.volleys:
            for aims, square in self._ways_to_aim(scene, by, attack, memory, roll):
                method, worth = arsenal.with_additions(attack.method, 1, partial(self.worth, scene, by, aims))
                if worth > (best.worth if best else 0):
                    best = Intent(method.action(scene[by], aims), Purpose.ATTACK_SEVERAL, worth, aimed_at=square)
        return best
