"""This module works out the exact odds of a mob's attacks in Fanatic Blood, where one attack affects the next.

An attack that drops its target cancels the rest, a status that begins or ends changes later attacks, and a cover lapses
if its owner falls. So each target is followed from attack to attack, together with anyone who can still affect them.
Combatants are followed apart until one attack involves them together, since until then their states are independent.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import lcm
from typing import NamedTuple

from core.base.codec import encode
from core.dice.counting import Counting, batches
from core.dice.odds import Odds, require_countable
from core.dice.steps import D100
from core.games.fanatic_blood.actions import Action, AttackAction
from core.games.fanatic_blood.effects import Cure, Heal, Inflict, TargetEffect
from core.games.fanatic_blood.events import Consequence, Cured, Inflicted
from core.games.fanatic_blood.rules.attack import leaves_down
from core.games.fanatic_blood.rules.consequences import Statuses, applicable_effects, statuses_after_consequence
from core.games.fanatic_blood.rules.costs import payments
from core.games.fanatic_blood.rules.odds import PLAN_WORK, Ways, ways_on
from core.games.fanatic_blood.rules.planning import AttackPlan, plan_attack
from core.games.fanatic_blood.rules.reactions import skills_used_by, without_lapsed
from core.games.fanatic_blood.scene import Scene
from core.model.scene import Fate
from core.model.statuses import after_damage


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


class _Counted(NamedTuple):
    """`_Counted` counts an attack's dice outcomes on one target, with the wholly parried ones by their total damage."""

    ways: Ways
    parried: dict[int, int]


_Conditions = tuple[_Condition, ...]
# This counts the dice outcomes that lead to each state of a group of combatants who have affected each other.
_States = Counter[tuple[_Conditions, _Suffered]]
# These are the states after an attack, their relative likelihood, and the attack's effect on the followed target.
_Outcome = tuple[_Conditions, int, _Branch | None]

# These are the amounts of work, for a `Counting`, of making one `_Branch` and of adding to the count of one state.
_BRANCH_WORK = 15
_STATE_WORK = 2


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


def _joined(groups: Sequence[_States], matter: set[int]) -> Counting[_States]:
    """Return the states of independent groups taken together, without the damage of those who are not in `matter`."""
    joined = _States({((), _Suffered()): 1})
    for group in groups:
        merged = _States()
        for (conditions, suffered), count in group.items():
            yield _STATE_WORK
            merged[tuple(each if each.who in matter else each._replace(damage=0) for each in conditions), suffered] += (
                count
            )
        require_countable(len(joined) * len(merged))
        earlier, joined = joined, _States()
        for (conditions, suffered), count in earlier.items():
            for batch in batches(merged.items()):
                yield _STATE_WORK * len(batch)
                for (others, more), weight in batch:
                    joined[conditions + others, suffered.and_then(more)] = count * weight
    return joined


class _OddsTracker:
    """An `_OddsTracker` works out a target's odds by following every possible state through a mob's attacks."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.statuses: dict[bytes, Statuses] = {}
        self._plans: dict[object, tuple[AttackPlan | None, dict[int, _Counted]]] = {}
        # These caches pay off because a mob's attacks are mostly alike, and meet the same conditions repeatedly.
        self._ways_found: dict[bytes, _Counted] = {}
        self._branches_found: dict[object, list[_Branch]] = {}

    def _ways_on(self, plan: AttackPlan, who: int) -> Counting[_Counted]:
        if (key := encode((who, [(each.terms, each.weapon) for each in plan.strikes]))) not in self._ways_found:
            ways = yield from ways_on(plan, who)
            self._ways_found[key] = _Counted(ways, (yield from ways.parried_by_damage()))
        return self._ways_found[key]

    def _key(self, statuses: Statuses) -> bytes:
        self.statuses[key := encode(statuses)] = statuses
        return key

    def _plan_and_ways(
        self, attack: AttackAction, conditions: _Conditions
    ) -> Counting[tuple[AttackPlan | None, dict[int, _Counted]]]:
        """Return an attack's plan given the combatants' `conditions`, and its counted dice outcomes by target id.

        The plan is None if a target has fallen, since the attack is then not made.
        """
        involved = [each for each in conditions if each.who in attack.involved]
        key = attack.by, *((each.who, each.statuses, each.fallen) for each in involved)
        if key not in self._plans:
            yield PLAN_WORK
            scene, counted = self._scene, {}
            for each in involved:
                scene = scene.with_combatant(each.who, statuses=self.statuses[each.statuses])
                scene = scene.with_fate(each.who, Fate.DOWN) if each.fallen else scene
            made = all(map(scene.fighting, attack.targets))
            plan = plan_attack(scene, without_lapsed(scene, attack)) if made else None
            if plan:
                for who in plan.resistances:
                    counted[who] = yield from self._ways_on(plan, who)
            self._plans[key] = plan, counted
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
                resistance = plan.resistance_of(who, hurt=branch.damage > 0)
                taken = int(branch.weight * resistance.chance_to_take(effect.status))
                suffered = branch.suffered.and_then(_Suffered(given=frozenset([effect.status.name])))
                yield branch._replace(weight=branch.weight - taken)
                yield _Branch(
                    self._with_consequence(after, Inflicted(who, effect.status)), taken, branch.damage, suffered
                )

    def _branches(self, plan: AttackPlan, counted: _Counted, before: _Condition) -> Counting[list[_Branch]]:
        resistances = plan.resistances[before.who], plan.resistances_once_hurt[before.who]
        effects = encode((plan.effects, resistances)) if plan.effects else None
        # `_ways_found` keeps every `_Counted` alive, so its id is never reused.
        if (key := (before, effects, id(counted))) not in self._branches_found:
            self._branches_found[key] = yield from self._new_branches(plan, counted, before)
        return self._branches_found[key]

    def _new_branches(self, plan: AttackPlan, counted: _Counted, before: _Condition) -> Counting[list[_Branch]]:
        # Scaling keeps the weights whole numbers through every roll against a status.
        scale = len(D100) ** len(plan.effects)
        found = [_Branch(before, counted.ways.missing * scale)]
        once_hurt = self._key(after_damage(self.statuses[before.statuses]))
        for damage, count in counted.ways.landed.items():
            yield _BRANCH_WORK
            fallen = leaves_down(self._scene, before.who, before.damage + damage)
            statuses = once_hurt if damage else before.statuses
            after = _Condition(before.who, statuses, 0 if fallen else before.damage + damage, fallen)
            parried = counted.parried.get(damage, 0)
            branches = [
                _Branch(after, each * scale, damage, _Suffered(True, hit, damage > 0))
                for hit, each in ((False, parried), (True, count - parried))
                if each
            ]
            for effect in () if fallen or not plan.effects else applicable_effects(plan.effects, hurt=damage > 0):
                earlier, branches = branches, []
                for branch in earlier:
                    yield _BRANCH_WORK
                    branches += self._after_effect(plan, effect, branch)
                require_countable(len(branches))
            found += branches
        return [each for each in found if each.weight]

    def _outcomes(
        self, attack: AttackAction, conditions: _Conditions, who: int, matter: set[int]
    ) -> Counting[list[_Outcome]]:
        """Return each result that an attack can have: the states after it, its likelihood, and its effect on `who`."""
        plan, counted = yield from self._plan_and_ways(attack, conditions)
        found: list[_Outcome] = [((), 1, None)]
        for before in (each for each in conditions if each.who in matter):
            branches = [_Branch(before)]
            if plan and before.who in counted:
                branches = yield from self._branches(plan, counted[before.who], before)
            require_countable(len(found) * len(branches))
            yield _STATE_WORK * (1 + len(found) * len(branches))
            found = [
                ((*after, each.after), weight * each.weight, each if before.who == who else own)
                for after, weight, own in found
                for each in branches
            ]
        return found

    def _after_attack(
        self, attack: AttackAction, earlier: _States, who: int, matter: set[int]
    ) -> Counting[tuple[_States, Fraction]]:
        """Return a group's states after an attack, and the mean damage that the attack does to `who`."""
        outcomes: dict[_Conditions, list[_Outcome]] = {}
        ways = {}
        for conditions, _suffered in earlier:
            if conditions not in outcomes:
                outcomes[conditions] = yield from self._outcomes(attack, conditions, who, matter)
                ways[conditions] = sum(weight for _after, weight, _own in outcomes[conditions])
        states, common, damage = _States(), lcm(*set(ways.values())), 0
        for (conditions, suffered), count in earlier.items():
            count *= common // ways[conditions]
            for batch in batches(outcomes[conditions]):
                yield _STATE_WORK * len(batch)
                for after, weight, own in batch:
                    states[after, suffered.and_then(own.suffered) if own else suffered] += count * weight
                    damage += count * weight * own.damage if own else 0
            require_countable(len(states))
        return states, Fraction(damage, states.total())

    def odds_on(self, attacks: Sequence[AttackAction], who: int) -> Counting[Odds]:
        steps = _attacks_affecting(attacks, who)
        followed = {who, *(each for attack, _matter in steps for each in attack.involved if each != attack.by)}
        start = (_Condition(each, self._key(self._scene[each].statuses)) for each in sorted(followed))
        # The keys are the ids of each group's combatants.
        groups = {frozenset([each.who]): _States({((each,), _Suffered()): 1}) for each in start}
        mean = Fraction(0)
        for attack, matter in steps:
            involved = [each for each in groups if not each.isdisjoint(attack.involved)]
            apart = [groups.pop(each) for each in involved]
            states = (yield from _joined(apart, matter)) if len(apart) > 1 else apart[0]
            states, damage = yield from self._after_attack(attack, states, who, matter)
            groups[frozenset(matter).intersection(chain(*involved))] = states
            mean += damage
        return (yield from self._final_odds(groups[frozenset([who])], who, mean))

    def _final_odds(self, states: _States, who: int, mean: Fraction) -> Counting[Odds]:
        ends, ways = Counter[tuple[bool, _Suffered]](), states.total()
        for (conditions, suffered), count in states.items():
            yield _STATE_WORK
            ends[conditions[0].fallen, suffered] += count

        def chance(holds: Callable[[_Suffered], bool]) -> Fraction:
            return Fraction(sum(count for (_fallen, suffered), count in ends.items() if holds(suffered)), ways)

        effects = (each for plan, struck in self._plans.values() if plan and who in struck for each in plan.effects)
        return Odds(
            lands=chance(lambda each: each.landed),
            parried=chance(lambda each: each.landed and not each.hit),
            hurts=chance(lambda each: each.hurt),
            downs=Fraction(sum(count for (fallen, _suffered), count in ends.items() if fallen), ways),
            mean=mean,
            inflicts={
                name: Fraction(sum(count for (_fallen, each), count in ends.items() if name in each.given), ways)
                for name in dict.fromkeys(each.status.name for each in effects if isinstance(each, Inflict))
            },
        )


def count_mob_odds(scene: Scene, actions: Sequence[Action]) -> Counting[dict[int, Odds]]:
    attacks = [each for each in actions if isinstance(each, AttackAction)]
    # This raises `InputError` unless there are uses for all the attacks, so no reaction can run out part of the way.
    payments(scene, skills_used_by(attacks))
    struck: list[int] = []
    for attack in attacks:
        yield PLAN_WORK
        struck += (*attack.targets, *plan_attack(scene, attack).resistances)
    tracker, found = _OddsTracker(scene), {}
    for who in dict.fromkeys(struck):
        found[who] = yield from tracker.odds_on(attacks, who)
    return found
