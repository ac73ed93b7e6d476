"""This module puts a number on what an attack, a status or a healing does, so that the tactics can compare them."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from statistics import fmean

from core.base.codec import encode
from core.base.values import replace
from core.games.api.player import typical_opponents
from core.games.fanatic_blood.actions import Aim
from core.games.fanatic_blood.rules.resisting import Resistance
from core.games.fanatic_blood.scene import Combatant, Scene
from core.games.fanatic_blood.skill import Timing
from core.games.fanatic_blood.status import Status
from core.games.fanatic_blood.tactics.arsenal import Arsenal, Attack
from core.games.fanatic_blood.tactics.pairings import AttackOdds, Pairings

# Even someone who is harmless must be dropped before the fight is won.
_LEAST_WEIGHT = 0.02
_SHORTEST_FIGHT, _LONGEST_FIGHT = 2, 10


def _change(after: float, before: float) -> float:
    """Return the relative change from one rate to another, held between -1 and 1."""
    return min(after / before - 1, 1) if before else float(after > 0)


class Appraisal:
    """An `Appraisal` rates the combatants of one fight, as they are when fresh and against their typical opponents."""

    def __init__(self, start: Scene, pairings: Pairings) -> None:
        fresh = {each.id: replace(each, sheet=each.sheet.fresh(), statuses=()) for each in start.combatants}
        self._fresh, self._pairings, self._kinds = start.with_fight(combatants=fresh), pairings, pairings.kinds
        self._taking_part = [each for each in start.combatants if start.fighting(each.id) or each.is_waiting]
        self._opponents = typical_opponents(self._taking_part, start.fight.sides(), self._kinds)
        self._attacks: dict[int, list[Attack]] = {}
        self._threats: dict[int, float] = {}
        self._exposures: dict[tuple[int, int], float] = {}
        self._status_shares: dict[tuple[int, bytes], float] = {}

    def _rate(self, scene: Scene, by: int, target: int, hp: int) -> float:
        """Return the share of a target with `hp` hit points that a combatant drops in a turn, by their best attack."""
        if (attacks := self._attacks.get(self._kinds[by])) is None:
            sheet = self._fresh[by].sheet
            usable = [each for each in sheet.skills if each.timing is not Timing.REACTION and sheet.can_use(each)]
            arsenal = Arsenal(sheet, usable)
            attacks = self._attacks[self._kinds[by]] = arsenal.attacks + arsenal.volleys
        tries = inf
        for attack in attacks if not scene.stopped_by(by) else ():
            aim = Aim(target, 1 if attack.method.is_volley else attack.weapon.strikes, max(attack.reach[0], 1))
            tries = min(tries, self._pairings.odds(scene, by, attack.method, aim).damage.tries_to_do(hp))
        return 1 / tries

    def _against_opponents(self, who: int, rate: Callable[[int], float]) -> float:
        return fmean([rate(each) for each in self._opponents[self._fresh[who].side]] or [0])

    def _threat_in(self, scene: Scene, who: int) -> float:
        return self._against_opponents(who, lambda foe: self._rate(scene, who, foe, scene[foe].sheet.hp))

    def _exposure_in(self, scene: Scene, who: int, hp: int) -> float:
        return self._against_opponents(who, lambda foe: self._rate(scene, foe, who, hp))

    def threat(self, who: int) -> float:
        if (found := self._threats.get(kind := self._kinds[who])) is None:
            found = self._threats[kind] = self._threat_in(self._fresh, who)
        return found

    def weight(self, who: int) -> float:
        """Return what dropping a combatant, or keeping them up, is worth."""
        return self.threat(who) + _LEAST_WEIGHT

    def exposure(self, who: int, hp: int | None = None) -> float:
        hp = hp or self._fresh[who].sheet.hp
        if (found := self._exposures.get(key := (self._kinds[who], hp))) is None:
            found = self._exposures[key] = self._exposure_in(self._fresh, who, hp)
        return found

    @cached_property
    def _rounds(self) -> float:
        """Return roughly how many rounds the fight lasts: as many as the first side to fall can hold out."""
        lasting = []
        for side in self._opponents:
            members = [each.id for each in self._taking_part if each.side == side]
            tries = sum(1 / rate if (rate := self.exposure(who)) else inf for who in members)
            lasting += [tries / opponents] if members and (opponents := len(self._taking_part) - len(members)) else []
        return max(min([*lasting, _LONGEST_FIGHT]), _SHORTEST_FIGHT)

    def _duration(self, who: int, status: Status) -> float:
        if status.once or status.ends_when_hurt:
            return 1
        staying = float(Resistance.of(self._fresh, who).chance_to_take(status))
        return min(status.rounds or inf, 1 / (1 - staying) if staying < 1 else inf, self._rounds - 1)

    def status_share(self, who: int, status: Status) -> float:
        """Return the share of a combatant that a status adds to them while it lasts. It is below 0 for a harmful one.

        The share counts what the status does to their attacks, to attacks on them, and to their hit points.
        """
        if (found := self._status_shares.get(key := (self._kinds[who], encode(status)))) is None:
            scene, hp = self._fresh.with_status(who, status), self._fresh[who].sheet.hp
            offence = _change(self._threat_in(scene, who), self.threat(who))
            defence = -_change(self._exposure_in(scene, who, hp), self.exposure(who))
            each_round = (offence + defence) / self._rounds - status.damage / hp
            found = self._status_shares[key] = each_round * self._duration(who, status)
        return found

    def healing_share(self, combatant: Combatant, amount: int) -> float:
        """Return the share of the way to a combatant's fall that a healing undoes. One that raises them gives 1."""
        before = combatant.sheet.hp_left
        if (after := min(before + amount, combatant.sheet.hp)) <= max(before, 0):
            return 0
        return 1 if before <= 0 else -_change(self.exposure(combatant.id, after), self.exposure(combatant.id, before))

    def attack_share(self, odds: AttackOdds, attacker: Combatant, target: Combatant) -> float:
        """Return the share of a target's fall that an attack brings about, with its statuses and what it drains."""
        share = 1 / odds.damage.tries_to_do(target.sheet.damage_to_drop)
        for status, chance in odds.inflicts:
            if all(each.name != status.name for each in target.statuses):
                share -= chance * (1 - share) * self.status_share(target.id, status)
        if odds.drained and attacker.sheet.hp_left < attacker.sheet.hp:
            share += odds.drained / attacker.sheet.hp
        return share
