"""This module finds the best blow of one combatant on another by the exact odds, and the best defence against it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import NamedTuple

from core.base.codec import encode
from core.base.values import replace
from core.dice.damage import Damage
from core.games.combattimenti.rules.attack import plan_blow, usual_attack
from core.games.combattimenti.rules.odds import ways_of
from core.games.combattimenti.scene import Combatant, Scene
from core.games.combattimenti.sheet import Defence, Kind, Weapon
from core.games.combattimenti.tactics.plain import simplified

# Wounds are compared in this many steps from none to a fracture, so that like cases share one choice.
_STEPS = 50
_MOST_KNOWN = 100_000


class Option(NamedTuple):
    """An `Option` is the best blow that a combatant has on one target, with the defence that is best against it."""

    # This is the share of the target's fall that the blow brings about, less that of the attacker's own by recoil.
    share: float
    tries: float
    weapon: Weapon
    location: str
    defence: Defence


class _BlowOdds(NamedTuple):
    damage: Damage
    # This is None unless the recoil wounds a location that can drop the attacker.
    recoil: Damage | None


_known: dict[object, _BlowOdds] = {}


def _statuses_key(combatant: Combatant) -> bytes:
    return encode([each.modifiers for each in combatant.statuses]) if combatant.statuses else b""


class Pairings:
    """`Pairings` chooses blows in the scenes that follow from `start`, and keeps each choice for the next like case."""

    def __init__(self, start: Scene) -> None:
        self._step = start.rules.fracture / _STEPS
        self._scores: dict[int, bytes] = {}
        # Combatants of one kind have the same scores.
        self.kinds: dict[int, int] = {}
        # These are the resistances of the locations at which a wound can drop each combatant.
        self._vital: dict[int, dict[str, Fraction]] = {}
        self._fears_recoil: set[int] = set()
        kinds: dict[bytes, int] = {}
        for each in start.combatants:
            sheet, body = each.sheet, start.body(each.id)
            scores = replace(sheet.fresh().anonymous(), counters={}, defence=Defence.DODGE)
            self._scores[each.id] = encode((scores, body.locations, start.rules))
            self.kinds[each.id] = kinds.setdefault(self._scores[each.id], len(kinds))
            vital = (one.id for one in body.locations if sheet.damage_to_drop(one.id, start.rules, body) is not None)
            self._vital[each.id] = {location: sheet.resistance_at(location) for location in vital}
            if any(one.kind is Kind.UNARMED and one.limb in self._vital[each.id] for one in sheet.attacks):
                self._fears_recoil.add(each.id)
        self._options: dict[object, Option | None] = {}

    def _steps_of_wounds(self, combatant: Combatant) -> tuple[tuple[str, int], ...]:
        # Dividing the fractions themselves would take most of a simulated turn's time.
        over, under, vital = self._step.numerator, self._step.denominator, self._vital[combatant.id]
        wounds = combatant.sheet.wounds.items()
        return tuple(
            [(at, wound.numerator * under // (wound.denominator * over)) for at, wound in wounds if at in vital]
        )

    def _odds(self, scene: Scene, by: int, target: int, weapon: Weapon, location: str, defence: Defence) -> _BlowOdds:
        pair = self._scores[by], _statuses_key(scene[by]), self._scores[target], _statuses_key(scene[target])
        if (found := _known.get(key := (pair, weapon.id, location, defence))) is None:
            scene = simplified(scene)
            action = replace(usual_attack(scene, by, target, weapon, location), defence=defence, overrule_cost=True)
            plan = plan_blow(scene, action)
            (landed, _parried, ways), steps, recoil = ways_of(plan), Counter[int](), None
            for damage, count in landed.items():
                steps[max(round(damage / self._step), damage > 0)] += count
            if plan.recoil and plan.recoil.limb in self._vital[by]:
                recoil = Damage({max(round(plan.recoil.damage / self._step), 1): landed.total()}, ways)
            if len(_known) > _MOST_KNOWN:
                _known.clear()
            found = _known[key] = _BlowOdds(Damage(steps, ways), recoil)
        return found

    def _locations_to_try(self, target: int, wounds: Mapping[str, int]) -> Iterator[str]:
        """Yield each location that can drop a target, unless a softer one is wounded at least as badly."""
        worst = -1
        for location, _resistance in sorted(self._vital[target].items(), key=lambda each: each[1]):
            if wounds.get(location, 0) > worst:
                worst = wounds.get(location, 0)
                yield location

    def _options_on(self, scene: Scene, by: int, target: int, weapon: Weapon) -> Iterator[Option]:
        own, theirs = dict(self._steps_of_wounds(scene[by])), dict(self._steps_of_wounds(scene[target]))

        def against(location: str, defence: Defence) -> Option:
            damage, recoil = self._odds(scene, by, target, weapon, location, defence)
            tries = damage.tries_to_do(max(_STEPS - theirs.get(location, 0), 1))
            cost = 1 / recoil.tries_to_do(max(_STEPS - own.get(weapon.limb or "", 0), 1)) if recoil else 0
            return Option(1 / tries - cost, tries, weapon, location, defence)

        # A dodge takes no damage, so a parry can be better only by making the attacker suffer recoil.
        defences = list(Defence) if by in self._fears_recoil and weapon.kind is Kind.UNARMED else [Defence.DODGE]
        for location in self._locations_to_try(target, theirs):
            yield min((against(location, each) for each in defences), key=lambda option: option.share)

    def best_on(self, scene: Scene, by: int, weapons: tuple[int, ...], target: int) -> Option | None:
        """Return the blow that does most toward dropping a target, or None if no blow can hurt them.

        `weapons` has the ids of the weapons to choose from. One that needs no ammunition wins a tie.
        """
        attacker, defender = scene.fight.combatants[by], scene.fight.combatants[target]
        key = (
            self.kinds[by],
            weapons,
            attacker.statuses and _statuses_key(attacker),
            by in self._fears_recoil and self._steps_of_wounds(attacker),
            self.kinds[target],
            defender.statuses and _statuses_key(defender),
            self._steps_of_wounds(defender),
        )
        if key not in self._options:
            thrifty_first = sorted(map(attacker.sheet.weapon, weapons), key=lambda each: bool(each.spend))
            options = (each for weapon in thrifty_first for each in self._options_on(scene, by, target, weapon))
            useful = (each for each in options if each.tries < inf)
            self._options[key] = max(useful, key=lambda each: each.share, default=None)
        return self._options[key]
