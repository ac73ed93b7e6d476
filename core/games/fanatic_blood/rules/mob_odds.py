"""This module works out the exact odds of a mob's attacks in Fanatic Blood, where one attack affects the next.

An attack that drops its target cancels the rest, a status changes later attacks, and a cover lapses if its owner falls.
So each target is followed from attack to attack, together with anyone else who can still affect that target.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod
from typing import NamedTuple

from core.base.codec import encode
from core.dice.odds import Odds, require_countable
from core.dice.steps import D100
from core.games.fanatic_blood.actions import Action, AttackAction
from core.games.fanatic_blood.effects import Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.events import Consequence, Cured, Inflicted
from core.games.fanatic_blood.modifiers import SkillOf
from core.games.fanatic_blood.rules.attack import leaves_down
from core.games.fanatic_blood.rules.consequences import Statuses, applicable_effects, statuses_after_consequence
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.odds import Ways, ways_on
from core.games.fanatic_blood.rules.planning import AttackPlan, plan_attack
from core.games.fanatic_blood.rules.reactions import without_lapsed
from core.games.fanatic_blood.scene import Scene
from core.model.scene import Fate


class _Condition(NamedTuple):
    """A `_Condition` is one combatant's possible damage and statuses part of the way through a mob's attacks.

    `statuses` is a key of `_OddsTracker.statuses`. `damage` no longer matters once the combatant has fallen.
    """

    who: int
    statuses: bytes
    damage: int = 0
    fallen: bool = False


class _Suffered(NamedTuple):
    """`_Suffered` says what a target has suffered from a mob so far: a landed strike, damage and statuses."""

    landed: bool = False
    # This is true if a strike landed and was not parried.
    hit: bool = False
    hurt: bool = False
    given: frozenset[str] = frozenset()

    def and_then(self, more: "_Suffered") -> "_Suffered":
        if more.landed <= self.landed and more.hit <= self.hit and more.hurt <= self.hurt and more.given <= self.given:
            return self
        return _Suffered(
            self.landed or more.landed, self.hit or more.hit, self.hurt or more.hurt, self.given | more.given
        )


class _Branch(NamedTuple):
    """A `_Branch` is one possible result of an attack for one combatant. `weight` is its relative likelihood."""

    after: _Condition
    weight: int = 1
    damage: int = 0
    suffered: _Suffered = _Suffered()


_Conditions = tuple[_Condition, ...]


def _attacks_affecting(attacks: Sequence[AttackAction], who: int) -> list[tuple[AttackAction, set[int]]]:
    """Return those of a mob's attacks that can change a combatant's odds, directly or through someone who reacts.

    Each attack comes with the ids of the combatants whose state must still be tracked after it.
    """
    found, matter = [], {who}
    for attack in reversed(attacks):
        if not matter.isdisjoint(attack.involved):
            found.append((attack, matter))
            matter = matter | set(attack.involved) - {attack.by}
    return found[::-1]


class _OddsTracker:
    """An `_OddsTracker` works out a target's odds by following every possible state through a mob's attacks."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.statuses: dict[bytes, Statuses] = {}
        self._plans: dict[object, tuple[AttackPlan | None, dict[int, Ways]]] = {}
        # These caches pay off because a mob's attacks are mostly alike, and meet the same conditions repeatedly.
        self._ways_found: dict[bytes, Ways] = {}
        self._branches_found: dict[object, list[_Branch]] = {}

    def _ways_on(self, plan: AttackPlan, who: int) -> Ways:
        if (key := encode((who, [(each.terms, each.weapon) for each in plan.strikes]))) not in self._ways_found:
            self._ways_found[key] = ways_on(plan, who)
        return self._ways_found[key]

    def _key(self, statuses: Statuses) -> bytes:
        self.statuses[key := encode(statuses)] = statuses
        return key

    def _plan_and_ways(
        self, attack: AttackAction, conditions: _Conditions
    ) -> tuple[AttackPlan | None, dict[int, Ways]]:
        """Return an attack's plan given the combatants' `conditions`, and its counted dice outcomes by target id.

        The plan is None if a target has fallen, since the attack is then not made.
        """
        involved = [each for each in conditions if each.who in attack.involved]
        key = attack.by, *((each.statuses, each.fallen) for each in involved)
        if key not in self._plans:
            scene = self._scene
            for each in involved:
                scene = scene.with_combatant(each.who, statuses=self.statuses[each.statuses])
                scene = scene.with_fate(each.who, Fate.DOWN) if each.fallen else scene
            made = all(map(scene.fighting, attack.targets))
            plan = plan_attack(scene, without_lapsed(scene, attack)) if made else None
            self._plans[key] = plan, {who: self._ways_on(plan, who) for who in plan.resistances} if plan else {}
        return self._plans[key]

    def _with_consequence(self, condition: _Condition, consequence: Consequence) -> _Condition:
        return condition._replace(
            statuses=self._key(statuses_after_consequence(self.statuses[condition.statuses], consequence))
        )

    def _after_effect(self, plan: AttackPlan, effect: TargetEffect, branch: _Branch) -> Iterator[_Branch]:
        after, who = branch.after, branch.after.who
        match effect:
            case Heal():
                sheet = self._scene[who].sheet
                healed = sheet.damaged(after.damage).healed(effect.amount)
                yield branch._replace(after=after._replace(damage=sheet.hp_left - healed.hp_left))
            case Cure():
                yield branch._replace(after=self._with_consequence(after, Cured(who, effect, ())))
            case Inflict():
                taken = int(branch.weight * plan.resistances[who].chance_to_take(effect.status))
                suffered = branch.suffered.and_then(_Suffered(given=frozenset([effect.status.name])))
                yield branch._replace(weight=branch.weight - taken)
                yield _Branch(
                    self._with_consequence(after, Inflicted(who, effect.status)), taken, branch.damage, suffered
                )

    def _branches(self, plan: AttackPlan, ways: Ways, before: _Condition) -> list[_Branch]:
        effects = encode((plan.effects, plan.resistances[before.who])) if plan.effects else None
        if (key := (before, effects, ways.ways, ways.parried, *ways.landed.items())) not in self._branches_found:
            self._branches_found[key] = self._new_branches(plan, ways, before)
        return self._branches_found[key]

    def _new_branches(self, plan: AttackPlan, ways: Ways, before: _Condition) -> list[_Branch]:
        # Scaling keeps the weights whole numbers through every roll against a status.
        scale = len(D100) ** len(plan.effects)
        found = [_Branch(before, ways.missing * scale)]
        for damage, count in ways.landed.items():
            fallen = leaves_down(self._scene, before.who, before.damage + damage)
            after = _Condition(before.who, before.statuses, 0 if fallen else before.damage + damage, fallen)
            parried = ways.parried_by_damage.get(damage, 0)
            branches = [
                _Branch(after, each * scale, damage, _Suffered(True, hit, damage > 0))
                for hit, each in ((False, parried), (True, count - parried))
                if each
            ]
            for effect in () if fallen or not plan.effects else applicable_effects(plan.effects, hurt=damage > 0):
                branches = [each for branch in branches for each in self._after_effect(plan, effect, branch)]
            found += branches
        return [each for each in found if each.weight]

    def _outcomes(
        self, attack: AttackAction, conditions: _Conditions, who: int, matter: set[int]
    ) -> list[tuple[_Conditions, int, _Branch]]:
        """Return each result that an attack can have: the states after it, its likelihood, and its effect on `who`."""
        plan, ways = self._plan_and_ways(attack, conditions)
        kept = [each for each in conditions if each.who in matter]
        each_way = (
            self._branches(plan, ways[each.who], each) if plan and each.who in ways else [_Branch(each)]
            for each in kept
        )
        if len(kept) == 1:
            return [((each.after,), each.weight, each) for each in next(each_way)]
        own = [each.who for each in kept].index(who)
        return [
            (tuple(each.after for each in together), prod(each.weight for each in together), together[own])
            for together in product(*each_way)
        ]

    def odds_on(self, attacks: Sequence[AttackAction], who: int) -> Odds:
        steps = _attacks_affecting(attacks, who)
        followed = {who, *(each for attack, _matter in steps for each in attack.involved if each != attack.by)}
        start = tuple(_Condition(each, self._key(self._scene[each].statuses)) for each in sorted(followed))
        states, mean = Counter({(start, _Suffered()): 1}), Fraction(0)
        for attack, matter in steps:
            outcomes = {each: self._outcomes(attack, each, who, matter) for each in {state[0] for state in states}}
            ways = {each: sum(outcome[1] for outcome in found) for each, found in outcomes.items()}
            common, damage = lcm(*ways.values()), 0
            earlier, states = states, Counter()
            for (conditions, suffered), count in earlier.items():
                count *= common // ways[conditions]
                for after, weight, branch in outcomes[conditions]:
                    states[after, suffered.and_then(branch.suffered)] += count * weight
                    damage += count * weight * branch.damage
                require_countable(len(states))
            mean += Fraction(damage, states.total())
        return self._final_odds(states, who, mean)

    def _final_odds(self, states: Counter[tuple[_Conditions, _Suffered]], who: int, mean: Fraction) -> Odds:
        def chance(counts: Iterable[int]) -> Fraction:
            return Fraction(sum(counts), states.total())

        ends = [(conditions[0].fallen, suffered, count) for (conditions, suffered), count in states.items()]
        effects = (each for plan, struck in self._plans.values() if plan and who in struck for each in plan.effects)
        return Odds(
            lands=chance(count for _fallen, suffered, count in ends if suffered.landed),
            parried=chance(count for _fallen, suffered, count in ends if suffered.landed and not suffered.hit),
            hurts=chance(count for _fallen, suffered, count in ends if suffered.hurt),
            downs=chance(count for fallen, _suffered, count in ends if fallen),
            mean=mean,
            inflicts={
                name: chance(count for _fallen, suffered, count in ends if name in suffered.given)
                for name in dict.fromkeys(each.status.name for each in effects if isinstance(each, Inflict))
            },
        )


def mob_odds(scene: Scene, actions: Sequence[Action]) -> dict[int, Odds]:
    attacks = [each for each in actions if isinstance(each, AttackAction)]
    # This raises `InputError` unless there are uses for all the attacks, so no reaction can run out part of the way.
    payments(scene, sum((each.skills_used for each in attacks), Counter[SkillOf]()))
    struck = (who for each in attacks for who in (*each.targets, *plan_attack(scene, each).resistances))
    tracker = _OddsTracker(scene)
    return {who: tracker.odds_on(attacks, who) for who in dict.fromkeys(struck)}
