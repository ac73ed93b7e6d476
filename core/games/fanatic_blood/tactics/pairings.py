"""This module caches the exact odds of attacks. Copies of a creature share them, and so do the fights of a tuner."""

from collections.abc import Iterable
from typing import NamedTuple

from core.base.codec import encode
from core.base.values import replace
from core.dice.counting import count_to_end
from core.dice.damage import Damage
from core.games.fanatic_blood.actions import Aim, AttackAction, skill_modifier
from core.games.fanatic_blood.effects import Inflict
from core.games.fanatic_blood.rules.odds import status_chances, ways_on
from core.games.fanatic_blood.rules.planning import plan_attack
from core.games.fanatic_blood.scene import Combatant, Scene
from core.games.fanatic_blood.status import Status

_MOST_KNOWN = 100_000


class Method(NamedTuple):
    """A `Method` is one way to attack: the ids of a weapon and of the skills that are used with it."""

    weapon: int
    skills: tuple[int, ...]
    is_volley: bool = False

    def action(self, attacker: Combatant, aims: Iterable[Aim]) -> AttackAction:
        modifiers = tuple([skill_modifier(attacker.id, attacker.sheet.skill(each)) for each in self.skills])
        return AttackAction(
            by=attacker.id, weapon=self.weapon, aims=tuple(aims), volley=self.is_volley, modifiers=modifiers
        )


class AttackOdds(NamedTuple):
    """`AttackOdds` holds what an attack can do to one target, whatever hit points the target has left."""

    damage: Damage
    # Each status comes with the chance that the attack gives it.
    inflicts: tuple[tuple[Status, float], ...]
    # This is the mean number of hit points that the attacker gains.
    drained: float


def count_odds(scene: Scene, action: AttackAction) -> dict[int, AttackOdds]:
    """Return an attack's odds by the id of each combatant whom it can strike, whether or not it can be paid for."""
    plan, found = plan_attack(scene, replace(action, overrule_cost=True, overrule_range=True)), {}
    statuses = {each.status.name: each.status for each in reversed(plan.effects) if isinstance(each, Inflict)}
    for who in plan.resistances:
        counted = count_to_end(ways_on(plan, who))
        damage = Damage(counted.landed, counted.ways)
        chances = status_chances(plan, who, counted.landed, counted.ways, None)
        inflicts = tuple((statuses[name], float(chance)) for name, chance in chances.items())
        found[who] = AttackOdds(damage, inflicts, damage.mean * sum(each.percent for each in plan.drains) / 100)
    return found


def statuses_key(combatant: Combatant) -> bytes:
    """Return a cache key for all that a combatant's statuses do to the odds, which leaves out how long they last."""
    if not combatant.statuses:
        return b""
    return encode([(s.name, s.modifiers, s.element, s.effects, s.cannot, s.ends_when_hurt) for s in combatant.statuses])


_known: dict[object, AttackOdds] = {}


class Pairings:
    """`Pairings` looks up the odds of one combatant's attack on another, in the scenes that follow from `start`."""

    def __init__(self, start: Scene) -> None:
        # Two combatants have the same `scores` if no attack's odds tell them apart, and the same `kind` if they also
        # have the same side, hit points and counters when fresh.
        self.scores: dict[int, bytes] = {}
        self.kinds: dict[int, int] = {}
        kinds: dict[object, int] = {}
        for each in start.combatants:
            sheet = each.sheet.fresh()
            scores = replace(sheet.anonymous(), hp=1, hp_now=None, counters={})
            self.scores[each.id] = encode((scores, start.body(each.id).locations, start.rules))
            kind = self.scores[each.id], sheet.side, sheet.hp, *sheet.counters.items()
            self.kinds[each.id] = kinds.setdefault(kind, len(kinds))

    def odds(self, scene: Scene, by: int, method: Method, aim: Aim) -> AttackOdds:
        attacker, target = scene[by], aim.target
        pair = self.scores[by], statuses_key(attacker), self.scores[target], statuses_key(scene[target])
        if (found := _known.get(key := (pair, method, aim.strikes, aim.distance))) is None:
            if len(_known) > _MOST_KNOWN:
                _known.clear()
            found = _known[key] = count_odds(scene, method.action(attacker, [aim]))[target]
        return found
