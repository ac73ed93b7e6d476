"""This module puts a Fanatic Blood turn together: free skills, a walk, and the main action that is worth most."""

from collections.abc import Generator, Iterator
from functools import reduce

from core.base.values import replace
from core.dice.steps import Roll
from core.games.api import player
from core.games.api.player import Intent, Memory, Purpose
from core.games.fanatic_blood.actions import Action, Aim, AttackAction, UseSkill
from core.games.fanatic_blood.effects import Cover, Inflict
from core.games.fanatic_blood.scene import Outcome, Scene
from core.games.fanatic_blood.sheet import Sheet
from core.games.fanatic_blood.skill import Skill, Timing, Use
from core.games.fanatic_blood.tactics.appraisal import Appraisal
from core.games.fanatic_blood.tactics.arsenal import Arsenal, Arsenals
from core.games.fanatic_blood.tactics.attacks import Attacks
from core.games.fanatic_blood.tactics.pairings import Method, Pairings
from core.games.fanatic_blood.tactics.reacting import Reactions
from core.games.fanatic_blood.tactics.skills import Skills
from core.games.fanatic_blood.tactics.volleys import Volleys
from core.model.actions import Move


def _attacks_per_reload(sheet: Sheet, skill: Skill, arsenal: Arsenal) -> float:
    """Return how many of the costliest attacks in an arsenal one use of a skill's refills pays for."""
    refilled = reduce(Sheet.refilled, skill.refills, sheet)
    costs = [each.spend for attack in (*arsenal.attacks, *arsenal.volleys) for each in attack if each]
    counts = [(refilled.counters[name] - sheet.counters[name]) / cost[name] for cost in costs for name in cost]
    return min(filter(None, counts), default=0)


class Player(player.Player[Scene, Action]):
    def __init__(self, start: Scene) -> None:
        self._start = start
        self._pairings = pairings = Pairings(start)
        self._appraisal, self._arsenals = Appraisal(start, pairings), Arsenals(start, pairings)
        self._attacks = Attacks(pairings, self._appraisal)
        self._volleys = Volleys(pairings, self._appraisal)
        self._skills = Skills(pairings, self._appraisal)
        self._reactions = Reactions(start, pairings, self._appraisal, self._arsenals)

    def threat(self, who: int) -> float:
        return self._appraisal.threat(who)

    def exposure(self, who: int) -> float:
        return self._appraisal.exposure(who)

    def _best_attack(self, scene: Scene, by: int, arsenal: Arsenal, target: int) -> Action | None:
        """Return the best attack in an arsenal on one target or, failing that, the best volley with all on them."""
        if option := self._attacks.best_on(scene, by, arsenal, target):
            return option.method.action(scene[by], [Aim(target, option.strikes, option.distance)])
        volleys = [
            (Aim(target, 1 if skill.area or skill.everyone else skill.volley, max(each.reach[0], 1)), each.method)
            for each in arsenal.volleys
            if (skill := each.skill)
        ]
        shares = {each: share for each in volleys if (share := self._attacks.share(scene, by, *each)) > 0}
        if not shares:
            return None
        aim, method = max(shares, key=shares.__getitem__)
        return method.action(scene[by], [aim])

    def usual_attack(self, scene: Scene, by: int, target: int) -> Action | None:
        sheet, held = scene[by].sheet, self._arsenals.held_back(scene, by)
        usable = [each for each in sheet.skills if each.timing is not Timing.REACTION and sheet.can_use(each)]
        usual = [
            each for each in usable if each.uses is None and each.timing is not Timing.FIRST and each.id not in held
        ]
        attacks = (self._best_attack(scene, by, Arsenal(sheet, skills), target) for skills in (usual, usable))
        return next(filter(None, attacks), None)

    def _best_worth(self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll) -> float:
        """Return the worth of the best attack in an arsenal, as if every foe were in its reach."""
        options = ((who, self._attacks.best_on(scene, by, arsenal, who)) for who in memory.visible_foes(scene, by))
        worths = [option.share * self._appraisal.weight(who) for who, option in options if option]
        volley = self._volleys.best(scene.with_fight(places={}), by, arsenal, memory, roll)
        return max([*worths, volley.worth if volley else 0])

    def _reloading(
        self, scene: Scene, by: int, skill: Skill, to_beat: float, memory: Memory, roll: Roll
    ) -> Intent[Action] | None:
        """Return a reload, if the better attacks that it pays for make up for any turn that it takes.

        `to_beat` is the worth of the attack that the combatant could make instead, which is 0 if none is in reach.
        """
        sheet, now = scene[by].sheet, self._arsenals.of(scene, by)
        if not now.is_short_of_counters:
            return None
        full = reduce(Sheet.refilled, (replace(each, amount=None) for each in skill.refills), sheet)
        if (loaded := self._arsenals.of(scene.with_combatant(by, sheet=full), by)) is now:
            return None
        after, before = (self._best_worth(scene, by, each, memory, roll) for each in (loaded, now))
        attacks = _attacks_per_reload(sheet, skill, loaded)
        average = after * attacks / (attacks + 1) if skill.takes_the_turn else after
        if after <= before or not attacks or (to_beat and average <= before):
            return None
        return Intent(UseSkill(by=by, skill=skill.id, on=(by,)), Purpose.RELOAD, average)

    def _uses(
        self, scene: Scene, by: int, skills: list[Skill], to_beat: float, memory: Memory, roll: Roll
    ) -> Iterator[Intent[Action]]:
        for skill in skills:
            if skill.effects_by_itself and (use := self._skills.best_use(scene, by, skill)):
                yield use
            if skill.refills and (use := self._reloading(scene, by, skill, to_beat, memory, roll)):
                yield use

    def _free_skill(self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll) -> Intent[Action] | None:
        """Return a use of a skill that leaves a combatant their turn. Each such skill is used once a turn at most."""
        unused = [each for each in arsenal.free_skills if (by, each.id) not in memory.used_this_turn]
        return next(self._uses(scene, by, unused, 0, memory, roll), None)

    def _main_action(
        self, scene: Scene, by: int, arsenal: Arsenal, memory: Memory, roll: Roll
    ) -> Intent[Action] | None:
        best, there = self._attacks.on_one_target(scene, by, arsenal, memory, roll)
        walk = None if there is scene else there.fight.places[by]
        best = replace(best, move_to=walk) if best and walk else best
        if not (arsenal.volleys or arsenal.main_skills):
            return best
        best = best and replace(best, worth=best.worth * self._appraisal.weight(best.action.targets[0]))
        to_beat = best.worth if best else 0
        for where, move_to in ((scene, None), (there, walk)) if walk else ((scene, None),):
            volley = self._volleys.best(where, by, arsenal, memory, roll) if arsenal.volleys else None
            for found in (volley, *self._uses(where, by, arsenal.main_skills, to_beat, memory, roll)):
                if found and found.worth > (best.worth if best else 0):
                    best = replace(found, move_to=move_to)
        if best is None and walk:
            return Intent(Move(to={by: walk}), Purpose.ATTACK_SEVERAL, move_to=walk, is_in_reach=False)
        return best

    def _preparation(self, scene: Scene, arsenal: Arsenal, attack: Action, memory: Memory) -> Intent[Action] | None:
        """Return a use of a skill that strengthens the coming attack alone, if it improves that attack's odds."""
        if not (arsenal.preparations and isinstance(attack, AttackAction)):
            return None
        by = attack.by
        for skill in (each for each in arsenal.preparations if (by, each.id) not in memory.used_this_turn):
            method = Method(
                attack.weapon, tuple([each.skill.id for each in attack.modifiers if each.skill]), attack.volley
            )
            if skill.spend and not arsenal.can_pay(method, skill):
                continue
            prepared = scene
            for effect in skill.effects_by_itself:
                prepared = prepared.with_status(by, effect.status) if isinstance(effect, Inflict) else prepared
            after, before = (self._volleys.worth(each, by, attack.aims, method) for each in (prepared, scene))
            if after > before:
                return Intent(UseSkill(by=by, skill=skill.id, on=(by,)), Purpose.STRENGTHEN, after - before)
        return None

    def intent(self, scene: Scene, by: int, memory: Memory, roll: Roll) -> Intent[Action] | None:
        arsenal = self._arsenals.of(scene, by)
        if free := self._free_skill(scene, by, arsenal, memory, roll):
            return free
        main = self._main_action(scene, by, arsenal, memory, roll)
        return (main and main.is_in_reach and self._preparation(scene, arsenal, main.action, memory)) or main

    def turn(self, scene: Scene, by: int, memory: Memory, roll: Roll) -> Generator[Action, Outcome, None]:
        arsenal = self._arsenals.of(scene, by)
        while arsenal.free_skills and (free := self._free_skill(scene, by, arsenal, memory, roll)):
            scene = (yield free.action).scene
            arsenal = self._arsenals.of(scene, by)
            if not scene.able(by):
                return
        main = self._main_action(scene, by, arsenal, memory, roll)
        if main and main.move_to:
            scene = (yield Move(to={by: main.move_to})).scene
        if not (main and main.is_in_reach):
            return
        while preparation := self._preparation(scene, arsenal, main.action, memory):
            scene = (yield preparation.action).scene
            arsenal = self._arsenals.of(scene, by)
        yield self._reactions.added_to(scene, main.action) if isinstance(main.action, AttackAction) else main.action

    def aimed_for_a_cue(self, scene: Scene, by: int, skill_id: int | str, memory: Memory, roll: Roll) -> Action | None:
        sheet = scene[by].sheet
        skill = sheet.skill(skill_id)
        if not sheet.can_use(skill):
            return None
        if skill.use is Use.BY_ITSELF:
            found = self._skills.best_use(scene, by, skill) if skill.effects_by_itself else None
        else:
            arsenal = Arsenal(sheet, [skill], with_plain_weapons=skill.use is Use.ON_AN_ATTACK)
            found = self._volleys.best(scene, by, arsenal, memory, roll)
            # A new `Attacks` is used, because it would keep this arsenal, which is made for one use, for ever.
            found = found or Attacks(self._pairings, self._appraisal).standing_still(scene, by, arsenal, memory, roll)
        return found.action if found else None

    def _is_played(self, skill: Skill) -> bool:
        if skill.use is Use.ON_A_STRIKE:
            return bool(skill.strike_effects) or skill.has(Cover)
        if skill.timing is Timing.REACTION:
            return False
        if skill.use is not Use.BY_ITSELF:
            return skill.use is Use.AS_AN_ATTACK or bool(skill.strike_effects or skill.effects)
        return bool(skill.refills) or any(
            not isinstance(effect, Inflict) or self._appraisal.status_share(who, effect.status)
            for effect in skill.effects_by_itself
            for who in self._start.fight.combatants
        )

    def unplayed(self, who: int) -> list[str]:
        combatant = self._start[who]
        skills = [each.name for each in combatant.sheet.skills if not self._is_played(each)]
        statuses = [each.name for each in combatant.statuses if not (each.strike_effects or each.damage or each.cannot)]
        long_action = self._start.fight.round_state.long_actions.get(who)
        return [*skills, *statuses, *([long_action.name] if long_action else [])]
