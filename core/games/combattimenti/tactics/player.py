"""This module puts a Combattimenti turn together: a blow, and the counterattacks that follow from it."""

from collections.abc import Generator, Sequence
from functools import partial
from statistics import fmean

from core.base.i18n import _
from core.base.values import replace
from core.dice.steps import Roll
from core.games.api import player
from core.games.api.player import Intent, Memory, PickedAs, Purpose, targets_in_order, typical_opponents
from core.games.combattimenti.actions import Action, AttackAction
from core.games.combattimenti.events import Attacked
from core.games.combattimenti.rules.attack import usual_attack
from core.games.combattimenti.rules.follow_ups import may_counter
from core.games.combattimenti.scene import Outcome, Scene, gap_between, hold_on
from core.games.combattimenti.sheet import Kind
from core.games.combattimenti.tactics.description import MOST_COUNTERS
from core.games.combattimenti.tactics.pairings import Option, Pairings
from core.model.fight_cues import held_back


class Player(player.Player[Scene, Action]):
    def __init__(self, start: Scene) -> None:
        fresh = {each.id: replace(each, sheet=each.sheet.fresh(), statuses=()) for each in start.combatants}
        self._start, self._fresh, self._pairings = start, start.with_fight(combatants=fresh), Pairings(start)
        taking_part = [each for each in start.combatants if start.fighting(each.id) or each.is_waiting]
        self._opponents = typical_opponents(taking_part, start.fight.sides(), self._pairings.kinds)
        self._holding_back = {each.id for each in start.combatants if held_back(start, each.id)}
        self._threats: dict[int, float] = {}
        self._blows: dict[object, AttackAction] = {}

    def _rate(self, by: int, target: int) -> float:
        weapons = tuple(each.id for each in self._fresh[by].sheet.loaded_weapons)
        return 1 / option.tries if (option := self._pairings.best_on(self._fresh, by, weapons, target)) else 0

    def threat(self, who: int) -> float:
        if who not in self._threats:
            self._threats[who] = fmean([self._rate(who, foe) for foe in self._opponents[self._fresh[who].side]] or [0])
        return self._threats[who]

    def exposure(self, who: int) -> float:
        return fmean([self._rate(foe, who) for foe in self._opponents[self._fresh[who].side]] or [0])

    def _weapons(self, scene: Scene, by: int) -> tuple[int, ...]:
        """Return the ids of the weapons that a combatant has ammunition for, and does not hold back for a cue."""
        sheet, held = scene[by].sheet, held_back(scene, by) if by in self._holding_back else ()
        return tuple(
            [one.id for one in sheet.attacks if one.id not in held and (not one.spend or sheet.can_pay(one.spend))]
        )

    def _best_on(self, scene: Scene, by: int, weapons: tuple[int, ...], target: int) -> Option | None:
        if scene.fight.round_state.gaps and gap_between(scene, by, target):
            weapons = tuple(each for each in weapons if scene[by].sheet.weapon(each).kind is Kind.RANGED)
        return self._pairings.best_on(scene, by, weapons, target)

    def _choice(
        self, scene: Scene, by: int, weapons: Sequence[int], memory: Memory, roll: Roll
    ) -> tuple[int, Option, PickedAs] | None:
        best = partial(self._best_on, scene, by, tuple(weapons))
        for target, picked_as in targets_in_order(
            scene, by, memory.visible_foes(scene, by), best, self.threat, memory, roll
        ):
            if option := best(target):
                return target, option, picked_as
        return None

    def _blow(self, scene: Scene, by: int, target: int, option: Option, *, counter: bool = False) -> AttackAction:
        """Return a simulated blow, with the target's best defence. Nobody in a simulated fight is at a distance."""
        if (key := (by, target, option.weapon.id, option.location, option.defence, counter)) not in self._blows:
            usual = usual_attack(scene, by, target, option.weapon, option.location)
            self._blows[key] = replace(usual, defence=option.defence, counter=counter)
        return self._blows[key]

    def intent(self, scene: Scene, by: int, memory: Memory, roll: Roll) -> Intent[Action] | None:
        if (chosen := self._choice(scene, by, self._weapons(scene, by), memory, roll)) is None:
            return None
        target, option, picked_as = chosen
        action = usual_attack(scene, by, target, option.weapon, option.location)
        return Intent(action, Purpose.ATTACK, option.share, picked_as, option.tries)

    def usual_attack(self, scene: Scene, by: int, target: int) -> Action | None:
        loaded = tuple(each.id for each in scene[by].sheet.loaded_weapons)
        option = self._best_on(scene, by, self._weapons(scene, by), target) or self._best_on(scene, by, loaded, target)
        return usual_attack(scene, by, target, option.weapon, option.location) if option else None

    def turn(self, scene: Scene, by: int, memory: Memory, roll: Roll) -> Generator[Action, Outcome, None]:
        if (chosen := self._choice(scene, by, self._weapons(scene, by), memory, roll)) is None:
            return
        target = chosen[0]
        (event, *_rest), scene = yield self._blow(scene, by, target, chosen[1])
        for _counter in range(MOST_COUNTERS):
            if not (isinstance(event, Attacked) and may_counter(scene, event)):
                return
            by, target = target, by
            if (option := self._best_on(scene, by, self._weapons(scene, by), target)) is None:
                return
            (event, *_rest), scene = yield self._blow(scene, by, target, option, counter=True)

    def aimed_for_a_cue(self, scene: Scene, by: int, skill_id: int | str, memory: Memory, roll: Roll) -> Action | None:
        weapon = scene[by].sheet.weapon(skill_id)
        chosen = scene[by].sheet.can_pay(weapon.spend) and self._choice(scene, by, [weapon.id], memory, roll)
        return self._blow(scene, by, chosen[0], chosen[1]) if chosen else None

    def unplayed(self, who: int) -> list[str]:
        found = [each.name for each in self._start[who].statuses if not each.modifiers]
        found += [_("being held")] if hold_on(self._start, who) else []
        return found + ([_("being away")] if who in self._start.fight.round_state.gaps else [])
