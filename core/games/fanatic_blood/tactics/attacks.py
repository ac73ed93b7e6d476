"""This module picks the target, the weapon, the strikes and the skills of an attack on one target, and walks to it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from core.base.values import replace
from core.dice.steps import Roll
from core.games.api.player import Intent, Memory, PickedAs, Purpose, targets_in_order
from core.games.fanatic_blood.actions import Action, Aim
from core.games.fanatic_blood.rules import moving
from core.games.fanatic_blood.scene import Scene
from core.games.fanatic_blood.tactics.appraisal import Appraisal
from core.games.fanatic_blood.tactics.arsenal import Arsenal, strikes_to_try
from core.games.fanatic_blood.tactics.pairings import Method, Pairings, statuses_key
from core.games.fanatic_blood.weapon import Range
from core.model import board

# A combatant who finds no way to this many targets in a row just walks toward the nearest.
_MOST_WALKS_TRIED = 3


class Option(NamedTuple):
    """An `Option` is the best attack that a combatant has on one target."""

    share: float
    tries: float
    method: Method
    strikes: int
    distance: int
    reach: Range


class Attacks:
    """`Attacks` chooses attacks on one target by their exact odds, and keeps each choice for the next like case."""

    def __init__(self, pairings: Pairings, appraisal: Appraisal) -> None:
        self._pairings, self._appraisal = pairings, appraisal
        self._options: dict[object, Option | None] = {}
        self._actions: dict[object, Action] = {}

    def share(self, scene: Scene, by: int, aim: Aim, method: Method) -> float:
        return self._appraisal.attack_share(self._pairings.odds(scene, by, method, aim), scene[by], scene[aim.target])

    def _work_out_best(
        self, scene: Scene, by: int, arsenal: Arsenal, target: int, distance: int | None, steps: int
    ) -> Option | None:
        best = None
        for attack in arsenal.attacks:
            at = attack.weapon.nearest_in_range(distance or 1)
            for strikes in strikes_to_try(attack.weapon.strikes) if abs(at - (distance or at)) <= steps else ():
                aim = Aim(target, strikes, at)
                method, share = arsenal.with_additions(attack.method, strikes, partial(self.share, scene, by, aim))
                if share > (best.share if best else 0):
                    damage = self._pairings.odds(scene, by, method, aim).damage
                    tries = damage.tries_to_do(scene[target].sheet.damage_to_drop)
                    best = Option(share, tries, method, strikes, at, attack.reach)
        return best

    def best_on(
        self, scene: Scene, by: int, arsenal: Arsenal, target: int, distance: int | None = None, steps: int = 0
    ) -> Option | None:
        """Return the attack that does most toward dropping a target, or None if no attack does anything.

        On the map, only a weapon counts that is in range at `distance`, or would be after a walk of `steps` squares.
        """
        attacker, defender = scene.fight.combatants[by], scene.fight.combatants[target]
        key = (
            arsenal,
            attacker.statuses and statuses_key(attacker),
            arsenal.drains and attacker.sheet.hp_left < attacker.sheet.hp,
            self._pairings.kinds[target],
            defender.statuses and statuses_key(defender),
            defender.sheet.hp_now,
            distance,
            steps,
        )
        try:
            return self._options[key]
        except KeyError:
            found = self._options[key] = self._work_out_best(scene, by, arsenal, target, distance, steps)
            return found

    def _intent(self, scene: Scene, by: int, target: int, option: Option, picked_as: PickedAs) -> Intent[Action]:
        is_measured = by in scene.fight.places and target in scene.fight.places
        key = by, target, option.method, option.strikes, option.distance, is_measured
        if (action := self._actions.get(key)) is None:
            aim = Aim(target, option.strikes, option.distance, is_measured)
            action = self._actions[key] = option.method.action(scene[by], [aim])
        return Intent(action, Purpose.ATTACK, option.share, picked_as, option.tries)

    def _best_from_here(self, scene: Scene, by: int, arsenal: Arsenal, target: int) -> Option | None:
        option = self.best_on(scene, by, arsenal, target, board.distance_between(scene, by, target))
        return None if option is None or board.wall_between(scene, by, target) else option

    def standing_still(
        self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll
    ) -> Intent[Action] | None:
        foes = memory.visible_foes(scene, by)
        best = partial(self._best_from_here if by in scene.fight.places else self.best_on, scene, by, arsenal)
        for target, picked_as in targets_in_order(scene, by, foes, best, self._appraisal.threat, memory, roll):
            if option := best(target):
                return self._intent(scene, by, target, option, picked_as)
        return None

    def _walking(
        self, scene: Scene, by: int, arsenal: Arsenal, foes: Sequence[int], memory: Memory, roll: Roll
    ) -> tuple[Intent[Action] | None, Scene]:
        """Return an attack on a target whom a combatant can get in reach this turn, and the scene after the walk."""
        steps = moving.squares_left(scene, by)
        distances = {who: board.distance_between(scene, by, who) for who in foes}
        options = {who: self.best_on(scene, by, arsenal, who, each, steps) for who, each in distances.items()}
        near = [who for who in foes if options[who]]
        in_order = targets_in_order(scene, by, near, options.get, self._appraisal.threat, memory, roll)
        for _try, (target, picked_as) in zip(range(_MOST_WALKS_TRIED), in_order, strict=False):
            planned = options[target]
            assert planned is not None
            if planned.distance == distances[target] and not board.wall_between(scene, by, target):
                return self._intent(scene, by, target, planned, picked_as), scene
            there = moving.after_closing_in(scene, by, [target], planned.reach)
            if option := self._best_from_here(there, by, arsenal, target):
                return self._intent(there, by, target, option, picked_as), there
        return self.standing_still(scene, by, arsenal, memory, roll), scene

    def _approaching(
        self, scene: Scene, by: int, arsenal: Arsenal, foes: Sequence[int], memory: Memory, roll: Roll
    ) -> tuple[Intent[Action] | None, Scene]:
        """Return the scene after a walk toward the nearest foe who can be hurt, and the attack that the walk is for."""
        options = {who: option for who in foes if (option := self.best_on(scene, by, arsenal, who))}
        if not options:
            reaches = [each.reach for each in arsenal.volleys]
            return None, moving.after_closing_in(scene, by, foes, reaches[0]) if reaches else scene
        target = board.nearest(scene, by, list(options))[0]
        there = moving.after_closing_in(scene, by, list(options), options[target].reach)
        if found := self.standing_still(there, by, arsenal, memory, roll):
            return found, there
        intent = self._intent(there, by, target, options[target], PickedAs.NEAREST)
        return replace(intent, worth=0, is_in_reach=False), there

    def on_one_target(
        self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll
    ) -> tuple[Intent[Action] | None, Scene]:
        """Return the attack that a combatant would make on one target, and the scene after any walk toward it.

        The intent's worth is the attack's share, which the caller weights if there is anything to compare it with.
        """
        if by not in scene.fight.places:
            return self.standing_still(scene, by, arsenal, memory, roll), scene
        foes = memory.visible_foes(scene, by)
        found, there = self._walking(scene, by, arsenal, foes, memory, roll)
        return (found, there) if found else self._approaching(scene, by, arsenal, foes, memory, roll)
