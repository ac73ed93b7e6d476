"""How Combattimenti combatants fight when no GM decides."""

from collections import defaultdict
from fractions import Fraction
from functools import cache, partial

from msgspec.structs import replace

from core.dice import D20, Roll, complete, rolling
from core.fight import Event
from core.games.combattimenti.round_state import Scene
from core.games.combattimenti.rules import blow, turns
from core.games.combattimenti.rules.attack import AttackAction, plan_blow, recoil_of
from core.games.combattimenti.rules.blow import Result
from core.games.combattimenti.rules.follow_ups import opening_after, usual_attack
from core.games.combattimenti.sheet import Sheet
from core.i18n import _

_AVERAGE_FACE = Fraction(21, 2)


def description() -> str:
    return _(
        "Everyone attacks a random enemy who is still fighting, standing, with their hardest-hitting attack at "
        "its usual speed, aimed at the weakest place that can drop them. Defenders keep to their standing choice "
        "of dodge or parry, and counter once a turn when they may. Left out: statuses, running, surrender and flight."
    )


def _hardest_hitting(sheet: Sheet) -> int:
    forces = [(_AVERAGE_FACE + sheet.skill_for(each)) * each.coefficient * each.speed**2 for each in sheet.attacks]
    return forces.index(max(forces))


def attack(scene: Scene, by: int, target: int) -> AttackAction | None:
    attacker, defender = scene[by].sheet, scene[target].sheet
    if not attacker.attacks:
        return None
    weakest = min(scene.body(target).locations, key=lambda each: (each.limb, defender.resistance_at(each.id)))
    return usual_attack(scene, by, target, attacker.attacks[_hardest_hitting(attacker)], weakest.id)


def reply(scene: Scene, event: Event) -> AttackAction | None:
    opening = opening_after(scene, event)
    counter = attack(scene, opening.by, opening.against) if opening and opening.may_counter else None
    return counter and replace(counter, counter=True)


class _Matchup:
    """One combatant's usual attack on another, with each judgement of its dice remembered."""

    def __init__(self, scene: Scene, action: AttackAction) -> None:
        plan = plan_blow(scene, action)
        self.location = action.location
        self.recoil = recoil_of(scene, action)
        self._tests_precision = plan.terms.tests_precision
        self._judge = cache(partial(blow.judge_faces, plan))
        self._damage = cache(partial(blow.damage_of_faces, plan))

    def roll(self, roll: Roll) -> tuple[Result, Fraction | None]:
        precision = roll(D20) if self._tests_precision else None
        force = roll(D20)
        result = self._judge(precision, roll(D20))
        if result is Result.DODGED:
            return result, None
        return result, self._damage(force, roll(D20) if result is Result.PARRIED else None)


class _Skirmish:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene.with_round_state(kept_reflex={}, backs_turned=())
        self._matchup = cache(self._plan)
        self.reset()

    def _plan(self, by: int, target: int) -> _Matchup | None:
        action = attack(self._scene, by, target)
        return _Matchup(self._scene, action) if action else None

    def reset(self) -> None:
        self._order: list[int] = []
        self._wounds = {each.id: defaultdict(Fraction, each.sheet.wounds) for each in self._scene.combatants}

    def order(self, roll: Roll, fighting: set[int]) -> list[int]:
        if not self._order:
            self._order = turns.order(complete(turns.roll(self._scene), rolling(roll)).scene)
        return self._order

    def _wound(self, who: int, location: str, damage: Fraction, fighting: set[int]) -> None:
        before = self._wounds[who][location]
        self._wounds[who][location] = after = before + damage
        if after >= self._scene.rules.fracture > before and not self._scene.body(who).location(location).limb:
            fighting.discard(who)

    def _strike(self, by: int, target: int, roll: Roll, fighting: set[int]) -> bool:
        """Whether the target may counter."""
        matchup = self._matchup(by, target)
        if matchup is None:
            return False
        result, damage = matchup.roll(roll)
        if damage:
            self._wound(target, matchup.location, damage, fighting)
        if matchup.recoil and result is not Result.DODGED:
            self._wound(by, matchup.recoil.limb, matchup.recoil.damage, fighting)
        return (result is not Result.HIT or not damage) and by in fighting and target in fighting

    def attack(self, by: int, target: int, roll: Roll, fighting: set[int]) -> None:
        if self._strike(by, target, roll, fighting):
            self._strike(target, by, roll, fighting)


def skirmish(scene: Scene) -> _Skirmish:
    return _Skirmish(scene)
